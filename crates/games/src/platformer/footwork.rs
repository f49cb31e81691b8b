//! Counts the slips that cost nothing, which show a player's skill more often than mishaps do.

use super::{
    Event,
    rules::{World, course::Course, runner::Runner},
    tuning::{BUMPING_SPEED, LONGEST_FLIGHT},
};
use crate::Buttons;

/// The runner as a tick began, and what was pressed in it.
type Moment = (Runner, Buttons);

#[derive(Default)]
pub struct Footwork {
    /// Jumps that came off, but would have cost a heart a tick sooner or later.
    pub narrow_jumps: u32,
    /// Walls met in mid-air.
    pub bumps: u32,
    last: Moment,
    flight: Option<Flight>,
}

/// A jump that has not come down yet.
struct Flight {
    tick_before: Moment,
    take_off: Runner,
    pressed: Vec<Buttons>,
}

impl Footwork {
    pub fn observe(&mut self, (before, buttons): Moment, world: &World, events: &[Event]) {
        let (runner, last) = (&world.runner, std::mem::replace(&mut self.last, (before, buttons)));
        // The prize and a guardian call for risks.
        let is_aside = world.level.detour.contains(&runner.at.x) || runner.encounters.duel.is_on();
        if world.down > 0 || is_aside {
            self.flight = None;
            return;
        }
        let is_stopped = before.speed.x.abs() >= BUMPING_SPEED && runner.speed.x == 0;
        self.bumps += u32::from(is_stopped && !before.is_grounded && !runner.is_grounded);
        if events.contains(&Event::Jumped) {
            self.flight = Some(Flight { tick_before: last, take_off: before, pressed: Vec::new() });
        }
        self.flight.iter_mut().for_each(|flight| flight.pressed.push(buttons));
        if let Some(flight) = self.flight.take_if(|_| has_come_down(runner)) {
            self.narrow_jumps += u32::from(flight.was_narrow(&world.level.course));
        }
    }
}

impl Flight {
    fn was_narrow(&self, course: &Course) -> bool {
        let (sooner, held) = self.tick_before;
        self.fails(sooner, None, course) || self.fails(self.take_off, Some(held), course)
    }

    /// Whether the same presses harm `runner`, after a tick of `delay` if there is one.
    fn fails(&self, mut runner: Runner, delay: Option<Buttons>, course: &Course) -> bool {
        let kept_on = self.pressed.last().into_iter().cycle();
        let presses = delay.iter().chain(&self.pressed).chain(kept_on);
        for (tick, buttons) in presses.take(LONGEST_FLIGHT).enumerate() {
            match runner.step(course, *buttons, &mut |_| ()) {
                Err(_) => return true,
                Ok(()) if tick > 2 && has_come_down(&runner) => break,
                Ok(()) => {}
            }
        }
        false
    }
}

fn has_come_down(runner: &Runner) -> bool {
    runner.is_grounded || runner.has_bounced
}
