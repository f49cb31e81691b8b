//! Each thing is explained when it is first needed, until the player has shown that they know it.

use tightrope_games::platformer::{Event, Harm, Sight, Species};

use super::{JUMP, RETRY, TILE, pixels};
use crate::{input::Device, messages::Message};

const NEAR: f32 = 7.0 * TILE as f32;
/// Jumping about for this many ticks without getting any farther looks like being stuck.
const STUCK_TICKS: u32 = 600;

#[derive(Default)]
pub struct Lessons {
    farthest: f32,
    since_progress: u32,
    has_run: bool,
    jumps: u32,
    has_stomped: bool,
    pennants: u32,
    has_retried: bool,
}

impl Lessons {
    pub fn observe(&mut self, sight: &Sight, events: &[Event]) {
        let x = pixels(sight.position()).x;
        if x > self.farthest || !sight.has_begun() || sight.is_down() {
            (self.farthest, self.since_progress) = (x, 0);
        }
        self.since_progress += 1;
        self.has_run |= x > 7.0 * TILE as f32;
        for event in events {
            match event {
                Event::Jumped => self.jumps += 1,
                Event::Stomped(..) => self.has_stomped = true,
                Event::Pennant(_) => self.pennants += 1,
                Event::Hurt(Harm::GaveUp) => self.has_retried = true,
                _ => {}
            }
        }
    }

    pub fn hint(&self, sight: &Sight, device: Device) -> Option<Message> {
        let is_ahead = |species: Species| {
            let places = sight.foes().filter(|foe| foe.species == species).filter_map(|foe| foe.at);
            let mut gaps = places.map(|at| pixels(at).x - pixels(sight.position()).x);
            self.pennants < 15 && gaps.any(|gap| (0.0..NEAR).contains(&gap))
        };
        if !self.has_run {
            Some(device.steering("platformer-hint-run"))
        } else if self.jumps < 3 {
            Some(device.pressing("platformer-hint-jump", &JUMP))
        } else if self.since_progress > STUCK_TICKS && !self.has_retried {
            Some(device.pressing("platformer-hint-stuck", &RETRY))
        } else if is_ahead(Species::Hedgehog) {
            Some("platformer-hint-hedgehog".into())
        } else if !self.has_stomped && (is_ahead(Species::Beetle) || is_ahead(Species::Wasp)) {
            Some("platformer-hint-stomp".into())
        } else {
            None
        }
    }
}
