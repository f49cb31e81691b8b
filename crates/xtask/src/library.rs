//! Packs the library for JavaScript.

use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::{
    browser,
    toolchain::{WasmTools, target_dir},
};

const SOURCE: &str = "crates/adapt-js/npm";

/// Checks the package's types, and returns where its tarball is.
pub fn pack(sh: &Shell, wasm: &WasmTools) -> Result<PathBuf> {
    let (npm, stage) = (browser::install_packages(sh)?, target_dir(sh).join("npm"));
    sh.remove_path(&stage)?;
    for folder in ["", "example"] {
        let into = sh.create_dir(stage.join(folder))?;
        for file in sh.read_dir(PathBuf::from(SOURCE).join(folder))? {
            if file.is_file() {
                sh.copy_file(file, &into)?;
            }
        }
    }
    // One of the two licences is enough, and the other is 4 KB of a budget of 100.
    sh.copy_file("LICENSE-MIT", &stage)?;
    let version = concat!("version=", env!("CARGO_PKG_VERSION"));
    cmd!(sh, "{npm} pkg set {version} --prefix {stage}").run()?;

    wasm.build_library(&stage)?;
    cmd!(sh, "{npm} exec --no -- tsc --project {stage}").run()?;
    let name = cmd!(sh, "{npm} pack --silent {stage} --pack-destination {stage}").read()?;
    Ok(stage.join(name.lines().last().context("npm named no tarball")?))
}
