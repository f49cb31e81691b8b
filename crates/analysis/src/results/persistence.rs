//! How long each participant played under each condition, and whether they chose to stop.

use std::collections::BTreeMap;

use tightrope_log::{Role, TICKS_PER_SECOND};

use super::{
    Measure, Member,
    cohort::{EVERYONE, in_order},
    tidy,
};
use crate::{
    intake::{Block, Leaving},
    statistics::survival::Lifetime,
};

pub(super) const IDS: [&str; 3] = ["rounds_played", "minutes_played", "stopped"];

pub(crate) struct Persistence {
    /// A step with a game of its own. Without one, this is the conditions' play.
    pub step: Option<String>,
    /// In rounds, and in minutes.
    pub times: [Measure; 2],
    /// It has no conditions unless there was a free choice.
    pub stopped: Measure,
    /// For each of `stopped`'s conditions, how many stopped by closing the tab.
    pub closed_tabs: Vec<usize>,
}

/// By condition, and then by participant.
type Blocks<'a> = BTreeMap<&'a str, BTreeMap<usize, Vec<&'a Block>>>;

impl Persistence {
    /// Only the first has measures with no step in their ids.
    pub(super) fn all(included: &[Member], planned: &[&str]) -> Vec<Self> {
        let mut parts: BTreeMap<Option<&str>, Blocks> = BTreeMap::new();
        for (participant, member) in included.iter().enumerate() {
            for block in member.record.blocks.iter().filter(|it| it.role == Role::Block) {
                let step = block.has_own_game.then(|| member.step_name(&block.step));
                let condition = member.condition_of(&block.condition).unwrap_or(EVERYONE);
                parts
                    .entry(step)
                    .or_default()
                    .entry(condition)
                    .or_default()
                    .entry(participant)
                    .or_default()
                    .push(block);
            }
        }
        let part = |(at, (step, blocks)): (usize, (Option<&str>, Blocks))| {
            Self::of(step, at == 0, &blocks, included.len(), planned)
        };
        parts.into_iter().enumerate().map(part).collect()
    }

    pub fn has_free_choice(&self) -> bool {
        !self.stopped.conditions.is_empty()
    }

    /// Each one's participant, and their time in one of [`Self::times`]. With no choice, it is censored.
    pub fn lifetimes(&self, time: &Measure) -> Vec<(usize, Lifetime)> {
        let columns = time.conditions.iter().zip(&time.values).enumerate();
        let lifetimes = columns.flat_map(|(group, (condition, times))| {
            let stopped = self.stopped.column(condition);
            times.iter().enumerate().filter_map(move |(at, time)| {
                let has_ended = stopped.is_some_and(|it| it[at] == Some(1.0));
                Some((at, Lifetime { group, time: (*time)?, has_ended }))
            })
        });
        lifetimes.collect()
    }

    fn of(
        step: Option<&str>,
        is_first: bool,
        blocks: &Blocks,
        participants: usize,
        planned: &[&str],
    ) -> Self {
        let conditions = in_order(blocks.keys().copied(), planned);
        let measure = |[id, label, unit, about]: [&str; 4],
                       of: &dyn Fn(&[&Block]) -> Option<f64>| {
            let column = |condition: &String| {
                Vec::from_iter(
                    (0..participants).map(|at| of(blocks[&**condition].get(&at)?).map(tidy)),
                )
            };
            let (id, label) = match step.filter(|_| !is_first) {
                Some(step) => (format!("{step}_{id}"), format!("{label} ({step})")),
                None => (id.to_owned(), label.to_owned()),
            };
            let (values, conditions) =
                (conditions.iter().map(column).collect(), conditions.clone());
            Measure {
                id,
                label,
                about: about.into(),
                unit: unit.into(),
                is_share: false,
                conditions,
                values,
            }
            .where_had()
        };
        let rounds = measure(
            [IDS[0], "Rounds played", "rounds", "Finished rounds, without practice."],
            &|blocks| Some(blocks.iter().map(|it| it.rounds.len() as f64).sum()),
        );
        let about = "Without practice and pauses, and with any round that was left unfinished.";
        let minutes = measure([IDS[1], "Minutes played", "minutes", about], &|blocks| {
            Some(
                blocks.iter().map(|it| it.ticks as f64).sum::<f64>()
                    / f64::from(60 * TICKS_PER_SECOND),
            )
        });
        let about = "1 if they chose to stop or closed the tab, and 0 if they played to the cap, which censors their time.";
        let stopped = measure([IDS[2], "Share who stopped", "share", about], &|blocks| {
            blocks
                .iter()
                .filter_map(|it| it.free_choice)
                .map(|it| f64::from(it != Leaving::ReachedCap))
                .reduce(f64::min)
        });
        let has_closed =
            |own: &&Vec<&Block>| own.iter().any(|it| it.free_choice == Some(Leaving::ClosedTab));
        let closed_tabs = stopped
            .conditions
            .iter()
            .map(|it| blocks[&**it].values().filter(has_closed).count())
            .collect();
        Self {
            step: step.map(str::to_owned),
            times: [rounds, minutes],
            stopped: Measure { is_share: true, ..stopped },
            closed_tabs,
        }
    }
}
