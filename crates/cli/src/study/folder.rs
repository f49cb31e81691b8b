//! A protocol on the disk, among the files that it names.

use std::path::Path;

use anyhow::{Context, Result};
use tightrope_adapt::Skill;
use tightrope_analysis::results::{measure_ids, wave};
use tightrope_games::{
    own_levels::{LevelSet, Trust},
    registry,
};
use tightrope_log::Setup;
use tightrope_session::{empty_log, own_game::OwnGameSession, verify};
use tightrope_study::{
    protocol::{Protocol, Script},
    reader::{self, Checked, English, MAX_BYTES, Surroundings, Wave},
    setup_mistake::SetupMistake,
};
use walkdir::WalkDir;

use crate::{files, script};

/// A director of the researcher's is tried on a weak and a strong model player, for so many rounds each.
const TRIAL_ROUNDS: usize = 30;
/// More than any folder that we take, so that naming a whole disk is refused at once.
const MAX_LISTED: usize = 10_001;

pub struct Folder<'a>(pub &'a Path);

/// The protocol, or each of its mistakes with the line that it is on.
pub fn read(file: &Path) -> Result<Result<Checked, Vec<(usize, String)>>> {
    let text = files::read_text(file, MAX_BYTES).with_context(|| file.display().to_string())?;
    Ok(reader::read(&text, &Folder(file.parent().unwrap_or(Path::new("")))))
}

impl Surroundings for Folder<'_> {
    fn read(&self, name: &str, limit: usize) -> Result<Vec<u8>> {
        files::read_bytes(&self.0.join(name), limit)
    }

    fn list(&self, folder: &str) -> Result<Option<Vec<String>>> {
        let folder = self.0.join(folder);
        if !folder.is_dir() {
            return Ok(None);
        }
        let is_listed = |it: &walkdir::DirEntry| {
            let name = it.file_name().to_string_lossy();
            !name.starts_with('.') && name != "node_modules"
        };
        let mut names = Vec::new();
        for entry in WalkDir::new(&folder)
            .min_depth(1)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_listed)
        {
            let path = entry?.into_path();
            if names.len() == MAX_LISTED {
                break;
            } else if path.is_file() {
                names.push(files::address(path.strip_prefix(&folder)?));
            }
        }
        Ok(Some(names))
    }

    fn describe(&self, name: &str) -> String {
        self.0.join(name).display().to_string()
    }

    fn check(&self, setup: Setup) -> Result<(), SetupMistake> {
        Ok(empty_log(setup).map(drop)?)
    }

    fn try_script(&self, module: &Script, setup: Setup) -> Result<(), String> {
        for skill in [0.0, 1.0].map(Skill::nearest) {
            let mut director = script::start(module, &setup)?;
            let setup = Setup { mode: Default::default(), ..setup.clone() };
            let mut session = OwnGameSession::new(setup).map_err(|error| error.to_string())?;
            for _ in 0..TRIAL_ROUNDS {
                session.begin(None, Some(director.decision_after(&session.log().rounds)?));
                session.let_model_play(skill);
            }
        }
        Ok(())
    }

    fn levels(&self, game: &str, files: &[(String, String)]) -> Result<String, Vec<String>> {
        LevelSet::read(game, files, Trust::None).map(|levels| levels.pack())
    }

    fn english(&self) -> English {
        English::with(&registry::MESSAGES.concat())
    }

    fn measures(&self, protocol: &Protocol) -> Vec<String> {
        measure_ids(protocol, registry::DECLARATIONS)
    }

    fn wave(&self, names: &[String]) -> Result<Wave> {
        wave(names, self, verify, registry::DECLARATIONS)
    }
}
