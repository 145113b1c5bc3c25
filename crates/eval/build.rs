//! Compresses each file of `weights` into `OUT_DIR`, from where `shipped.rs` embeds it at a quarter of its size.

use std::path::Path;
use std::{fs, io};

/// Higher levels take far longer, and save next to nothing.
const LEVEL: u8 = 6;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=weights");
    let folder = Path::new(&std::env::var_os("OUT_DIR").expect("Cargo sets it")).join("weights");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir(&folder)?;
    for file in fs::read_dir("weights")? {
        let file = file?;
        let deflated = miniz_oxide::deflate::compress_to_vec(&fs::read(file.path())?, LEVEL);
        fs::write(folder.join(file.file_name()), deflated)?;
    }
    Ok(())
}
