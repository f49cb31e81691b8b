//! Going into and out of rooms, and their answer to each turn.

use serde::Serialize;
use tightrope_levelgen::grid::Tile;

use super::{Event, Garrison, World};
use crate::roguelike::{
    Mood, Sight, Visit, dungeon::Site, room::Spot, tuning::POINTS_PER_MONSTER_EVADED,
};

/// A room as it is now.
#[derive(Serialize)]
pub struct Stay {
    pub garrison: Garrison,
    pub visit: Visit,
    /// Whether the hero has taken its key, or left it by a door that leads onwards.
    pub is_crossed: bool,
    /// Whether they have then left it towards the hall.
    pub is_done: bool,
}

impl Stay {
    pub fn new(site: &Site) -> Self {
        let visit = Visit { node: site.node, ..Visit::default() };
        Self { garrison: site.room.garrison, visit, is_crossed: false, is_done: false }
    }
}

impl World {
    pub(super) fn move_to(&mut self, target: Tile, events: &mut Vec<Event>) {
        let room = self.floor.sites.iter().position(|site| site.frame.spot(target).is_some());
        match (std::mem::replace(&mut self.room, room), room) {
            (None, Some(room)) => self.enter(room, events),
            (Some(room), None) => self.leave(room, events),
            _ => {}
        }
        self.hero.at = target;
    }

    pub(super) fn run_rooms(&mut self, events: &mut Vec<Event>) {
        let sight = Sight::of(self);
        events.extend(sight.marks().map(Event::Landed));
        events.extend(sight.foes().filter(|foe| foe.mood == Mood::Attacking).map(Event::Attacked));
        let mut wound = None;
        for (stay, site) in self.stays.iter_mut().zip(&self.floor.sites) {
            let Some(hero) = site.frame.spot(self.hero.at) else {
                stay.garrison.withdraw(&site.room);
                continue;
            };
            wound = stay.garrison.answer(&site.room, hero);
            stay.visit.turns += 1;
            stay.visit.hearts_lost += wound.map_or(0, |(_, hearts)| u32::from(hearts));
        }
        if let Some((threat, hearts)) = wound {
            self.hurt(threat, hearts, events);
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
            self.score += points;
            events.push(Event::Sneaked(points));
        }
    }
}
