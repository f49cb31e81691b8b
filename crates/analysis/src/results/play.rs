//! The measured play of a cohort. Practice and checkpoints are left out.

use std::collections::{BTreeMap, BTreeSet};

use tightrope_log::{Declaration, Role, Summary};

use super::{
    Measure, Member, Run,
    cohort::{EVERYONE, in_order},
    run::Peak,
    tidy,
};
use crate::intake::{Block, Round};

pub(crate) struct Play<'a> {
    /// A step with a game of its own. Without one, this is the conditions' play.
    pub step: Option<String>,
    pub conditions: Vec<String>,
    /// For each condition.
    pub runs: Vec<Vec<Run<'a>>>,
    pub measures: Vec<(Theme, Measure)>,
}

/// The table that a measure belongs in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Theme {
    Achievement,
    Adaptation,
    /// Of the director's workings, so it is described and not tested.
    Diagnosis,
    /// What a game declares for itself.
    Game,
}

struct Definition {
    theme: Theme,
    id: &'static str,
    label: &'static str,
    about: &'static str,
    is_share: bool,
    /// Takes the field in which levels are counted, if that is not the difficulty.
    of: fn(&Run, Option<&str>) -> Option<f64>,
}

const DEFINITIONS: [Definition; 10] = [
    Definition {
        theme: Theme::Achievement,
        id: "mean_difficulty",
        label: "Mean difficulty",
        about: "On the game's scale from 0 to 1.",
        is_share: false,
        of: |run, _| run.mean(|round| round.difficulty),
    },
    Definition {
        theme: Theme::Achievement,
        id: "peak_level",
        label: "Peak level",
        about: "The highest served: the grid's width in a maze, and otherwise the difficulty.",
        is_share: false,
        of: |run, level| Some(peak(run, level).level),
    },
    Definition {
        theme: Theme::Achievement,
        id: "rounds_to_peak",
        label: "Rounds to the peak",
        about: "The first round at the peak level.",
        is_share: false,
        of: |run, level| Some(peak(run, level).round),
    },
    Definition {
        theme: Theme::Achievement,
        id: "spread_after_peak",
        label: "Spread after the peak",
        about: "The standard deviation of the level from that round on, or 0 if it was the last.",
        is_share: false,
        of: |run, level| Some(peak(run, level).spread_after),
    },
    Definition {
        theme: Theme::Adaptation,
        id: "success_rate",
        label: "Success rate",
        about: "The share of rounds won.",
        is_share: true,
        of: |run, _| run.success(),
    },
    Definition {
        theme: Theme::Diagnosis,
        id: "settled",
        label: "Share who settled",
        about: "1 if difficulty settled by the start of the second half. It takes four rounds to tell.",
        is_share: true,
        of: |run, _| run.can_settle().then(|| run.rounds_to_settle().is_some().into()),
    },
    Definition {
        theme: Theme::Diagnosis,
        id: "rounds_to_settle",
        label: "Rounds to settle",
        about: "The first round from which four in five stay within 0.1 of the second half's mean difficulty.",
        is_share: false,
        of: |run, _| run.rounds_to_settle(),
    },
    Definition {
        theme: Theme::Diagnosis,
        id: "time_at_easiest",
        label: "Time at the easiest",
        about: "The share of playing time at a difficulty of 0.02 or less.",
        is_share: true,
        of: |run, _| run.time_at(0.0),
    },
    Definition {
        theme: Theme::Diagnosis,
        id: "time_at_hardest",
        label: "Time at the hardest",
        about: "The share of playing time at a difficulty of 0.98 or more.",
        is_share: true,
        of: |run, _| run.time_at(1.0),
    },
    Definition {
        theme: Theme::Diagnosis,
        id: "brier_score",
        label: "Brier score",
        about: "The mean squared error of the director's predicted chances. Always saying 50% scores 0.25.",
        is_share: false,
        of: |run, _| run.brier(),
    },
];

impl<'a> Play<'a> {
    pub(super) fn all(
        included: &[Member<'a>],
        planned: &[&str],
        games: &[Declaration],
    ) -> Vec<Self> {
        let mut parts: BTreeMap<Option<&str>, BTreeMap<&str, Vec<Run>>> = BTreeMap::new();
        for (participant, member @ Member { record, .. }) in included.iter().enumerate() {
            let is_measured = |it: &&Block| it.role == Role::Block && !it.rounds.is_empty();
            for block in record.blocks.iter().filter(is_measured) {
                let step = block.has_own_game.then(|| member.step_name(&block.step));
                let condition = member.condition_of(&block.condition).unwrap_or(EVERYONE);
                let runs = parts.entry(step).or_default().entry(condition).or_default();
                let earlier = runs.pop_if(|run| run.participant == participant);
                let mut run = earlier.unwrap_or(Run { participant, rounds: Vec::new() });
                run.rounds.extend(block.rounds.iter().map(|round| (block, round)));
                runs.push(run);
            }
        }
        let play = |(step, mut runs): (Option<&str>, BTreeMap<&str, Vec<Run<'a>>>)| {
            let conditions = in_order(runs.keys().copied(), planned);
            let runs = conditions.iter().filter_map(|it| runs.remove(it.as_str())).collect();
            let step = step.map(str::to_owned);
            let mut play = Self { step, conditions, runs, measures: Vec::new() };
            play.measures = play.measure(included.len(), games);
            play
        };
        parts.into_iter().map(play).collect()
    }

    /// A condition's rounds, whoever played them.
    pub fn rounds(&self, condition: usize) -> impl Iterator<Item = (&'a Block, &'a Round)> {
        self.runs[condition].iter().flat_map(|run| run.rounds.iter().copied())
    }

    /// For each condition, the runs of its best and worst players.
    pub fn extremes(&self) -> Vec<[&Run<'a>; 2]> {
        let ends = self.runs.iter().map(|runs| {
            let standing = |run: &&Run| run.standing();
            Some([runs.iter().max_by_key(standing)?, runs.iter().min_by_key(standing)?])
        });
        ends.flatten().collect()
    }

    /// The target that everyone in a condition had, if there is one.
    pub fn target(&self, condition: usize) -> Option<f64> {
        let runs = &self.runs[condition];
        runs.first()?.target().filter(|target| runs.iter().all(|it| it.target() == Some(*target)))
    }

    /// Leaves out measures that nobody has.
    fn measure(&self, participants: usize, games: &[Declaration]) -> Vec<(Theme, Measure)> {
        let rounds = || (0..self.runs.len()).flat_map(|condition| self.rounds(condition));
        let played = BTreeSet::from_iter(rounds().map(|(block, _)| &*block.game));
        let field = played
            .first()
            .filter(|_| played.len() == 1)
            .and_then(|game| Declaration::find(games, game)?.level);
        let level = field
            .map(|field| format!("plan_{field}"))
            .filter(|level| rounds().all(|(block, round)| block.figure(round, level).is_some()));
        let mut measures = Vec::new();
        for Definition { theme, id, label, about, is_share, of } in &DEFINITIONS {
            let measure =
                self.tabulate([id, label, about], participants, |run| of(run, level.as_deref()));
            measures.push((*theme, Measure { is_share: *is_share, ..measure }));
            if *theme == Theme::Adaptation {
                measures.extend(self.distances(participants).into_iter().map(|it| (*theme, it)));
            }
        }
        let summaries =
            games.iter().filter(|it| played.contains(it.game)).flat_map(|it| it.summaries);
        for Summary { id, label, meaning, column, is_size } in summaries {
            let of =
                |run: &Run| run.mean_figure(column).map(|it| if *is_size { it.abs() } else { it });
            measures.push((Theme::Game, self.tabulate([id, label, meaning], participants, of)));
        }
        measures.retain(|(_, it)| !it.conditions.is_empty());
        measures
    }

    /// One measure for each target, as some targets are easier to hit than others.
    fn distances(&self, participants: usize) -> Vec<Measure> {
        let mut targets = Vec::from_iter(self.runs.iter().flatten().filter_map(Run::target));
        targets.sort_by(f64::total_cmp);
        targets.dedup();
        let distance = |target: &f64| {
            let (mut id, mut label) =
                ("distance_from_target".to_owned(), "Distance from the target".to_owned());
            if targets.len() > 1 {
                (id, label) = (format!("{id}_{target}"), format!("{label} of {target}"));
            }
            let about =
                "Between the success rate and the director's target, or else the protocol's.";
            self.tabulate([&id, &label, about], participants, |run| {
                Some((run.success()? - run.target().filter(|own| own == target)?).abs())
            })
        };
        targets.iter().map(distance).collect()
    }

    fn tabulate(
        &self,
        [id, label, about]: [&str; 3],
        participants: usize,
        of: impl Fn(&Run) -> Option<f64>,
    ) -> Measure {
        let mut values = vec![vec![None; participants]; self.runs.len()];
        for (column, runs) in values.iter_mut().zip(&self.runs) {
            runs.iter().for_each(|run| column[run.participant] = of(run).map(tidy));
        }
        let (id, label) = match &self.step {
            Some(step) => (format!("{step}_{id}"), format!("{label} ({step})")),
            None => (id.to_owned(), label.to_owned()),
        };
        let (about, conditions) = (about.to_owned(), self.conditions.clone());
        Measure { id, label, about, is_share: false, conditions, values }.where_had()
    }
}

fn peak(run: &Run, level: Option<&str>) -> Peak {
    run.peak(|block, round| {
        level.and_then(|it| block.figure(round, it)).unwrap_or(round.difficulty)
    })
}
