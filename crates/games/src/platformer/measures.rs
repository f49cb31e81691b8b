use serde::Serialize;
use tightrope_adapt::{Challenge, Outcome};
use tightrope_determinism::maths::round_to;

use super::{
    Plan, grading,
    rules::{End, Event, Harm, World, enemy::Species},
    tuning::*,
};
use crate::{Ending, TICKS_PER_SECOND, platformer::Cause};

/// What the platformer measures in a round.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Measures {
    /// The level's nodes in the shipped graph.
    pub segments: Vec<u32>,
    /// The share completed of each segment and link that was reached, in order.
    pub completed: Vec<f64>,
    /// Each heart that was lost: to what, and in which column of the level.
    pub harms: Vec<(Cause, i32)>,
    /// Coins taken.
    pub coins: u32,
    /// Coins in the level.
    pub coins_on_offer: u32,
    /// Jumps made.
    pub jumps: u32,
    /// Enemies stomped.
    pub stomps: u32,
}

pub struct Meter {
    measures: Measures,
    farthest: i32,
}

impl Meter {
    pub fn new(world: &World, segments: Vec<u32>) -> Self {
        let coins_on_offer = world.coins.iter().map(|rows| rows.count_ones()).sum();
        Self { measures: Measures { segments, coins_on_offer, ..Measures::default() }, farthest: 0 }
    }

    pub fn coins(&self) -> (u32, u32) {
        (self.measures.coins, self.measures.coins_on_offer)
    }

    pub fn observe(&mut self, world: &World, events: &[Event]) {
        self.farthest = self.farthest.max(world.runner.at.x);
        for event in events {
            match event {
                Event::Jumped => self.measures.jumps += 1,
                Event::Stomped(..) => self.measures.stomps += 1,
                Event::CoinTaken(..) => self.measures.coins += 1,
                Event::Hurt(harm) => {
                    self.measures.harms.push((cause(*harm), world.runner.at.x / TILE));
                }
                _ => {}
            }
        }
    }

    pub fn ending(&self, world: &World, end: End, plan: &Plan) -> Ending<Measures, Cause> {
        let (level, won) = (&world.level, end == End::Finished);
        let length = f64::from(level.flag.x - level.perches[0].x);
        let margin = if won {
            let pace = length / f64::from(RUN_SPEED) / f64::from(world.runner.clock);
            grading::of_win(plan.hearts, plan.hearts - world.hearts, pace)
        } else {
            grading::of_loss(plan.hearts, f64::from(self.farthest - level.perches[0].x) / length)
        };
        let bonus = u32::from(world.hearts) * HEART_POINTS
            + world.ticks_left() / TICKS_PER_SECOND * POINTS_PER_SPARE_SECOND
            + (FLAG_POINTS_BY_DIFFICULTY * plan.difficulty.get()) as u32;
        let completed = self.completed(world, won);
        let outcome = Outcome::new(won, margin);
        Ending {
            outcome: outcome.with_challenges(self.challenges(world, &completed)),
            cause: match end {
                End::Finished => Cause::Finished,
                End::Lost(harm) => cause(harm),
                End::OutOfTime => Cause::OutOfTime,
            },
            score: world.score + if won { bonus } else { 0 },
            measures: Measures { completed, ..self.measures.clone() },
        }
    }

    /// A round that is lost before the first piece or after the last is lost in that piece.
    fn completed(&self, world: &World, won: bool) -> Vec<f64> {
        let mut shares = Vec::new();
        for (index, (place, _)) in world.level.pieces.iter().enumerate() {
            let share = f64::from(self.farthest - place.start) / place.len() as f64;
            if !won && (share < 1.0 || index + 1 == world.level.pieces.len()) {
                shares.push(round_to(share.clamp(0.0, 0.99), 2));
                break;
            }
            shares.push(1.0);
        }
        shares
    }

    /// A segment, with the link before it, is won by crossing it with no heart lost there.
    fn challenges(&self, world: &World, completed: &[f64]) -> Vec<Challenge> {
        let (mut challenges, mut start) = (Vec::new(), 0);
        for ((place, is_segment), share) in world.level.pieces.iter().zip(completed) {
            if *is_segment || *share < 1.0 {
                let is_here =
                    |(_, column): &(_, i32)| (start..place.end).contains(&(column * TILE));
                let won = *share == 1.0 && !self.measures.harms.iter().any(is_here);
                challenges.push(Challenge::new(won));
                start = place.end;
            }
        }
        challenges
    }
}

fn cause(harm: Harm) -> Cause {
    match harm {
        Harm::Pit => Cause::Pit,
        Harm::Spikes => Cause::Spikes,
        Harm::GaveUp => Cause::GaveUp,
        Harm::Enemy(Species::Beetle) => Cause::Beetle,
        Harm::Enemy(Species::Hedgehog) => Cause::Hedgehog,
        Harm::Enemy(Species::Wasp) => Cause::Wasp,
        Harm::Enemy(Species::Flame) => Cause::Flame,
        Harm::Enemy(Species::Shot) => Cause::Cannon,
    }
}
