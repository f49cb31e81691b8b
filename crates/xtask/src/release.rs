//! The files of a release.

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
    bindings,
    folder::{contents, files},
    toolchain::target_dir,
};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const BESIDE_COMMAND: [&str; 14] = [
    "README.md",
    "ARCHITECTURE.md",
    "CHANGELOG.md",
    "crates/adapt/README.md",
    "crates/adapt-c/README.md",
    "crates/adapt-c/include",
    "crates/adapt-c/csharp",
    "crates/adapt-js/npm/README.md",
    "crates/adapt-py/README.md",
    "LICENSE-APACHE",
    "LICENSE-MIT",
    "docs",
    "examples",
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
    let built = command.parent().context("the command is in no folder")?;
    let (stage, name) = (sh.create_temp_dir()?, format!("tightrope-c-{VERSION}-{ARCH}-{OS}"));
    bindings::stage_c(sh, built, &stage.path().join(&name))?;
    tar(sh, stage.path(), &name, &out)?;
    try_wheel(sh, &bindings::wheel(sh, built, command, &out)?)?;
    sh.read_dir(out)?.iter().for_each(|file| println!("{}", file.display()));
    Ok(())
}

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
    tar(sh, stage, name, out)
}

/// Linux, macOS and Windows all come with `tar`.
fn tar(sh: &Shell, stage: &Path, name: &str, out: &Path) -> Result<PathBuf> {
    let archive = out.join(format!("{name}.tar.gz"));
    cmd!(sh, "tar -czf {archive} -C {stage} {name}").run()?;
    Ok(archive)
}

/// Installs it away from the checkout, where it must be a whole installation.
fn try_wheel(sh: &Shell, wheel: &Path) -> Result<()> {
    let (away, sh) = (sh.create_temp_dir()?, sh.clone());
    sh.change_dir(away.path());
    let (python, programs) =
        if cfg!(windows) { ("python", "env/Scripts") } else { ("python3", "env/bin") };
    cmd!(sh, "{python} -m venv env")
        .run()
        .context("the wheel cannot be tried; install Python 3.10 or later")?;
    let [python, command] = ["python", "tightrope"].map(|it| away.path().join(programs).join(it));
    cmd!(sh, "{python} -m pip install --quiet --no-index --disable-pip-version-check {wheel}")
        .run()?;
    cmd!(sh, "{python} -c 'import tightrope; tightrope.Adaptive(levels=9).report(True)'").run()?;
    cmd!(sh, "{command} study new flow-yoked --out study").ignore_stdout().run()?;
    Ok(cmd!(sh, "{command} study build study/flow-yoked.toml --out site").ignore_stdout().run()?)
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
    // The folder of these is named by their hash. Some files beside it are only for the lab.
    let mut hashed = files(&site.join("lab/study"))?;
    hashed.retain(|file| file.to_string_lossy().starts_with("files-"));
    let is_whole = !hashed.is_empty() && hashed.iter().all(|file| built.contains(file));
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
