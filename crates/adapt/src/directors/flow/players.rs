//! The belief about the player alone, and the level that it calls for.

use super::{
    Offer,
    evidence::chance,
    grid::{Sheet, odds, skill_at},
    tuning::*,
};
use crate::{Difficulty, directors::Target};

pub struct Players {
    pub target: Target,
    pub weights: Sheet,
}

impl Players {
    /// The level whose chance is least far from the target on average, and which is near the player.
    pub fn best(&self, offer: Offer, target: Target) -> Difficulty {
        let shift = self.target.log_odds() - target.log_odds();
        let miss = |level: u32| {
            let difficulty = offer.at(level);
            self.mean(difficulty, |chance, slope, skill| {
                let distance = skill + slope * shift - difficulty.get();
                (chance - target.get()).abs() + DISTANCE_COST * distance.abs()
            })
        };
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
        self.mean(difficulty, |chance, _, _| chance)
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

    /// The mean of a value of each player's chance, slope and skill.
    fn mean(&self, difficulty: Difficulty, value: impl Fn(f64, f64, f64) -> f64) -> f64 {
        let (odds, mut sum) = (odds(self.target, difficulty), 0.0);
        for ((odds, weights), (slope, _)) in odds.iter().zip(&self.weights).zip(SLOPES) {
            for step in 0..SKILLS {
                sum += f64::from(weights[step]) * value(chance(odds[step]), slope, skill_at(step));
            }
        }
        sum
    }
}
