use serde::Serialize;
use tightrope_adapt::{Challenge, Outcome};
use tightrope_determinism::maths::round_to;

use super::{
    Plan, Tally,
    footwork::Footwork,
    grading,
    rules::{End, Event, Harm, World, enemy::Species, lair::Guardian, pursuit::Pursuer},
    tuning::*,
};
use crate::{Ending, Readings, platformer::Cause};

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
    /// The hearts lost in each of those, other than on the way to the prize.
    pub mishaps: Vec<u32>,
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
    /// Signs of skill. The teaching trail has none.
    #[serde(skip_serializing_if = "Readings::is_empty")]
    pub readings: Readings,
}

pub struct Meter {
    pub measures: Measures,
    farthest: i32,
    pub footwork: Footwork,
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
        Self { measures, farthest: 0, footwork: Footwork::default() }
    }

    pub fn observe(&mut self, world: &World, events: &[Event]) {
        self.farthest = self.farthest.max(world.runner.at.x);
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
        let completed = self.completed(world, won);
        let mishaps = self.mishaps(world, completed.len());
        let (challenges, all) = (challenges(world, &completed, &mishaps), mishaps.iter().sum());
        let margin = if won && plan.is_trail() {
            grading::of_trail(all)
        } else if won {
            grading::of_win(plan.hearts, all as u8)
        } else {
            let covered = |x: i32| f64::from(x - level.perches[0].x);
            grading::of_loss(plan.hearts, covered(self.farthest) / covered(level.flag.x))
        };
        let readings = match plan.is_trail() {
            true => Readings::default(),
            false => self.readings(all, challenges.len() as u32),
        };
        Ending {
            outcome: Outcome::new(won, margin).with_challenges(challenges),
            cause: match end {
                End::Finished => Cause::Finished,
                End::Lost(harm) => cause(harm),
                End::OutOfTime => Cause::OutOfTime,
            },
            score: Tally::of(world, &self.measures, plan).total(),
            measures: Measures { completed, mishaps, readings, ..self.measures.clone() },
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

    /// For each of the pieces that were `reached`. One before or after them all is the nearest's.
    fn mishaps(&self, world: &World, reached: usize) -> Vec<u32> {
        let (level, mut counts) = (&world.level, vec![0; reached]);
        let places = self.measures.harms.iter().map(|(_, column)| column * TILE);
        for x in places.filter(|x| !level.detour.contains(x)) {
            let piece = level.pieces.partition_point(|(place, _)| place.end <= x);
            counts[piece.min(reached - 1)] += 1;
        }
        counts
    }

    /// Slips are set against challenges and not jumps, as some people hop for fun. A mishap means
    /// going over about half of one again.
    fn readings(&self, mishaps: u32, challenges: u32) -> Readings {
        let (Footwork { narrow_jumps, bumps, .. }, tries) =
            (&self.footwork, challenges + mishaps / 2);
        Readings::default()
            .with("mishaps", mishaps, challenges)
            .with("narrow_jumps", *narrow_jumps, tries)
            .with("bumps", *bumps, tries)
    }
}

/// A challenge, with whatever leads to it, is won by crossing it with no mishap.
fn challenges(world: &World, completed: &[f64], mishaps: &[u32]) -> Vec<Challenge> {
    let (mut challenges, mut is_clean) = (Vec::new(), true);
    for (((_, is_challenge), share), mishaps) in
        world.level.pieces.iter().zip(completed).zip(mishaps)
    {
        is_clean &= *mishaps == 0 && *share == 1.0;
        if *is_challenge || *share < 1.0 {
            challenges.push(Challenge::new(std::mem::replace(&mut is_clean, true)));
        }
    }
    challenges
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
