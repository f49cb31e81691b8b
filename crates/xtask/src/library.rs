//! Packs the library for JavaScript.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::json;
use xshell::{Shell, cmd};

use crate::{
    browser, shrink,
    toolchain::{WasmTools, target_dir},
};

const SOURCE: &str = "crates/adapt-js/npm";
/// Added to each byte, which makes the commonest ones plain ASCII. That compresses far better than Base64.
const OFFSET: u32 = 35;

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
    sh.copy_file("crates/study/client/tightrope.js", stage.join("game.js"))?;
    // One of the two licences is enough.
    sh.copy_file("LICENSE-MIT", &stage)?;
    let version = concat!("version=", env!("CARGO_PKG_VERSION"));
    cmd!(sh, "{npm} pkg set {version} --prefix {stage}").run()?;

    wasm.build_library(&stage)?;
    embed_module(sh, &stage)?;
    cmd!(sh, "{npm} exec --no -- tsc --project {stage}").run()?;
    let name = cmd!(sh, "{npm} pack --silent {stage} --pack-destination {stage}").read()?;
    Ok(stage.join(name.lines().last().context("npm named no tarball")?))
}

/// Writes the module as a script, with a character for each byte.
fn embed_module(sh: &Shell, stage: &Path) -> Result<()> {
    let module = shrink::module(sh, &sh.read_binary_file(stage.join("engine_bg.wasm"))?)?;
    let text =
        String::from_iter(module.iter().filter_map(|it| char::from_u32(u32::from(*it) + OFFSET)));
    let script = format!(
        "export const OFFSET = {OFFSET};\n/** @type {{string}} */\nexport const TEXT = {};\n",
        json!(text)
    );
    Ok(sh.write_file(stage.join("engine-bytes.js"), script)?)
}
