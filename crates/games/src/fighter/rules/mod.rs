//! Two fighters have 100 life each and 90 seconds. Whoever has more life at the end wins.
//!
//! Holding away from the rival guards: high when standing, low when crouching. A move winds up,
//! is active, then recovers, and hits at most once, where its hit box meets a hurt box. A hit or a
//! block stops the fight for a moment, stuns its target and pushes the two apart. A fighter who is
//! knocked down is safe until back up. The third of one move in a row is stale, and does little.
//! Fireballs cost mana, which comes back with time, and two that meet put each other out.

mod belief;
pub mod blows;
pub mod body;
mod controls;
pub mod moves;
#[cfg(test)]
mod tests;

use serde::Serialize;
use strum::{IntoStaticStr, VariantNames};

use self::{
    blows::Blow,
    body::{Action, Area, Body},
    controls::Controls,
    moves::Move,
};
use super::tuning::*;
use crate::Buttons;

/// One of the two fighters. Pairs of things are in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Side {
    /// Starts on the left.
    Player,
    /// Starts on the right.
    Opponent,
}

/// Something that happened during a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// A fighter left the floor.
    Jumped(Side),
    /// A fighter came down, on its feet or its back.
    Landed(Side),
    /// A move began to wind up.
    Began(Side, Move),
    /// A move became active.
    Swung(Side, Move),
    /// There was too little mana for a fireball.
    Fizzled(Side),
    /// A move reached its target.
    Struck(Blow),
    /// Two fireballs met here.
    Cancelled([i32; 2]),
    /// Someone has no life left.
    KnockedOut,
}

/// A fireball in flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fireball {
    /// Its middle.
    pub at: [i32; 2],
    /// 1 for right and -1 for left.
    pub heading: i32,
}

#[derive(Clone, Serialize)]
pub struct World {
    pub bodies: [Body; 2],
    /// Each side has one at most. A second replaces the first.
    pub fireballs: [Option<Fireball>; 2],
    /// Ticks of fighting, which leaves out hit-stop.
    pub clock: u32,
    pub hit_stop: u32,
    controls: [Controls; 2],
    /// Each side's damage, in percent.
    power: [i32; 2],
    since_knockout: Option<u32>,
}

impl Side {
    /// Both, in order.
    pub const BOTH: [Self; 2] = [Self::Player, Self::Opponent];

    /// The other one.
    #[must_use]
    pub const fn rival(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

impl Fireball {
    fn area(self) -> Area {
        Area(self.at.map(|it| [it - FIREBALL_RADIUS, it + FIREBALL_RADIUS]))
    }
}

impl World {
    pub fn new(opponent_power: i32) -> Self {
        Self {
            bodies: [Body::new(1), Body::new(-1)],
            fireballs: [None; 2],
            clock: 0,
            hit_stop: 0,
            controls: Default::default(),
            power: [100, opponent_power],
            since_knockout: None,
        }
    }

    pub fn is_over(&self) -> bool {
        self.since_knockout.map_or(self.clock >= FIGHT_TICKS, |ticks| ticks >= KNOCKOUT_TICKS)
    }

    pub fn is_knockout(&self) -> bool {
        self.since_knockout.is_some()
    }

    /// How much more life `side` has than its rival.
    pub fn lead(&self, side: Side) -> i32 {
        self.bodies[side as usize].life - self.bodies[side.rival() as usize].life
    }

    pub fn step(&mut self, buttons: [Buttons; 2], events: &mut Vec<Event>) {
        for (controls, buttons) in self.controls.iter_mut().zip(buttons) {
            controls.read(if self.since_knockout.is_some() { Buttons::NONE } else { buttons });
        }
        if self.hit_stop > 0 {
            self.hit_stop -= 1;
            return;
        }
        let before = self.bodies.map(|body| body.at[0]);
        for (index, side) in Side::BOTH.into_iter().enumerate() {
            let (body, controls) = (&mut self.bodies[index], &mut self.controls[index]);
            events.extend(body.obey(side, controls, (before[1 - index] - before[index]).signum()));
            controls.age();
            if body.advance() {
                events.push(Event::Landed(side));
            }
            self.swing(side, events);
        }
        self.keep_apart(before);
        self.fly(events);
        if let Some(ticks) = &mut self.since_knockout {
            *ticks += 1;
            return;
        }
        self.clock += 1;
        self.trade_blows(events);
        if self.bodies.iter().any(|body| body.life == 0) {
            self.since_knockout = Some(0);
            events.push(Event::KnockedOut);
        }
    }

    fn swing(&mut self, side: Side, events: &mut Vec<Event>) {
        let body = &self.bodies[side as usize];
        let Action::Attack(blow) = body.action else { return };
        if body.elapsed != blow.frames().start_up {
            return;
        }
        events.push(Event::Swung(side, blow));
        if blow == Move::Fireball {
            let ([low, high], reach) = (blow.frames().heights, blow.frames().reach);
            self.fireballs[side as usize] = Some(Fireball {
                at: [body.at[0] + body.facing * reach, (low + high) / 2],
                heading: body.facing,
            });
        }
    }

    /// Keeps the two in the ring, on one screen and out of each other.
    fn keep_apart(&mut self, before: [i32; 2]) {
        let [player, opponent] = &mut self.bodies;
        let gap = opponent.at[0] - player.at[0];
        // Of two in one spot who face one way, the higher goes behind. Two who are alike in that
        // too stay as they are until one of them moves.
        let below = (opponent.at[1] - player.at[1]) * -player.facing;
        let order = [gap, before[1] - before[0], player.facing - opponent.facing, below];
        let right = order.into_iter().find(|it| *it != 0).unwrap_or(0).signum();
        let are_level = (player.at[1] - opponent.at[1]).abs() < CROUCHING_HEIGHT;
        if gap.abs() > WIDEST_GAP {
            player.at[0] = right * (right * player.at[0]).max(right * before[0]);
            opponent.at[0] = right * (right * opponent.at[0]).min(right * before[1]);
        } else if are_level && right != 0 && gap.abs() < NARROWEST_GAP {
            let half = NARROWEST_GAP / 2;
            let middle = ((player.at[0] + opponent.at[0]) / 2).clamp(half - RING, RING - half);
            (player.at[0], opponent.at[0]) = (middle - right * half, middle + right * half);
        }
        self.bodies.iter_mut().for_each(|body| body.at[0] = body.at[0].clamp(-RING, RING));
    }

    fn fly(&mut self, events: &mut Vec<Event>) {
        for slot in &mut self.fireballs {
            slot.iter_mut().for_each(|ball| ball.at[0] += ball.heading * FIREBALL_SPEED);
            slot.take_if(|ball| ball.at[0].abs() > RING + OPENING_GAP);
        }
        if let [Some(one), Some(other)] = self.fireballs
            && one.area().overlaps(other.area())
        {
            events.push(Event::Cancelled([(one.at[0] + other.at[0]) / 2, one.at[1]]));
            self.fireballs = [None; 2];
        }
    }
}
