//! The entry point for libFuzzer, which `fuzz/run` builds and starts.
#![no_main]

use std::env;
use std::path::PathBuf;
use std::sync::LazyLock;

use motley_fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("MOTLEY_FUZZ").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).unwrap_or_else(|| {
        eprintln!("error: the targets are {}", TARGETS.each_ref().map(|target| target.name).join(", "));
        std::process::exit(2)
    })
});

fn sow() {
    let corpus = PathBuf::from(env::var_os("MOTLEY_FUZZ_CORPUS").expect("fuzz/run names the corpus"));
    for (number, seed) in (TARGET.seeds)().iter().enumerate() {
        std::fs::write(corpus.join(format!("seed-{number}")), seed).expect("the corpus can be written");
    }
}

libfuzzer_sys::fuzz_target!(init: sow(), |input: &[u8]| {
    (TARGET.feed)(input);
});
