//! Makes a module smaller to download.

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{
    reorder,
    toolchain::{cache, install_from_conda},
};

const BINARYEN: u32 = 121;
/// Those of `site::WASM_FEATURES` that wasm-opt does not assume.
const FEATURES: [&str; 5] = [
    "--enable-bulk-memory",
    "--enable-multivalue",
    "--enable-nontrapping-float-to-int",
    "--enable-reference-types",
    "--enable-sign-ext",
];
/// These remove the repeats that gzip would have removed more cheaply.
const SKIPPED_PASSES: [&str; 4] = [
    "--skip-pass=inlining-optimizing",
    "--skip-pass=local-cse",
    "--skip-pass=memory-packing",
    "--skip-pass=merge-similar-functions",
];

/// wasm-opt takes off 3%, which is not worth compiling it for where there is no micromamba.
pub fn set_up(sh: &Shell) -> Result<()> {
    let version = BINARYEN.to_string();
    if wasm_opt(sh).is_none() && install_from_conda(sh, "binaryen", &version, &root()?).is_err() {
        eprintln!("The games will be 3% larger to download; install Binaryen {BINARYEN} or later.");
    }
    Ok(())
}

pub fn module(sh: &Shell, module: &[u8]) -> Result<Vec<u8>> {
    let Some(wasm_opt) = wasm_opt(sh) else { return reorder::functions(module) };
    let folder = sh.create_temp_dir()?;
    let file = folder.path().join("module.wasm");
    sh.write_file(&file, module)?;
    cmd!(sh, "{wasm_opt} {file} -Oz {FEATURES...} {SKIPPED_PASSES...} --output {file}")
        .quiet()
        .run()?;
    reorder::functions(&sh.read_binary_file(file)?)
}

fn wasm_opt(sh: &Shell) -> Option<PathBuf> {
    let is_recent = |program: &PathBuf| {
        let version = cmd!(sh, "{program} --version").quiet().read().unwrap_or_default();
        version.split_whitespace().nth(2).and_then(|number| number.parse().ok()) >= Some(BINARYEN)
    };
    [root().ok()?.join("bin/wasm-opt"), "wasm-opt".into()].into_iter().find(is_recent)
}

fn root() -> Result<PathBuf> {
    Ok(cache()?.join(format!("binaryen-{BINARYEN}")))
}
