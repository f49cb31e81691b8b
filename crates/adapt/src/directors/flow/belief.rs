//! The filter: a weight for every kind of player in every kind of game.

use tightrope_determinism::maths::exp;

use super::{
    Offer,
    evidence::{BINS, Round, chance, even_share},
    tuning::*,
};
use crate::{Difficulty, directors::Target};

/// A number for each slope and skill.
type Sheet<T = f32> = [[T; SKILLS]; SLOPES.len()];

const BLANK: Sheet = [[0.0; SKILLS]; SLOPES.len()];

#[derive(Clone, Debug)]
pub struct Belief {
    target: Target,
    /// For each grading and each ease of challenges: steady players, then learners.
    games: Vec<[Sheet; 2]>,
    /// How often each bin of margins has come up, in losses and in wins.
    margins: [[f64; BINS]; 2],
}

/// The belief about the player alone.
pub struct Players {
    target: Target,
    weights: Sheet,
}

impl Belief {
    pub fn new(target: Target) -> Self {
        let newcomers = newcomers();
        let game = |(.., weight): (f64, f64, f64)| {
            let share = (weight / CHALLENGE_EASES.len() as f64) as f32;
            [newcomers.map(|sheet| sheet.map(|row| row.map(|it| it * share)));
                CHALLENGE_EASES.len()]
        };
        Self {
            target,
            games: GRADINGS.into_iter().flat_map(game).collect(),
            margins: [[0.0; BINS]; 2],
        }
    }

    pub fn players(&self) -> Players {
        let mut weights = BLANK;
        for sheet in self.games.as_flattened() {
            let cells = weights.as_flattened_mut().iter_mut();
            cells.zip(sheet.as_flattened()).for_each(|(sum, weight)| *sum += weight);
        }
        Players { target: self.target, weights }
    }

    /// Weighs everything by how well it explains `round`, then lets a round's time pass.
    pub fn learn(&mut self, round: &Round) {
        let odds = odds(self.target, round.difficulty());
        let result = of_odds(&odds, |odds| round.result_likelihood(odds));
        let challenges = CHALLENGE_EASES
            .map(|ease| of_odds(&odds, |odds| round.challenge_likelihood(odds, ease)));
        let seen = &mut self.margins[usize::from(round.won())];
        let margins = GRADINGS.map(|(stretch, floor, _)| match round.bin() {
            None => sheet(|_, _| 1.0),
            Some(bin) if stretch > 0.0 => {
                of_odds(&odds, round.margin_likelihood(bin, stretch, floor))
            }
            Some(bin) => {
                let share = (seen[bin] + FRESH_MARGINS * even_share(bin))
                    / (seen.iter().sum::<f64>() + FRESH_MARGINS);
                sheet(|_, _| share)
            }
        });
        if let Some(bin) = round.bin() {
            seen[bin] += 1.0;
        }

        let mut totals = Vec::new();
        for (index, game) in self.games.iter_mut().enumerate() {
            let (margin, challenge) =
                (&margins[index / challenges.len()], &challenges[index % challenges.len()]);
            let mut by_skill = [0.0; SKILLS];
            for sheet in game {
                for (slope, row) in sheet.iter_mut().enumerate() {
                    for (skill, weight) in row.iter_mut().enumerate() {
                        *weight *=
                            result[slope][skill] * margin[slope][skill] * challenge[slope][skill];
                        by_skill[skill] += *weight;
                    }
                }
            }
            totals.push(by_skill.iter().sum::<f32>());
        }
        let (all, newcomers) = (totals.iter().sum::<f32>(), newcomers());
        for (game, total) in self.games.iter_mut().zip(totals) {
            // No kind of game is ever ruled out.
            let arriving = SWITCH * total / all + 1e-7;
            pass_time(game, (1.0 - SWITCH) / all, arriving, &newcomers);
        }
    }
}

/// Skills wander, learners improve until they settle, and someone new may arrive.
fn pass_time(
    [steady, learning]: &mut [Sheet; 2],
    staying: f32,
    arriving: f32,
    newcomers: &[Sheet; 2],
) {
    for slope in 0..SLOPES.len() {
        let (was_steady, was_learning) =
            (shift(&steady[slope], WANDER, WANDER), shift(&learning[slope], WANDER, GAIN));
        for skill in 0..SKILLS {
            let settled = SETTLE * was_learning[skill];
            steady[slope][skill] =
                staying * (was_steady[skill] + settled) + arriving * newcomers[0][slope][skill];
            learning[slope][skill] =
                staying * (was_learning[skill] - settled) + arriving * newcomers[1][slope][skill];
        }
    }
}

/// Moves these shares of each weight one step down and one step up.
fn shift(row: &[f32; SKILLS], down: f32, up: f32) -> [f32; SKILLS] {
    let mut shifted = row.map(|weight| weight * (1.0 - down - up));
    for skill in 1..SKILLS {
        shifted[skill] += up * row[skill - 1];
    }
    for skill in 1..SKILLS {
        shifted[skill - 1] += down * row[skill];
    }
    shifted[0] += down * row[0];
    shifted[SKILLS - 1] += up * row[SKILLS - 1];
    shifted
}

/// Steady players may be anywhere, though seldom off the scale. Learners start lower.
fn newcomers() -> [Sheet; 2] {
    [(1.0 - LEARNERS, 1.0 - EDGE), (LEARNERS, HIGHEST_LEARNER)].map(|(share, highest)| {
        let weights = sheet(|slope, skill| {
            SLOPES[slope].1 * if (EDGE..highest).contains(&skill) { 1.0 } else { OFF_SCALE }
        });
        let scale = share as f32 / weights.as_flattened().iter().sum::<f32>();
        weights.map(|row| row.map(|weight| weight * scale))
    })
}

impl Players {
    /// The level whose chance is least far from the target, on average.
    pub fn best(&self, offer: Offer, target: Target) -> Difficulty {
        let miss = |level: u32| self.mean(offer.at(level), |it| (it - target.get()).abs());
        // A coarse pass, then ever finer ones round the best so far.
        let (mut low, mut high) = (0, offer.count() - 1);
        loop {
            let step = ((high - low) / 10).max(1);
            let tried = (low..=high).step_by(step as usize).chain([high]).map(|it| (miss(it), it));
            let best = tried.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(low, |(_, level)| level);
            if step == 1 {
                return offer.at(best);
            }
            (low, high) = (best.saturating_sub(step - 1).max(low), (best + step - 1).min(high));
        }
    }

    pub fn chance(&self, difficulty: Difficulty) -> f64 {
        self.mean(difficulty, |chance| chance)
    }

    /// The skill that this share of the belief lies below.
    pub fn skill(&self, share: f64) -> Difficulty {
        let mut left = share;
        for step in 0..SKILLS {
            let weight = self.weights.iter().map(|row| f64::from(row[step])).sum::<f64>();
            if weight >= left {
                return Difficulty::nearest(skill_at(step) + (left / weight - 0.5) * SKILL_STEP);
            }
            left -= weight;
        }
        Difficulty::nearest(1.0)
    }

    fn mean(&self, difficulty: Difficulty, of_chance: impl Fn(f64) -> f64) -> f64 {
        let values = of_odds(&odds(self.target, difficulty), |odds| of_chance(chance(odds)));
        let cells = values.as_flattened().iter().zip(self.weights.as_flattened());
        cells.map(|(value, weight)| f64::from(value * weight)).sum()
    }
}

fn sheet(value: impl Fn(usize, f64) -> f64) -> Sheet {
    std::array::from_fn(|slope| std::array::from_fn(|step| value(slope, skill_at(step)) as f32))
}

fn skill_at(step: usize) -> f64 {
    LEAST_SKILL + SKILL_STEP * step as f64
}

/// Each player's odds of winning at `difficulty`.
fn odds(target: Target, difficulty: Difficulty) -> Sheet<f64> {
    SLOPES.map(|(slope, _)| {
        let ratio = exp(SKILL_STEP / slope);
        let mut odds = exp(target.log_odds() + (skill_at(0) - difficulty.get()) / slope) / ratio;
        std::array::from_fn(|_| {
            odds *= ratio;
            odds
        })
    })
}

fn of_odds(odds: &Sheet<f64>, value: impl Fn(f64) -> f64) -> Sheet {
    odds.map(|row| row.map(|odds| value(odds) as f32))
}
