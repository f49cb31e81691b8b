//! The game and director of a condition or a step, with the logs that the director starts from.

use anyhow::{Result, ensure};
use tightrope_adapt::{Settings, directors::Source};
use tightrope_determinism::Seed;
use tightrope_games::directors::DirectorError;
use tightrope_session::{
    Log, Setup, SetupError,
    study::{protocol::Contest, run::empty_log},
};

use super::{
    fields::Fields,
    inclusion::{self, Wave},
    reading::Reading,
};

pub fn contest(fields: &mut Fields, reading: &Reading) -> Contest {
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
    let settings = briefed(&setup, &from, reading)
        .inspect_err(|error| fields.blame("from", format!("{error:#}")));
    Contest { game, director, settings: settings.unwrap_or_default() }
}

/// The settings once they have taken in the logs: one for each partner, or one for all.
fn briefed(setup: &Setup, names: &[String], reading: &Reading) -> Result<Vec<Settings>> {
    if names.is_empty() {
        return Ok(vec![setup.settings.clone()]);
    }
    let Wave { included, mut left_out } =
        inclusion::wave(&Vec::from_iter(names.iter().map(|name| reading.beside(name))))?;
    let has_partner = setup.awaits() == Some(Source::Partner);
    // A partner's practice, and their blocks under a fixed plan, are nothing to be yoked to.
    let adapted = |log: &Log| !["fixed", "ramp", "yoked"].contains(&log.setup.director.as_str());
    let is_of_use = |log: &Log| {
        log.setup.game == setup.game && !log.rounds.is_empty() && (!has_partner || adapted(log))
    };
    let (mut logs, mut used) = (Vec::new(), Vec::new());
    for (name, sessions) in included {
        match sessions.iter().any(is_of_use) {
            true => used.push(name),
            false => left_out.push(format!("{name} (no such play)")),
        }
        logs.extend(sessions.into_iter().filter(is_of_use));
    }
    let left_out = if left_out.is_empty() { "nobody".to_owned() } else { left_out.join(", ") };
    ensure!(
        !logs.is_empty(),
        "these logs have no adaptive play of the {} that the analysis would include; give some that have. Left out: {left_out}",
        setup.game
    );
    let bots = if logs.iter().all(|log| log.simulated) { ", all simulated" } else { "" };
    reading.note(format!(
        "`{}` starts from {}{bots}. Left out: {left_out}",
        setup.director,
        used.join(", ")
    ));
    let brief = |logs| {
        let mut setup = setup.clone();
        setup.brief(logs)?;
        Ok(setup.settings)
    };
    logs.chunks(if has_partner { 1 } else { logs.len() }).map(brief).collect()
}
