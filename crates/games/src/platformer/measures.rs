use serde::Serialize;
use tightrope_adapt::{Challenge, Outcome};
use tightrope_determinism::maths::round_to;

use super::{
    Plan, Tally, grading,
    rules::{End, Event, Harm, World, enemy::Species, lair::Guardian, pursuit::Pursuer},
    tuning::*,
};
use crate::{Ending, TICKS_PER_SECOND, platformer::Cause};

/// What the platformer measures in a round.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Measures {
    /// The level's nodes in the shipped graph. A journey's level has none.
    pub segments: Vec<u32>,
    /// On a journey, its nodes in its world's graph.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub world_segments: Vec<u32>,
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
    /// Whether the prize was taken, if there was one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prize: Option<bool>,
    /// Stomps on a guardian, if there was one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guardian_stomps: Option<u32>,
}

pub struct Meter {
    pub measures: Measures,
    farthest: i32,
    /// Ticks spent where haste is no sign of skill: near the prize, or shut in a lair.
    unhurried: i32,
}

impl Meter {
    pub fn new(world: &World, segments: Vec<u32>, plan: &Plan) -> Self {
        let coins_on_offer = world.coins.iter().map(|rows| rows.count_ones()).sum();
        let course = &world.level.course;
        let mut measures = Measures {
            coins_on_offer,
            prize: course.prize.map(|_| false),
            guardian_stomps: course.lairs.first().map(|_| 0),
            ..Measures::default()
        };
        *if plan.stage.is_some() { &mut measures.world_segments } else { &mut measures.segments } =
            segments;
        Self { measures, farthest: 0, unhurried: 0 }
    }

    pub fn observe(&mut self, world: &World, events: &[Event]) {
        let x = world.runner.at.x;
        let is_aside = world.level.detour.contains(&x) || world.runner.encounters.duel.is_on();
        self.unhurried += i32::from(is_aside && x <= self.farthest);
        self.farthest = self.farthest.max(x);
        for event in events {
            match event {
                Event::Jumped => self.measures.jumps += 1,
                Event::Stomped(..) => self.measures.stomps += 1,
                Event::CoinTaken(..) => self.measures.coins += 1,
                Event::PrizeTaken(_) => self.measures.prize = Some(true),
                Event::GuardianStomped(..) => *self.measures.guardian_stomps.get_or_insert(0) += 1,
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
        let pace = length / f64::from(RUN_SPEED) / f64::from(world.runner.clock - self.unhurried);
        let margin = if won && plan.is_trail() {
            let seconds = world.runner.clock as u32 / TICKS_PER_SECOND;
            grading::of_trail(self.measures.harms.len() as u32, seconds, pace)
        } else if won {
            grading::of_win(plan.hearts, plan.hearts - world.hearts, pace)
        } else {
            grading::of_loss(plan.hearts, f64::from(self.farthest - level.perches[0].x) / length)
        };
        let completed = self.completed(world, won);
        let outcome = Outcome::new(won, margin);
        Ending {
            outcome: outcome.with_challenges(self.challenges(world, &completed)),
            cause: match end {
                End::Finished => Cause::Finished,
                End::Lost(harm) => cause(harm),
                End::OutOfTime => Cause::OutOfTime,
            },
            score: Tally::of(world, &self.measures, plan).total(),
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

    /// A challenge, with whatever leads to it, is won by crossing it with no heart lost there. One
    /// lost on the way to the prize does not count.
    fn challenges(&self, world: &World, completed: &[f64]) -> Vec<Challenge> {
        let (mut challenges, mut start) = (Vec::new(), 0);
        for ((place, is_challenge), share) in world.level.pieces.iter().zip(completed) {
            if *is_challenge || *share < 1.0 {
                let is_here = |(_, column): &(_, i32)| {
                    let x = column * TILE;
                    (start..place.end).contains(&x) && !world.level.detour.contains(&x)
                };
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
        Harm::Pursuer(Pursuer::Avalanche) => Cause::Avalanche,
        Harm::Pursuer(Pursuer::Lava) => Cause::Lava,
        Harm::Guardian(Guardian::Dozer) => Cause::Beetle,
        Harm::Guardian(Guardian::BeetleKing) => Cause::BeetleKing,
        Harm::Guardian(Guardian::Condor) => Cause::Condor,
        Harm::Guardian(Guardian::Drake) => Cause::Drake,
    }
}
