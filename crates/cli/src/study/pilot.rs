//! Bots go through a protocol by the same steps as people.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Context, Result, anyhow};
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;
use serde_json::{Value, json};
use tightrope_adapt::Skill;
use tightrope_determinism::{Seed, Stream, maths::round_to};
use tightrope_games::{
    Game, TICKS_PER_SECOND,
    registry::{self, Visitor},
};
use tightrope_session::{
    Log, Session, SimulatedPlayer,
    study::{
        Finish, StudyLog,
        position::Task,
        protocol::{Item, Protocol, Scale},
        run::{Arrival, Run},
    },
};

use crate::{
    guard::{Force, OutFolder},
    output::progress,
};

// What people are taken to need, since bots neither read nor rest.
const SECONDS_A_WORD: f64 = 0.3;
const SECONDS_AN_ANSWER: f64 = 3.0;
const SECONDS_A_TEXT: f64 = 40.0;
const SECONDS_BETWEEN_ROUNDS: f64 = 3.0;

struct Participant {
    run: Run,
    skill: Skill,
    whims: Stream,
    seconds: f64,
}

/// Writes each bot's log into `out`, and reports in words and as JSON.
pub fn run(
    protocol: &Protocol,
    count: u32,
    seed: Seed,
    out: &Path,
    force: Force,
) -> Result<(String, Value)> {
    let name = |index: u32| format!("{}-{:04}.json", protocol.name, index + 1);
    let owner = format!("study pilot of {}", protocol.name);
    let folder = OutFolder::claim(out, &owner, (0..count).map(name), force, |path| {
        is_pilot_log(path, protocol)
    })?;
    let pilot = |index: u32| -> Result<[f64; 3]> {
        let mut bot = Participant::new(protocol, index, seed.derive("participant", index));
        let finish = bot.take_part()?;
        let json = bot.run.log().to_json();
        folder.write(&name(index), &json)?;
        Ok([bot.seconds / 60.0, json.len() as f64 / 1000.0, (finish == Finish::Finished).into()])
    };
    let bots = (0..count).into_par_iter().progress_with(progress("Piloting", count as usize));
    let bots: Vec<[f64; 3]> = bots.map(pilot).collect::<Result<_>>()?;
    let [minutes, kilobytes] = [0, 1].map(|figure| {
        let mut values = Vec::from_iter(bots.iter().map(|bot| round_to(bot[figure], 1)));
        values.sort_by(f64::total_cmp);
        json!({"least": values[0], "median": values[values.len() / 2], "most": values[values.len() - 1]})
    });
    let finished = bots.iter().filter(|bot| bot[2] > 0.0).count();
    let spread = |it: &Value, unit: &str| {
        format!("{} {unit} ({} to {})", it["median"], it["least"], it["most"])
    };
    let text = format!(
        "{finished} of {count} simulated participants finished. Their logs are in {}\nExpected length: {}\nLog size: {}",
        out.display(),
        spread(&minutes, "minutes"),
        spread(&kilobytes, "KB"),
    );
    Ok((
        text,
        json!({"simulated": true, "participants": count, "finished": finished, "minutes": minutes, "kilobytes": kilobytes}),
    ))
}

/// Whether a pilot of this study wrote the file, and nobody has saved it since.
fn is_pilot_log(path: &Path, protocol: &Protocol) -> bool {
    let text = std::fs::read_to_string(path).unwrap_or_default();
    serde_json::from_str(&text).is_ok_and(|log: StudyLog| {
        log.simulated
            && log.assignment.by == "pilot"
            && log.protocol.name == protocol.name
            && log.to_json() == text
    })
}

impl Participant {
    fn new(protocol: &Protocol, place: u32, seed: Seed) -> Self {
        let (started_at, identifiers) = (None, BTreeMap::new());
        let arrival =
            Arrival { seed, place, placed_by: "pilot", started_at, identifiers, simulated: true };
        let mut whims = seed.stream("whims", 0);
        let unlogged = protocol
            .steps
            .first()
            .map(|consent| &consent.prose)
            .into_iter()
            .chain(&protocol.debrief);
        Self {
            seconds: unlogged.map(|prose| reading_time(&prose.text)).sum(),
            run: Run::begin(protocol.clone(), arrival),
            skill: Skill::nearest(whims.between(0.1, 0.9)),
            whims,
        }
    }

    fn take_part(&mut self) -> Result<Finish> {
        loop {
            let (stop, task) = match self.run.next() {
                Ok(next) => next,
                Err(finish) => return Ok(finish),
            };
            if task != Task::Play {
                self.seconds += reading_time(&stop.step.prose.text);
            }
            match task {
                Task::Begin => self.run.begin_block(Some(self.skill), self.at_ms())?,
                Task::Answer | Task::Rate => self.answer()?,
                Task::Play => {
                    let log = self.run.session().context("the block has no session")?;
                    registry::visit(&log.setup.game, Block(self, &log))??;
                }
            }
        }
    }

    /// Bots answer at random, and pass every attention check.
    fn answer(&mut self) -> Result<()> {
        let items: Vec<Item> =
            self.run.next().map_or(Vec::new(), |(stop, _)| stop.step.items.clone());
        let mut given = BTreeMap::new();
        for item in items {
            let options = item.options(&self.run.log().assignment.conditions);
            let (value, seconds) = match item.scale {
                Scale::Text => ("A simulated answer.".to_owned(), SECONDS_A_TEXT),
                Scale::Number => (self.number(&item), SECONDS_AN_ANSWER),
                _ => (options[self.whims.index(options.len())].0.clone(), SECONDS_AN_ANSWER),
            };
            self.seconds += seconds + reading_time(&item.text);
            given.insert(item.id, item.expected.values().first().cloned().unwrap_or(value));
        }
        self.run
            .answer(&given, self.at_ms())
            .map_err(|it| anyhow!("a bot could not answer: {it:?}"))
    }

    /// An adult's age, or the nearest number that the item allows.
    fn number(&mut self, item: &Item) -> String {
        let age = f64::from(18 + self.whims.below(50));
        let number = age.max(item.min.unwrap_or(age)).min(item.max.unwrap_or(f64::MAX));
        // Three decimals could be read as thousands.
        if number.fract() == 0.0 { number.to_string() } else { format!("{number}000") }
    }

    fn at_ms(&self) -> u64 {
        (1000.0 * self.seconds) as u64
    }
}

fn reading_time(text: &str) -> f64 {
    text.split_whitespace().count() as f64 * SECONDS_A_WORD
}

struct Block<'a>(&'a mut Participant, &'a Log);

impl Visitor for Block<'_> {
    type Output = Result<()>;

    fn visit<G: Game>(self) -> Result<()> {
        let Self(bot, log) = self;
        let mut session = Session::<G>::resume(log)?;
        loop {
            match bot.run.next() {
                Ok((_, Task::Rate)) => bot.answer()?,
                Ok((_, Task::Play)) => {
                    anyhow::ensure!(
                        !session.is_over(),
                        "a director has run out of rounds; shorten the study"
                    );
                    SimulatedPlayer::new(bot.skill).play_round(&mut session);
                    let ticks = session.finished_rounds().last().map_or(0, |round| round.ticks);
                    bot.seconds +=
                        f64::from(ticks) / f64::from(TICKS_PER_SECOND) + SECONDS_BETWEEN_ROUNDS;
                    bot.run.follow(session.log());
                }
                _ => return Ok(()),
            }
        }
    }
}
