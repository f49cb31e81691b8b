//! Each control is explained when it is first needed, until it has been used.

use tightrope_games::maze::{Event, Sight};

use super::{HAMMER, MAP};
use crate::{input::Device, messages::Message};

const WINDED_PATIENCE: u32 = 900;

#[derive(Default)]
pub struct Lessons {
    steps: u32,
    has_beaten_pig: bool,
    maps_read: u32,
    /// The ticks for which he has been winded, in all.
    winded_ticks: u32,
}

impl Lessons {
    pub fn observe(&mut self, sight: &Sight, events: &[Event]) {
        self.winded_ticks += u32::from(sight.king().is_winded());
        for event in events {
            match event {
                Event::Stepped(_) => self.steps += 1,
                Event::PigBeaten(..) => self.has_beaten_pig = true,
                Event::MapOpened => self.maps_read += 1,
                _ => {}
            }
        }
    }

    pub fn hint(&self, sight: &Sight, device: Device) -> Option<Message> {
        let king = sight.king().position().tile();
        let pig_is_near = || {
            sight
                .pigs_nearby()
                .any(|pig| pig.is_hunting() || pig.position().tile().manhattan(king) <= 4)
        };
        if sight.map_is_open() {
            (self.maps_read == 1).then(|| "maze-hint-map".into())
        } else if sight.king().is_winded() && self.winded_ticks < WINDED_PATIENCE {
            Some("maze-hint-winded".into())
        } else if self.steps < 3 {
            Some(device.steering("maze-hint-move"))
        } else if !self.has_beaten_pig && pig_is_near() {
            Some(device.pressing("maze-hint-hammer", &HAMMER))
        } else if self.maps_read == 0 && !sight.is_daylit() && (30..90).contains(&self.steps) {
            Some(device.pressing("maze-hint-lost", &MAP))
        } else {
            None
        }
    }
}
