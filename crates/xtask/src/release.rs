//! The three files of a release.

use std::{
    env::consts::{ARCH, OS},
    fs::File,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{
    folder::{contents, files},
    toolchain::target_dir,
};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const BESIDE_COMMAND: [&str; 9] = [
    "README.md",
    "ARCHITECTURE.md",
    "CHANGELOG.md",
    "crates/adapt/README.md",
    "crates/adapt-js/npm/README.md",
    "LICENSE-APACHE",
    "LICENSE-MIT",
    "docs",
    "studies",
];
const SHELLS: [&str; 4] = ["bash", "fish", "powershell", "zsh"];

pub fn pack(sh: &Shell, command: &Path, site: &Path, tarball: &Path) -> Result<()> {
    let out = target_dir(sh).join("dist");
    sh.remove_path(&out)?;
    sh.create_dir(&out)?;
    let (site, name) = (sh.current_dir().join(site), format!("tightrope-{VERSION}-{ARCH}-{OS}"));
    let archive = archive(sh, command, &name, &out)?;
    try_out(sh, &archive, &name, &site)?;
    zip(&site, &out.join(format!("tightrope-{VERSION}-site.zip")))?;
    sh.copy_file(tarball, &out)?;
    sh.read_dir(out)?.iter().for_each(|file| println!("{}", file.display()));
    Ok(())
}

/// Linux, macOS and Windows all come with `tar`.
fn archive(sh: &Shell, command: &Path, name: &str, out: &Path) -> Result<PathBuf> {
    let stage = sh.create_temp_dir()?;
    let (stage, root) = (stage.path(), sh.current_dir());
    let folder = sh.create_dir(stage.join(name))?;
    sh.copy_file(command, &folder)?;
    // Only what git tracks, since a study's data may lie beside its protocol.
    for file in cmd!(sh, "git ls-files {BESIDE_COMMAND...}").quiet().read()?.lines() {
        sh.write_file(folder.join(file), sh.read_binary_file(root.join(file))?)?;
    }
    for shell in SHELLS {
        let script = cmd!(sh, "{command} completions {shell}").quiet().read()?;
        sh.write_file(folder.join(format!("completions/tightrope.{shell}")), script + "\n")?;
    }
    let archive = out.join(format!("{name}.tar.gz"));
    cmd!(sh, "tar -czf {archive} -C {stage} {name}").run()?;
    Ok(archive)
}

/// Unpacks the archive away from the checkout, where its command must still have this site.
fn try_out(sh: &Shell, archive: &Path, name: &str, site: &Path) -> Result<()> {
    let (away, sh) = (sh.create_temp_dir()?, sh.clone());
    sh.change_dir(away.path());
    cmd!(sh, "tar -xzf {archive}").run()?;
    sh.change_dir(name);
    let command = sh.current_dir().join("tightrope");
    cmd!(sh, "{command} study build studies/flow-yoked.toml --out site").ignore_stdout().run()?;
    let built = files(&sh.current_dir().join("site"))?;
    let is_whole = files(&site.join("lab/study"))?.iter().all(|file| built.contains(file));
    ensure!(is_whole, "the command carries another site");
    Ok(())
}

fn zip(folder: &Path, out: &Path) -> Result<()> {
    let mut zip = ZipWriter::new(File::create(out)?);
    for (file, bytes) in contents(folder)? {
        zip.start_file_from_path(&file, SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
    }
    zip.finish().map(drop).context("the zip could not be finished")
}
