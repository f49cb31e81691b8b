//! The rules, one turn at a time:
//!
//! 1. The hero steps, strikes a monster by walking into it, waits, or uses an item.
//! 2. The room that the hero is in answers. Whatever was marked is struck, and the hero loses a
//!    heart for being there, or two to an ogre's smash. Then the next moves are marked.
//! 3. The monsters of every other room walk back to their posts.
//! 4. The turn costs one stamina. With none left, hunger takes a heart every few turns.
//!
//! A blow spoils the move of anything but an ogre. Blows, and taking a key, wake the whole room.
//! The floor is won on the stairs with every key, and lost with the last heart.

mod controls;
mod events;
mod garrison;
mod items;
mod monster;
mod rooms;
#[cfg(test)]
mod tests;
mod vision;

use serde::Serialize;
use tightrope_levelgen::grid::{Direction, Grid, Tile};

use self::rooms::Stay;
pub use self::{
    controls::{Action, Controls},
    events::{End, Event, Threat},
    garrison::{Garrison, Skirmish},
    items::Item,
    monster::{Intent, Kind, Monster},
};
use super::{
    Foe, Ground, Mood, Sight, Thing,
    dungeon::Floor,
    tuning::{
        HEARTS, POINTS_PER_DEPTH, POINTS_PER_HEART, POINTS_PER_TOUGHNESS, STAMINA,
        TURNS_PER_HUNGER_PANG,
    },
};

/// The player's character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Hero {
    /// Where they stand.
    pub at: Tile,
    /// Hearts left.
    pub hearts: u8,
    /// Turns left before hunger sets in.
    pub stamina: u32,
    /// Keys taken.
    pub keys: u32,
    items: [u8; Item::ALL.len()],
    hungry_turns: u32,
}

impl Hero {
    /// The most hearts that they can have.
    pub const HEARTS: u8 = HEARTS;
    /// The most stamina that they can have.
    pub const STAMINA: u32 = STAMINA;

    /// How many of `item` they have.
    pub fn carries(&self, item: Item) -> u8 {
        self.items[item as usize]
    }
}

#[derive(Serialize)]
pub struct World {
    pub floor: Floor,
    pub hero: Hero,
    /// The state of each of the floor's rooms.
    pub stays: Vec<Stay>,
    /// The room that the hero is in, and the last that they were in.
    pub room: Option<usize>,
    pub last_room: usize,
    pub entered: Vec<usize>,
    pub mapped: Grid<bool>,
    /// The turn on which each tile was last in sight.
    pub lit_on: Grid<Option<u32>>,
    pub turns: u32,
    pub score: u32,
    pub slain: u32,
    pub items_used: u32,
    pub end: Option<End>,
}

impl World {
    pub fn new(floor: Floor) -> Self {
        let (at, width) = (floor.start(), floor.ground.width());
        let items = Item::ALL.map(|item| (item == Item::Lightning).into());
        let mut world = Self {
            hero: Hero { at, hearts: HEARTS, stamina: STAMINA, keys: 0, items, hungry_turns: 0 },
            stays: floor.sites.iter().map(Stay::new).collect(),
            room: None,
            last_room: 0,
            entered: Vec::new(),
            mapped: Grid::filled(width, false),
            lit_on: Grid::filled(width, None),
            turns: 0,
            score: 0,
            slain: 0,
            items_used: 0,
            end: None,
            floor,
        };
        world.floor.hall.tiles().for_each(|tile| world.mapped.set(tile, true));
        world.look();
        world
    }

    pub fn play(&mut self, action: Action, events: &mut Vec<Event>) {
        let asleep = Sight::of(self).foes().filter(|foe| foe.mood == Mood::Asleep);
        let asleep: Vec<u32> = asleep.map(|foe| foe.id).collect();
        let took_turn = match action {
            Action::Move(direction) => self.advance(direction, events),
            Action::Use(item) => self.use_item(item, events),
            Action::Wait => {
                events.push(Event::Waited);
                true
            }
        };
        if !took_turn {
            return;
        }
        self.turns += 1;
        self.look();
        self.pick_up(events);
        self.try_stairs(action, events);
        if self.end.is_none() {
            self.run_rooms(events);
            self.tire(events);
        }
        let sight = Sight::of(self);
        let woken = sight.foes().filter(|foe| foe.mood != Mood::Asleep && asleep.contains(&foe.id));
        events.extend(woken.map(Event::Woke));
    }

    pub fn finish(&mut self, end: End, events: &mut Vec<Event>) {
        if self.end.is_none() {
            self.end = Some(end);
            events.push(Event::Ended(end));
        }
    }

    /// Returns whether it took a turn.
    fn advance(&mut self, direction: Direction, events: &mut Vec<Event>) -> bool {
        let (target, sight) = (self.hero.at.step(direction), Sight::of(self));
        let foe = sight.foes().find(|foe| foe.at == target);
        if let Some(foe) = foe {
            events.push(Event::Swung(direction));
            self.wound(foe, 1, events);
        } else if self.floor.ground.get(target).is_some_and(Ground::is_walkable) {
            events.push(Event::Stepped(direction));
            self.move_to(target, events);
        } else {
            events.push(Event::Bumped(direction));
            return false;
        }
        true
    }

    fn wound(&mut self, foe: Foe, blows: u8, events: &mut Vec<Event>) {
        let (room, index) = foe.whereabouts();
        self.stays[room].garrison.wound(index, blows);
        self.stays[room].visit.blows += 1;
        if foe.health > blows {
            return events.push(Event::Wounded(foe));
        }
        let points = POINTS_PER_TOUGHNESS * u32::from(foe.kind.toughness());
        (self.score, self.slain) = (self.score + points, self.slain + 1);
        if foe.kind == Kind::Ogre && self.floor.things.get(foe.at) == Some(None) {
            self.floor.things.set(foe.at, Some(Thing::Food));
        }
        events.push(Event::Slew(foe, points));
    }

    fn hurt(&mut self, threat: Threat, hearts: u8, events: &mut Vec<Event>) {
        self.hero.hearts = self.hero.hearts.saturating_sub(hearts);
        events.push(Event::Hurt(threat, hearts));
        if self.hero.hearts == 0 {
            self.finish(End::Fell(threat), events);
        }
    }

    fn try_stairs(&mut self, action: Action, events: &mut Vec<Event>) {
        if self.hero.at != self.floor.stairs() || !matches!(action, Action::Move(_)) {
            return;
        }
        if self.hero.keys < self.floor.keys {
            return events.push(Event::Locked);
        }
        self.score += POINTS_PER_DEPTH * self.floor.depth.min(100)
            + POINTS_PER_HEART * u32::from(self.hero.hearts);
        self.finish(End::Descended, events);
    }

    fn tire(&mut self, events: &mut Vec<Event>) {
        if self.hero.stamina > 0 {
            (self.hero.stamina, self.hero.hungry_turns) = (self.hero.stamina - 1, 0);
            return;
        }
        self.hero.hungry_turns += 1;
        if self.hero.hungry_turns.is_multiple_of(TURNS_PER_HUNGER_PANG) && self.end.is_none() {
            self.hurt(Threat::Hunger, 1, events);
        }
    }

    fn look(&mut self) {
        let is_wall = |tile| self.floor.ground.get(tile).is_none_or(|it| it == Ground::Wall);
        vision::look(self.hero.at, is_wall, |tile| {
            self.lit_on.set(tile, Some(self.turns));
            self.mapped.set(tile, true);
        });
    }
}
