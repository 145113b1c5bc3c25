//! Tells Cargo that the embedded folders are inputs of the build.

fn main() {
    println!("cargo::rerun-if-changed=games");
    println!("cargo::rerun-if-changed=pages");
}
