//! Names the build in `TIGHTROPE_BUILD`: a checksum of all the source that decides a round.

use std::{error::Error, fs};

use walkdir::WalkDir;
use xxhash_rust::xxh64::Xxh64;

const SOURCES: [&str; 5] =
    ["../determinism/src", "../adapt/src", "../levelgen/src", "../games/src", "src"];

fn main() -> Result<(), Box<dyn Error>> {
    let mut checksum = Xxh64::new(0);
    for folder in SOURCES {
        println!("cargo::rerun-if-changed={folder}");
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                checksum.update(&fs::read(entry.path())?);
            }
        }
    }
    println!("cargo::rustc-env=TIGHTROPE_BUILD={:016x}", checksum.digest());
    Ok(())
}
