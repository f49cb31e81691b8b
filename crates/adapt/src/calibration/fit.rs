//! Fits the model to some players: first to their wins and losses, and then with whichever readings
//! help to predict those.

use super::{
    attempts::{Data, Try, count},
    likelihood::{Model, Seen, practice},
    minimise::minimise,
    parameters::{Parameters, Usual},
    pooling::{Line, Measured, Sums},
};
use crate::profile::readings::KINDS;

/// Above this many attempts, a fit to some of the players chooses the readings and gives a start.
const MANY: usize = 60_000;
/// A stage passes over about this many attempts, in the second of these numbers of passes.
const EFFORT: (usize, [usize; 2]) = (2_000_000, [7, 80]);
/// A kind of reading needs this many values, and must save this many nats of log loss.
const FEWEST_READINGS: f64 = 30.0;
const LEAST_SAVING: f64 = 2.0;

#[derive(Clone)]
pub struct Fit {
    parameters: Parameters,
    pub offsets: Vec<[f64; KINDS]>,
}

impl Fit {
    pub fn of(data: &Data, players: &[&[Try]]) -> Self {
        let places = match &data.scale {
            Some(scale) => scale.iter().map(|it| it - 0.5).collect(),
            None => lateness(data.ids.len(), players),
        };
        Self::along(places, players)
    }

    fn along(places: Vec<f64>, players: &[&[Try]]) -> Self {
        let some = sample(players, (count(players) / 6).max(MANY / 2));
        if count(players) > MANY && 2 * count(&some) <= count(players) {
            let mut fit = Self::along(places, &some);
            fit.measure_readings(players, false);
            fit.improve(players);
            fit.pool(players);
            fit.improve(players);
            return fit;
        }
        let offsets = vec![[0.0; KINDS]; places.len()];
        let mut bare = Self { parameters: Parameters::new(places), offsets };
        bare.improve(players);
        bare.pool(players);
        let cost = bare.improve(players);
        let mut fit = bare.clone().with_readings(players, cost).unwrap_or(bare);
        fit.pool(players);
        fit.improve(players);
        fit
    }

    pub fn model(&self) -> Model {
        self.parameters.model(&self.parameters.values)
    }

    /// What each level's attempts say of it, and the line through them all.
    pub fn levels(&self, players: &[&[Try]]) -> (Vec<Measured>, Line) {
        let (Parameters { places, scatter, .. }, model) = (&self.parameters, self.model());
        let (information, distances) = (self.information(players), self.parameters.distances());
        let levels = Vec::from_iter((0..places.len()).map(|at| {
            // At the least of the loss, the data pulls a level from the line as hard as the prior
            // pulls it back.
            let pull = distances[at] / (scatter * scatter);
            let unshrunk = (pull / information[at].max(1e-6)).clamp(-10.0, 10.0);
            let difficulty = model.difficulties[at] + unshrunk;
            Measured { place: places[at], difficulty, information: information[at] }
        }));
        let line = Line::through(&levels);
        (levels, line)
    }

    /// `None` unless some reading brings the objective well below `bare_cost`.
    fn with_readings(mut self, players: &[&[Try]], bare_cost: f64) -> Option<Self> {
        self.measure_readings(players, true);
        self.parameters.usual.iter().flatten().next()?;
        self.parameters.settle_learning();
        let mut cost = self.improve(players);
        for kind in 0..KINDS {
            if self.parameters.usual[kind].is_some() {
                let mut without = self.clone();
                without.parameters.distrust(kind);
                let cost_without = without.improve(players);
                if cost_without < cost + LEAST_SAVING {
                    (self, cost) = (without, cost_without);
                }
            }
        }
        (cost + LEAST_SAVING < bare_cost).then_some(self)
    }

    /// Finds each level's offsets. If `admits`, every kind that has enough values comes into use.
    fn measure_readings(&mut self, players: &[&[Try]], admits: bool) {
        let mut sums = [(); KINDS].map(|()| vec![Sums::default(); self.offsets.len()]);
        self.model().survey(players, &self.offsets, |attempt, seen| {
            for (kind, value) in attempt.readings.each(attempt.won) {
                sums[kind][attempt.nearest_level()].add(seen.lead, value);
            }
        });
        for (kind, levels) in sums.iter().enumerate() {
            let all = Sums::pooled(levels, f64::INFINITY);
            let (mean, deviation) = all.spread();
            if admits && all.n >= FEWEST_READINGS && deviation > 0.005 {
                let usual = Usual { lead: all.mean_lead(), mean, deviation };
                self.parameters.usual[kind] = Some(usual);
            }
            if self.parameters.usual[kind].is_some() {
                let offsets = self.offsets.iter_mut().zip(Sums::offsets(levels));
                offsets.for_each(|(level, offset)| level[kind] = offset);
            }
        }
    }

    fn pool(&mut self, players: &[&[Try]]) {
        let (levels, line) = self.levels(players);
        self.parameters.set_line(&line, &Vec::from_iter(levels.iter().map(|it| it.information)));
    }

    /// Returns the negative log posterior.
    fn improve(&mut self, players: &[&[Try]]) -> f64 {
        let curvature = self.parameters.curvature(&self.information(players), players.len() as f64);
        let (effort, [fewest, most]) = EFFORT;
        let calls = (effort / count(players).max(1)).clamp(fewest, most);
        let mut values = self.parameters.values.clone();
        let cost = minimise(&mut values, &curvature, calls, |values| {
            let model = self.parameters.model(values);
            let mut by = Model { difficulties: vec![0.0; self.offsets.len()], ..Model::default() };
            let loss = model.loss(players, &self.offsets, &mut by);
            let (cost, gradient) = self.parameters.with_prior(values, &model, &by);
            (loss + cost, gradient)
        });
        self.parameters.values = values;
        cost
    }

    fn information(&self, players: &[&[Try]]) -> Vec<f64> {
        let mut levels = vec![0.0; self.offsets.len()];
        let add = |attempt: &Try, seen: Seen| {
            attempt.credit(&mut levels, seen.information);
        };
        self.model().survey(players, &self.offsets, add);
        levels
    }
}

/// How late in their play people meet each level, from about -0.5 to 0.5. It stands in for a scale.
/// Otherwise a ladder's levels would all be drawn to one mean, and their rise put down to fatigue.
fn lateness(levels: usize, players: &[&[Try]]) -> Vec<f64> {
    let (practice, mut sums) = (practice(players), vec![(0.0, 0.0); levels]);
    for (attempt, practice) in players.iter().flat_map(|tries| tries.iter().zip(&practice)) {
        let (sum, count) = &mut sums[attempt.nearest_level()];
        (*sum, *count) = (*sum + practice, *count + 1.0);
    }
    let usual = sums.iter().map(|it| it.0).sum::<f64>() / count(players) as f64;
    let most = practice.last().map_or(1.0, |it| it.max(1.0));
    sums.iter().map(|(sum, count)| (sum - usual * count) / (count + 1.0) / most).collect()
}

/// Evenly spaced players, with about this many attempts in all.
pub fn sample<'a>(players: &[&'a [Try]], attempts: usize) -> Vec<&'a [Try]> {
    players.iter().copied().step_by((count(players) / attempts).max(1)).collect()
}
