//! Hybrid learning. Each epoch solves the consequents by least squares, then moves the premises a
//! step down the normalised gradient.

use tightrope_determinism::maths::round_to;

use super::Anfis;
use crate::fitting::{Example, FitError, Model, Objective, Trend};

/// The ridge on `p` and `q`, and on `r`. It keeps rules that see few examples level.
const RIDGE: [f64; 2] = [0.002, 1e-5];
/// A ridge this heavy holds a parameter at 0.
const PINNED: f64 = 1e12;
const FIRST_STEP: f64 = 0.01;
/// Narrower or steeper bells could hide a dip between the points where trends are checked.
const LEAST_WIDTH: f64 = 0.04;
const STEEPNESS: (f64, f64) = (1.0, 6.0);
/// Solving changes which steps go against a trend, so it is repeated.
const SOLVES: usize = 3;
const HALVINGS: usize = 8;

/// The form of each rule's output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// `r`
    Zero,
    /// `px + qy + r`
    First,
}

/// How to train.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Training {
    /// How many times the premises move. The best network of any epoch is kept.
    pub epochs: u32,
    /// First by default.
    pub order: Order,
    /// Which way the output should go with each input. Free by default.
    pub trends: [Trend; 2],
}

impl Default for Training {
    fn default() -> Self {
        Self { epochs: 120, order: Order::First, trends: [Trend::Free; 2] }
    }
}

impl Anfis {
    /// This network after learning from `examples`.
    pub fn trained(mut self, examples: &[Example], training: Training) -> Result<Self, FitError> {
        let objective = self.objective(examples, training)?;
        let mut losses = vec![self.solve_consequents(&objective)];
        let (mut best, mut step) = ((losses[0], self.clone()), FIRST_STEP);
        for _ in 0..training.epochs {
            self.descend(&objective, step);
            let loss = self.solve_consequents(&objective);
            if loss < best.0 {
                best = (loss, self.clone());
            }
            losses.push(loss);
            if let Some(factor) = step_factor(&losses) {
                (step, losses) = (step * factor, vec![loss]);
            }
        }
        best.1.parameters().into_iter().for_each(|value| *value = round_to(*value, 5));
        Ok(best.1)
    }

    fn objective(&self, examples: &[Example], training: Training) -> Result<Objective, FitError> {
        let slope = if training.order == Order::Zero { PINNED } else { RIDGE[0] };
        let mut decays = [slope, slope, RIDGE[1]].repeat(self.consequents.len());
        decays.resize(self.clone().parameters().len(), 0.0);
        Objective::new(self.domain, examples, training.trends, decays)
    }

    /// Returns the loss. A solution that brings new drops and a higher loss is approached by halves.
    fn solve_consequents(&mut self, objective: &Objective) -> f64 {
        let mut loss = objective.loss(self);
        for _ in 0..SOLVES {
            let equations = objective.linearised(self, 3 * self.consequents.len());
            let Some(steps) = equations.solve() else { break };
            let tries = (0..HALVINGS).map(|halvings| {
                let moved = self.moved(steps.iter().map(|step| step / f64::from(1 << halvings)));
                (objective.loss(&moved), moved)
            });
            let Some(better) = { tries }.find(|(new, _)| *new < loss) else { break };
            (loss, *self) = better;
        }
        loss
    }

    fn descend(&mut self, objective: &Objective, step: f64) {
        let mut gradient = objective.gradient(self);
        gradient[..3 * self.consequents.len()].fill(0.0);
        let length = gradient.iter().map(|it| it * it).sum::<f64>().sqrt().max(f64::MIN_POSITIVE);
        *self = self.moved(gradient.iter().map(|slope| -step * slope / length));
        for [a, b, _] in self.premises.iter_mut().flatten() {
            (*a, *b) = (a.max(LEAST_WIDTH), b.clamp(STEEPNESS.0, STEEPNESS.1));
        }
    }
}

/// The step grows after four falls in a row, and shrinks after two rises that each fell back.
fn step_factor(losses: &[f64]) -> Option<f64> {
    let last = losses.last_chunk::<5>()?;
    match [0, 1, 2, 3].map(|at| last[at + 1] < last[at]) {
        [true, true, true, true] => Some(1.1),
        [false, true, false, true] => Some(0.9),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use tightrope_determinism::Seed;

    use super::*;
    use crate::fitting::{Domain, Surface, mean_squared_error, worst_drop};

    const TRENDS: [Trend; 2] = [Trend::Rising, Trend::Falling];

    fn untrained() -> Anfis {
        let domain = Domain::new([[0.0, 10.0]; 2], [-30.0, 30.0]).unwrap();
        Anfis::new(domain, [&[0.0, 5.0, 10.0], &[0.0, 10.0]]).unwrap()
    }

    fn examples(of: fn(f64, f64) -> f64) -> Vec<Example> {
        let inputs = (0..121).map(|at| [f64::from(at / 11), f64::from(at % 11)]);
        inputs.map(|inputs| Example { inputs, target: of(inputs[0], inputs[1]) }).collect()
    }

    fn trained(examples: &[Example], epochs: u32, order: Order, trends: [Trend; 2]) -> Anfis {
        untrained().trained(examples, Training { epochs, order, trends }).unwrap()
    }

    #[test]
    fn the_gradient_matches_central_differences() {
        for seed in 0..3 {
            let mut stream = Seed::new(seed).stream("test", 0);
            let sizes = [1.0; 18].into_iter().chain([0.05; 15]);
            let network = untrained().moved(sizes.map(|size| size * stream.between(-1.0, 1.0)));
            let training = Training { trends: TRENDS, ..Training::default() };
            let objective = network.objective(&examples(|x, y| x * y / 50.0), training).unwrap();
            assert!(objective.gradient_gap(&network) < 1e-5);
        }
    }

    #[test]
    fn the_output_is_the_five_layers_worked_by_hand() {
        let network: Anfis = serde_json::from_str(
            r#"{"domain": [[0, 1], [0, 1], [-9, 9]],
                "premises": [[[1, 1, 0], [0.5, 1, 1]], [[1, 1, 0], [1, 1, 1]]],
                "consequents": [[2, 0, 0], [0, 0, 2], [0, 5, 3], [0, 0, 4]]}"#,
        )
        .unwrap();
        // The memberships are 0.8 and 0.5, then 1 and 0.5.
        let by_hand = (0.8 * 1.0 + 0.4 * 2.0 + 0.5 * 3.0 + 0.25 * 4.0) / 1.95;
        assert!((network.output([0.5, 0.0]) - by_hand).abs() < 1e-12);
        assert_eq!(network.output([0.5, f64::NAN]), network.output([0.5, -7.0]));
    }

    #[test]
    fn least_squares_alone_fits_a_plane_but_not_at_order_zero() {
        let plane = examples(|x, y| 0.2 * x - 0.1 * y);
        let [first, zero] =
            [Order::First, Order::Zero].map(|order| trained(&plane, 0, order, [Trend::Free; 2]));
        assert!(mean_squared_error(&first, &plane).unwrap() < 1e-4);
        assert!(zero.consequents.iter().all(|[p, q, _]| [*p, *q] == [0.0; 2]));
    }

    #[test]
    fn moving_the_premises_finds_an_edge_that_the_labels_miss() {
        let edge = examples(|x, _| f64::from(x > 3.5));
        let [before, after] = [0, 60].map(|epochs| {
            let network = trained(&edge, epochs, Order::Zero, [Trend::Free; 2]);
            mean_squared_error(&network, &edge).unwrap()
        });
        assert!(after < before / 3.0, "{before} to {after}");
    }

    #[test]
    fn trends_flatten_a_dip_in_the_examples() {
        let dip = examples(|x, _| x / 5.0 - f64::from((4.0..7.0).contains(&x)));
        let [free, held] = [[Trend::Free; 2], TRENDS]
            .map(|trends| worst_drop(&trained(&dip, 20, Order::First, trends), TRENDS));
        assert!(free > 0.3 && held < 0.1, "{free} and {held}");
    }

    #[test]
    fn bad_parts_and_examples_are_refused() {
        let domain = untrained().domain;
        for labels in [&[][..], &[1.0], &[5.0, 5.0], &[9.0, 1.0]] {
            assert_eq!(Anfis::new(domain, [labels, &[0.0, 1.0]]), Err(FitError::Shape));
        }
        for examples in [vec![], examples(|x, y| x / y)] {
            let refused = untrained().trained(&examples, Training::default());
            assert_eq!(refused, Err(FitError::Examples));
        }
    }
}
