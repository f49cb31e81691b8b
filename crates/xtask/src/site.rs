//! Completes the site that Trunk has staged.
//!
//! Players get the top folder. `lab/` is the researcher's, and holds in `study/` the variant of the
//! arcade that a study's site is made from. Every file but the pages and the service workers has a
//! hash in its path, so no cache can pair a page with a file from another release.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use wasmparser::{Validator, WasmFeatures};
use xshell::Shell;
use xxhash_rust::xxh64::Xxh64;

use crate::{miniquad, reorder::reorder};

const PAGE: &str = "index.html";
const MODULE: &str = "_bg.wasm";
/// All that the oldest browsers in docs/playing.md have, and that web/old-browser.js tests for.
const WASM_FEATURES: WasmFeatures = WasmFeatures::WASM2.difference(WasmFeatures::SIMD);
/// What the lab's page loads, and what that loads in turn.
const LAB_FILES: [&str; 5] = [
    "web/icon.svg",
    "web/styles/pages.css",
    "web/styles/lab.css",
    "web/lab/boot.js",
    "web/lab/worker.js",
];

pub fn finish(sh: &Shell) -> Result<()> {
    let staged = sh.var_os("TRUNK_STAGING_DIR").context("only Trunk runs this task")?;
    let (arcade, study) = (PathBuf::from(&staged), Path::new(&staged).join("lab/study"));
    gather_lab(sh, &arcade.join("lab"))?;
    copy_page(sh, &arcade, &study)?;
    for site in [arcade, study] {
        let module = module_in(sh, &site)?;
        let bytes = reorder(&sh.read_binary_file(&module)?)?;
        let validation = Validator::new_with_features(WASM_FEATURES).validate_all(&bytes);
        validation.context("the module would not run in the oldest browsers of docs/playing.md")?;
        sh.write_file(&module, bytes)?;
        link_miniquad(sh, &site)?;
        write_service_worker(sh, &site)?;
    }
    Ok(())
}

/// Gives the study's module a hashed name, and the arcade's page and icon to go with it.
fn copy_page(sh: &Shell, arcade: &Path, study: &Path) -> Result<()> {
    let [glue, module] =
        [".js", MODULE].map(|end| sh.read_binary_file(study.join(format!("study{end}"))));
    let (glue, module) = (glue?, module?);
    let own = format!("study-{}", hash([&glue, &module]));
    let theirs = name(&module_in(sh, arcade)?).replace(MODULE, "");
    sh.remove_path(study)?;
    sh.write_file(study.join(format!("{own}.js")), glue)?;
    sh.write_file(study.join(format!("{own}{MODULE}")), module)?;
    for file in files_in(sh, arcade)?.iter().filter(|file| !name(file).starts_with(&theirs)) {
        sh.write_file(study.join(name(file)), sh.read_file(file)?.replace(&theirs, &own))?;
    }
    Ok(())
}

fn link_miniquad(sh: &Shell, site: &Path) -> Result<()> {
    let mut page = sh.read_file(site.join(PAGE))?;
    let module = module_in(sh, site)?;
    for (name, script) in miniquad::scripts(sh, &sh.read_binary_file(&module)?)? {
        let hashed = name.replace(".js", &format!("-{}.js", hash([&script])));
        page = page.replace(&format!("\"./{name}\""), &format!("\"./{hashed}\""));
        if name == miniquad::ENV_SCRIPT {
            let glue = site.join(self::name(&module).replace(MODULE, ".js"));
            sh.write_file(&glue, miniquad::point_env_at(&sh.read_file(&glue)?, &hashed)?)?;
        }
        sh.write_file(site.join(hashed), script)?;
    }
    Ok(sh.write_file(site.join(PAGE), page)?)
}

/// The lab's files name each other, so they move together into one hashed folder.
fn gather_lab(sh: &Shell, lab: &Path) -> Result<()> {
    // The lab has no use for the few of miniquad's imports that the linker keeps.
    let glue = miniquad::point_env_at(&sh.read_file(lab.join("lab.js"))?, "env.js")?;
    sh.write_file(lab.join("lab.js"), glue)?;
    sh.write_file(
        lab.join("env.js"),
        miniquad::stand_ins(&sh.read_binary_file(module_in(sh, lab)?)?)?,
    )?;
    let built = files_in(sh, lab)?;
    let files = Vec::from_iter(built.iter().cloned().chain(LAB_FILES.map(PathBuf::from)));
    let contents: Vec<_> =
        files.iter().map(|it| sh.read_binary_file(it)).collect::<Result<_, _>>()?;
    let (folder, mut page) =
        (format!("files-{}", hash(&contents)), sh.read_file("web/lab/index.html")?);
    for (file, bytes) in files.iter().zip(contents) {
        let path = format!("{folder}/{}", name(file));
        page = page.replace(&format!("\"{}\"", name(file)), &format!("\"{path}\""));
        sh.write_file(lab.join(path), bytes)?;
    }
    built.iter().try_for_each(|file| sh.remove_path(file))?;
    Ok(sh.write_file(lab.join(PAGE), page)?)
}

fn write_service_worker(sh: &Shell, site: &Path) -> Result<()> {
    let names = files_in(sh, site)?.into_iter().map(|it| name(&it)).filter(|it| it != PAGE);
    let script = sh.read_file("web/offline.js")?;
    let list = format!("const FILES = {};", serde_json::to_string(&Vec::from_iter(names))?);
    Ok(sh.write_file(site.join("offline.js"), script.replace("const FILES = [];", &list))?)
}

fn files_in(sh: &Shell, folder: &Path) -> Result<Vec<PathBuf>> {
    Ok(sh.read_dir(folder)?.into_iter().filter(|path| path.is_file()).collect())
}

fn module_in(sh: &Shell, folder: &Path) -> Result<PathBuf> {
    let module = sh.read_dir(folder)?.into_iter().find(|file| name(file).ends_with(MODULE));
    module.context("Trunk staged no wasm module")
}

fn name(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn hash(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut hasher = Xxh64::new(0);
    parts.into_iter().for_each(|part| hasher.update(part.as_ref()));
    format!("{:016x}", hasher.digest())
}
