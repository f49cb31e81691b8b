//! Each thing is explained when it is first needed, until the player has shown that they know it.

use tightrope_games::{
    Buttons,
    platformer::{Event, Guardian, Harm, Sight, Species, Stage},
};

use super::{JUMP, RETRY, TILE, pixels, words::WORLDS};
use crate::{input::Device, messages::Message};

const NEAR: f32 = 7.0 * TILE as f32;
/// Jumping about for this many ticks without getting any farther looks like being stuck.
const STUCK_TICKS: u32 = 600;
/// A hint stays long enough to be read.
const LEAST_TICKS: u32 = 180;
/// From each of the trail's pennants.
const TRAIL: [&str; 6] = [
    "platformer-hint-first-steps",
    "platformer-hint-hop",
    "platformer-hint-hold",
    "platformer-hint-gap",
    "platformer-hint-dozer",
    "platformer-hint-awake",
];

#[derive(Default)]
pub struct Lessons {
    /// A message's id, and the ticks of play for which it has shown.
    showing: Option<(&'static str, u32)>,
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
        // On the trail, on a climb and in a lair, each hint is about the very next step.
        let can_wait = sight.stage() != Some(Stage::TRAIL) && !sight.is_on_climb() && !is_fighting;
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
            id @ "platformer-hint-start" => Message::new(id)
                .with("run", device.steering("platformer-hint-run"))
                .with("jump", device.pressing("platformer-hint-jump", &JUMP)),
            id @ "platformer-hint-first-steps" => device.steering(id),
            id @ "platformer-hint-stuck" => device.pressing(id, &RETRY),
            id => device.pressing(id, &JUMP),
        })
    }

    fn due(&self, sight: &Sight) -> Option<&'static str> {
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
        let is_stuck = self.since_progress > STUCK_TICKS && !sight.is_near_prize();
        let is_stompable = is_ahead(Species::Beetle) || is_ahead(Species::Wasp);
        Some(match sight.stage() {
            _ if sight.map_ticks() > 0 => return None,
            Some(Stage::TRAIL) => TRAIL.get(passed)?,
            Some(stage) if is_unstruck => WORLDS[stage.world()].guardian_hint?,
            Some(stage) if stage.place() == 1 && passed == 0 => WORLDS[stage.world()].terrain_hint,
            _ if self.is_held_back => "platformer-hint-jump",
            _ if self.jumps < 3 && sight.awards().is_none() => "platformer-hint-start",
            Some(stage) if sight.awards().is_none() && passed < 3 => {
                WORLDS[stage.world()].terrain_hint
            }
            _ if sight.is_on_climb() => "platformer-hint-climb",
            _ if is_stuck && !self.has_retried => "platformer-hint-stuck",
            _ if is_prize_new && sight.is_near_prize() => "platformer-hint-note",
            _ if is_ahead(Species::Hedgehog) => "platformer-hint-hedgehog",
            _ if is_stompable && !self.has_stomped => "platformer-hint-stomp",
            _ => return None,
        })
    }
}
