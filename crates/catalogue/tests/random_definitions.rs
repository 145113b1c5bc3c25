//! Whatever loads, plays legally.

mod definitions;
mod invariants;

use std::path::Path;

use motley_catalogue::Catalogue;
use rayon::prelude::*;

use definitions::definition;

/// `DEFINITIONS=20000` in the environment tries that many.
#[test]
fn whatever_loads_plays_legally() {
    let count: u64 = std::env::var("DEFINITIONS").map_or(400, |count| count.parse().unwrap());
    let try_one = |seed: u64| {
        let (mut catalogue, text) = (Catalogue::built_in().clone(), definition(seed));
        catalogue.load_text(Path::new("random.toml"), &text).ok()?;
        let variant = catalogue.variant("random").unwrap();
        let played =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| invariants::play(&variant, seed, 100)));
        Some(played.map_err(|_| format!("seed {seed}:\n{text}\n")))
    };
    let results: Vec<Result<(), String>> = (0..count).into_par_iter().filter_map(try_one).collect();
    let failures: String = results.iter().filter_map(|result| result.clone().err()).collect();
    assert!(failures.is_empty(), "{failures}");
    assert!(
        (count / 3..count * 9 / 10).contains(&(results.len() as u64)),
        "{} of {count} loaded",
        results.len()
    );
}
