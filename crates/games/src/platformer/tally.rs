use super::{
    Measures, Plan,
    rules::{End, World},
    tuning::*,
};
use crate::TICKS_PER_SECOND;

/// What a round's points are for. All but the first two come at the flag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Coins taken.
    pub coins: u32,
    /// Enemies and guardians stomped.
    pub stomps: u32,
    /// The level's prize.
    pub prize: u32,
    /// Hearts left.
    pub hearts: u32,
    /// Time to spare.
    pub time: u32,
    /// The level's difficulty.
    pub flag: u32,
}

impl Tally {
    pub(super) fn of(world: &World, measures: &Measures, plan: &Plan) -> Self {
        let coins = measures.coins * COIN_POINTS;
        let so_far = Self { coins, stomps: world.score - coins, ..Self::default() };
        if world.end != Some(End::Finished) {
            return so_far;
        }
        Self {
            prize: u32::from(measures.prize == Some(true)) * PRIZE_POINTS,
            hearts: if world.level.is_harmless {
                0
            } else {
                u32::from(world.hearts) * HEART_POINTS
            },
            time: world.ticks_left() / TICKS_PER_SECOND * POINTS_PER_SPARE_SECOND,
            flag: (FLAG_POINTS_BY_DIFFICULTY * plan.difficulty.get()) as u32,
            ..so_far
        }
    }

    /// The round's score.
    pub fn total(self) -> u32 {
        self.coins + self.stomps + self.prize + self.hearts + self.time + self.flag
    }
}
