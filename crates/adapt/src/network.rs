//! A small network of any shape, with tanh in its hidden layers and a linear output.
//!
//! ```
//! use tightrope_adapt::network::{Descent, Network};
//! use tightrope_determinism::Seed;
//!
//! let mut network = Network::random(&[1, 4, 1], &mut Seed::new(1).stream("weights", 0));
//! network.descend(Descent::new(800, 0.05, 0.0), |_, slopes| {
//!     for x in [-1.0, -0.5, 0.0, 0.5, 1.0] {
//!         slopes.add(&[x], |output| output[0] -= x * x);
//!     }
//! });
//! assert!((network.outputs(&[-1.0])[0] - 1.0).abs() < 0.1);
//! ```

use serde::Serialize;
use serde_json::Value;
use tightrope_determinism::{
    Stream,
    maths::{exp, round_to},
};

const MOST_UNITS: usize = 1000;
const LARGEST_WEIGHT: f64 = 1e6;
/// Adam's rates of forgetting, for the slope and for its square.
const FORGETTING: [f64; 2] = [0.1, 0.01];

/// The network.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Network {
    sizes: Vec<usize>,
    /// Unit by unit: a weight for each unit of the layer before, and then a bias.
    weights: Vec<f64>,
}

/// How a network is trained: by Adam, at a rate that falls evenly to 0.
#[derive(Clone, Copy, Debug)]
pub struct Descent {
    steps: u32,
    rate: f64,
    decay: f64,
}

/// The slopes of one step's loss, as its examples are added.
pub struct Slopes<'a> {
    network: &'a Network,
    sums: Vec<f64>,
    examples: f64,
    activities: Vec<f64>,
    errors: Vec<f64>,
}

impl Descent {
    /// `decay` times each weight is added to its mean slope.
    pub const fn new(steps: u32, rate: f64, decay: f64) -> Self {
        Self { steps, rate, decay }
    }
}

impl Network {
    /// `sizes` count the units of each layer, from the inputs. `None` if the weights do not fit them.
    pub fn new(sizes: Vec<usize>, weights: Vec<f64>) -> Option<Self> {
        let is_sound = sizes.len() > 1
            && sizes.iter().all(|it| (1..=MOST_UNITS).contains(it))
            && weights.len() == weight_count(&sizes)
            && weights.iter().all(|it| it.abs() <= LARGEST_WEIGHT);
        is_sound.then_some(Self { sizes, weights })
    }

    /// Reads what serde wrote.
    pub fn read(json: &Value) -> Option<Self> {
        let sizes = json["sizes"].as_array()?.iter().map(|it| it.as_u64()?.try_into().ok());
        let weights = json["weights"].as_array()?.iter().map(Value::as_f64);
        Self::new(sizes.collect::<Option<_>>()?, weights.collect::<Option<_>>()?)
    }

    /// One with weights from -0.5 to 0.5.
    ///
    /// # Panics
    /// Unless there are two layers or more, each of 1 to 1,000 units.
    pub fn random(sizes: &[usize], stream: &mut Stream) -> Self {
        let weights = (0..weight_count(sizes)).map(|_| stream.between(-0.5, 0.5)).collect();
        Self::new(sizes.to_vec(), weights).expect("the layers are within their limits")
    }

    /// The units of each layer, from the inputs.
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }

    /// Unit by unit: a weight for each unit of the layer before, and then a bias.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// The same shape, with each weight made from its place and its value.
    #[must_use]
    pub fn mapped(&self, mut weight: impl FnMut(usize, f64) -> f64) -> Self {
        let weights = self.weights.iter().enumerate().map(|(at, it)| weight(at, *it)).collect();
        Self { sizes: self.sizes.clone(), weights }
    }

    /// Inputs that are left off count as 0.
    pub fn outputs(&self, inputs: &[f64]) -> Vec<f64> {
        let mut activities = Vec::new();
        let first_output = self.activate(inputs, &mut activities);
        activities.split_off(first_output)
    }

    /// Draws an output's place, with the chances that [`softmax`] gives them.
    pub fn draw(&self, inputs: &[f64], stream: &mut Stream) -> usize {
        let (mut chances, mut left) = (self.outputs(inputs), stream.between(0.0, 1.0));
        softmax(&mut chances);
        let is_passed = |chance: &f64| {
            left -= chance;
            left < 0.0
        };
        chances.iter().position(is_passed).unwrap_or(0)
    }

    /// Trains it, and rounds its weights to three places. `examples` adds those of each step.
    pub fn descend(&mut self, descent: Descent, mut examples: impl FnMut(&Self, &mut Slopes)) {
        let (mut moments, mut remembered) = (vec![[0.0; 2]; self.weights.len()], [0.0; 2]);
        for step in 0..descent.steps {
            let (sums, activities, errors) = (vec![0.0; moments.len()], Vec::new(), Vec::new());
            let mut slopes = Slopes { network: self, sums, examples: 0.0, activities, errors };
            examples(self, &mut slopes);
            let Slopes { sums, examples, .. } = slopes;
            let rate = descent.rate * f64::from(descent.steps - step) / f64::from(descent.steps);
            let blend = |old: [f64; 2], new: [f64; 2]| {
                [0, 1].map(|at| old[at] + FORGETTING[at] * (new[at] - old[at]))
            };
            remembered = blend(remembered, [1.0; 2]);
            for ((weight, moment), sum) in self.weights.iter_mut().zip(&mut moments).zip(sums) {
                let slope = sum / examples.max(1.0) + descent.decay * *weight;
                *moment = blend(*moment, [slope, slope * slope]);
                let size = (moment[1] / remembered[1]).sqrt() + 1e-8;
                *weight -= rate * moment[0] / remembered[0] / size;
            }
        }
        *self = self.mapped(|_, weight| round_to(weight, 3));
    }

    /// Fills in every layer's activities, end to end. Returns where the outputs begin.
    fn activate(&self, inputs: &[f64], activities: &mut Vec<f64>) -> usize {
        activities.clear();
        activities.extend(inputs);
        activities.resize(self.sizes[0], 0.0);
        let (mut weights, mut first) = (self.weights.iter(), 0);
        for (layer, pair) in self.sizes.windows(2).enumerate() {
            for _ in 0..pair[1] {
                let below = activities[first..first + pair[0]].iter().chain(&[1.0]);
                let sum: f64 = below.zip(&mut weights).map(|(it, weight)| it * weight).sum();
                let is_hidden = layer + 2 < self.sizes.len();
                activities.push(if is_hidden { 2.0 * logistic(2.0 * sum) - 1.0 } else { sum });
            }
            first += pair[0];
        }
        first
    }
}

impl Slopes<'_> {
    /// Adds one example. `error` turns the outputs into the loss's slope in each of them.
    pub fn add(&mut self, inputs: &[f64], error: impl FnOnce(&mut [f64])) {
        let Self { network, sums, examples, activities, errors } = self;
        let mut above = network.activate(inputs, activities);
        errors.clear();
        errors.resize(above, 0.0);
        errors.extend(&activities[above..]);
        error(&mut errors[above..]);
        let mut end = sums.len();
        for pair in network.sizes.windows(2).rev() {
            let below = above - pair[0];
            for unit in (0..pair[1]).rev() {
                let (error, start) = (errors[above + unit], end - pair[0] - 1);
                for at in 0..pair[0] {
                    let activity = activities[below + at];
                    sums[start + at] += error * activity;
                    errors[below + at] +=
                        error * network.weights[start + at] * (1.0 - activity * activity);
                }
                sums[end - 1] += error;
                end = start;
            }
            above = below;
        }
        *examples += 1.0;
    }
}

/// Turns scores into chances that add up to 1.
pub fn softmax(scores: &mut [f64]) {
    let highest = scores.iter().copied().fold(f64::MIN, f64::max);
    scores.iter_mut().for_each(|it| *it = exp(*it - highest));
    let sum: f64 = scores.iter().sum();
    scores.iter_mut().for_each(|it| *it /= sum);
}

pub(crate) fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + exp(-log_odds))
}

fn weight_count(sizes: &[usize]) -> usize {
    sizes.windows(2).fold(0, |count, pair| count.saturating_add((pair[0] + 1) * pair[1]))
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use tightrope_determinism::Seed;

    use super::*;

    #[test]
    fn the_slopes_match_central_differences() {
        let network = Network::random(&[3, 4, 2, 2], &mut Seed::new(1).stream("weights", 0));
        let inputs = [0.3, -2.0, 1.5];
        let loss = |it: Network| it.outputs(&inputs).iter().map(|y| y * y / 2.0).sum::<f64>();
        network.clone().descend(Descent::new(1, 0.0, 0.0), |_, slopes| {
            slopes.add(&inputs, |_| {});
            for (place, slope) in slopes.sums.iter().enumerate() {
                let moved = |by| network.mapped(|at, it| it + if at == place { by } else { 0.0 });
                assert!(((loss(moved(1e-5)) - loss(moved(-1e-5))) / 2e-5 - slope).abs() < 1e-7);
            }
        });
    }

    #[test]
    fn only_weights_that_fit_are_read() {
        let network = Network::random(&[2, 1], &mut Seed::new(1).stream("weights", 0));
        assert_eq!(Network::read(&json!(network)), Some(network));
        for sizes in [json!([2, 2]), json!([3]), json!([0, 3]), json!([u64::MAX, 1])] {
            assert_eq!(Network::read(&json!({"sizes": sizes, "weights": [1, 2, 3]})), None);
        }
    }
}
