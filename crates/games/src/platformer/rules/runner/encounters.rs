//! The runner's meetings with a prize, a pursuer and a guardian.

use serde::Serialize;

use super::Runner;
use crate::platformer::{
    rules::{
        Event, Harm, Point,
        course::Course,
        lair::{Duel, Lair, Phase},
        pursuit::Chase,
    },
    tuning::*,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Encounters {
    pub has_prize: bool,
    pub chase: Chase,
    pub duel: Duel,
}

impl Runner {
    /// The first lair that has not been opened.
    pub fn lair<'a>(&self, course: &'a Course) -> Option<&'a Lair> {
        course.lairs.get(usize::from(self.encounters.duel.won))
    }

    /// `before` is where the runner began this tick.
    #[inline(always)]
    pub(super) fn encounter(
        &mut self,
        course: &Course,
        before: Point,
        emit: &mut impl FnMut(Event),
    ) -> Result<(), Harm> {
        if let Some(prize) = course.prize.filter(|it| self.touches(*it, PRIZE_SIZE))
            && !std::mem::replace(&mut self.encounters.has_prize, true)
        {
            emit(Event::PrizeTaken(prize));
        }
        if let Some(pursuit) = &course.pursuit
            && pursuit.advance(
                &mut self.encounters.chase,
                self.at.x,
                self.at.x - before.x,
                course.is_climb(self.at.x),
            )
        {
            return Err(Harm::Pursuer(pursuit.pursuer));
        }
        self.lair(course).map_or(Ok(()), |lair| self.fight(lair, before.y, emit))
    }

    fn fight(
        &mut self,
        lair: &Lair,
        feet_were_at: i32,
        emit: &mut impl FnMut(Event),
    ) -> Result<(), Harm> {
        let was_on = self.encounters.duel.is_on();
        if let Some(phase) = lair.advance(&mut self.encounters.duel, self.at.x) {
            emit(if was_on { Event::GuardianActed(lair.guardian, phase) } else { Event::ShutIn });
        }
        let duel = self.encounters.duel;
        if !duel.is_on() {
            return Ok(());
        }
        let [left, right] = lair.gates();
        let x = self.at.x.clamp(left + HALF_WIDTH, right - HALF_WIDTH);
        if x != self.at.x {
            (self.at.x, self.speed.x) = (x, 0);
        }
        let (at, size, phase) = (lair.position(duel), lair.size(), lair.phase(duel));
        // It is easier to stomp than to be hurt by.
        let target = Point { x: size.x + HALF_WIDTH - HURT_HALF_WIDTH, ..size };
        let is_from_above = self.speed.y <= 0 && feet_were_at > at.y + size.y / 2;
        if phase == Phase::Rest && is_from_above && self.touches(at, target) {
            lair.strike(&mut self.encounters.duel);
            self.launch(&STOMP);
            self.has_bounced = true;
            emit(Event::GuardianStomped(lair.guardian, at, GUARDIAN_POINTS));
            if self.encounters.duel.won > duel.won {
                emit(Event::LairOpened(lair.guardian, at));
            }
        } else if phase == Phase::Attack
            && self.touches(at, Point { x: size.x - 3 * PIXEL, y: size.y - 3 * PIXEL })
            || lair.missiles(duel).any(|it| self.touches(it.at, duel::MISSILE_SIZE))
        {
            return Err(Harm::Guardian(lair.guardian));
        }
        Ok(())
    }

    /// Whether the hurtbox overlaps a box on `foot`, of this half width and height.
    fn touches(&self, foot: Point, size: Point) -> bool {
        (self.at.x - foot.x).abs() < size.x + HURT_HALF_WIDTH
            && (1 - HURT_HEIGHT..size.y).contains(&(self.at.y - foot.y))
    }
}
