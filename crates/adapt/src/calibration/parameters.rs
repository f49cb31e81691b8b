//! The model as one list of numbers with normal priors, which is what the minimiser moves.

use tightrope_determinism::maths::exp;

use super::{
    likelihood::Model,
    pooling::{self, Line},
};
use crate::profile::readings::{KINDS, Reading};

const MIDDLE: usize = 0;
const RISE: usize = 1;
const LEARNING: usize = 2;
const LOG_SPREAD: usize = 3;
const LOG_DRIFT: usize = 4;
/// Three for each kind: its pull when it is usual, its pull for each deviation, and its log weight.
const READINGS: usize = 5;
/// Each level's distance from the line.
const LEVELS: usize = READINGS + 3 * KINDS;

/// Means and deviations, in the order above. They are wide, and matter only where data is thin.
const PRIORS: [(f64, f64); READINGS] =
    [pooling::MIDDLE, pooling::RISE, (0.1, 0.5), (0.3, 0.7), (-2.5, 0.8)];
const READING_PRIORS: [(f64, f64); 3] = [(0.0, 0.1), (0.0, 0.5), (-3.0, 1.5)];

/// What is usual of one kind of reading.
#[derive(Clone, Copy)]
pub struct Usual {
    pub lead: f64,
    pub mean: f64,
    pub deviation: f64,
}

#[derive(Clone)]
pub struct Parameters {
    pub values: Vec<f64>,
    /// Of each level on the scale, less a half.
    pub places: Vec<f64>,
    pub scatter: f64,
    /// A kind that has none is not used.
    pub usual: [Option<Usual>; KINDS],
    priors: [(f64, f64); READINGS],
}

impl Parameters {
    pub fn new(places: Vec<f64>) -> Self {
        let usual = [None; KINDS];
        let mut new = Self { values: Vec::new(), places, scatter: 1.5, usual, priors: PRIORS };
        new.values = new.priors().map(|(mean, _)| mean).collect();
        new
    }

    pub fn model(&self, values: &[f64]) -> Model {
        let difficulty = |(place, own): (&f64, &f64)| values[MIDDLE] + values[RISE] * place + own;
        let reading = |kind: usize| {
            let (usual, own) = (self.usual[kind]?, &values[READINGS + 3 * kind..]);
            let (slope, weight) = (own[1] / usual.deviation, exp(own[2]));
            Some(Reading { base: own[0] + weight * usual.lead - slope * usual.mean, slope, weight })
        };
        Model {
            difficulties: self.places.iter().zip(&values[LEVELS..]).map(difficulty).collect(),
            learning: values[LEARNING],
            spread_squared: exp(2.0 * values[LOG_SPREAD]),
            drift_squared: exp(2.0 * values[LOG_DRIFT]),
            readings: std::array::from_fn(|kind| reading(kind).unwrap_or_default()),
        }
    }

    /// The negative log prior of `values`, and the gradient of that plus a loss whose own is `by`.
    pub fn with_prior(&self, values: &[f64], model: &Model, by: &Model) -> (f64, Vec<f64>) {
        let mut gradient = vec![
            by.difficulties.iter().sum(),
            by.difficulties.iter().zip(&self.places).map(|(by, place)| by * place).sum(),
            by.learning,
            2.0 * model.spread_squared * by.spread_squared,
            2.0 * model.drift_squared * by.drift_squared,
        ];
        for ((usual, by), reading) in self.usual.iter().zip(by.readings).zip(model.readings) {
            gradient.extend(usual.map_or([0.0; 3], |Usual { lead, mean, deviation }| {
                let by_slope = (by.slope - by.base * mean) / deviation;
                [by.base, by_slope, (by.weight + by.base * lead) * reading.weight]
            }));
        }
        gradient.extend(&by.difficulties);
        let mut cost = 0.0;
        for ((value, by), (mean, deviation)) in values.iter().zip(&mut gradient).zip(self.priors())
        {
            let z = (value - mean) / deviation;
            cost += z * z / 2.0;
            *by += z / deviation;
        }
        (cost, gradient)
    }

    /// A rough second derivative by each value, given the `information` about each level.
    pub fn curvature(&self, information: &[f64], players: f64) -> Vec<f64> {
        let all = information.iter().sum::<f64>() + 1e-9;
        // Whatever shifts all of a player's leads alike is soon put down to their skill.
        let shared = 1.0 / (exp(2.0 * self.values[LOG_SPREAD]) / players + 1.0 / all);
        let mut of_data =
            vec![shared + all / 50.0, all / 30.0, shared + all / 3.0, shared, all / 50.0];
        of_data.extend([all * 2.0, all * 2.0, all / 10.0].repeat(KINDS));
        of_data.extend(information);
        let of_prior = self.priors().map(|(_, deviation)| 1.0 / (deviation * deviation));
        of_data.iter().zip(of_prior).map(|(data, prior)| data + prior).collect()
    }

    /// How far each level is from the line.
    pub fn distances(&self) -> &[f64] {
        &self.values[LEVELS..]
    }

    /// Takes a new line, and leaves each level that has been played where it is.
    pub fn set_line(&mut self, line: &Line, information: &[f64]) {
        let moves = (self.values[MIDDLE] - line.middle, self.values[RISE] - line.rise);
        let levels = self.values[LEVELS..].iter_mut().zip(&self.places).zip(information);
        for ((own, place), information) in levels {
            *own = if *information > 0.0 { *own + moves.0 + moves.1 * place } else { 0.0 };
        }
        (self.values[MIDDLE], self.values[RISE]) = (line.middle, line.rise);
        self.scatter = line.scatter;
    }

    /// Keeps learning where it is. Readings place a player afresh in each attempt, so a fit that has
    /// them would spend learning on any misfit in the first attempts.
    pub fn settle_learning(&mut self) {
        self.priors[LEARNING] = (self.values[LEARNING], 0.002);
    }

    /// Stops using a kind of reading.
    pub fn distrust(&mut self, kind: usize) {
        self.usual[kind] = None;
        self.values[READINGS + 3 * kind..][..3].copy_from_slice(&READING_PRIORS.map(|it| it.0));
    }

    fn priors(&self) -> impl Iterator<Item = (f64, f64)> {
        let levels = std::iter::repeat_n((0.0, self.scatter), self.places.len());
        self.priors.into_iter().chain(READING_PRIORS.repeat(KINDS)).chain(levels)
    }
}
