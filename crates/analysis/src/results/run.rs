//! One participant's rounds under one condition, and what is measured of them.

use crate::{
    intake::{Block, Round},
    statistics::Summary,
};

/// Directors whose difficulty owes nothing to how the player is doing.
const UNRESPONSIVE: [&str; 6] = ["fixed", "ramp", "yoked", "random", "sample", "chosen"];
/// Difficulty has settled once this share of the remaining rounds stays within the band.
const SETTLED_SHARE: f64 = 0.8;
const SETTLED_BAND: f64 = 0.1 + 1e-9;
const FEWEST_TO_SETTLE: usize = 4;
/// How near to 0 or 1 counts as the end of the scale.
const END: f64 = 0.02;

pub(crate) struct Run<'a> {
    /// The participant's place among those included.
    pub participant: usize,
    /// There is at least one.
    pub rounds: Vec<(&'a Block, &'a Round)>,
}

pub struct Peak {
    pub level: f64,
    /// The first round at that level, counted from 1.
    pub round: f64,
    /// The level's standard deviation from that round on.
    pub spread_after: f64,
}

impl Run<'_> {
    pub fn mean(&self, value: impl Fn(&Round) -> f64) -> Option<f64> {
        Summary::mean_of(self.rounds.iter().map(|(_, round)| value(round)))
    }

    pub fn mean_figure(&self, name: &str) -> Option<f64> {
        Summary::mean_of(self.rounds.iter().filter_map(|(block, round)| block.figure(round, name)))
    }

    pub fn target(&self) -> Option<f64> {
        self.rounds[0].0.target
    }

    pub fn wins(&self) -> usize {
        self.rounds.iter().filter(|(_, round)| round.won).count()
    }

    /// What ranks a player: the share won, with the difficulty if it was earned, and then the margin.
    pub fn standing(&self) -> [i64; 2] {
        let is_earned = !UNRESPONSIVE.contains(&&*self.rounds[0].0.director);
        let points =
            self.mean(|it| f64::from(it.won) + if is_earned { it.difficulty } else { 0.0 });
        [points, self.mean(|it| it.margin)].map(|it| (1e9 * it.unwrap_or_default()).round() as i64)
    }

    pub fn success(&self) -> Option<f64> {
        self.mean(|round| round.won.into())
    }

    pub fn peak(&self, level: impl Fn(&Block, &Round) -> f64) -> Peak {
        let levels = Vec::from_iter(self.rounds.iter().map(|(block, round)| level(block, round)));
        let peak = levels.iter().copied().fold(f64::MIN, f64::max);
        let before = levels.iter().take_while(|level| **level < peak).count();
        let spread_after = Summary::of(levels[before..].iter().copied()).deviation();
        Peak { level: peak, round: before as f64 + 1.0, spread_after }
    }

    pub fn can_settle(&self) -> bool {
        self.rounds.len() >= FEWEST_TO_SETTLE
    }

    /// The first round from which difficulty keeps near its mean over the second half.
    pub fn rounds_to_settle(&self) -> Option<f64> {
        let (count, half) = (self.rounds.len(), self.rounds.len() / 2);
        let level =
            Summary::mean_of(self.rounds[half..].iter().map(|(_, round)| round.difficulty))?;
        let is_near = |at: usize| (self.rounds[at].1.difficulty - level).abs() <= SETTLED_BAND;
        let (mut near, mut settled) = (0.0, None);
        for at in (0..count).rev().filter(|at| is_near(*at)) {
            near += 1.0;
            if at <= half && near >= SETTLED_SHARE * (count - at) as f64 {
                settled = Some(at as f64 + 1.0);
            }
        }
        settled.filter(|_| self.can_settle())
    }

    /// The share of playing time spent at `end`, which is 0 or 1.
    pub fn time_at(&self, end: f64) -> Option<f64> {
        let is_there = |round: &Round| f64::from((round.difficulty - end).abs() <= END + 1e-9);
        let share = self.mean(|it| is_there(it) * it.seconds())? / self.mean(Round::seconds)?;
        share.is_finite().then_some(share)
    }

    /// The mean squared error of the director's predictions.
    pub fn brier(&self) -> Option<f64> {
        let error = |round: &Round| Some(round.predicted? - f64::from(round.won));
        Summary::mean_of(self.rounds.iter().filter_map(|(_, round)| error(round)).map(|it| it * it))
    }
}
