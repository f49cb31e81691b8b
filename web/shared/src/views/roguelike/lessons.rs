//! Each control and each monster is explained when it first matters, for a few turns.

use tightrope_games::roguelike::{Event, Hero, Item, Kind, Mood, Relic, Sight, Threat};

use super::{ITEMS, LOW_STAMINA, WAIT, names};
use crate::{
    input::{Device, keys},
    messages::Message,
};

/// A lesson is learnt once it has been on show for this many turns.
const TURNS_SHOWN: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Lesson {
    Moving,
    Marks,
    Striking,
    Trick(Kind),
    Using(Item),
    Eating,
    Wearing(Relic),
    Saving,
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

    pub fn hint(&self, sight: &Sight, device: Device) -> Option<Message> {
        Some(match self.current? {
            Lesson::Moving => {
                let how = match device {
                    Device::Keyboard if keys::chosen_movement().is_none() => {
                        "roguelike-steer-keyboard".into()
                    }
                    Device::Touch => "roguelike-steer-touch".into(),
                    _ => device.how_to_steer(),
                };
                if !sight.is_lit(sight.stairs()) || sight.has_lair() || sight.hero().keys > 0 {
                    return Some(Message::new("roguelike-hint-walk").with("steer", how));
                }
                let keys = Message::new("roguelike-the-keys").with("count", sight.keys_needed());
                Message::new("roguelike-hint-move").with("steer", how).with("keys", keys)
            }
            Lesson::Marks => device.pressing("roguelike-hint-marks", &WAIT),
            Lesson::Striking => "roguelike-hint-strike".into(),
            Lesson::Trick(Kind::Goblin) => "roguelike-hint-goblin".into(),
            Lesson::Trick(Kind::Archer) => "roguelike-hint-archer".into(),
            Lesson::Trick(Kind::Ogre) => "roguelike-hint-ogre".into(),
            Lesson::Trick(Kind::Bat) => "roguelike-hint-bat".into(),
            Lesson::Trick(Kind::Witch) => device.pressing("roguelike-hint-witch", &WAIT),
            Lesson::Trick(kind) => names::trick(kind),
            Lesson::Wearing(relic) => names::reminder(relic),
            Lesson::Saving => "roguelike-hint-coins".into(),
            Lesson::Using(item) => {
                let hint = device.pressing("roguelike-hint-item", &ITEMS[item as usize]);
                hint.with("effect", names::effect(item))
            }
            Lesson::Eating => "roguelike-hint-eat".into(),
        })
    }
}

/// The lessons that fit this moment, the most pressing first.
fn timely(sight: &Sight) -> Vec<Lesson> {
    let hero = sight.hero();
    let near = |steps: u32| sight.marks().filter(move |it| it.at.manhattan(hero.at) <= steps);
    let mut lessons = vec![Lesson::Moving];
    lessons.extend(near(3).map(|_| Lesson::Marks));
    // These cannot be fought or dodged like the rest, so they are explained on sight.
    let is_strange = |kind: &Kind| matches!(kind, Kind::Spider | Kind::Wraith | Kind::Warden);
    let company = sight.foes().filter(|foe| sight.is_in_room(foe.at)).map(|foe| foe.kind);
    lessons.extend(company.filter(is_strange).map(Lesson::Trick));
    lessons.extend(near(2).filter_map(|mark| match mark.threat {
        Threat::Monster(Kind::Goblin) | Threat::Spikes | Threat::Hunger => None,
        Threat::Monster(kind) => Some(Lesson::Trick(kind)),
    }));
    let rivals = sight.foes().filter(|it| it.at.manhattan(hero.at) <= 2 && it.kind.feels_blows());
    lessons.extend(rivals.map(|_| Lesson::Striking));
    let is_called_for = |item: &Item| match item {
        Item::Potion => hero.hearts + 2 <= Hero::HEARTS,
        _ => near(1).next().is_some(),
    };
    let items = Item::ALL.into_iter().filter(|item| sight.can_use(*item) && is_called_for(item));
    lessons.extend(items.map(Lesson::Using));
    lessons.extend((hero.stamina <= 2 * LOW_STAMINA).then_some(Lesson::Eating));
    let sleepers = sight.foes().filter(|foe| foe.mood == Mood::Asleep && sight.is_in_room(foe.at));
    lessons.extend(sleepers.map(|foe| Lesson::Trick(foe.kind)));
    lessons.extend(hero.pack.relics.last().copied().map(Lesson::Wearing));
    lessons.extend((sight.depth() == Some(1) && hero.pack.coins > 0).then_some(Lesson::Saving));
    lessons
}
