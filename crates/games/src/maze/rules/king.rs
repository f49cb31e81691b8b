use serde::Serialize;
use tightrope_levelgen::{grid::Direction, maze::Maze};

use super::{
    Event, Pig, Point,
    motion::{stride, units_a_tick},
};
use crate::{
    Buttons, TICKS_PER_SECOND,
    maze::{Plan, tuning::*},
};

/// The player's character.
#[derive(Clone, Debug, Serialize)]
pub struct King {
    pub(super) position: Point,
    pub(super) heading: Direction,
    speed: i32,
    moving: bool,
    /// The newest direction pressed.
    wish: Direction,
    /// How much longer the wish counts as held.
    wish_ticks: u8,
    swing: Swing,
    swing_wanted: u8,
    /// His misses in a row, and the ticks of rest that will undo them.
    misses: u8,
    rest_left: u8,
    /// Whether he has been hit since his last swing, which makes the next one count.
    is_stung: bool,
    health: u32,
    extra_lives: u32,
    safety: u8,
    ticks_unhurt: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
enum Swing {
    Ready,
    WindingUp(u8),
    Recovering(u8),
}

impl King {
    /// Where he is.
    pub fn position(&self) -> Point {
        self.position
    }

    /// Whether he moved during the last tick.
    pub fn is_moving(&self) -> bool {
        self.moving
    }

    /// Whether he is in any part of a swing.
    pub fn is_swinging(&self) -> bool {
        self.swing != Swing::Ready
    }

    /// Whether his hammer is raised and about to fall.
    pub fn is_winding_up(&self) -> bool {
        matches!(self.swing, Swing::WindingUp(_))
    }

    /// Whether he has swung at nothing so often that his blows bounce off.
    pub fn is_winded(&self) -> bool {
        self.misses >= MISSES_TO_WIND && !self.is_stung
    }

    /// Whether he was hit so lately that Pigs can neither hurt nor block him.
    pub fn is_safe(&self) -> bool {
        self.safety > 0
    }

    /// His health, from 0 to 1.
    pub fn health(&self) -> f64 {
        f64::from(self.health) / f64::from(FULL_HEALTH)
    }

    /// How often he can still get up.
    pub fn extra_lives(&self) -> u32 {
        self.extra_lives
    }

    pub(super) fn new(plan: &Plan) -> Self {
        Self {
            position: Point::centre(Maze::START),
            heading: Direction::Right,
            speed: units_a_tick(plan.king_speed),
            moving: false,
            wish: Direction::Right,
            wish_ticks: 0,
            swing: Swing::Ready,
            swing_wanted: 0,
            misses: 0,
            rest_left: 0,
            is_stung: false,
            health: FULL_HEALTH,
            extra_lives: plan.extra_lives,
            safety: 0,
            ticks_unhurt: 0,
        }
    }

    pub(super) fn is_down(&self) -> bool {
        self.health == 0
    }

    /// Remembers presses that come a little before they can be acted on.
    pub(super) fn buffer(&mut self, pressed: Buttons) {
        if let Some(direction) = pressed.directions().next() {
            (self.wish, self.wish_ticks) = (direction, TURN_BUFFER);
        }
        if pressed.has(Buttons::A) {
            self.swing_wanted = SWING_BUFFER;
        }
    }

    pub(super) fn stand(&mut self) {
        self.moving = false;
        self.wish_ticks = self.wish_ticks.saturating_sub(1);
    }

    pub(super) fn walk(&mut self, held: Buttons, maze: &Maze, pigs: &[Pig]) {
        let newest = (self.wish_ticks > 0 || held.has(self.wish.into())).then_some(self.wish);
        self.stand();
        if self.is_swinging() && !self.is_winded() {
            return;
        }
        // The newest direction wins where it is open; until then an older one carries him on.
        let older = held.directions().filter(|way| newest != Some(way.opposite()));
        let Some((to, heading)) = (newest.into_iter().chain(older))
            .find_map(|way| stride(maze, self.position, self.heading, way, self.speed))
        else {
            return;
        };
        let blocks =
            |pig: &Pig| to.gap(pig.position) < BODY_GAP.min(self.position.gap(pig.position));
        if !self.is_safe() && pigs.iter().any(blocks) {
            return;
        }
        // A tapped turn carries him clear of the corner, so an older key can't slide him back.
        if newest == Some(heading) && heading != self.heading && !held.has(heading.into()) {
            self.wish_ticks = TURN_BUFFER;
        }
        (self.position, self.heading, self.moving) = (to, heading, true);
    }

    /// Returns whether the hammer falls on this tick.
    pub(super) fn advance_swing(&mut self, events: &mut Vec<Event>) -> bool {
        let wanted = self.swing_wanted > 0;
        self.swing_wanted = self.swing_wanted.saturating_sub(1);
        self.swing = match self.swing {
            Swing::Ready if wanted => {
                self.swing_wanted = 0;
                events.push(Event::Swung);
                Swing::WindingUp(SWING_WIND_UP)
            }
            Swing::WindingUp(1) => return true,
            Swing::WindingUp(left) => Swing::WindingUp(left - 1),
            Swing::Ready | Swing::Recovering(1) => Swing::Ready,
            Swing::Recovering(left) => Swing::Recovering(left - 1),
        };
        false
    }

    pub(super) fn follow_through(&mut self, landed: bool) {
        let recovery = if landed { SWING_RECOVERY_ON_HIT } else { SWING_RECOVERY_ON_MISS };
        self.swing = Swing::Recovering(recovery);
        self.is_stung = false;
        if !landed {
            (self.misses, self.rest_left) = (MISSES_TO_WIND.min(self.misses + 1), REST);
        } else if self.misses < MISSES_TO_WIND {
            self.misses = 0;
        }
    }

    pub(super) fn take_blow(&mut self, damage: u32, events: &mut Vec<Event>) {
        self.health = self.health.saturating_sub(damage * HEALTH_POINT);
        (self.swing, self.safety, self.ticks_unhurt) = (Swing::Ready, SAFETY_AFTER_HIT, 0);
        self.is_stung = true;
        if self.is_down() && self.extra_lives > 0 {
            self.extra_lives -= 1;
            (self.health, self.safety) = (FULL_HEALTH, SAFETY_AFTER_FALL);
            events.push(Event::LifeLost);
        }
    }

    pub(super) fn recover(&mut self, points_a_second: f64) {
        self.safety = self.safety.saturating_sub(1);
        self.rest_left = self.rest_left.saturating_sub(1);
        if self.rest_left == 0 {
            self.misses = 0;
        }
        self.ticks_unhurt += 1;
        if self.ticks_unhurt > REGENERATION_DELAY {
            let regained = points_a_second * f64::from(HEALTH_POINT / TICKS_PER_SECOND);
            self.health = (self.health + regained.round() as u32).min(FULL_HEALTH);
        }
    }
}
