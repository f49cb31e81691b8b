//! The arcade's files: inside this command, or in a folder.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, DirEntry, include_dir};
use tightrope_server::{Files, PAGE};
use walkdir::WalkDir;

use crate::files::address;

/// Empty in a debug build. See `build.rs`.
static CARRIED: Dir = include_dir!("$TIGHTROPE_SITE");

#[derive(clap::Args)]
pub struct Choice {
    /// A built site to use in place of the one inside this command
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
}

pub enum Site {
    Carried,
    Folder(PathBuf),
}

impl Choice {
    pub fn find(self) -> Result<Site> {
        if self.site.is_none() && CARRIED.contains(PAGE) {
            return Ok(Site::Carried);
        }
        let folder = self.site.or_else(beside_command).unwrap_or_else(|| "dist".into());
        ensure!(
            is_site(&folder),
            "{}: there is no site here; run `cargo xtask build`, or name its folder with --site",
            folder.display()
        );
        Ok(Site::Folder(folder))
    }
}

impl Site {
    pub fn files(&self) -> Result<Files> {
        match self {
            Self::Carried => Ok(unpack(&CARRIED)),
            Self::Folder(folder) => read(folder).with_context(|| folder.display().to_string()),
        }
    }
}

fn unpack(folder: &Dir) -> Files {
    let files = |entry: &DirEntry| match entry {
        DirEntry::Dir(folder) => unpack(folder),
        DirEntry::File(file) => vec![(address(file.path()), file.contents().to_vec())],
    };
    folder.entries().iter().flat_map(files).collect()
}

fn read(folder: &Path) -> Result<Files> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        if entry.path().is_file() {
            files.push((address(entry.path().strip_prefix(folder)?), fs::read(entry.path())?));
        }
    }
    Ok(files)
}

/// The command is built into `target/<profile>/`, beside the checkout's `dist/`.
fn beside_command() -> Option<PathBuf> {
    let command = std::env::current_exe().ok()?;
    Some(command.ancestors().nth(3)?.join("dist")).filter(|site| is_site(site))
}

fn is_site(folder: &Path) -> bool {
    folder.join(PAGE).is_file()
}
