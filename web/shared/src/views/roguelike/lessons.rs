//! Each control and each monster is explained when it first matters, for a few turns.

use tightrope_games::roguelike::{Event, Hero, Item, Kind, Mood, Sight, Threat};

use super::{ITEMS, LOW_STAMINA, WAIT};
use crate::input::Device;

/// A lesson is learnt once it has been on show for this many turns.
const TURNS_SHOWN: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Lesson {
    Moving,
    Marks,
    Striking,
    Trick(Kind),
    Using(Item),
    Eating,
}

#[derive(Default)]
pub struct Lessons {
    /// A lesson for each turn that one was on show.
    shown: Vec<Lesson>,
    current: Option<Lesson>,
    turn: u32,
}

impl Lessons {
    pub fn observe(&mut self, sight: &Sight, events: &[Event]) {
        if std::mem::replace(&mut self.turn, sight.turns()) != sight.turns() {
            self.shown.extend(self.current);
        }
        for event in events {
            match event {
                Event::Slew(..) if self.current == Some(Lesson::Striking) => {
                    self.shown.extend([Lesson::Striking; TURNS_SHOWN]);
                }
                Event::Used(item) => self.shown.extend([Lesson::Using(*item); TURNS_SHOWN]),
                _ => {}
            }
        }
        let is_new = |it: &Lesson| self.shown.iter().filter(|old| *old == it).count() < TURNS_SHOWN;
        self.current = timely(sight).into_iter().find(is_new);
    }

    pub fn hint(&self, sight: &Sight, device: Device) -> Option<String> {
        let wait = device.pressing(&WAIT);
        Some(match self.current? {
            Lesson::Moving => {
                let how = match device {
                    Device::Keyboard => "Use the arrow keys or click a tile",
                    Device::Touch => "Tap a tile or swipe",
                    Device::Gamepad => device.steering(),
                };
                let keys = if sight.keys_needed() == 1 { "the key" } else { "the keys" };
                format!("{how} to move. Bring {keys} back to these stairs.")
            }
            Lesson::Marks => {
                format!("Red tiles are struck after your move. {wait} to stand still.")
            }
            Lesson::Striking => "Walk into a monster to hit it, or sneak by for a bonus.".into(),
            Lesson::Trick(Kind::Goblin) => "Goblins sleep until you are three steps away.".into(),
            Lesson::Trick(Kind::Archer) => "Archers shoot down a line, then must reload.".into(),
            Lesson::Trick(Kind::Ogre) => "Ogres are slow, but smash all round. Hit and run.".into(),
            Lesson::Trick(Kind::Bat) => "Bats fly on the slant, and bounce off walls.".into(),
            Lesson::Trick(Kind::Witch) => format!("Witches burn the tiles round you. {wait}."),
            Lesson::Using(item) => {
                let effect = match item {
                    Item::Lightning => "slay the nearest monster",
                    Item::Potion => "get two hearts back",
                    Item::Frost => "freeze the room",
                    Item::Bomb => "blow up the monsters near you",
                };
                format!("{} to {effect}.", device.pressing(&ITEMS[item as usize]))
            }
            Lesson::Eating => "Every turn costs stamina. Walk over food to get it back.".into(),
        })
    }
}

/// The lessons that fit this moment, the most pressing first.
fn timely(sight: &Sight) -> Vec<Lesson> {
    let hero = sight.hero();
    let near = |steps: u32| sight.marks().filter(move |it| it.at.manhattan(hero.at) <= steps);
    let mut lessons = vec![Lesson::Moving];
    lessons.extend(near(3).map(|_| Lesson::Marks));
    lessons.extend(near(2).filter_map(|mark| match mark.threat {
        Threat::Monster(Kind::Goblin) | Threat::Spikes | Threat::Hunger => None,
        Threat::Monster(kind) => Some(Lesson::Trick(kind)),
    }));
    lessons
        .extend(sight.foes().filter(|it| it.at.manhattan(hero.at) <= 2).map(|_| Lesson::Striking));
    let is_called_for = |item: &Item| match item {
        Item::Potion => hero.hearts + 2 <= Hero::HEARTS,
        _ => near(1).next().is_some(),
    };
    let items = Item::ALL.into_iter().filter(|item| sight.can_use(*item) && is_called_for(item));
    lessons.extend(items.map(Lesson::Using));
    lessons.extend((hero.stamina <= 2 * LOW_STAMINA).then_some(Lesson::Eating));
    let sleepers = sight.foes().filter(|foe| foe.mood == Mood::Asleep && sight.is_in_room(foe.at));
    lessons.extend(sleepers.map(|foe| Lesson::Trick(foe.kind)));
    lessons
}
