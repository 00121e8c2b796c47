//! Takes a fingerprint of the engine's source, by which an export knows a runtime that plays as its editor does.

use std::{fs, io};

use walkdir::WalkDir;
use xxhash_rust::xxh3::xxh3_64;

fn main() -> io::Result<()> {
    let folders = ["src", "script/src"];
    for folder in folders {
        println!("cargo::rerun-if-changed={folder}");
    }
    let mut source = Vec::new();
    for entry in folders.into_iter().flat_map(|folder| WalkDir::new(folder).sort_by_file_name()) {
        let path = entry?.into_path();
        if path.extension().is_some_and(|ending| ending == "rs" || ending == "wgsl") {
            source.extend(fs::read(path)?);
        }
    }
    // A checkout on Windows has other line ends.
    source.retain(|byte| *byte != b'\r');
    println!("cargo::rustc-env=LEDGE_FINGERPRINT={:016x}", xxh3_64(&source));
    Ok(())
}
