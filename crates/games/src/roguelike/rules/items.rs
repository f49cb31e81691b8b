//! What the hero can carry, pick up and use.

use serde::Serialize;
use tightrope_levelgen::grid::Tile;

use super::{End, Event, Kind, Relic, Relics, World};
use crate::{
    Buttons,
    roguelike::{
        Foe, Sight, Source, Thing,
        tuning::{
            BOMB_RANGE, COIN_POINTS, FOOD, FROST_TURNS, HEARTS, HOOK_REACH, KEY_POINTS,
            MOST_OF_AN_ITEM, POTION_HEARTS, PRICES, STAMINA,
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

    /// What the pedlar asks for it, in coins.
    pub fn price(self) -> u32 {
        PRICES[self as usize]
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

    /// Whether `item` would hurt every monster that has marked the hero's tile.
    pub(in crate::roguelike) fn would_spare(&self, item: Item) -> bool {
        let victims = self.victims(item);
        let mut threats = self.marks().filter(|mark| mark.at == self.hero().at);
        threats.all(|mark| victims.iter().any(|foe| foe.at == mark.from))
    }

    /// The monsters that `item` would hurt.
    pub fn victims(&self, item: Item) -> Vec<Foe> {
        let distance = |foe: &Foe| foe.at.manhattan(self.hero().at);
        let mortals = self.foes().filter(|foe| foe.kind != Kind::Warden);
        match item {
            Item::Lightning => mortals.min_by_key(distance).into_iter().collect(),
            Item::Bomb => mortals.filter(|foe| distance(foe) <= BOMB_RANGE).collect(),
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
        self.hero.pack.items[item as usize] -= 1;
        self.items_used += 1;
        events.push(Event::Used(item));
        match (item, self.room) {
            (Item::Potion, _) => self.hero.hearts = HEARTS.min(self.hero.hearts + POTION_HEARTS),
            (Item::Frost, Some(room)) => self.stays[room].garrison.frozen = FROST_TURNS,
            _ => {}
        }
        for foe in victims {
            events.extend((item == Item::Lightning).then_some(Event::Lightning(foe.at)));
            let ((room, index), is_bolt) = (foe.whereabouts(), item == Item::Lightning);
            self.stays[room].garrison.wound(index, if is_bolt { foe.health } else { 2 });
            self.report_blow(foe, events);
        }
        true
    }

    /// Takes what is underfoot, and whatever the hook can reach.
    pub(super) fn pick_up(&mut self, events: &mut Vec<Event>) {
        let here = self.hero.at;
        self.take(here, events);
        let Some(room) = self.room.filter(|_| self.hero.ready.has(Relic::Hook)) else { return };
        for tile in self.floor.sites[room].frame.tiles() {
            let thing = self.floor.things.get(tile).flatten();
            if matches!(thing, Some(Thing::Key | Thing::Coin)) && tile.manhattan(here) <= HOOK_REACH
            {
                events.push(Event::Invoked(Relic::Hook));
                self.take(tile, events);
            }
        }
    }

    /// Food stays where it is until none of it would be wasted, and an item until there is space.
    fn take(&mut self, tile: Tile, events: &mut Vec<Event>) {
        let Some(thing) = self.floor.things.get(tile).flatten() else { return };
        let (hero, mut points) = (&mut self.hero, 0);
        match thing {
            Thing::Food if hero.stamina + FOOD > STAMINA => return,
            Thing::Food => hero.stamina += FOOD,
            Thing::Item(item) if hero.carries(item) >= MOST_OF_AN_ITEM => return,
            Thing::Item(item) => hero.pack.items[item as usize] += 1,
            Thing::Coin => {
                self.earn_coins(1);
                points = self.award(Source::Coins, COIN_POINTS);
            }
            Thing::Key | Thing::Flame => {
                (hero.keys, hero.ready) = (hero.keys + 1, Relics::of(&hero.pack.relics));
                points = self.award(Source::Keys, KEY_POINTS);
                if let Some(room) = self.room {
                    self.stays[room].is_crossed = true;
                }
            }
        }
        self.floor.things.set(tile, None);
        events.push(Event::Took(thing, points));
        match thing {
            _ if self.hero.keys < self.floor.keys => {}
            Thing::Key => events.push(Event::Unlocked),
            Thing::Flame => self.win(End::Triumphed, events),
            _ => {}
        }
    }
}
