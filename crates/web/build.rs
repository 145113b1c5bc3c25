//! Tells Cargo that the embedded folder is an input of the build.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
