use serde::Serialize;
use tightrope_determinism::Stream;

use super::{
    events::Event,
    formation::{Formation, Post},
    geometry::{Point, TURN},
    missiles::{Gift, Shape},
};
use crate::shooter::{Knobs, tuning::*};

const FAN_GAP: i32 = 44;
/// A shot that is not aimed goes within this of straight down.
const STRAY: i32 = 130;
/// The General keeps to one pattern for this many volleys.
const GENERAL_PHRASE: i32 = 3;

/// A kind of enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Species {
    /// Keeps formation and fires single motes.
    Moth,
    /// Fires stings, then dives at the owl.
    Hornet,
    /// Heads a group, and fires fans and rings.
    Leader,
    /// Comes alone after the eighth group.
    General,
}

/// An enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Enemy {
    /// Its kind.
    pub species: Species,
    /// Its centre.
    pub at: Point,
    /// How far it moved in the last tick.
    pub velocity: Point,
    /// The hits that it can still take.
    pub health: i32,
    /// Ticks since its wave arrived.
    pub age: i32,
    /// Whether it has left its formation for the owl.
    pub is_diving: bool,
    pub(super) carries: Option<Gift>,
    pub(super) knobs: Knobs,
    post: Post,
    /// It gains its rate each tick, and fires at a hundred times its reload.
    heat: i32,
    volleys: i32,
}

impl Species {
    /// The hits that beat it.
    pub fn health(self) -> i32 {
        [3, 3, 16, 170][self as usize]
    }

    pub(in crate::shooter) fn radius(self) -> i32 {
        [7, 7, 11, 22][self as usize] * PIXEL
    }

    pub(super) fn points(self) -> u32 {
        [10, 15, 50, 500][self as usize]
    }

    pub(super) fn bullet(self) -> Shape {
        [Shape::Mote, Shape::Sting, Shape::Orb, Shape::Orb][self as usize]
    }

    fn full_heat(self) -> i32 {
        100 * [FOLLOWER_RELOAD, FOLLOWER_RELOAD, LEADER_RELOAD, GENERAL_RELOAD][self as usize]
    }
}

impl Enemy {
    pub(super) fn new(post: Post, has_hornets: bool, knobs: Knobs, stream: &mut Stream) -> Self {
        let species = match post.rank {
            _ if post.formation == Formation::General => Species::General,
            0 => Species::Leader,
            rank if has_hornets && post.formation.has_hornets() && rank % 4 < 2 => Species::Hornet,
            _ => Species::Moth,
        };
        Self {
            species,
            at: post.at(0).unwrap_or_default(),
            velocity: Point::default(),
            health: species.health(),
            age: 0,
            is_diving: false,
            carries: None,
            knobs,
            post,
            heat: stream.below(species.full_heat() as u32) as i32,
            volleys: stream.below(60) as i32,
        }
    }

    /// Whether it is about to dive.
    pub fn is_poised(&self) -> bool {
        self.species == Species::Hornet
            && !self.is_diving
            && self.age + DIVE_WARNING >= self.dive_age()
    }

    /// How near it is to firing, from 0 to 1.
    pub fn readiness(&self) -> f32 {
        self.heat as f32 / self.species.full_heat() as f32
    }

    /// Returns whether it is still about.
    pub(super) fn fly(&mut self, owl: Point, events: &mut Vec<Event>) -> bool {
        self.age += 1;
        if self.species == Species::Hornet && self.age == self.dive_age() {
            let speed = DIVE_SPEED * self.knobs.bullet_speed.max(60) / 100;
            (self.is_diving, self.velocity) = (true, (owl - self.at).with_length(speed));
            events.push(Event::Dived);
        }
        let next = match self.is_diving {
            true => Some(self.at + self.velocity).filter(|at| at.is_in_field(16 * PIXEL)),
            false => self.post.at(self.age),
        };
        next.inspect(|next| (self.velocity, self.at) = (*next - self.at, *next)).is_some()
    }

    /// Lets a tick pass, and calls `fire` with the velocity of each bullet that is due.
    pub(super) fn shoot(&mut self, owl: Point, stream: &mut Stream, mut fire: impl FnMut(Point)) {
        if self.is_diving || !self.at.is_in_field(0) {
            return;
        }
        let (knobs, shape) = (self.knobs, self.species.bullet());
        let rate = if shape == Shape::Orb { knobs.leader_rate } else { knobs.fire_rate };
        self.heat = (self.heat + rate).min(self.species.full_heat());
        if self.heat < self.species.full_heat() || self.at.is_within(POINT_BLANK, owl) {
            return;
        }
        (self.heat, self.volleys) = (0, self.volleys + 1);
        let heading = match (stream.below(100) as i32) < knobs.aim {
            true => (owl - self.at).with_length(FIELD),
            false => Point::new(0, FIELD).turned(stream.below(2 * STRAY as u32) as i32 - STRAY),
        };
        // Tenths of a bullet add up from one volley to the next.
        let fan = (self.volleys + 1) * knobs.volley / 10 - self.volleys * knobs.volley / 10;
        let pattern = match self.species {
            Species::General => self.volleys / GENERAL_PHRASE % 3,
            _ => i32::from(self.volleys % 3 == 0),
        };
        let speed = BULLET_SPEED * knobs.bullet_speed * shape.speed() / 10_000;
        let mut send = |angle: i32, percent: i32| {
            fire(heading.turned(angle).with_length(speed * percent / 100));
        };
        match pattern {
            _ if shape != Shape::Orb => send(0, 100),
            0 => (0..fan).for_each(|it| send((2 * it + 1 - fan) * FAN_GAP / 2, 100)),
            1 => (0..2 * fan + 2).for_each(|it| send(it * TURN / (2 * fan + 2), 90)),
            // A whip: each is faster than the last, so that together they curl.
            _ => (0..fan).for_each(|it| {
                send(self.post.side * (2 * it - fan) * FAN_GAP / 4, 80 + 60 * it / fan);
            }),
        }
    }

    fn dive_age(&self) -> i32 {
        DIVE_AGE + 80 * self.post.rank / self.post.size
    }
}
