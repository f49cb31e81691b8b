//! A protocol on the disk, among the files that it names.

use std::path::Path;

use anyhow::{Context, Result};
use tightrope_games::{directors::DirectorError, registry};
use tightrope_log::Setup;
use tightrope_session::{SetupError, empty_log};
use tightrope_study::reader::{
    self, Checked, English, MAX_BYTES, SetupMistake, Surroundings, Wave,
};

use super::inclusion;
use crate::files;

struct Folder<'a>(&'a Path);

/// The protocol, or each of its mistakes with the line that it is on.
pub fn read(file: &Path) -> Result<Result<Checked, Vec<(usize, String)>>> {
    let text = files::read_text(file, MAX_BYTES).with_context(|| file.display().to_string())?;
    Ok(reader::read(&text, &Folder(file.parent().unwrap_or(Path::new("")))))
}

impl Surroundings for Folder<'_> {
    fn read(&self, name: &str, limit: usize) -> Result<Vec<u8>> {
        files::read_bytes(&self.0.join(name), limit)
    }

    fn describe(&self, name: &str) -> String {
        self.0.join(name).display().to_string()
    }

    fn check(&self, setup: Setup) -> Result<(), SetupMistake> {
        empty_log(setup).map(drop).map_err(|error| match error {
            SetupError::Game(_) => SetupMistake::Game(error.to_string()),
            SetupError::Director(DirectorError::Settings(_)) => {
                SetupMistake::Settings(error.to_string())
            }
            SetupError::NoJourney(_) => SetupMistake::Journey(error.to_string()),
            _ => SetupMistake::Director(error.to_string()),
        })
    }

    fn english(&self) -> English {
        English::with(&registry::MESSAGES.concat())
    }

    fn wave(&self, names: &[String]) -> Result<Wave> {
        inclusion::wave(&Vec::from_iter(names.iter().map(|name| self.0.join(name))))
    }
}
