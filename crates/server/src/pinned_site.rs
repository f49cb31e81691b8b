//! The site that a study began with, kept in its data folder so that everyone plays one build.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::Files;

/// A data folder's copy of a site. It has no protocol in it, so that may still be edited.
pub struct PinnedSite {
    file: PathBuf,
}

impl PinnedSite {
    pub(crate) fn at(file: PathBuf) -> Self {
        Self { file }
    }

    /// Where it is.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// `None` if the folder has none yet.
    pub fn read(&self) -> Result<Option<Files>> {
        let mut zip = match File::open(&self.file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            file => ZipArchive::new(file?)?,
        };
        let mut files = Files::new();
        for at in 0..zip.len() {
            let (mut entry, mut bytes) = (zip.by_index(at)?, Vec::new());
            entry.read_to_end(&mut bytes)?;
            files.push((entry.name()?.into_owned(), bytes));
        }
        Ok(Some(files))
    }

    /// Replaces it whole, or not at all.
    pub fn write(&self, site: &Files) -> Result<()> {
        let draft = self.file.with_extension("part");
        let written = write_zip(&draft, site).and_then(|()| Ok(fs::rename(&draft, &self.file)?));
        if written.is_err() {
            _ = fs::remove_file(&draft);
        }
        written.context("it cannot be written")
    }
}

fn write_zip(file: &Path, site: &Files) -> Result<()> {
    let mut options = File::options();
    // As private as all else in the folder.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut zip = ZipWriter::new(options.write(true).create(true).truncate(true).open(file)?);
    for (name, bytes) in site {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.sync_all()?)
}
