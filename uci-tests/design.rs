//! Only the rules know one game from another.

use std::fs;
use std::path::{Path, PathBuf};

use motley_catalogue::Catalogue;

const BLIND_FOLDERS: [&str; 8] =
    ["search/src", "eval/src", "protocol/src", "arena/src", "train/src", "play/src", "web/src", "web/page"];
/// Here the name of a game happens to be that of a shape.
const SHAPES: [(&str, &str); 1] = [("drawing.js", "disc")];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|it| !it.ends_with("tests"));
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// The games that a text names in quotes. A name that is no ordinary word counts anywhere.
fn named(text: &str) -> Vec<&'static str> {
    let is_named = |name: &&str| {
        name.contains('-') && text.contains(name)
            || ['"', '\'', '`'].iter().any(|it| text.contains(&format!("{it}{name}{it}")))
    };
    Catalogue::built_in().list().map(|about| about.name.as_str()).filter(is_named).collect()
}

#[test]
fn search_evaluation_protocols_arena_and_page_name_no_game() {
    assert_eq!(named("if name == \"dice\" { stack.pop() } // as in far-flung"), ["dice", "far-flung"]);
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    for path in BLIND_FOLDERS.iter().flat_map(|folder| sources(&crates.join(folder))) {
        let text = fs::read_to_string(&path).unwrap();
        let mut names = named(text.split("#[cfg(test)]\nmod tests {").next().unwrap());
        names.retain(|name| !SHAPES.iter().any(|(file, shape)| path.ends_with(file) && name == shape));
        assert!(names.is_empty(), "{} names {names:?}", path.display());
    }
}
