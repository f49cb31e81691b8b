//! Each thing is explained when it is first needed, until the player has shown that they know it.

use tightrope_games::shooter::{Event, Gift, Sight};

use super::{GLIDE, SCREECH, pixels};
use crate::{input::Device, messages::Message};

/// Hints lie over the field, so none stays longer than this many ticks.
const PATIENCE: u32 = 240;
const TICKS_TO_LEARN: u32 = 45;
const CROWDED: usize = 5;

#[derive(Clone, Copy)]
enum Lesson {
    Move,
    Core,
    Screech,
    Hornet,
    Glide,
    Feather,
    Heart,
    Chain,
    Waves,
}

#[derive(Default)]
pub struct Lessons {
    current: Option<Lesson>,
    /// The ticks for which each has been shown.
    shown: [u32; Lesson::Waves as usize + 1],
    ticks_moved: u32,
}

impl Lessons {
    pub fn observe(&mut self, sight: &Sight, events: &[Event]) {
        let owl = sight.owl();
        self.ticks_moved +=
            u32::from(pixels(owl.velocity).length_squared() > 0.0 && !sight.is_over());
        for (lesson, is_learnt) in [
            (Lesson::Move, self.ticks_moved > TICKS_TO_LEARN),
            (Lesson::Screech, events.contains(&Event::Screeched)),
            (Lesson::Glide, owl.is_gliding),
        ] {
            if is_learnt {
                self.shown[lesson as usize] = PATIENCE;
            }
        }
        let is_falling = |gift| sight.pickups().iter().any(|it| it.gift == gift);
        let needs = [
            (Lesson::Move, true),
            (Lesson::Hornet, sight.enemies().any(|enemy| enemy.is_poised())),
            (Lesson::Core, owl.safety > 0),
            (Lesson::Screech, sight.bullets().len() >= CROWDED && owl.recharge == 0),
            (Lesson::Feather, is_falling(Gift::Feather)),
            (Lesson::Heart, is_falling(Gift::Heart)),
            (Lesson::Glide, owl.power == 2),
            (Lesson::Chain, sight.chain().0 > 1),
            (Lesson::Waves, sight.waves().0 > 0),
        ];
        let needed = needs.into_iter().filter(|(_, is_needed)| *is_needed).map(|it| it.0);
        self.current =
            self.current.into_iter().chain(needed).find(|it| self.shown[*it as usize] < PATIENCE);
        if let Some(lesson) = self.current.filter(|_| sight.tick() > 0) {
            self.shown[lesson as usize] += 1;
        }
    }

    pub fn hint(&self, sight: &Sight, device: Device) -> Option<Message> {
        let waiting = (sight.tick() == 0).then_some(Lesson::Move);
        Some(match waiting.or(self.current)? {
            Lesson::Move => device.steering("shooter-hint-move"),
            Lesson::Core => "shooter-hint-gem".into(),
            Lesson::Screech => device.pressing("shooter-hint-screech", &SCREECH),
            Lesson::Hornet => "shooter-hint-hornet".into(),
            Lesson::Glide => device.pressing("shooter-hint-glide", &GLIDE),
            Lesson::Feather => "shooter-icon-feather".into(),
            Lesson::Heart => "shooter-hint-heart".into(),
            Lesson::Chain => "shooter-hint-chain".into(),
            Lesson::Waves => "shooter-hint-waves".into(),
        })
    }
}
