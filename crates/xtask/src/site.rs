//! Completes the site that Trunk has staged.
//!
//! Players get the top folder. `lab/` is the researcher's, and holds in `study/` the variant of the
//! arcade that a study's site is made from. Beside each of the three pages, all that it loads is in
//! one folder with a hash in its name, so no cache can pair a page with a file from another release.

use std::{
    collections::BTreeMap,
    panic::resume_unwind,
    path::{Path, PathBuf},
    thread,
};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use wasmparser::{Validator, WasmFeatures};
use xshell::{Shell, cmd};
use xxhash_rust::xxh64::Xxh64;

use crate::{miniquad, shrink, toolchain::Profile};

const PAGE: &str = "index.html";
const MODULE: &str = "_bg.wasm";
/// What the pages' sources call their folder.
const FOLDER: &str = "files";
/// All that the oldest browsers in docs/playing.md have, and that web/old-browser.js tests for.
const WASM_FEATURES: WasmFeatures = WasmFeatures::WASM2.difference(WasmFeatures::SIMD);
const ICON: &str = "web/icon.svg";
/// What the lab's page loads, and what that loads in turn.
const LAB_FILES: [&str; 5] =
    [ICON, "web/styles/pages.css", "web/styles/lab.css", "web/lab/boot.js", "web/lab/worker.js"];

/// By name.
type Files = BTreeMap<String, Vec<u8>>;

pub fn finish(sh: &Shell) -> Result<()> {
    let staged =
        PathBuf::from(sh.var_os("TRUNK_STAGING_DIR").context("only Trunk runs this task")?);
    let (page, profile) = (sh.read_file(staged.join(PAGE))?, Profile::of_trunk(sh));
    let home = ["home.js", "home_bg.wasm"].map(|file| staged.join(file));
    let mut arcade = read(sh, home.clone())?;
    home.iter().try_for_each(|file| sh.remove_path(file))?;

    let games = sh.read_dir("web/arcade/src/bin")?;
    let games = Vec::from_iter(games.iter().map(|source| name(&source.with_extension(""))));
    let others = ["log_reader", "level_reader", "music", "study", "lab"].map(String::from);
    let mut bound = bind_all(sh, profile, &[&games[..], &others].concat())?;
    let mut take = |module: &str| bound.remove(module).unwrap_or_default();

    let (mut helpers, mut study) = (take("log_reader"), take("study"));
    helpers.extend(take("level_reader").into_iter().chain(take("music")));
    arcade.extend(games.iter().flat_map(|game| take(game)).chain(helpers.clone()));
    study.extend(helpers);
    write_arcade(sh, &staged, &page, &[&["home".to_owned()], &games[..]].concat(), arcade)?;
    write_arcade(sh, &staged.join("lab/study"), &page, &["study".to_owned()], study)?;
    offer_to_lab(sh, &staged.join("lab/study"))?;
    write_lab(sh, &staged.join("lab"), take("lab"))
}

/// Side by side, since this is most of the wait after a small change.
fn bind_all(sh: &Shell, profile: Profile, modules: &[String]) -> Result<BTreeMap<String, Files>> {
    thread::scope(|scope| {
        let jobs = Vec::from_iter(modules.iter().map(|module| {
            let sh = sh.clone();
            scope.spawn(move || Ok((module.clone(), bind(&sh, profile, module)?)))
        }));
        jobs.into_iter()
            .map(|job| job.join().unwrap_or_else(|panic| resume_unwind(panic)))
            .collect()
    })
}

/// A compiled module, and the script that loads it.
fn bind(sh: &Shell, profile: Profile, module: &str) -> Result<Files> {
    let (compiled, out) =
        (profile.folder(sh).join(format!("{module}.wasm")), sh.create_temp_dir()?);
    let out = out.path();
    cmd!(sh, "wasm-bindgen {compiled} --target web --no-typescript --out-dir {out}")
        .quiet()
        .run()?;
    let mut files = read(sh, sh.read_dir(out)?)?;
    if let Some(module) =
        files.get_mut(&format!("{module}{MODULE}")).filter(|_| profile.is_release())
    {
        *module = shrink::module(sh, module)?;
    }
    Ok(files)
}

/// `files` are those of `modules`, of which the first opens any address.
fn write_arcade(
    sh: &Shell,
    site: &Path,
    page: &str,
    modules: &[String],
    mut files: Files,
) -> Result<()> {
    let mut shared = read(
        sh,
        sh.read_dir("web/pictures")?.into_iter().chain([ICON, "web/sensor.js"].map(PathBuf::from)),
    )?;
    for (name, script) in miniquad::scripts(sh, &link(&mut files)?)? {
        shared.insert(name.to_owned(), script.into());
    }
    let music = files.keys().filter(|name| name.starts_with("music"));
    let always_kept = Vec::from_iter(shared.keys().chain(music).cloned());
    files.extend(shared);
    let folder = write_folder(sh, site, &files)?;

    let page = fill(
        &without_comments(page),
        "data-modules=\"\"",
        &format!("data-modules=\"{}\"", modules.join(" ")),
    )?;
    let page = fill(&page, &format!("content=\"{FOLDER}\""), &format!("content=\"{folder}\""))?;
    sh.write_file(site.join(PAGE), page.replace(&format!("\"{FOLDER}/"), &format!("\"{folder}/")))?;
    let release = json!({"FOLDER": folder, "FILES": always_kept, "MODULES": modules});
    let worker = fill(&sh.read_file("web/offline.js")?, "} = {};", &format!("}} = {release};"))?;
    Ok(sh.write_file(site.join("offline.js"), worker)?)
}

/// Lists the files of a study's site, so that the lab can build one, and adds what lets it try one out.
fn offer_to_lab(sh: &Shell, study: &Path) -> Result<()> {
    let mut names = Vec::new();
    for entry in sh.read_dir(study)? {
        match entry.is_dir() {
            true => names.extend(
                sh.read_dir(&entry)?.iter().map(|file| format!("{}/{}", name(&entry), name(file))),
            ),
            false => names.push(name(&entry)),
        }
    }
    sh.write_file(study.join("files.json"), json!(names).to_string())?;
    Ok(sh.copy_file("web/lab/rehearsal.js", study)?)
}

fn write_lab(sh: &Shell, lab: &Path, mut files: Files) -> Result<()> {
    // The lab has no use for the few of miniquad's imports that the linker keeps.
    let stand_ins = miniquad::stand_ins(&link(&mut files)?);
    files.insert(miniquad::ENV_SCRIPT.to_owned(), stand_ins.into());
    files.extend(read(sh, LAB_FILES.map(PathBuf::from))?);
    let folder = write_folder(sh, lab, &files)?;
    let page = files.keys().fold(sh.read_file("web/lab/index.html")?, |page, name| {
        page.replace(&format!("\"{name}\""), &format!("\"{folder}/{name}\""))
    });
    Ok(sh.write_file(lab.join(PAGE), page)?)
}

/// Checks each module, and points its script at miniquad. Returns all that they import from that.
fn link(files: &mut Files) -> Result<Vec<String>> {
    let mut imports = Vec::new();
    for module in Vec::from_iter(files.keys().filter(|it| it.ends_with(MODULE)).cloned()) {
        let validation = Validator::new_with_features(WASM_FEATURES).validate_all(&files[&module]);
        validation.context("a module would not run in the oldest browsers of docs/playing.md")?;
        let own = miniquad::env_imports(&files[&module])?;
        if !own.is_empty() {
            let script =
                files.get_mut(&module.replace(MODULE, ".js")).context("a module has no script")?;
            *script = without_comments(&miniquad::point_env_at(str::from_utf8(script)?)?).into();
        }
        imports.extend(own);
    }
    imports.sort();
    imports.dedup();
    Ok(imports)
}

/// Returns its name.
fn write_folder(sh: &Shell, site: &Path, files: &Files) -> Result<String> {
    let mut hasher = Xxh64::new(0);
    files.values().for_each(|bytes| hasher.update(bytes));
    let folder = format!("{FOLDER}-{:016x}", hasher.digest());
    files
        .iter()
        .try_for_each(|(name, bytes)| sh.write_file(site.join(&folder).join(name), bytes))?;
    Ok(folder)
}

/// Drops indents and whole lines of comment, which are a tenth to a fifth of a script's download.
pub fn without_comments(source: &str) -> String {
    let is_comment = |line: &str| {
        let is_whole = |(open, close): (&str, &str)| {
            line.starts_with(open) && line.find(close) == Some(line.len() - close.len())
        };
        line.starts_with("//") || [("/*", "*/"), ("<!--", "-->")].into_iter().any(is_whole)
    };
    Vec::from_iter(source.lines().map(str::trim).filter(|it| !it.is_empty() && !is_comment(it)))
        .join("\n")
}

fn fill(text: &str, blank: &str, filled: &str) -> Result<String> {
    ensure!(text.contains(blank), "the page or its service worker no longer has `{blank}`");
    Ok(text.replacen(blank, filled, 1))
}

fn read(sh: &Shell, paths: impl IntoIterator<Item = PathBuf>) -> Result<Files> {
    paths.into_iter().map(|path| Ok((name(&path), sh.read_binary_file(path)?))).collect()
}

fn name(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
