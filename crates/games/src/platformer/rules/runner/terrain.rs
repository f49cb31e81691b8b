//! What each world's own terrain does to the runner: rafts, updraughts, ice and ledges.

use serde::Serialize;

use super::{Runner, row_bit};
use crate::platformer::{
    rules::{Event, Point, course::Course, cracks::Cracks},
    tuning::*,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Contact {
    /// The raft underfoot.
    pub raft: Option<u8>,
    pub is_in_wind: bool,
    /// Ticks since ice last let the speed change.
    slide: u8,
    pub cracks: Cracks,
}

impl Runner {
    /// Moves with the raft underfoot, from where that was at the time `before`.
    #[inline(always)]
    pub(super) fn ride(&mut self, course: &Course, before: i32) {
        let Some(raft) = self.contact.raft else { return };
        let [from, to] = [before, self.clock].map(|it| course.rafts[raft as usize].position(it));
        self.move_sideways(course, to.x - from.x);
        if self.fits(course, to.y) {
            self.at.y = to.y;
        }
    }

    /// The raft that feet falling from `height` have met, and where its top is.
    #[inline(always)]
    pub(super) fn raft_met(&self, course: &Course, height: i32) -> Option<(u8, i32)> {
        course.rafts_near(self.at.x).find_map(|index| {
            let raft = &course.rafts[index];
            let top = raft.position(self.clock);
            let is_met = (self.at.x - top.x).abs() < raft::HALF_WIDTH + HALF_WIDTH
                && (self.at.y..=height + raft::STEP_UP).contains(&top.y);
            (is_met && self.fits(course, top.y)).then_some((index as u8, top.y))
        })
    }

    pub fn is_on_ice(&self, course: &Course) -> bool {
        let [left, right] = self.edges().map(|x| course.at(x));
        let (ice, footing) = (left.ice | right.ice, course.at(self.at.x).footing);
        let is_firm = footing & !course.at(self.at.x).ice;
        self.is_grounded && ice & !is_firm & row_bit(self.at.y - 1) != 0
    }

    /// Ice allows more speed, but changes it only every few ticks.
    pub(super) fn skate(&mut self, side: i32) {
        self.contact.slide += 1;
        if self.contact.slide >= if side == 0 { ice::COASTING_TICKS } else { ice::PUSHING_TICKS } {
            self.contact.slide = 0;
            self.speed.x += (side * ice::SPEED - self.speed.x).clamp(-ACCELERATION, ACCELERATION);
        }
    }

    /// Returns whether an updraught bears the runner. Being caught by one counts as a bounce.
    #[inline(always)]
    pub(super) fn soar(
        &mut self,
        course: &Course,
        is_jumping: bool,
        emit: &mut impl FnMut(Event),
    ) -> bool {
        let is_in_wind = course.at(self.at.x).wind & row_bit(self.at.y + HEIGHT / 2) != 0;
        if is_in_wind {
            if !self.contact.is_in_wind {
                self.has_bounced = true;
                emit(Event::Lifted);
            }
            let most = if is_jumping { wind::HELD_SPEED } else { wind::SPEED };
            self.speed.y += (most - self.speed.y).clamp(-GRAVITY, wind::LIFT);
            (self.least_lift, self.most_lift, self.is_grounded) = (0, 0, false);
        }
        self.contact.is_in_wind = is_in_wind;
        is_in_wind
    }

    /// Puts weight on any ledges whose top is at `floor`. Returns whether one holds.
    pub(super) fn tread(
        &mut self,
        course: &Course,
        floor: i32,
        emit: &mut impl FnMut(Event),
    ) -> bool {
        let (mut holds, row) = (false, floor / TILE - 1);
        for x in self.edges().into_iter().filter(|x| course.at(*x).ledges & 1 << row != 0) {
            let was_whole = self.contact.cracks.tread(x / TILE, row, self.clock);
            if was_whole == Some(true) {
                emit(Event::Cracked(Point::of_tile(x / TILE, row)));
            }
            holds |= was_whole.is_some();
        }
        holds
    }

    pub fn is_on_ledge(&self, course: &Course) -> bool {
        self.edges().iter().any(|x| course.at(*x).ledges & row_bit(self.at.y - 1) != 0)
    }

    /// Whether the body would be clear of solids with its feet at `y`.
    fn fits(&self, course: &Course, y: i32) -> bool {
        let body = row_bit(y) | row_bit(y + HEIGHT - 1);
        self.edges().iter().all(|x| course.at(*x).solid & body == 0)
    }
}
