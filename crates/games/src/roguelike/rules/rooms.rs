//! Going into and out of rooms, and their answer to each turn.

use serde::Serialize;
use tightrope_levelgen::grid::Tile;

use super::{Answer, Event, Garrison, Relic, Skirmish, World};
use crate::roguelike::{
    Mood, Sight, Source, Visit,
    dungeon::Site,
    room::{Room, Spot, Spots},
    tuning::{HEARTS, POINTS_PER_MONSTER_EVADED, SNEAKING_COINS},
};

/// A room as it is now.
#[derive(Serialize)]
pub struct Stay {
    pub garrison: Garrison,
    pub alarms: Spots,
    pub visit: Visit,
    /// Whether the hero has taken its key, or left it by a door that leads onwards.
    pub is_crossed: bool,
    /// Whether they have then left it towards the hall.
    pub is_done: bool,
}

impl Stay {
    pub fn new(site: &Site) -> Self {
        let visit = Visit { node: site.node, ..Visit::default() };
        let (garrison, alarms) = (site.room.garrison, site.prizes);
        Self { garrison, alarms, visit, is_crossed: false, is_done: false }
    }
}

impl World {
    /// The room that the hero is in, as it is now.
    pub fn skirmish(&self) -> Option<(&Room, Skirmish)> {
        let (site, stay) = (&self.floor.sites[self.room?], &self.stays[self.room?]);
        let (hero, relics) = (site.frame.spot(self.hero.at)?, self.hero.ready);
        let Stay { garrison, alarms, .. } = *stay;
        Some((&site.room, Skirmish { garrison, hero, doors: site.doors, alarms, relics }))
    }

    /// Makes a change to the hero's room real.
    pub(super) fn adopt(&mut self, skirmish: Skirmish) {
        let Some(room) = self.room else { return };
        (self.stays[room].garrison, self.stays[room].alarms) = (skirmish.garrison, skirmish.alarms);
        self.hero.at = self.floor.sites[room].frame.tile(skirmish.hero);
        self.hero.ready = skirmish.relics;
    }

    pub(super) fn move_to(&mut self, target: Tile, events: &mut Vec<Event>) {
        let room = self.floor.sites.iter().position(|site| site.frame.spot(target).is_some());
        match (std::mem::replace(&mut self.room, room), room) {
            (None, Some(room)) => self.enter(room, events),
            (Some(room), None) => self.leave(room, events),
            _ => {}
        }
        self.hero.at = target;
    }

    pub(super) fn run_rooms(&mut self, has_waited: bool, events: &mut Vec<Event>) {
        let sight = Sight::of(self);
        events.extend(sight.marks().map(Event::Landed));
        events.extend(sight.foes().filter(|foe| foe.mood == Mood::Attacking).map(Event::Attacked));
        for (index, (stay, site)) in self.stays.iter_mut().zip(&self.floor.sites).enumerate() {
            if self.room != Some(index) {
                stay.garrison.withdraw(&site.room);
            }
        }
        let Some((index, (room, mut skirmish))) = self.room.zip(self.skirmish()) else { return };
        let answer = skirmish.answer(room, has_waited);
        self.adopt(skirmish);
        self.stays[index].visit.turns += 1;
        match answer {
            Answer::Missed => {}
            Answer::Blocked => events.push(Event::Invoked(Relic::Buckler)),
            Answer::Wound(threat, hearts) => {
                self.stays[index].visit.hearts_lost += u32::from(hearts);
                events.extend(self.invoked(Relic::Smoke));
                self.hurt(threat, hearts, events);
            }
        }
    }

    /// The first look round a room maps it, though not its monsters.
    fn enter(&mut self, room: usize, events: &mut Vec<Event>) {
        self.last_room = room;
        if !self.entered.contains(&room) {
            self.entered.push(room);
            self.floor.sites[room].frame.tiles().for_each(|tile| self.mapped.set(tile, true));
            events.push(Event::Discovered);
        }
    }

    fn leave(&mut self, room: usize, events: &mut Vec<Event>) {
        let (site, stay) = (&self.floor.sites[room], &mut self.stays[room]);
        let is_going_back = site.frame.spot(self.hero.at) == Some(Spot::door(site.back));
        let is_first_passage = match is_going_back {
            true => stay.is_crossed && !std::mem::replace(&mut stay.is_done, true),
            false => !std::mem::replace(&mut stay.is_crossed, true),
        };
        if is_first_passage && stay.visit.blows + stay.visit.hearts_lost == 0 {
            let points = POINTS_PER_MONSTER_EVADED * stay.garrison.living().count() as u32;
            events.push(Event::Sneaked(self.award(Source::Sneaking, points)));
            self.earn_coins(SNEAKING_COINS);
            if self.hero.ready.has(Relic::Candle) && self.hero.hearts < HEARTS {
                self.hero.hearts += 1;
                events.push(Event::Invoked(Relic::Candle));
            }
        }
    }
}
