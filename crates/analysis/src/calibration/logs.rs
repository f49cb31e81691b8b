//! Our logs as attempts. Each log is a player, and each round is at a point of its game's scale.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};
use tightrope_adapt::{
    Difficulty, Margin,
    calibration::{Attempt, Played},
    directors,
};

use tightrope_study::protocol::is_script;

use super::{Gathered, quitting};
use crate::intake::{Block, Collection, Place, Record, Round};

/// Which rounds to fit, where the logs have several kinds.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Choice {
    pub game: Option<String>,
    /// Fit the bots, and leave out the people.
    pub simulated: bool,
}

struct Rounds<'a> {
    all: Vec<(&'a Record, &'a Block, &'a Round)>,
    notes: Vec<String>,
}

impl Gathered {
    /// `how_to_choose` says how the user would name a game.
    pub fn from_logs(
        collection: &Collection,
        choice: &Choice,
        how_to_choose: &str,
    ) -> Result<Self> {
        let records =
            collection.records().filter(|it| it.is_trusted() && !collection.is_disputed(it));
        let all = records.flat_map(|it| it.rounds().map(move |(block, round)| (it, block, round)));
        let mut rounds = Rounds { all: all.collect(), notes: Vec::new() };
        let games = Vec::from_iter(BTreeSet::from_iter(rounds.all.iter().map(|it| &*it.1.game)));
        let game = match (choice.game.as_deref(), &games[..]) {
            (_, []) => {
                bail!("no log has a finished round; give logs of play, or a table of attempts")
            }
            (None, [only]) => only.to_string(),
            (Some(game), _) if games.contains(&game) => game.to_owned(),
            _ => bail!("the logs are of: {:.200}; {how_to_choose}", games.join(", ")),
        };
        rounds.all.retain(|it| it.1.game == game);
        rounds.keep("under directors that do not use `flow`'s scale", |_, block, _| {
            directors::uses_scale(&block.director) || is_script(&block.director)
        });
        // Ours come first, if any were played.
        let levels = rounds.all.iter().map(|it| it.1.own_levels.clone()).min().flatten();
        rounds.keep("on other levels", |_, block, _| block.own_levels == levels);
        ensure!(
            !rounds.all.is_empty(),
            "no round was set by the game's scale; collect some under `flow`, `staircase`, `ramp` or `fixed`"
        );
        let simulated = rounds.all.iter().all(|it| it.0.simulated)
            || choice.simulated && rounds.all.iter().any(|it| it.0.simulated);
        let others = if simulated { "played by people" } else { "played by bots" };
        rounds.keep(others, |record, _, _| record.simulated == simulated);
        // A journey's rounds are longer or shorter than those of the same difficulty outside it.
        let of_journeys = rounds.all.iter().filter(|it| it.1.is_journey).count();
        let is_journey = 2 * of_journeys > rounds.all.len();
        let others = if is_journey { "outside the journey" } else { "of the journey" };
        rounds.keep(others, |_, block, _| block.is_journey == is_journey);
        let latest = rounds.all.iter().map(|it| it.1.versions_of(it.2).game).max();
        rounds.keep("of earlier versions of the game", |_, block, round| {
            Some(block.versions_of(round).game) == latest
        });

        let (quitting, note) = quitting::fit(rounds.all.iter().map(|it| (it.0, it.1)), collection);
        rounds.notes.extend(note);
        let mut gathered = Self { quitting, notes: rounds.notes, ..Self::default() };
        (gathered.attempts.game, gathered.attempts.simulated) = (Some(game), simulated);
        for (record, block, round) in rounds.all {
            gathered.attempts.add(Attempt {
                player: &record.id,
                order: 0.0,
                level: Played::Scale(Difficulty::nearest(round.difficulty)),
                won: round.won,
                margin: Margin::nearest(round.margin),
                challenges: (round.challenges_won, round.challenges),
                readings: &readings(block, round),
            })?;
        }
        Ok(gathered)
    }
}

fn readings<'a>(block: &'a Block, round: &Round) -> Vec<(&'a str, f64)> {
    let reading = |(name, place): (&'a str, Place)| match place {
        Place::Figure(at) => {
            Some((name.strip_prefix("measures_readings_")?, round.fields.figure(at)?))
        }
        Place::Text(_) => None,
    };
    block.fields.all().filter_map(reading).collect()
}

impl Rounds<'_> {
    fn keep(&mut self, others: &str, is_kept: impl Fn(&Record, &Block, &Round) -> bool) {
        let before = self.all.len();
        self.all.retain(|(record, block, round)| is_kept(record, block, round));
        if self.all.len() < before {
            self.notes.push(format!("Rounds left out, {others}: {}.", before - self.all.len()));
        }
    }
}
