//! The message line: what the last turn came to, in words.

use tightrope_games::roguelike::{Event, Item, Kind, Sight, Thing, Threat};

use super::LOW_STAMINA;

const SHOWN_TICKS: u32 = 240;
/// Once play has moved on, a line stays only long enough to be read.
const STALE_TICKS: u32 = 100;
/// When more happened in one turn, the latest is what matters most.
const MOST_SENTENCES: usize = 2;

#[derive(Default)]
pub struct Messages {
    line: String,
    ticks_left: u32,
    stamina: u32,
}

impl Messages {
    pub fn begin(&mut self, sight: &Sight) {
        let keys = match sight.keys_needed() {
            1 => "a key".into(),
            keys => format!("{keys} keys"),
        };
        self.say(format!("Depth {}. The stairs need {keys}.", sight.depth()));
        self.stamina = sight.hero().stamina;
    }

    pub fn tick(&mut self, sight: &Sight, events: &[Event]) {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        if !events.is_empty() {
            self.ticks_left = self.ticks_left.min(STALE_TICKS);
        }
        let mut sentences: Vec<String> = events.iter().filter_map(|it| tell(*it, sight)).collect();
        let before = std::mem::replace(&mut self.stamina, sight.hero().stamina);
        if self.stamina == LOW_STAMINA && before > LOW_STAMINA {
            sentences.push("You are tiring. Find food.".into());
        }
        sentences.dedup();
        if !sentences.is_empty() {
            self.say(sentences[sentences.len().saturating_sub(MOST_SENTENCES)..].join(" "));
        }
    }

    pub fn refuse_travel(&mut self) {
        self.say("That way is marked. Pick a tile beside you, or your own to wait.".into());
    }

    pub fn line(&self) -> Option<&str> {
        (self.ticks_left > 0).then_some(&self.line)
    }

    fn say(&mut self, line: String) {
        (self.line, self.ticks_left) = (line, SHOWN_TICKS);
    }
}

fn tell(event: Event, sight: &Sight) -> Option<String> {
    let keys_left = sight.keys_needed() - sight.hero().keys;
    let sentence = match event {
        Event::Wounded(foe) => return Some(format!("You hit the {}.", name(foe.kind))),
        Event::Slew(foe, _) => return Some(format!("The {} falls.", name(foe.kind))),
        Event::Woke(foe) => return Some(format!("The {} wakes.", name(foe.kind))),
        Event::Took(Thing::Key, _) if keys_left > 0 => {
            return Some(format!("A key! {keys_left} to go."));
        }
        Event::Hurt(Threat::Monster(Kind::Goblin), _) => "The goblin stabs you!",
        Event::Hurt(Threat::Monster(Kind::Archer), _) => "An arrow hits you!",
        Event::Hurt(Threat::Monster(Kind::Ogre), 1) => "The ogre barges into you!",
        Event::Hurt(Threat::Monster(Kind::Ogre), _) => "The ogre's club takes two hearts!",
        Event::Hurt(Threat::Monster(Kind::Bat), _) => "The bat bites you!",
        Event::Hurt(Threat::Monster(Kind::Witch), _) => "You step into the witch's fire!",
        Event::Hurt(Threat::Spikes, _) => "Spikes shoot up under you!",
        Event::Hurt(Threat::Hunger, _) => "Hunger takes a heart. Find food!",
        Event::Took(Thing::Food, _) => "You eat, and feel stronger.",
        Event::Took(Thing::Item(Item::Lightning), _) => "A scroll: it slays the nearest monster.",
        Event::Took(Thing::Item(Item::Potion), _) => "A potion: it gives back two hearts.",
        Event::Took(Thing::Item(Item::Frost), _) => "A frost charm: it freezes a room for a while.",
        Event::Took(Thing::Item(Item::Bomb), _) => {
            "A bomb: it hurts all within three steps but you."
        }
        Event::Used(Item::Lightning) => "Lightning leaps from the scroll.",
        Event::Used(Item::Potion) => "Your wounds close.",
        Event::Used(Item::Frost) => "The room freezes. Hurry!",
        Event::Used(Item::Bomb) => "Boom!",
        Event::Refused(item) if sight.hero().carries(item) == 0 => "You have none of those.",
        Event::Refused(Item::Potion) => "You are not hurt.",
        Event::Refused(_) => "No monster is in reach of that.",
        Event::Sneaked(_) => "You slip through untouched.",
        Event::Locked if keys_left == 1 => "Locked. One more key will open it.",
        Event::Locked => return Some(format!("Locked. It needs {keys_left} more keys.")),
        Event::Unlocked => "The last key! Get back to the stairs.",
        _ => return None,
    };
    Some(sentence.into())
}

fn name(kind: Kind) -> &'static str {
    match kind {
        Kind::Goblin => "goblin",
        Kind::Archer => "archer",
        Kind::Ogre => "ogre",
        Kind::Bat => "bat",
        Kind::Witch => "witch",
    }
}
