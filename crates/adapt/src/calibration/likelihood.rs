//! The log loss of predicting each attempt from that player's earlier ones, and its gradient.
//!
//! The forward pass is the filter of a profile's `Estimate`, and the backward pass is its chain rule.
//! Each result is predicted from all that a director could have seen, so the fit holds when a
//! director chose the levels.

use tightrope_determinism::maths::{exp, ln};

use super::attempts::Try;
use crate::profile::{
    SOFTENING,
    readings::{KINDS, Reading},
};

/// The numbers that the loss depends on. Its gradient has the same shape.
#[derive(Clone, Default)]
pub struct Model {
    pub difficulties: Vec<f64>,
    pub learning: f64,
    pub spread_squared: f64,
    pub drift_squared: f64,
    pub readings: [Reading; KINDS],
}

/// For each level, how much higher than usual each kind of reading runs.
pub type Offsets = [[f64; KINDS]];

/// One update of the belief, with what the backward pass needs of it.
enum Step {
    Result { lead: f64, variance: f64, sharpness: f64, chance: f64, practice: f64 },
    Reading { kind: usize, value: f64, lead: f64, after: f64, narrowing: f64 },
}

/// What the filter believed at one attempt.
pub struct Seen {
    /// The player's lead, once the result is known.
    pub lead: f64,
    /// The Fisher information that the result gave about the level.
    pub information: f64,
}

impl Model {
    /// The loss, in nats. Adds its gradient to `gradient`.
    pub fn loss(&self, players: &[&[Try]], offsets: &Offsets, gradient: &mut Self) -> f64 {
        let (practice, mut steps) = (practice(players), Vec::new());
        let each = |tries: &&[Try]| {
            let loss = self.forward(tries, offsets, &practice, &mut steps);
            self.backward(tries, &steps, gradient);
            loss
        };
        players.iter().map(each).sum()
    }

    /// Calls `see` for each attempt in turn.
    pub fn survey(&self, players: &[&[Try]], offsets: &Offsets, mut see: impl FnMut(&Try, Seen)) {
        let (practice, mut steps) = (practice(players), Vec::new());
        for tries in players {
            self.forward(tries, offsets, &practice, &mut steps);
            let mut tries = tries.iter();
            for step in &steps {
                if let Step::Result { lead, variance, sharpness, chance, .. } = *step
                    && let Some(attempt) = tries.next()
                {
                    let lead = lead + variance * sharpness * (f64::from(attempt.won) - chance);
                    let information = sharpness * sharpness * chance * (1.0 - chance);
                    see(attempt, Seen { lead, information });
                }
            }
        }
    }

    fn forward(
        &self,
        tries: &[Try],
        offsets: &Offsets,
        practice: &[f64],
        steps: &mut Vec<Step>,
    ) -> f64 {
        steps.clear();
        // Chances are multiplied until they are tiny, which saves most of the logarithms.
        let (mut mean, mut variance, mut loss, mut product) = (0.0, self.spread_squared, 0.0, 1.0);
        for (attempt, &practice) in tries.iter().zip(practice) {
            let shift = self.learning * practice - attempt.blend(|it| self.difficulties[it]);
            let (lead, sharpness) = (mean + shift, 1.0 / (1.0 + SOFTENING * variance).sqrt());
            let chance = 1.0 / (1.0 + exp(-(sharpness * lead).clamp(-30.0, 30.0)));
            steps.push(Step::Result { lead, variance, sharpness, chance, practice });
            product *= if attempt.won { chance } else { 1.0 - chance };
            if product < 1e-200 {
                (loss, product) = (loss - ln(product), 1.0);
            }
            let step = variance * sharpness;
            mean += step * (f64::from(attempt.won) - chance);
            variance -= step * step * chance * (1.0 - chance);
            for (kind, value) in attempt.readings.each(attempt.won) {
                let Reading { base, slope, weight } = self.readings[kind];
                if weight > 0.0 {
                    let value = value - attempt.blend(|it| offsets[it][kind]);
                    let (lead, narrowing) = (mean + shift, 1.0 / (1.0 + variance * weight));
                    variance *= narrowing;
                    mean += variance * (base + slope * value - weight * lead);
                    steps.push(Step::Reading { kind, value, lead, after: variance, narrowing });
                }
            }
            variance += self.drift_squared;
        }
        loss - ln(product)
    }

    /// Each `by_` is the derivative of the loss by that quantity.
    fn backward(&self, tries: &[Try], steps: &[Step], gradient: &mut Self) {
        let (mut by_mean, mut by_variance, mut steps) = (0.0, 0.0, steps.iter().rev());
        for attempt in tries.iter().rev() {
            gradient.drift_squared += by_variance;
            let mut by_shift = 0.0;
            for step in steps.by_ref() {
                match *step {
                    Step::Reading { kind, value, lead, after, narrowing } => {
                        let Reading { base, slope, weight } = self.readings[kind];
                        let by_after =
                            by_variance + by_mean * (base + slope * value - weight * lead);
                        let (by_pull, sums) = (by_mean * after, &mut gradient.readings[kind]);
                        sums.base += by_pull;
                        sums.slope += by_pull * value;
                        sums.weight -= by_pull * lead + by_after * after * after;
                        by_variance = by_after * narrowing * narrowing;
                        by_mean -= by_pull * weight;
                        by_shift -= by_pull * weight;
                    }
                    Step::Result { lead, variance, sharpness, chance, practice } => {
                        let (error, step) = (f64::from(attempt.won) - chance, variance * sharpness);
                        let noise = chance * (1.0 - chance);
                        let by_step = by_mean * error - 2.0 * by_variance * step * noise;
                        let by_chance = by_mean + by_variance * step * (1.0 - 2.0 * chance);
                        let by_log_odds = -error - by_chance * step * noise;
                        let by_sharpness = by_log_odds * lead + by_step * variance;
                        by_variance += sharpness
                            * (by_step - by_sharpness * SOFTENING / 2.0 * sharpness * sharpness);
                        by_mean += by_log_odds * sharpness;
                        by_shift += by_log_odds * sharpness;
                        gradient.learning += by_shift * practice;
                        break;
                    }
                }
            }
            attempt.credit(&mut gradient.difficulties, -by_shift);
        }
        gradient.spread_squared += by_variance;
    }
}

/// ln(1 + n), for every count of earlier attempts that there is.
pub fn practice(players: &[&[Try]]) -> Vec<f64> {
    let most = players.iter().map(|tries| tries.len()).max().unwrap_or(0);
    (0..most).map(|earlier| ln(1.0 + earlier as f64)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::profile::readings::Readings;

    #[test]
    fn the_gradient_is_the_losss_own() {
        let tries = Vec::from_iter((0..12).map(|at: u32| {
            let won = at % 3 != 1;
            let margin = (f64::from(won) - 0.5) / f64::from(1 + at % 4);
            let readings = Readings::new(won, margin, at % 4, 3);
            Try { level: at % 2, beyond: 0.25, won, readings }
        }));
        let reading = Reading { base: 0.1, slope: 0.7, weight: 0.2 };
        let model = Model {
            difficulties: vec![-0.5, 0.3, 1.2],
            learning: 0.2,
            spread_squared: 2.0,
            drift_squared: 0.05,
            readings: [reading; KINDS],
        };
        let run = |model: &Model| {
            let mut gradient = Model { difficulties: vec![0.0; 3], ..Model::default() };
            (model.loss(&[&tries[..7], &tries[7..]], &[[0.1; KINDS]; 3], &mut gradient), gradient)
        };
        let parts: [fn(&mut Model) -> &mut f64; 7] = [
            |it| &mut it.difficulties[1],
            |it| &mut it.learning,
            |it| &mut it.spread_squared,
            |it| &mut it.drift_squared,
            |it| &mut it.readings[0].base,
            |it| &mut it.readings[1].slope,
            |it| &mut it.readings[3].weight,
        ];
        let (loss, mut gradient) = run(&model);
        for (at, part) in parts.into_iter().enumerate() {
            let mut nudged = model.clone();
            *part(&mut nudged) += 1e-7;
            let measured = (run(&nudged).0 - loss) / 1e-7;
            assert!((measured - *part(&mut gradient)).abs() < 1e-4, "part {at}: {measured}");
        }
    }
}
