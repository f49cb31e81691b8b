use serde::{Deserialize, Serialize};
use tightrope_adapt::Difficulty;
use tightrope_determinism::{Seed, maths::round_to};
use tightrope_levelgen::layout::Layout;

use super::tuning::{SIZES, scale::DANGER};
use crate::curve::{place_of, through};

/// What a director asks of a floor. The floor itself is built from this and the round's seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plan {
    /// From 1. It sets the size of the layout, and the look.
    pub depth: u32,
    /// The hearts that its rooms would take from an average bot with no items.
    pub danger: f64,
    /// The graph's node for each of the layout's rooms. Any left out are picked to meet `danger`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rooms: Vec<u32>,
}

impl Plan {
    pub(super) fn at(difficulty: Difficulty) -> Self {
        Self {
            depth: 1 + (difficulty.get() * (SIZES.len() - 1) as f64).round() as u32,
            danger: round_to(through(&DANGER, difficulty.get()), 3),
            rooms: Vec::new(),
        }
    }

    /// Where its danger lies on the general scale.
    pub(super) fn difficulty(&self) -> Difficulty {
        Difficulty::nearest(place_of(&DANGER, self.danger))
    }
}

/// A director and the game both call this, with the round's seed, and so agree.
pub(super) fn layout(depth: u32, seed: Seed) -> Layout {
    let (rooms, keys) = SIZES[(depth as usize).clamp(1, SIZES.len()) - 1];
    Layout::grow(rooms, keys, &mut seed.stream("layout", 0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plans_danger_gives_back_its_difficulty() {
        for asked in (0..=40).map(|step| f64::from(step) / 40.0) {
            let found = Plan::at(Difficulty::nearest(asked)).difficulty().get();
            assert!((found - asked).abs() < 0.001, "{asked} came back as {found}");
        }
    }
}
