//! Each thing is explained when it is first needed, until the player has shown that they know it.

use tightrope_games::{
    Buttons,
    platformer::{Event, Guardian, Harm, Sight, Species, Stage},
};

use super::{JUMP, RETRY, TILE, pixels, words};
use crate::{input::Device, messages::Message};

const NEAR: f32 = 7.0 * TILE as f32;
/// Jumping about for this many ticks without getting any farther looks like being stuck.
const STUCK_TICKS: u32 = 600;
/// A hint stays long enough to be read.
const LEAST_TICKS: u32 = 180;
/// From each of the trail's pennants.
const TRAIL: [&str; 6] = ["first-steps", "hop", "hold", "gap", "dozer", "awake"];

#[derive(Clone, Copy, PartialEq)]
enum Lesson {
    /// The end of its message's id.
    General(&'static str),
    /// The same, of one that each world has its own of.
    OfWorld(Stage, &'static str),
}

#[derive(Default)]
pub struct Lessons {
    /// With the ticks of play for which it has shown.
    showing: Option<(Lesson, u32)>,
    farthest: f32,
    since_progress: u32,
    jumps: u32,
    has_stomped: bool,
    pennants: u32,
    has_retried: bool,
    has_taken_prize: bool,
    /// Whether the keys must be let go before the fox runs again.
    is_held_back: bool,
}

impl Lessons {
    pub fn begin(&mut self) {
        (self.showing, self.is_held_back) = (None, false);
    }

    pub fn observe(&mut self, sight: &Sight, events: &[Event]) {
        let x = pixels(sight.position()).x;
        let is_fighting = sight.lairs().any(|lair| lair.phase.is_some());
        if x > self.farthest || !sight.has_begun() || sight.is_down() || is_fighting {
            (self.farthest, self.since_progress) = (x, 0);
        }
        self.since_progress += 1;
        for event in events {
            match event {
                Event::Jumped => self.jumps += 1,
                Event::Stomped(..) => self.has_stomped = true,
                Event::Pennant(_) => self.pennants += 1,
                Event::Hurt(Harm::GaveUp) => self.has_retried = true,
                Event::Hurt(_) => self.is_held_back = self.jumps == 0,
                Event::PrizeTaken(_) => self.has_taken_prize = true,
                _ => {}
            }
        }
        let due = self.due(sight);
        // On the trail, each hint is about the very next step.
        let can_wait = sight.stage() != Some(Stage::TRAIL) && !is_fighting;
        self.showing = match self.showing {
            Some((lesson, ticks)) if Some(lesson) == due || can_wait && ticks < LEAST_TICKS => {
                Some((lesson, ticks + u32::from(sight.has_begun())))
            }
            _ => due.map(|lesson| (lesson, 0)),
        };
    }

    /// Someone who has never jumped would run from the pennant straight into the same mishap. So
    /// the key that they are still holding does nothing, until they let go of it or jump.
    pub fn steer(&mut self, buttons: Buttons) -> Buttons {
        self.is_held_back &= buttons.has(Buttons::RIGHT) && !buttons.has(Buttons::A);
        if self.is_held_back { buttons.without(Buttons::RIGHT) } else { buttons }
    }

    pub fn hint(&self, device: Device) -> Option<Message> {
        Some(match self.showing?.0 {
            Lesson::General("start") => Message::new("platformer-hint-start")
                .with("run", device.steering("platformer-hint-run"))
                .with("jump", device.pressing("platformer-hint-jump", &JUMP)),
            Lesson::General("first-steps") => device.steering("platformer-hint-first-steps"),
            Lesson::General("stuck") => device.pressing("platformer-hint-stuck", &RETRY),
            Lesson::General(name) => device.pressing(&format!("platformer-hint-{name}"), &JUMP),
            Lesson::OfWorld(stage, subject) => words::of_world(stage, subject),
        })
    }

    fn due(&self, sight: &Sight) -> Option<Lesson> {
        let is_near = |at| (0.0..NEAR).contains(&(pixels(at).x - pixels(sight.position()).x));
        let is_ahead = |species: Species| {
            let mut places =
                sight.foes().filter(|foe| foe.species == species).filter_map(|foe| foe.at);
            self.pennants < 30 && places.any(is_near)
        };
        let passed = sight.pennants().filter(|(_, is_passed)| *is_passed).count();
        let is_unstruck = sight.lairs().next().is_some_and(|lair| {
            lair.guardian != Guardian::Dozer && lair.hits.0 == lair.hits.1 && lair.phase.is_some()
        });
        let is_prize_new = !self.has_taken_prize && sight.awards().is_none_or(|it| it.len() < 2);
        Some(Lesson::General(match sight.stage() {
            _ if sight.map_ticks() > 0 => return None,
            Some(Stage::TRAIL) => TRAIL.get(passed)?,
            Some(stage) if is_unstruck => return Some(Lesson::OfWorld(stage, "hint-guardian")),
            Some(stage) if stage.place() == 1 && passed == 0 => {
                return Some(Lesson::OfWorld(stage, "hint"));
            }
            _ if self.is_held_back => "jump",
            _ if self.jumps < 3 && sight.awards().is_none() => "start",
            _ if self.since_progress > STUCK_TICKS
                && !self.has_retried
                && !sight.is_near_prize() =>
            {
                "stuck"
            }
            _ if sight.is_on_climb() => "climb",
            _ if is_prize_new && sight.is_near_prize() => "note",
            _ if is_ahead(Species::Hedgehog) => "hedgehog",
            _ if !self.has_stomped && (is_ahead(Species::Beetle) || is_ahead(Species::Wasp)) => {
                "stomp"
            }
            _ => return None,
        }))
    }
}
