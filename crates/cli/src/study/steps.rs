//! A protocol's steps and conditions.

use std::path::Path;

use anyhow::Result;
use tightrope_adapt::{Settings, directors::Source};
use tightrope_determinism::Seed;
use tightrope_games::directors::DirectorError;
use tightrope_session::{
    MAX_FILE_BYTES, Setup, SetupError, read_logs,
    study::{
        Role,
        protocol::{Contest, Item, Length, Play, Prose, Scale, Step},
        run::empty_log,
    },
};

use super::{fields::Fields, instrument};
use crate::files;

const MAX_ROUNDS: u32 = 500;
const MAX_MINUTES: f64 = 120.0;
const USUAL_TRIES: u32 = 30;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Consent,
    Instructions,
    Questionnaire,
    FreeText,
    Comparison,
    Play(Role),
    Debrief,
}

const KINDS: [(&str, Kind); 10] = [
    ("consent", Kind::Consent),
    ("instructions", Kind::Instructions),
    ("demographics", Kind::Questionnaire),
    ("questionnaire", Kind::Questionnaire),
    ("free-text", Kind::FreeText),
    ("comparison", Kind::Comparison),
    ("practice", Kind::Play(Role::Practice)),
    ("checkpoint", Kind::Play(Role::Checkpoint)),
    ("block", Kind::Play(Role::Block)),
    ("debrief", Kind::Debrief),
];

/// `number` counts steps from 1.
pub fn step(fields: &mut Fields, number: usize, folder: &Path) -> Option<(Kind, Step)> {
    let Some((name, kind)) =
        fields.required("kind", "instructions").zip(fields.word("kind", &KINDS))
    else {
        fields.excuse_the_rest();
        return None;
    };
    let id = fields.text("id").unwrap_or(format!("{}-{number}", name.trim().to_lowercase()));
    let is_read = matches!(kind, Kind::Consent | Kind::Instructions | Kind::Debrief);
    let text = if is_read { fields.required("text", "What to read.") } else { fields.text("text") };
    let prose =
        Prose { title: fields.text("title").unwrap_or_default(), text: text.unwrap_or_default() };
    let may_repeat = !matches!(kind, Kind::Consent | Kind::Comparison | Kind::Debrief);
    let repeats =
        may_repeat.then(|| fields.optional("for_each_condition", "true or false")).flatten();
    let mut step = Step {
        id,
        for_each_condition: repeats.unwrap_or(false),
        prose,
        items: Vec::new(),
        play: None,
    };
    match kind {
        Kind::Consent | Kind::Instructions | Kind::Debrief => {}
        Kind::Questionnaire => {
            let file = fields.required("instrument", "engagement.csv");
            step.items = table(fields, "instrument", file, folder, instrument::read);
        }
        Kind::FreeText | Kind::Comparison => {
            let text = fields.required("question", "What did you think?").unwrap_or_default();
            let scale = if kind == Kind::Comparison { Scale::Conditions } else { Scale::Text };
            let optional =
                fields.optional("optional", "true or false").unwrap_or(kind == Kind::FreeText);
            step.items =
                vec![Item { id: step.id.clone(), text, scale, optional, ..Item::default() }];
        }
        Kind::Play(role) => {
            let file = fields.text("rating");
            step.items = table(fields, "rating", file, folder, instrument::read);
            let play = play(fields, role, folder);
            step.for_each_condition = repeats.unwrap_or(play.contest.is_none());
            if play.contest.is_none() && !step.for_each_condition {
                fields.blame("for_each_condition", "a step with no `game` plays each condition's; name a game, or delete this line");
            }
            step.play = Some(play);
        }
    }
    Some((kind, step))
}

/// Reads the table in `file`, if there is one, and blames its mistakes on `key`.
pub fn table<T: Default>(
    fields: &Fields,
    key: &str,
    file: Option<String>,
    folder: &Path,
    read: fn(&Path) -> Result<T, Vec<anyhow::Error>>,
) -> T {
    let Some(path) = file.map(|file| folder.join(file)) else { return T::default() };
    read(&path).unwrap_or_else(|mistakes| {
        mistakes.iter().for_each(|it| fields.blame(key, format!("{}: {it:#}", path.display())));
        T::default()
    })
}

fn play(fields: &mut Fields, role: Role, folder: &Path) -> Play {
    let (count, is_count) = (format!("a whole number from 1 to {MAX_ROUNDS}"), |it: &u32| {
        (1..=MAX_ROUNDS).contains(it)
    });
    let length = if role == Role::Checkpoint {
        Length::Rounds(fields.checked("tries", &count, is_count).unwrap_or(USUAL_TRIES))
    } else {
        if fields.has("rounds") == fields.has("minutes") {
            fields.blame("rounds", "give either `rounds` or `minutes`, such as rounds = 10");
        }
        let is_time = |it: &f64| *it > 0.0 && *it <= MAX_MINUTES;
        let minutes = fields.checked(
            "minutes",
            &format!("a number above 0, and at most {MAX_MINUTES}"),
            is_time,
        );
        let rounds = fields.checked("rounds", &count, is_count);
        minutes.map_or(Length::Rounds(rounds.unwrap_or(1)), Length::Minutes)
    };
    let has_own = ["game", "director", "settings", "from"].iter().any(|key| fields.has(key));
    Play {
        role,
        contest: has_own.then(|| contest(fields, folder)),
        length,
        seed: fields.optional("seed", "a whole number").map(Seed::new),
        thumbs: fields.optional("thumbs", "true or false").unwrap_or(false),
        shows_adaptation: fields.optional("show_adaptation", "true or false").unwrap_or(false),
    }
}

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
fn briefed(setup: &Setup, files: &[String], folder: &Path) -> Result<Vec<Settings>> {
    let mut logs = Vec::new();
    for path in files.iter().map(|file| folder.join(file)) {
        let read = files::read_text(&path, MAX_FILE_BYTES).and_then(|text| Ok(read_logs(&text)?));
        logs.extend(read.map_err(|error| error.context(path.display().to_string()))?);
    }
    if files.is_empty() {
        return Ok(vec![setup.settings.clone()]);
    }
    let has_partner = setup.awaits() == Some(Source::Partner);
    // A partner's practice, and their blocks under a fixed plan, are nothing to be yoked to.
    let adapted = |log: &tightrope_session::Log| {
        !["fixed", "ramp", "yoked"].contains(&log.setup.director.as_str())
    };
    logs.retain(|log| {
        !has_partner || adapted(log) && log.setup.game == setup.game && !log.rounds.is_empty()
    });
    anyhow::ensure!(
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
