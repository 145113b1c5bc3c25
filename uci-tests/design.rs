//! Only the rules know one game from another.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use motley_catalogue::Catalogue;

const BLIND_FOLDERS: [&str; 11] = [
    "search/src",
    "api/src",
    "endgame/src",
    "eval/src",
    "protocol/src",
    "arena/src",
    "train/src",
    "play/src",
    "web/src",
    "web/page",
    "web/site",
];
/// Here the name of a game happens to be that of a shape, a verb, a term of chess, or a parent variant in XBoard's `setup`.
const SHAPES: &[(&str, &str)] = &[
    ("drawing.js", "disc"),
    ("pieces.js", "amazon"),
    ("pieces.js", "chancellor"),
    ("pictures.rs", "amazon"),
    ("pictures.rs", "chancellor"),
    ("snapshot.rs", "shoot"),
    ("setup.rs", "berolina"),
    ("terms.rs", "exchange"),
];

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

/// The modules of a crate that each of its top-level modules imports.
fn imports(source: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let mut imports = BTreeMap::<String, BTreeSet<String>>::new();
    for path in sources(source) {
        let top = Path::new(path.strip_prefix(source).unwrap().iter().next().unwrap());
        let (module, text) = (top.file_stem().unwrap().to_str().unwrap(), fs::read_to_string(&path).unwrap());
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let used = code.lines().filter_map(|line| line.strip_prefix("use crate::")?.split(';').next());
        let names = used.flat_map(|path| {
            path.split("::").next().unwrap().split(|c: char| !c.is_alphanumeric() && c != '_')
        });
        imports
            .entry(module.to_owned())
            .or_default()
            .extend(names.filter(|&name| name != module).map(String::from));
    }
    imports
}

/// What is left after taking away, again and again, the modules that import none that are left.
fn circle(mut imports: BTreeMap<String, BTreeSet<String>>) -> Vec<String> {
    while let Some(leaf) = imports
        .iter()
        .find(|(_, used)| used.iter().all(|it| !imports.contains_key(it)))
        .map(|(leaf, _)| leaf.clone())
    {
        imports.remove(&leaf);
    }
    imports.into_keys().collect()
}

#[test]
fn imports_run_one_way_in_the_crates_of_the_rules() {
    let pair = |from: &str, to: &str| (from.to_owned(), BTreeSet::from([to.to_owned()]));
    assert_eq!(circle([pair("a", "b"), pair("b", "a"), pair("c", "d")].into()), ["a", "b"]);
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    for name in ["board", "game", "rules", "mechanics", "catalogue"] {
        let imports = imports(&crates.join(name).join("src"));
        assert_eq!(circle(imports.clone()), [""; 0], "{name}: {imports:?}");
    }
}

#[test]
fn the_library_alone_pulls_in_no_server_command_line_or_signal_handler() {
    let heavy = |flags: &[&str]| {
        let mut cargo = std::process::Command::new(env!("CARGO"));
        cargo.args("tree --offline --package motley --edges normal --prefix none".split(' ')).args(flags);
        let tree = String::from_utf8(cargo.output().unwrap().stdout).unwrap();
        assert!(tree.contains("motley-search"), "{tree}");
        ["axum", "tokio", "clap", "ctrlc"].iter().filter(|name| tree.contains(&format!("\n{name} "))).count()
    };
    assert_eq!((heavy(&[]), heavy(&["--no-default-features"])), (4, 0));
}
