use serde::{Deserialize, Serialize};
use tightrope_adapt::Difficulty;
use tightrope_determinism::maths::{lerp, ln, pow, round_to};

use super::{
    Minds,
    tuning::{CELLS_PER_DIAMOND, CELLS_PER_PIG, MAX_GRID, MIN_GRID, levels, scale},
};
use crate::curve::through;

const GRID_RATIO: f64 = MAX_GRID as f64 / MIN_GRID as f64;

/// The eight attributes of a round.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// Tiles a side, walls included. This is the paper's "level".
    pub grid: u16,
    /// Tiles a second.
    pub king_speed: f64,
    /// How many Pigs.
    pub pigs: u32,
    /// How many diamonds.
    pub diamonds: u32,
    /// Health regained a second, out of 100.
    pub regeneration: f64,
    /// Health lost to one blow, out of 100.
    pub pig_damage: u32,
    /// How often the King can fall and get up again.
    pub extra_lives: u32,
    /// Tiles a second when charging.
    pub pig_speed: f64,
    /// Whether the Pigs are spaced along a long route, and their blows vary in force. Mazes of one
    /// plan are then about as hard as each other, and chances fall smoothly along the scale. Such a
    /// maze is dark, and the paper's are not.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_even: bool,
    /// Without these, every Pig always chases.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub minds: Option<Minds>,
}

impl Plan {
    /// The general scale.
    pub(super) fn at(difficulty: Difficulty) -> Self {
        let share = through(&scale::WARP, difficulty.get());
        let along = |(easy, hard): (f64, f64)| lerp(easy, hard, share);
        let width = along(scale::WIDTH);
        let pigs = along(scale::PIGS).round();
        let (most, least) = scale::BLOWS_A_PIG;
        let rounding = pow(pigs / along(scale::PIGS), scale::FOR_ROUNDING);
        let blows = pigs * rounding * most * pow(least / most, share);
        let extra_lives = scale::BLOWS_FOR_A_LIFE.partition_point(|least| *least < blows) as u32;
        Self {
            grid: width as u16 | 1,
            king_speed: along(scale::KING_SPEED),
            pigs: pigs as u32,
            diamonds: (along(scale::DIAMONDS_PER_GRID) * width).round() as u32,
            regeneration: along(scale::REGENERATION),
            pig_damage: (100.0 * f64::from(extra_lives + 1) / blows).round() as u32,
            extra_lives,
            pig_speed: along(scale::PIG_SPEED),
            is_even: true,
            minds: None,
        }
        .playable()
    }

    /// The paper's scale. The grid grows geometrically, as the Fibonacci ladder does.
    pub(super) fn of_level(difficulty: Difficulty) -> Self {
        let along = |(easy, hard): (f64, f64)| lerp(easy, hard, difficulty.get());
        let width = f64::from(MIN_GRID) * pow(GRID_RATIO, difficulty.get());
        let grid = width as u16 | 1;
        Self {
            grid,
            king_speed: along(levels::KING_SPEED),
            pigs: (along(levels::PIGS_PER_GRID) * width).round() as u32,
            diamonds: (along(levels::DIAMONDS_PER_GRID) * width).round() as u32,
            regeneration: along(levels::REGENERATION),
            pig_damage: along(levels::PIG_DAMAGE).round() as u32,
            extra_lives: along(levels::EXTRA_LIVES).round() as u32,
            pig_speed: along(levels::PIG_SPEED),
            is_even: false,
            minds: None,
        }
        .playable()
    }

    /// The paper caps the width so that paths stay visible, so its players saw the whole maze.
    pub(super) fn is_daylit(&self) -> bool {
        !self.is_even
    }

    /// Where a grid of this width lies on the paper's scale.
    pub(super) fn difficulty_of(grid: u16) -> Difficulty {
        Difficulty::nearest(ln(f64::from(grid) / f64::from(MIN_GRID)) / ln(GRID_RATIO))
    }

    /// The nearest plan that the rules carry out exactly: an odd grid, no more objects than the
    /// free cells allow, and rates in whole units a tick.
    pub(super) fn playable(self) -> Self {
        let grid = self.grid.clamp(MIN_GRID, MAX_GRID) | 1;
        let speed = |tiles: f64| (tiles.clamp(1.0, 15.0) * 20.0).round() / 20.0;
        Self {
            grid,
            king_speed: speed(self.king_speed),
            pigs: self.pigs.min((cells(grid) / CELLS_PER_PIG).max(1)),
            diamonds: self.diamonds.min(cells(grid) / CELLS_PER_DIAMOND),
            regeneration: round_to(self.regeneration.clamp(0.0, 100.0), 1),
            pig_damage: self.pig_damage.min(100),
            extra_lives: self.extra_lives.min(9),
            pig_speed: speed(self.pig_speed),
            ..self
        }
    }
}

pub(super) fn cells(grid: u16) -> u32 {
    u32::from(grid / 2).pow(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_papers_scale_passes_through_every_grid_from_5_to_117() {
        for grid in (5..=117).step_by(2) {
            assert_eq!(Plan::of_level(Plan::difficulty_of(grid)).grid, grid);
        }
        assert_eq!([5, 117].map(|grid| Plan::difficulty_of(grid).get()), [0.0, 1.0]);
    }
}
