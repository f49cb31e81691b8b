//! The rules, one turn at a time:
//!
//! 1. The hero steps, strikes a monster by walking into it, waits, or uses an item.
//! 2. The room that the hero is in answers. Whatever was marked is struck, and the hero loses a
//!    heart for being there, or two to an ogre's smash. Then the next moves are marked.
//! 3. The monsters of every other room walk back to their posts.
//! 4. The turn costs one stamina. With none left, hunger takes a heart every few turns.
//!
//! A blow spoils the move of anything but an ogre or a boar. Blows, and taking a key, wake the whole
//! room. The floor is won on the stairs with every key, or with the Warden's last flame. It is lost
//! with the last heart.

mod controls;
mod deeds;
mod events;
mod garrison;
mod hero;
mod items;
mod kind;
mod monster;
#[cfg(test)]
mod monster_tests;
mod relic;
#[cfg(test)]
mod relic_tests;
mod rooms;
mod skirmish;
#[cfg(test)]
mod tests;
mod vision;

use serde::Serialize;
use tightrope_levelgen::grid::{Direction, Grid};

use self::rooms::Stay;
pub use self::{
    controls::{Action, Controls},
    events::{End, Event, Threat},
    garrison::Garrison,
    hero::Hero,
    items::Item,
    kind::Kind,
    monster::{Intent, Monster},
    relic::{Craft, Relic, Relics},
    skirmish::{Answer, Deed, Skirmish},
};
use super::{
    Ground, Mood, Pack, Sight, Source,
    dungeon::Floor,
    tuning::{
        HEARTS, MOST_COINS, POINTS_PER_HEART, POINTS_PER_ROOM, STAIRS_COINS, STAMINA,
        TURNS_PER_HUNGER_PANG, WARDEN_POINTS,
    },
};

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
    /// The points from each [`Source`].
    pub points: [u32; Source::ALL.len()],
    pub coins_found: u32,
    /// The kinds of monster seen, in the order first seen.
    pub met: Vec<Kind>,
    pub slain: u32,
    pub items_used: u32,
    pub end: Option<End>,
}

impl World {
    pub fn new(floor: Floor, pack: Pack) -> Self {
        let (at, width) = (floor.start(), floor.ground.width());
        let ready = Relics::default();
        let mut world = Self {
            hero: Hero {
                at,
                hearts: HEARTS,
                stamina: STAMINA,
                keys: 0,
                pack,
                ready,
                hungry_turns: 0,
            },
            stays: floor.sites.iter().map(Stay::new).collect(),
            room: None,
            last_room: 0,
            entered: Vec::new(),
            mapped: Grid::filled(width, false),
            lit_on: Grid::filled(width, None),
            turns: 0,
            points: Default::default(),
            coins_found: 0,
            met: Vec::new(),
            slain: 0,
            items_used: 0,
            end: None,
            floor,
        };
        world.floor.hall.tiles().for_each(|tile| world.mapped.set(tile, true));
        world.put_relics_on();
        world
    }

    pub fn put_relics_on(&mut self) {
        self.hero.ready = Relics::of(&self.hero.pack.relics);
        if self.hero.ready.has(Relic::Glass) {
            self.mapped = Grid::filled(self.mapped.width(), true);
        }
        self.look();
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
            self.run_rooms(action == Action::Wait, events);
            self.tire(events);
        }
        let sight = Sight::of(self);
        let woken = sight.foes().filter(|foe| foe.mood != Mood::Asleep && asleep.contains(&foe.id));
        events.extend(woken.map(Event::Woke));
        for kind in Vec::from_iter(sight.foes().map(|foe| foe.kind)) {
            if !self.met.contains(&kind) {
                self.met.push(kind);
            }
        }
    }

    pub fn finish(&mut self, end: End, events: &mut Vec<Event>) {
        if self.end.is_none() {
            self.end = Some(end);
            events.push(Event::Ended(end));
        }
    }

    fn win(&mut self, end: End, events: &mut Vec<Event>) {
        let warden = if end == End::Triumphed { WARDEN_POINTS } else { 0 };
        self.award(Source::Floor, warden + POINTS_PER_ROOM * self.stays.len() as u32);
        self.award(Source::Hearts, POINTS_PER_HEART * u32::from(self.hero.hearts));
        self.finish(end, events);
    }

    /// Returns the `points`.
    fn award(&mut self, source: Source, points: u32) -> u32 {
        self.points[source as usize] += points;
        points
    }

    fn earn_coins(&mut self, coins: u32) {
        self.coins_found += coins;
        self.hero.pack.coins = MOST_COINS.min(self.hero.pack.coins + coins);
    }

    fn hurt(&mut self, threat: Threat, hearts: u8, events: &mut Vec<Event>) {
        self.hero.hearts = self.hero.hearts.saturating_sub(hearts);
        events.push(Event::Hurt(threat, hearts));
        if self.hero.hearts == 0 {
            self.finish(End::Fell(threat), events);
        }
    }

    fn try_stairs(&mut self, action: Action, events: &mut Vec<Event>) {
        if self.floor.ground.get(self.hero.at) != Some(Ground::Stairs)
            || !matches!(action, Action::Move(_))
        {
            return;
        }
        if self.hero.keys < self.floor.keys {
            return events.push(Event::Locked);
        }
        self.earn_coins(STAIRS_COINS);
        self.win(End::Descended, events);
    }

    /// The lair is tiring enough without hunger.
    fn tire(&mut self, events: &mut Vec<Event>) {
        if Sight::of(self).is_in_lair() {
            return;
        }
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
        let mut revealed = Vec::new();
        if let Some((index, (room, skirmish))) = self.room.zip(self.skirmish()) {
            // Nobody leaps onto a mark that they could not see.
            let frame = self.floor.sites[index].frame;
            let landings = Direction::ALL.map(|side| skirmish.landing(room, side));
            revealed.extend(landings.into_iter().flatten().map(|(spot, _)| frame.tile(spot)));
            if self.hero.ready.has(Relic::Glass) {
                revealed.extend(frame.tiles());
            }
        }
        let is_wall = |tile| self.floor.ground.get(tile).is_none_or(|it| it == Ground::Wall);
        let mut light = |tile| {
            self.lit_on.set(tile, Some(self.turns));
            self.mapped.set(tile, true);
        };
        revealed.into_iter().for_each(&mut light);
        vision::look(self.hero.at, is_wall, light);
    }
}
