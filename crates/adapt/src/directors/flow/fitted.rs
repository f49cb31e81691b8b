//! The belief about a player in a game that has a profile.

use std::sync::Arc;

use super::{Offer, evidence::Round};
use crate::{
    Difficulty, Profile, SettingsError,
    directors::{Levels, Target},
    profile::{Obstacle, SOFTENING, Tracker},
};

#[derive(Clone, Debug)]
pub struct Fitted {
    profile: Arc<Profile>,
    levels: Levels,
    tracker: Tracker,
}

impl Fitted {
    /// With as many `levels` as the profile, they are its own. Otherwise they lie along its scale.
    pub fn check(profile: &Profile, levels: Levels) -> Result<(), SettingsError> {
        let (own, levels) = (profile.levels.len(), levels.get());
        if own == levels as usize || profile.has_scale() {
            return Ok(());
        }
        Err(SettingsError::new(
            "profile",
            format!(
                "it has {own} levels and no scale to place the game's {levels} on; calibrate from this game's logs, or from a table with a `difficulty` column"
            ),
        ))
    }

    pub fn new(profile: Arc<Profile>, levels: Levels, attempts: u32) -> Self {
        Self { tracker: Tracker::new(&profile, attempts), profile, levels }
    }

    pub fn learn(&mut self, round: &Round) {
        let obstacle = self.obstacle(round.difficulty());
        let readings = round.readings(&self.profile.own_readings);
        self.tracker.learn(&self.profile, &obstacle, round.won(), readings);
    }

    pub fn chance(&self, difficulty: Difficulty) -> f64 {
        self.tracker.chance(&self.obstacle(difficulty))
    }

    /// Fitted levels need not rise in order, so each is tried.
    pub fn best(&self, offer: Offer, target: Target) -> Difficulty {
        let miss = |at: u32| ((self.chance(offer.at(at)) - target.get()).abs(), at);
        let best = (0..offer.count()).map(miss).min_by(|a, b| a.0.total_cmp(&b.0));
        offer.at(best.map_or(0, |(_, at)| at))
    }

    /// The 5th, 50th and 95th percentiles of the player's level, each as the share of the game's
    /// levels that they would win more often than the `target`.
    pub fn skill(&self, target: Target) -> [Difficulty; 3] {
        let ((mean, deviation), count) = (self.tracker.skill(), self.levels.get());
        let mut easier = [0.0; 3];
        for level in 0..count {
            let obstacle = self.obstacle(self.levels.difficulty(level));
            let lead = target.log_odds() * (1.0 + SOFTENING * obstacle.variance).sqrt();
            for (easier, z) in easier.iter_mut().zip([-1.645, 0.0, 1.645]) {
                *easier += f64::from(obstacle.difficulty + lead < mean + z * deviation);
            }
        }
        easier.map(|easier| Difficulty::nearest(easier / f64::from(count)))
    }

    fn obstacle(&self, difficulty: Difficulty) -> Obstacle {
        match self.profile.levels.len() == self.levels.get() as usize {
            true => self.profile.obstacle(self.levels.level(difficulty) as usize, 0.0),
            false => self.profile.obstacle_on_scale(difficulty.get()),
        }
    }
}
