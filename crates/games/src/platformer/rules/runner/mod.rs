//! The runner's motion. The game, the solver and the bots all move by this one step.

mod body;
mod encounters;
mod terrain;

use serde::Serialize;

use self::terrain::Contact;
pub use self::{
    body::{Body, Time},
    encounters::Encounters,
};
use super::{
    Event, Harm, Point,
    column::bit,
    course::{Course, Skyline},
    enemy::{Approach, Meeting},
};
use crate::{Buttons, platformer::tuning::*};

/// The player's body, with all else that its future depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Runner {
    /// The middle of the feet.
    pub at: Point,
    pub speed: Point,
    pub is_grounded: bool,
    /// Whether a spring, a stomp or an updraught launched it on the last tick.
    pub has_bounced: bool,
    /// The time that enemies move by.
    pub clock: i32,
    /// A bit for each enemy that has been stomped.
    stomped: u128,
    was_jumping: bool,
    coyote_time: u8,
    jump_buffer: u8,
    /// Ticks left of a launch: whatever is pressed, and while the button is held.
    least_lift: u8,
    most_lift: u8,
    /// Only a journey's levels have a use for these, so others' checksums leave them out.
    #[serde(skip_serializing_if = "is_default")]
    pub contact: Contact,
    #[serde(skip_serializing_if = "is_default")]
    pub encounters: Encounters,
}

impl Runner {
    pub fn standing(at: Point, clock: i32) -> Self {
        Self { at, clock, is_grounded: true, ..Self::default() }
    }

    /// Back on a pennant, with the prize and the blows that were struck.
    pub fn returned_to(&self, pennant: Point) -> Self {
        let Encounters { has_prize, duel, .. } = self.encounters;
        let encounters = Encounters { has_prize, duel: duel.broken_off(), ..Encounters::default() };
        Self { encounters, ..Self::standing(pennant, self.clock) }
    }

    /// The same runner, with all that moves by itself `ticks` ahead.
    pub fn shifted(mut self, course: &Course, ticks: i32) -> Self {
        self.clock += ticks;
        self.ride(course, self.clock - ticks);
        self.contact.cracks.postpone(ticks);
        if let Some(lair) = self.lair(course) {
            self.encounters.duel = lair.shifted(self.encounters.duel, ticks);
        }
        self
    }

    pub fn approach(&self, feet_were_at: i32) -> Approach {
        Approach { feet: self.at, feet_were_at, comes_down: self.speed.y <= 0 || self.has_bounced }
    }

    pub fn has_stomped(&self, enemy: usize) -> bool {
        self.stomped & enemy_bit(enemy) != 0
    }

    #[inline]
    pub fn step(
        &mut self,
        course: &Course,
        buttons: Buttons,
        emit: &mut impl FnMut(Event),
    ) -> Result<(), Harm> {
        let side = buttons.across();
        let (is_jumping, before) = (buttons.has(Buttons::A), self.at);
        (self.clock, self.has_bounced) = (self.clock + 1, false);
        self.ride(course, self.clock - 1);

        // A jump keeps the speed that ice has given it.
        let is_flying_on = !self.is_grounded && side * self.speed.x > RUN_SPEED;
        if course.has_world_terrain && self.is_on_ice(course) {
            self.skate(side);
        } else if !is_flying_on {
            let is_braking = self.is_grounded && (side == 0 || side * self.speed.x < 0);
            let rate = if is_braking { BRAKING } else { ACCELERATION };
            self.speed.x += (side * RUN_SPEED - self.speed.x).clamp(-rate, rate);
        }

        let is_fresh_press = is_jumping && !self.was_jumping;
        self.was_jumping = is_jumping;
        self.jump_buffer =
            if is_fresh_press { JUMP_BUFFER + 1 } else { self.jump_buffer.saturating_sub(1) };
        self.coyote_time =
            if self.is_grounded { COYOTE_TIME + 1 } else { self.coyote_time.saturating_sub(1) };
        if self.jump_buffer > 0 && self.coyote_time > 0 {
            self.launch(&JUMP);
            emit(Event::Jumped);
        }

        if course.has_world_terrain && self.soar(course, is_jumping, emit) {
            self.coyote_time = 0;
        } else if self.least_lift > 0 || self.most_lift > 0 && is_jumping {
            self.least_lift = self.least_lift.saturating_sub(1);
            self.most_lift -= 1;
        } else {
            let floats = is_jumping && self.speed.y.abs() < APEX_SPEED;
            self.speed.y =
                (self.speed.y - if floats { GRAVITY / 2 } else { GRAVITY }).max(-MAX_FALL);
            self.most_lift = 0;
        }

        self.contact.raft = None;
        if !self.move_freely(course) {
            self.move_among_tiles(course, emit)?;
        }
        self.meet_enemies(course, before.y, emit)?;
        self.encounter(course, before, emit)
    }

    /// Returns whether it is in the open air or on level ground, as in most ticks that a search tries.
    #[inline(always)]
    fn move_freely(&mut self, course: &Course) -> bool {
        let Skyline { height, is_level } = course.skyline(self.at.x);
        if self.at.y + self.speed.y.min(0) > height {
            self.at.y += self.speed.y;
            self.is_grounded &= self.speed.y > 0;
        } else if is_level && self.is_grounded && self.at.y == height && self.speed.y <= 0 {
            self.speed.y = 0;
        } else {
            return false;
        }
        self.at.x += self.speed.x;
        true
    }

    #[inline(always)]
    fn move_among_tiles(
        &mut self,
        course: &Course,
        emit: &mut impl FnMut(Event),
    ) -> Result<(), Harm> {
        if !self.move_sideways(course, self.speed.x) {
            self.speed.x = 0;
        }
        if self.speed.y > 0 {
            self.rise(course, emit);
        } else {
            self.fall(course, emit);
        }
        self.meet_tiles(course, emit)
    }

    fn launch(&mut self, launch: &Launch) {
        (self.speed.y, self.least_lift, self.most_lift) = (launch.speed, launch.least, launch.most);
        (self.is_grounded, self.coyote_time, self.jump_buffer) = (false, 0, 0);
        self.contact.raft = None;
    }

    /// The first and the last `x` of the body.
    fn edges(&self) -> [i32; 2] {
        [self.at.x - HALF_WIDTH, self.at.x + HALF_WIDTH - 1]
    }

    /// Returns whether the way was clear.
    #[inline(always)]
    fn move_sideways(&mut self, course: &Course, distance: i32) -> bool {
        let x = (self.at.x + distance).clamp(HALF_WIDTH, course.width() - HALF_WIDTH);
        let front = if distance > 0 { x + HALF_WIDTH - 1 } else { x - HALF_WIDTH };
        let body = row_bit(self.at.y) | row_bit(self.at.y + HEIGHT - 1);
        if course.at(front).solid & body == 0 {
            self.at.x = x;
            return true;
        }
        let wall = front / TILE * TILE;
        self.at.x = if distance > 0 { wall - HALF_WIDTH } else { wall + TILE + HALF_WIDTH };
        false
    }

    fn rise(&mut self, course: &Course, emit: &mut impl FnMut(Event)) {
        let [left, right] = self.edges();
        let head = self.at.y + self.speed.y + HEIGHT - 1;
        let seam = right / TILE * TILE;
        match [left, right].map(|x| course.at(x).solid & row_bit(head) != 0) {
            [false, false] => {}
            // A head that clips a corner slides round it, unless it is heading the other way.
            [true, false] if seam - left <= CORNER_CORRECTION && self.speed.x >= 0 => {
                self.at.x = seam + HALF_WIDTH;
            }
            [false, true] if right - seam < CORNER_CORRECTION && self.speed.x <= 0 => {
                self.at.x = seam - HALF_WIDTH;
            }
            _ => {
                self.at.y = head.div_euclid(TILE) * TILE - HEIGHT;
                (self.speed.y, self.least_lift, self.most_lift) = (0, 0, 0);
                emit(Event::Bumped);
            }
        }
        self.at.y += self.speed.y;
    }

    #[inline(always)]
    fn fall(&mut self, course: &Course, emit: &mut impl FnMut(Event)) {
        let (height, mut floor) = (self.at.y, self.at.y.div_euclid(TILE) * TILE);
        let ([left, right], row) = (self.edges().map(|x| course.at(x)), row_bit(floor - 1));
        self.at.y += self.speed.y;
        let mut lands = self.at.y <= floor
            && floor > 0
            && ((left.ledges | right.ledges) & row != 0 && self.tread(course, floor, emit)
                || (left.footing | right.footing) & row != 0);
        if let Some((raft, top)) = self.raft_met(course, height)
            && (!lands || top > floor)
        {
            (lands, floor, self.contact.raft) = (true, top, Some(raft));
        }
        if lands {
            if !self.is_grounded {
                emit(Event::Landed);
            }
            (self.at.y, self.speed.y) = (floor, 0);
        }
        self.is_grounded = lands;
    }

    #[inline(always)]
    fn meet_tiles(&mut self, course: &Course, emit: &mut impl FnMut(Event)) -> Result<(), Harm> {
        let Point { x, y } = self.at;
        if y < -TILE {
            return Err(Harm::Pit);
        }
        let (left, right, head) =
            (course.at(x - SPIKE_REACH), course.at(x + SPIKE_REACH), y + HURT_HEIGHT);
        if (left.spikes | right.spikes) & row_bit(y) != 0 && y.rem_euclid(TILE) < SPIKE_HEIGHT
            || (left.thorns | right.thorns) & row_bit(head) != 0
                && head.rem_euclid(TILE) > TILE - SPIKE_HEIGHT
        {
            return Err(Harm::Spikes);
        }
        if self.speed.y <= 0 && y.rem_euclid(TILE) < SPRING_HEIGHT {
            let edges = self.edges();
            if let Some(x) = edges.into_iter().find(|x| course.at(*x).springs & row_bit(y) != 0) {
                self.launch(&SPRING);
                self.has_bounced = true;
                emit(Event::Sprang(Point::of_tile(x / TILE, y / TILE)));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn meet_enemies(
        &mut self,
        course: &Course,
        feet_were_at: i32,
        emit: &mut impl FnMut(Event),
    ) -> Result<(), Harm> {
        for index in course.threats(self.at.x) {
            let enemy = &course.enemies[index];
            if self.has_stomped(index) {
                continue;
            }
            match enemy.meeting(self.approach(feet_were_at), self.clock) {
                Some(Meeting::Stomp(at)) => {
                    self.launch(&STOMP);
                    (self.stomped, self.has_bounced) = (self.stomped | enemy_bit(index), true);
                    emit(Event::Stomped(enemy.species, at, STOMP_POINTS));
                }
                Some(Meeting::Hurt) => return Err(Harm::Enemy(enemy.species)),
                None => {}
            }
        }
        Ok(())
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn row_bit(y: i32) -> u32 {
    bit(y.div_euclid(TILE))
}

/// Enemies past the 128th, which no shipped level has, get up again at once.
fn enemy_bit(enemy: usize) -> u128 {
    1_u128.checked_shl(enemy as u32).unwrap_or(0)
}
