//! The game and director of a condition or a step, with the logs that the director starts from.

use anyhow::{Context, Result, anyhow, ensure};
use tightrope_adapt::{
    Profile, Settings,
    directors::{self, Source},
};
use tightrope_determinism::Seed;
use tightrope_log::{Log, Mode, Setup};

use super::{
    fields::Fields,
    levels::levels,
    reading::{Reading, Wave},
    signal,
};
use crate::{
    protocol::{PlaySpec, Script, is_script},
    setup_mistake::SetupMistake,
    table::text::decode,
};

/// Of a director's file. Every participant's log holds it.
const MAX_SCRIPT_BYTES: usize = 256 << 10;

/// After a mistake it has no game or director.
pub fn play_spec(fields: &mut Fields, reading: &Reading) -> PlaySpec {
    read(fields, reading).unwrap_or_default()
}

fn read(fields: &mut Fields, reading: &Reading) -> Option<PlaySpec> {
    let [game, director] = [("game", "maze"), ("director", "flow")]
        .map(|(key, example)| fields.required(key, example));
    let mut settings: Option<Settings> =
        fields.optional("settings", "a table, such as { target = 0.8 }");
    let from: Vec<String> =
        fields.optional("from", "a list of logs, such as [\"partner.json\"]").unwrap_or_default();
    let (profile, level_files) = (fields.text("profile"), fields.files("levels"));
    let is_journey = fields.optional("journey", "true or false").unwrap_or(false);
    if let Some(file) = fields.text("settings_file") {
        match with_file(settings.take(), &file, reading) {
            Ok(merged) => settings = Some(merged),
            Err(error) => fields.blame(
                "settings_file",
                format!("{}: {error:#}", reading.surroundings.describe(&file)),
            ),
        }
    }
    signal::take_in(fields, director.as_deref().unwrap_or_default(), &mut settings, reading);
    let (game, director) = (game?.trim().to_lowercase(), director?);
    let blame_file = |key: &str, file: &str, error: anyhow::Error| {
        fields.blame(key, format!("{}: {error:#}", reading.surroundings.describe(file)));
    };

    let mut spec = PlaySpec { director: director.trim().to_lowercase(), ..PlaySpec::default() };
    if is_journey {
        spec.mode = Mode::Journey;
    }
    if let Some(own) = reading.own_games.borrow().get(&game) {
        spec.own_game = Some(own.clone()?);
    }
    if is_script(&director) {
        let source =
            reading.surroundings.read(&director, MAX_SCRIPT_BYTES).and_then(|it| decode(&it));
        spec.script =
            Some(Script::new(&source.map_err(|it| blame_file("director", &director, it)).ok()?));
        // The name goes into logs, where a path on the researcher's computer has no place.
        spec.director = director.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
    }
    spec.game = game;
    let check = |spec: &PlaySpec| {
        let setup =
            Setup { settings: settings.clone().unwrap_or_default(), ..spec.setup(Seed::new(0)) };
        let checked = reading.surroundings.check(setup.clone()).map_err(SetupMistake::into_parts);
        checked.map(|()| setup).map_err(|(key, how)| fields.blame(key, how)).ok()
    };
    let mut setup = check(&spec)?;
    if !level_files.is_empty() {
        spec.levels = Some(levels(fields, &spec.game, &level_files, reading)?);
        setup = check(&spec)?;
    }
    if let Some(file) = profile {
        add_profile(&mut setup, &file, reading)
            .map_err(|it| blame_file("profile", &file, it))
            .ok()?;
    }
    if let Some(caveat) = super::caveat(&setup) {
        reading.note(caveat.into());
    }
    if let Some(script) = &spec.script {
        let tried = reading.surroundings.try_script(script, setup.clone());
        tried.map_err(|how| blame_file("director", &director, anyhow!(how))).ok()?;
    }
    let settings = warm_started(&setup, &from, reading);
    spec.settings =
        settings.map_err(|error| fields.blame("from", format!("{error:#}"))).unwrap_or_default();
    Some(spec)
}

/// Those that a trainer wrote to `file`, under any that the protocol gives.
fn with_file(given: Option<Settings>, file: &str, reading: &Reading) -> Result<Settings> {
    let text = decode(&reading.surroundings.read(file, Settings::MAX_BYTES)?)?;
    let mut settings: Settings =
        serde_json::from_str(&text).context("settings must be one JSON object")?;
    settings.extend(given.unwrap_or_default());
    Ok(settings)
}

fn add_profile(setup: &mut Setup, file: &str, reading: &Reading) -> Result<()> {
    ensure!(
        directors::behind(&setup.director).is_some_and(directors::Kind::takes_profile),
        "only `flow`, `mdp-flow` and `engagement` take a profile; use one, or delete this line"
    );
    // Every participant's log holds it.
    let bytes = reading.surroundings.read(file, Settings::MAX_BYTES)?;
    let profile = Profile::from_json(&decode(&bytes)?)?;
    if profile.is_simulated() {
        reading.note(format!("The profile {file} is fitted to bots"));
    }
    setup.settings.set("profile", profile);
    reading.surroundings.check(setup.clone()).map_err(|mistake| anyhow!(mistake.into_parts().1))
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
        log.setup.shares_scale_with(setup)
            && !log.rounds.is_empty()
            && (!has_partner || adapted(log))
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
