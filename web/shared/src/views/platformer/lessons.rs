//! Each thing is explained when it is first needed, until the player has shown that they know it.

use tightrope_games::platformer::{Event, Harm, Sight, Species};

use super::{JUMP, RETRY, TILE, pixels};
use crate::input::Device;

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

    pub fn hint(&self, sight: &Sight, device: Device) -> Option<String> {
        let is_ahead = |species: Species| {
            let places = sight.foes().filter(|foe| foe.species == species).filter_map(|foe| foe.at);
            let mut gaps = places.map(|at| pixels(at).x - pixels(sight.position()).x);
            self.pennants < 15 && gaps.any(|gap| (0.0..NEAR).contains(&gap))
        };
        if !self.has_run {
            Some(format!("{} to run. Reach the flag.", device.steering()))
        } else if self.jumps < 3 {
            Some(format!("{} to jump. Hold it to go higher.", device.pressing(&JUMP)))
        } else if self.since_progress > STUCK_TICKS && !self.has_retried {
            let press = device.pressing(&RETRY);
            Some(format!("Stuck? {press} and hold it to go back a pennant, for one heart."))
        } else if is_ahead(Species::Hedgehog) {
            Some("Hedgehogs are too prickly to land on. Jump right over.".into())
        } else if !self.has_stomped && (is_ahead(Species::Beetle) || is_ahead(Species::Wasp)) {
            Some("Land on a beetle or a wasp to beat it.".into())
        } else {
            None
        }
    }
}
