//! The game and director of a condition or a step, with the logs that the director starts from.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use tightrope_adapt::{Settings, directors::Source};
use tightrope_determinism::Seed;
use tightrope_games::directors::DirectorError;
use tightrope_session::{
    Log, Setup, SetupError,
    study::{protocol::Contest, run::empty_log},
};

use super::fields::Fields;
use crate::files;

pub fn contest(fields: &mut Fields, folder: &Path) -> Contest {
    let [game, director] = [("game", "maze"), ("director", "flow")]
        .map(|(key, example)| fields.required(key, example).map(|it| it.trim().to_lowercase()));
    let settings: Option<Settings> =
        fields.optional("settings", "a table, such as { target = 0.8 }");
    let from: Vec<String> =
        fields.optional("from", "a list of logs, such as [\"partner.json\"]").unwrap_or_default();
    let Some((game, director)) = game.zip(director) else { return Contest::default() };
    let mut setup = Setup::new(&game, &director, Seed::new(0));
    setup.settings = settings.unwrap_or_default();
    if let Err(error) = empty_log(setup.clone()) {
        let key = match error {
            SetupError::Game(_) => "game",
            SetupError::Director(DirectorError::Settings(_)) => "settings",
            _ => "director",
        };
        fields.blame(key, error);
        return Contest::default();
    }
    let settings = briefed(&setup, &from, folder)
        .inspect_err(|error| fields.blame("from", format!("{error:#}")));
    Contest { game, director, settings: settings.unwrap_or_default() }
}

/// The settings once they have taken in the logs: one for each partner, or one for all.
fn briefed(setup: &Setup, names: &[String], folder: &Path) -> Result<Vec<Settings>> {
    let mut logs = Vec::new();
    for path in names.iter().map(|file| folder.join(file)) {
        logs.extend(files::read_logs(&path).with_context(|| path.display().to_string())?);
    }
    if names.is_empty() {
        return Ok(vec![setup.settings.clone()]);
    }
    let has_partner = setup.awaits() == Some(Source::Partner);
    // A partner's practice, and their blocks under a fixed plan, are nothing to be yoked to.
    let adapted = |log: &Log| !["fixed", "ramp", "yoked"].contains(&log.setup.director.as_str());
    logs.retain(|log| {
        !has_partner || adapted(log) && log.setup.game == setup.game && !log.rounds.is_empty()
    });
    ensure!(
        !logs.is_empty(),
        "these logs have no adaptive play of the {}; give some that have",
        setup.game
    );
    let brief = |logs| {
        let mut setup = setup.clone();
        setup.brief(logs)?;
        Ok(setup.settings)
    };
    logs.chunks(if has_partner { 1 } else { logs.len() }).map(brief).collect()
}
