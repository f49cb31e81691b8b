//! `study build`: a study's site as a folder, or as an archive for JATOS.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use serde_json::{Value, json};
use tightrope_study::{
    protocol::{self, Protocol},
    reader::Checked,
    site::{Files, PAGE, jatos_archive, study_in, with_study},
};

use crate::{
    guard::{Force, OutFile, OutFolder},
    site::{self, Site},
};

const LAB: &str = "lab/";
/// The arcade as it is built for studies, which takes the place of the top folder.
const VARIANT: &str = "lab/study/";
/// What only the lab needs of that.
const FOR_LAB: [&str; 2] = ["lab/study/files.json", "lab/study/rehearsal.js"];

#[derive(clap::Args)]
pub struct Options {
    /// The protocol
    file: PathBuf,
    /// The folder for a static site
    #[arg(long, value_name = "DIR", required_unless_present = "jatos")]
    out: Option<PathBuf>,
    /// The archive to import into JATOS, such as study.jzip
    #[arg(long, value_name = "FILE")]
    jatos: Option<PathBuf>,
    #[command(flatten)]
    arcade: site::Choice,
    #[command(flatten)]
    force: Force,
}

/// The files of any study's site, before a protocol is written into its page.
pub fn blank(arcade: &Site) -> Result<Files> {
    let mut files = arcade.files()?;
    if files.iter().any(|(name, _)| name.starts_with(VARIANT)) {
        files.retain(|(name, _)| name.starts_with(LAB) && !FOR_LAB.contains(&name.as_str()));
        files.iter_mut().for_each(|(name, _)| *name = name.trim_start_matches(VARIANT).to_owned());
    }
    files.sort();
    Ok(files)
}

pub fn build(Options { file, out, jatos, arcade, force }: Options) -> Result<(String, Value)> {
    let Checked { protocol, assets, .. } = super::load(&file)?;
    let (owner, mut lines) = (format!("study build of {}", protocol.name), Vec::new());
    let archive = OutFile::claim_if_given(&jatos, &owner, force, |_| false)?;
    let files = Files::from_iter(blank(&arcade.find()?)?.into_iter().chain(assets));
    if let Some(out) = &out {
        write_site(files.clone(), &protocol, out, &owner, force)?;
        let route = if protocol.datapipe.is_some() {
            "go to DataPipe"
        } else {
            "are downloaded by participants"
        };
        lines.push(format!("{}: copy this folder to your host. Logs {route}.", out.display()));
    }
    if let Some(archive) = archive {
        archive.write(jatos_archive(files, &protocol)?)?;
        lines.push(format!(
            "{}: import this into JATOS, and try its link before you recruit.",
            archive.path().display()
        ));
    }
    let [site, jatos] = [out, jatos].map(|path| path.map(|it| it.to_string_lossy().into_owned()));
    Ok((lines.join("\n"), json!({"site": site, "jatos": jatos, "hash": protocol.hash})))
}

/// Files of an earlier build are left, as someone may be loading them.
fn write_site(
    files: Files,
    protocol: &Protocol,
    out: &Path,
    owner: &str,
    force: Force,
) -> Result<()> {
    let files = with_study(files, &protocol::Site::of(protocol.clone()))?;
    let earlier = fs::read_to_string(out.join(PAGE)).ok().and_then(|page| study_in(&page));
    let is_its_site = earlier.is_some_and(|name| name == protocol.name);
    let folder =
        OutFolder::claim(out, owner, files.iter().map(|(name, _)| name), force, |_| is_its_site)?;
    files.iter().try_for_each(|(name, bytes)| folder.write(name, bytes))
}
