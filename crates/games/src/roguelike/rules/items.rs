//! What the hero can carry, pick up and use.

use serde::Serialize;

use super::{Event, World};
use crate::{
    Buttons,
    roguelike::{
        Foe, Sight, Thing,
        tuning::{
            BOMB_RANGE, COIN_POINTS, FOOD, FROST_TURNS, HEARTS, KEY_POINTS, POTION_HEARTS, STAMINA,
        },
    },
};

/// Something in the inventory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Item {
    /// A scroll that slays the nearest monster in sight.
    Lightning,
    /// Gives back two hearts.
    Potion,
    /// Stops the room's monsters and traps for a few turns.
    Frost,
    /// Deals two blows to every monster in sight within three steps.
    Bomb,
}

impl Item {
    /// All four, in the order of their buttons.
    pub const ALL: [Self; 4] = [Self::Lightning, Self::Potion, Self::Frost, Self::Bomb];

    /// The button that uses it.
    pub const fn button(self) -> Buttons {
        Buttons::ITEMS[self as usize]
    }
}

impl Sight<'_> {
    /// Whether the hero has `item`, and it would do something now.
    pub fn can_use(&self, item: Item) -> bool {
        self.hero().carries(item) > 0
            && match item {
                Item::Potion => self.hero().hearts < HEARTS,
                Item::Frost => self.foes_in_room().next().is_some(),
                Item::Lightning | Item::Bomb => !self.victims(item).is_empty(),
            }
    }

    /// The monsters that `item` would hurt.
    pub fn victims(&self, item: Item) -> Vec<Foe> {
        let distance = |foe: &Foe| foe.at.manhattan(self.hero().at);
        match item {
            Item::Lightning => self.foes().min_by_key(distance).into_iter().collect(),
            Item::Bomb => self.foes().filter(|foe| distance(foe) <= BOMB_RANGE).collect(),
            Item::Potion | Item::Frost => Vec::new(),
        }
    }
}

impl World {
    /// Returns whether it took a turn.
    pub(super) fn use_item(&mut self, item: Item, events: &mut Vec<Event>) -> bool {
        let sight = Sight::of(self);
        if !sight.can_use(item) {
            events.push(Event::Refused(item));
            return false;
        }
        let victims = sight.victims(item);
        self.hero.items[item as usize] -= 1;
        self.items_used += 1;
        events.push(Event::Used(item));
        match (item, self.room) {
            (Item::Potion, _) => self.hero.hearts = HEARTS.min(self.hero.hearts + POTION_HEARTS),
            (Item::Frost, Some(room)) => self.stays[room].garrison.frozen = FROST_TURNS,
            _ => {}
        }
        for foe in victims {
            events.extend((item == Item::Lightning).then_some(Event::Lightning(foe.at)));
            self.wound(foe, if item == Item::Lightning { foe.health } else { 2 }, events);
        }
        true
    }

    /// Takes what is underfoot. Food stays where it is until none of it would be wasted.
    pub(super) fn pick_up(&mut self, events: &mut Vec<Event>) {
        let Some(thing) = self.floor.things.get(self.hero.at).flatten() else { return };
        let mut points = 0;
        match thing {
            Thing::Food if self.hero.stamina + FOOD > STAMINA => return,
            Thing::Food => self.hero.stamina += FOOD,
            Thing::Coin => points = COIN_POINTS,
            Thing::Item(item) => self.hero.items[item as usize] += 1,
            Thing::Key => {
                (self.hero.keys, points) = (self.hero.keys + 1, KEY_POINTS);
                if let Some(stay) = self.room.map(|room| &mut self.stays[room]) {
                    stay.garrison.rouse();
                    stay.is_crossed = true;
                }
            }
        }
        self.floor.things.set(self.hero.at, None);
        self.score += points;
        events.push(Event::Took(thing, points));
        if thing == Thing::Key && self.hero.keys == self.floor.keys {
            events.push(Event::Unlocked);
        }
    }
}
