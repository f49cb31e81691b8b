//! A network with two inputs and one hidden layer of tanh units, trained by Levenberg-Marquardt.
//!
//! ```
//! use tightrope_adapt::{
//!     fitting::{Domain, Example, Surface, Trend},
//!     perceptron::Perceptron,
//! };
//! use tightrope_determinism::Seed;
//!
//! let domain = Domain::new([[0.0, 4.0], [0.0, 4.0]], [0.0, 16.0])?;
//! let products: Vec<Example> = (0..25)
//!     .map(|at| [f64::from(at / 5), f64::from(at % 5)])
//!     .map(|inputs| Example { inputs, target: inputs[0] * inputs[1] })
//!     .collect();
//! let network = Perceptron::train(domain, 6, &products, [Trend::Rising; 2], Seed::new(1))?;
//! assert!((network.output([2.5, 3.5]) - 8.75).abs() < 0.5);
//! # Ok::<(), tightrope_adapt::fitting::FitError>(())
//! ```

use serde::{Deserialize, Serialize};
use tightrope_determinism::{
    Seed,
    maths::{exp, round_to},
};

use crate::fitting::{
    Domain, Example, FitError, Model, Objective, Surface, Trend, mean_squared_error,
};

const MOST_UNITS: usize = 100;
/// The weight decays that are tried on a quarter of the examples, after training on the rest.
const DECAYS: [f64; 3] = [1e-5, 1e-4, 1e-3];
const ITERATIONS: u32 = 150;
const MOST_DAMPING: f64 = 1e8;

/// The network. It saves and loads with serde.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Perceptron {
    domain: Domain,
    /// Each has a weight for either input, a bias, and its weight in the output.
    units: Vec<[f64; 4]>,
    bias: f64,
}

impl Perceptron {
    /// Trains one with 1 to 100 hidden `units`, choosing its weight decay by validation.
    pub fn train(
        domain: Domain,
        units: usize,
        examples: &[Example],
        trends: [Trend; 2],
        seed: Seed,
    ) -> Result<Self, FitError> {
        if !(1..=MOST_UNITS).contains(&units) {
            return Err(FitError::Shape);
        }
        let start = Self::random(domain, units, seed);
        let fit = |examples: &[Example], decay: f64| {
            let objective = Objective::new(domain, examples, trends, vec![decay; 4 * units + 1])?;
            Ok(start.clone().descended(&objective))
        };
        let mut shuffled = examples.to_vec();
        seed.stream("validation", 0).shuffle(&mut shuffled);
        let (validation, rest) = shuffled.split_at(examples.len() / 4);
        let mut best = (f64::INFINITY, DECAYS[0]);
        for decay in DECAYS {
            let error = mean_squared_error(&fit(rest, decay)?, validation).unwrap_or_default();
            if error < best.0 {
                best = (error, decay);
            }
        }
        fit(examples, best.1)
    }

    /// The steep part of each unit crosses the domain, at its own place and angle.
    fn random(domain: Domain, units: usize, seed: Seed) -> Self {
        let (mut stream, reach) = (seed.stream("weights", 0), 1.4 * (units as f64).sqrt());
        let unit = |_| {
            let [first, second, x, y, out] = [(); 5].map(|()| stream.between(-1.0, 1.0));
            let through = first * (x + 1.0) / 2.0 + second * (y + 1.0) / 2.0;
            [reach * first, reach * second, -reach * through, 0.1 * out]
        };
        Self { domain, units: (0..units).map(unit).collect(), bias: 0.0 }
    }

    fn descended(mut self, objective: &Objective) -> Self {
        let (count, mut loss, mut damping) = (self.parameters().len(), objective.loss(&self), 1.0);
        for _ in 0..ITERATIONS {
            let equations = objective.linearised(&self, count);
            while damping < MOST_DAMPING {
                let mut damped = equations.clone();
                (0..count).for_each(|unknown| damped.pull(unknown, damping, 0.0));
                let moved = self.moved(damped.solve().unwrap_or_default());
                let new = objective.loss(&moved);
                if new < loss {
                    (self, loss, damping) = (moved, new, damping / 3.0);
                    break;
                }
                damping *= 4.0;
            }
        }
        self.parameters().into_iter().for_each(|value| *value = round_to(*value, 5));
        self
    }
}

impl Surface for Perceptron {
    fn domain(&self) -> Domain {
        self.domain
    }

    fn output(&self, inputs: [f64; 2]) -> f64 {
        self.domain.output(self.raw(self.domain.shares(inputs)))
    }
}

impl Model for Perceptron {
    fn parameters(&mut self) -> Vec<&mut f64> {
        self.units.iter_mut().flatten().chain([&mut self.bias]).collect()
    }

    fn raw(&self, shares: [f64; 2]) -> f64 {
        self.bias + self.units.iter().map(|unit| unit[3] * activity(unit, shares)).sum::<f64>()
    }

    fn slopes(&self, shares: [f64; 2]) -> Vec<f64> {
        let of_unit = |unit: &[f64; 4]| {
            let activity = activity(unit, shares);
            let inner = unit[3] * (1.0 - activity * activity);
            [inner * shares[0], inner * shares[1], inner, activity]
        };
        self.units.iter().flat_map(of_unit).chain([1.0]).collect()
    }
}

fn activity([first, second, bias, _]: &[f64; 4], [x, y]: [f64; 2]) -> f64 {
    1.0 - 2.0 / (1.0 + exp(2.0 * (first * x + second * y + bias)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gradient_matches_central_differences() {
        let domain = Domain::new([[0.0, 1.0]; 2], [0.0, 1.0]).unwrap();
        let examples = [0.1, 0.5, 0.8].map(|x| Example { inputs: [x, 1.0 - x * x], target: x });
        let trends = [Trend::Rising, Trend::Falling];
        let objective = Objective::new(domain, &examples, trends, vec![0.01; 21]).unwrap();
        assert!(objective.gradient_gap(&Perceptron::random(domain, 5, Seed::new(1))) < 1e-5);
    }
}
