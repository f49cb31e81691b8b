//! The game and director of a condition or a step, with the logs that the director starts from.

use anyhow::{Result, anyhow, ensure};
use tightrope_adapt::{
    Profile, Settings,
    directors::{self, Source},
};
use tightrope_determinism::Seed;
use tightrope_log::{Log, Mode, Setup};

use super::{
    fields::Fields,
    reading::{Reading, SetupMistake, Wave},
};
use crate::{protocol::PlaySpec, table::text::decode};

pub fn play_spec(fields: &mut Fields, reading: &Reading) -> PlaySpec {
    let [game, director] = [("game", "maze"), ("director", "flow")]
        .map(|(key, example)| fields.required(key, example).map(|it| it.trim().to_lowercase()));
    let settings: Option<Settings> =
        fields.optional("settings", "a table, such as { target = 0.8 }");
    let from: Vec<String> =
        fields.optional("from", "a list of logs, such as [\"partner.json\"]").unwrap_or_default();
    let profile = fields.text("profile");
    let is_journey = fields.optional("journey", "true or false").unwrap_or(false);
    let Some((game, director)) = game.zip(director) else { return PlaySpec::default() };
    let mut setup = Setup::new(&game, &director, Seed::new(0));
    setup.settings = settings.unwrap_or_default();
    if is_journey {
        setup.mode = Mode::Journey;
    }
    if let Err(mistake) = reading.surroundings.check(setup.clone()) {
        match mistake {
            SetupMistake::Game(how) => fields.blame("game", how),
            SetupMistake::Director(how) => fields.blame("director", how),
            SetupMistake::Settings(how) => fields.blame("settings", how),
            SetupMistake::Journey(how) => fields.blame("journey", how),
        }
        return PlaySpec::default();
    }
    if let Some(file) = profile
        && let Err(error) = add_profile(&mut setup, &file, reading)
    {
        fields.blame("profile", format!("{}: {error:#}", reading.surroundings.describe(&file)));
        return PlaySpec::default();
    }
    let settings = warm_started(&setup, &from, reading)
        .inspect_err(|error| fields.blame("from", format!("{error:#}")));
    PlaySpec { game, director, settings: settings.unwrap_or_default(), mode: setup.mode }
}

fn add_profile(setup: &mut Setup, file: &str, reading: &Reading) -> Result<()> {
    ensure!(
        directors::behind(&setup.director).is_some_and(|kind| kind.name == "flow"),
        "only `flow` and `mdp-flow` take a profile; use one, or delete this line"
    );
    // Every participant's log holds it.
    let bytes = reading.surroundings.read(file, Settings::MAX_BYTES)?;
    let profile = Profile::from_json(&decode(&bytes)?)?;
    if profile.is_simulated() {
        reading.note(format!("The profile {file} is fitted to bots"));
    }
    setup.settings.set("profile", profile);
    reading.surroundings.check(setup.clone()).map_err(|mistake| {
        let (SetupMistake::Game(how)
        | SetupMistake::Director(how)
        | SetupMistake::Settings(how)
        | SetupMistake::Journey(how)) = mistake;
        anyhow!(how)
    })
}

/// The settings once they have taken in the logs: one for each partner, or one for all.
fn warm_started(setup: &Setup, names: &[String], reading: &Reading) -> Result<Vec<Settings>> {
    if names.is_empty() {
        return Ok(vec![setup.settings.clone()]);
    }
    let Wave { included, mut left_out } = reading.surroundings.wave(names)?;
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
        setup.warm_start_from(logs)?;
        Ok(setup.settings)
    };
    logs.chunks(if has_partner { 1 } else { logs.len() }).map(brief).collect()
}
