//! Learnability: how many rounds it took to get past the checkpoints, where failing them ends nothing.

use std::collections::BTreeSet;

use tightrope_log::Role;

use super::{
    Measure, Member,
    cohort::{EVERYONE, in_order},
};
use crate::statistics::survival::Lifetime;

/// Each participant has values under one condition: that of their first checkpoint.
pub(crate) struct Learning {
    pub rounds: Measure,
    pub passed: Measure,
}

impl Learning {
    pub(super) fn of(included: &[Member], planned: &[&str]) -> Option<Self> {
        let results = Vec::from_iter(included.iter().map(result));
        let conditions =
            in_order(BTreeSet::from_iter(results.iter().flatten().map(|it| it.0)), planned);
        let measure = |at: usize, [id, label, unit, about]: [&str; 4]| {
            let column = |condition: &String| {
                results
                    .iter()
                    .map(|it| it.filter(|it| it.0 == condition).map(|it| it.1[at]))
                    .collect()
            };
            Measure {
                id: id.into(),
                label: label.into(),
                about: about.into(),
                unit: unit.into(),
                is_share: unit == "share",
                conditions: conditions.clone(),
                values: conditions.iter().map(column).collect(),
            }
        };
        (!conditions.is_empty()).then(|| Self {
            rounds: measure(0, ["rounds_to_pass", "Rounds to pass", "rounds", "The rounds of all checkpoints, until the last was won or its tries ran out."]),
            passed: measure(1, ["passed", "Share who passed", "share", "1 if they won the last checkpoint, and 0 if its tries ran out, which censors their rounds."]),
        })
    }

    pub fn lifetimes(&self) -> Vec<Lifetime> {
        let columns = self.rounds.groups().into_iter().zip(self.passed.groups()).enumerate();
        let of_group = |(group, (rounds, passed)): (usize, (Vec<f64>, Vec<f64>))| {
            rounds.into_iter().zip(passed).map(move |(time, passed)| Lifetime {
                group,
                time,
                has_ended: passed == 1.0,
            })
        };
        columns.flat_map(of_group).collect()
    }
}

/// Their condition, with their rounds and whether they passed.
fn result<'a>(member: &'a Member) -> Option<(&'a str, [f64; 2])> {
    let blocks =
        Vec::from_iter(member.record.blocks.iter().filter(|it| it.role == Role::Checkpoint));
    let last = blocks.last()?;
    let passed = last.rounds.iter().any(|it| it.won);
    let rounds = blocks.iter().map(|it| it.rounds.len() as f64).sum();
    let condition = member.condition_of(&blocks[0].condition).unwrap_or(EVERYONE);
    member.step(&last.step)?.play.as_ref()?.may_fail.then_some((condition, [rounds, passed.into()]))
}
