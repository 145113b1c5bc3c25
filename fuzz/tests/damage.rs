//! The quick form of fuzzing: each input that once showed a fault, and seeded damage to good inputs.

use std::path::Path;
use std::sync::Mutex;
use std::{fs, panic, process};

use motley_fuzz::TARGETS;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const ROUNDS: usize = 100;
const SPLINTERS: [&str; 12] =
    ["", "0", "-1", "99", "4294967296", "1e999", "\u{feff}", "é", "\n", "\"", "/", "[{(,:;"];

/// Replaces a few bytes by a splinter, or by some from another place.
fn damaged(seed: &str, random: &mut Xoshiro256PlusPlus) -> Vec<u8> {
    let mut bytes = seed.as_bytes().to_vec();
    let [there, here] = [(); 2].map(|()| {
        let start = random.random_range(0..bytes.len());
        start..bytes.len().min(start + random.random_range(0..4))
    });
    let patch =
        if random.random() { &seed.as_bytes()[there] } else { SPLINTERS.choose(random).unwrap().as_bytes() };
    bytes.splice(here, patch.iter().copied());
    bytes
}

#[test]
fn no_parser_panics_on_damaged_input() {
    // A panic on another thread, such as a search's, has to fail the test too.
    static INPUT: Mutex<String> = Mutex::new(String::new());
    panic::set_hook(Box::new(|panic| {
        let report = format!("{panic}\n{}\n", INPUT.lock().unwrap());
        std::io::Write::write_all(&mut std::io::stderr(), report.as_bytes()).ok();
        process::exit(101)
    }));
    for target in &TARGETS {
        let feed = |input: &[u8]| {
            *INPUT.lock().unwrap() = format!("{}: {}", target.name, input.escape_ascii());
            (target.feed)(input)
        };
        let faults = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("faults").join(target.name));
        for file in faults.into_iter().flatten() {
            feed(&fs::read(file.unwrap().path()).unwrap());
        }
        let (seeds, mut random) = ((target.seeds)(), Xoshiro256PlusPlus::seed_from_u64(1));
        let accepted =
            (0..ROUNDS).filter(|_| feed(&damaged(seeds.choose(&mut random).unwrap(), &mut random))).count();
        assert!(
            (1..ROUNDS).contains(&accepted),
            "{accepted} of {ROUNDS} were accepted, so the damage is no test"
        );
    }
}
