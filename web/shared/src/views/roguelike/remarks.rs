//! The message line: what the last turn came to, in words.

use tightrope_games::roguelike::{Event, Item, Kind, Relic, Sight, Thing, Threat};

use super::{LOW_STAMINA, names};
use crate::messages::Message;

const SHOWN_TICKS: u32 = 240;
/// Once play has moved on, a line stays only long enough to be read.
const STALE_TICKS: u32 = 100;
/// When more happened in one turn, the latest is what matters most.
const MOST_SENTENCES: usize = 2;

#[derive(Default)]
pub struct Remarks {
    line: Vec<Message>,
    ticks_left: u32,
    stamina: u32,
}

impl Remarks {
    pub fn begin(&mut self, sight: &Sight) {
        let arrival = Message::new("roguelike-fresh-bag");
        self.say(Vec::from_iter(
            (sight.depth().is_none() && sight.turns() == 0).then_some(arrival),
        ));
        self.stamina = sight.hero().stamina;
    }

    pub fn tick(&mut self, sight: &Sight, events: &[Event]) {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        if !events.is_empty() {
            self.ticks_left = self.ticks_left.min(STALE_TICKS);
        }
        let mut sentences: Vec<Message> = events.iter().filter_map(|it| tell(*it, sight)).collect();
        let before = std::mem::replace(&mut self.stamina, sight.hero().stamina);
        if self.stamina == LOW_STAMINA && before > LOW_STAMINA {
            sentences.push("roguelike-tiring".into());
        }
        sentences.dedup();
        if !sentences.is_empty() {
            self.say(sentences[sentences.len().saturating_sub(MOST_SENTENCES)..].to_vec());
        }
    }

    pub fn line(&self) -> Vec<Message> {
        if self.ticks_left > 0 { self.line.clone() } else { Vec::new() }
    }

    pub fn say(&mut self, line: Vec<Message>) {
        (self.line, self.ticks_left) = (line, SHOWN_TICKS);
    }
}

fn tell(event: Event, sight: &Sight) -> Option<Message> {
    let keys_left = sight.keys_needed() - sight.hero().keys;
    let sentence = match event {
        Event::Wounded(foe) => return Some(about("roguelike-wounded", foe.kind)),
        Event::Slew(foe, _) => return Some(about("roguelike-slew", foe.kind)),
        Event::Woke(foe) => return Some(about("roguelike-woke", foe.kind)),
        Event::Took(Thing::Key, _) if keys_left > 0 => {
            return Some(Message::new("roguelike-took-key").with("count", keys_left));
        }
        Event::Took(Thing::Flame, _) if keys_left > 0 => {
            return Some(Message::new("roguelike-took-flame").with("count", keys_left));
        }
        Event::SetOut if !sight.has_lair() => {
            let keys = Message::new("roguelike-keys").with("count", keys_left);
            let arrival = Message::new("roguelike-arrived").with("depth", sight.depth()?);
            return Some(arrival.with("keys", keys));
        }
        Event::Bumped(side) if sight.foes().any(|foe| foe.at == sight.hero().at.step(side)) => {
            "roguelike-warden-unhurt"
        }
        Event::Invoked(Relic::Cloak) => "roguelike-invoked-cloak",
        Event::Invoked(Relic::Smoke) => "roguelike-invoked-smoke",
        Event::Invoked(Relic::Buckler) => "roguelike-invoked-buckler",
        Event::Invoked(Relic::Candle) => "roguelike-invoked-candle",
        Event::Invoked(Relic::Drum) => "roguelike-invoked-drum",
        Event::Hurt(Threat::Monster(Kind::Boar), _) => "roguelike-hurt-boar",
        Event::Hurt(Threat::Monster(Kind::Spider), _) => "roguelike-hurt-spider",
        Event::Hurt(Threat::Monster(Kind::Wraith), _) => "roguelike-hurt-wraith",
        Event::Hurt(Threat::Monster(Kind::Warden), _) => "roguelike-hurt-warden",
        Event::Refused(_) if sight.camp().is_some() => return None,
        Event::Hurt(Threat::Monster(Kind::Goblin), _) => "roguelike-hurt-goblin",
        Event::Hurt(Threat::Monster(Kind::Archer), _) => "roguelike-hurt-archer",
        Event::Hurt(Threat::Monster(Kind::Ogre), 1) => "roguelike-hurt-barge",
        Event::Hurt(Threat::Monster(Kind::Ogre), _) => "roguelike-hurt-club",
        Event::Hurt(Threat::Monster(Kind::Bat), _) => "roguelike-hurt-bat",
        Event::Hurt(Threat::Monster(Kind::Witch), _) => "roguelike-hurt-witch",
        Event::Hurt(Threat::Spikes, _) => "roguelike-hurt-spikes",
        Event::Hurt(Threat::Hunger, _) => "roguelike-hurt-hunger",
        Event::Took(Thing::Food, _) => "roguelike-took-food",
        Event::Took(Thing::Item(Item::Lightning), _) => "roguelike-took-lightning",
        Event::Took(Thing::Item(Item::Potion), _) => "roguelike-took-potion",
        Event::Took(Thing::Item(Item::Frost), _) => "roguelike-took-frost",
        Event::Took(Thing::Item(Item::Bomb), _) => "roguelike-took-bomb",
        Event::Used(Item::Lightning) => "roguelike-used-lightning",
        Event::Used(Item::Potion) => "roguelike-used-potion",
        Event::Used(Item::Frost) => "roguelike-used-frost",
        Event::Used(Item::Bomb) => "roguelike-used-bomb",
        Event::Refused(item) if sight.hero().carries(item) == 0 => "roguelike-none-carried",
        Event::Refused(Item::Potion) => "roguelike-not-hurt",
        Event::Refused(_) => "roguelike-none-in-reach",
        Event::Sneaked(_) => "roguelike-sneaked",
        Event::Locked => return Some(Message::new("roguelike-locked").with("count", keys_left)),
        Event::Unlocked => "roguelike-unlocked",
        _ => return None,
    };
    Some(sentence.into())
}

fn about(id: &str, kind: Kind) -> Message {
    Message::new(id).with("monster", names::monster(kind))
}
