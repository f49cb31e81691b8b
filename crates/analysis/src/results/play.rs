//! The measured play of a cohort. Practice and checkpoints are left out.

use std::collections::{BTreeMap, BTreeSet};

use tightrope_log::{Declaration, Role, Summary};

use super::{
    Measure, Member, Run,
    cohort::{EVERYONE, in_order},
    definitions::{DEFINITIONS, Definition, LEVEL},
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
        for Definition { theme, id, label, about, unit, is_share, of } in &DEFINITIONS {
            let unit = field
                .filter(|_| level.is_some() && *unit == LEVEL)
                .map_or((*unit).to_owned(), |it| format!("{it} size"));
            let measure = self
                .tabulate([id, label, about, &unit], participants, |run| of(run, level.as_deref()));
            measures.push((*theme, Measure { is_share: *is_share, ..measure }));
            if *theme == Theme::Adaptation {
                measures.extend(self.distances(participants).into_iter().map(|it| (*theme, it)));
            }
        }
        let summaries =
            games.iter().filter(|it| played.contains(it.game)).flat_map(|it| it.summaries);
        for Summary { id, label, unit, meaning, column, is_size } in summaries {
            let of =
                |run: &Run| run.mean_figure(column).map(|it| if *is_size { it.abs() } else { it });
            measures
                .push((Theme::Game, self.tabulate([id, label, meaning, unit], participants, of)));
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
            self.tabulate([&id, &label, about, "share of rounds"], participants, |run| {
                Some((run.success()? - run.target().filter(|own| own == target)?).abs())
            })
        };
        targets.iter().map(distance).collect()
    }

    fn tabulate(
        &self,
        [id, label, about, unit]: [&str; 4],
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
        Measure { id, label, about, unit: unit.to_owned(), is_share: false, conditions, values }
            .where_had()
    }
}
