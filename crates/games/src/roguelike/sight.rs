//! What the player knows: the map so far, and the monsters and marks that are in sight.

use std::collections::VecDeque;

use tightrope_levelgen::grid::{Direction, Grid, Tile};

use super::{
    Camp, End, Foe, Ground, Hero, Kind, Mark, Mood, Relic, Source, Thing, Threat, Zone,
    room::{Room, Spot, Spots},
    rules::{Action, Deed, Intent, Monster, Skirmish, World},
    tuning::{ALARM_RANGE, LIGHT_RADIUS, MAX_MONSTERS},
};

/// A view of the floor that hides whatever the player has not seen.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    world: &'a World,
    camp: Option<&'a Camp>,
}

impl<'a> Sight<'a> {
    /// How far the hero's lantern reaches, in tiles.
    pub const LIGHT_RADIUS: i32 = LIGHT_RADIUS;

    pub(super) fn of(world: &'a World) -> Self {
        Self { world, camp: None }
    }

    pub(super) fn at_camp(self, camp: Option<&'a Camp>) -> Self {
        Self { camp, ..self }
    }

    /// The choices before the floor, until the hero sets out.
    pub fn camp(&self) -> Option<&'a Camp> {
        self.camp
    }

    /// The player's character.
    pub fn hero(&self) -> &'a Hero {
        &self.world.hero
    }

    /// How deep the floor is, from 1, if it is part of a descent.
    pub fn depth(&self) -> Option<u32> {
        self.world.floor.depth
    }

    /// How the floor looks.
    pub fn zone(&self) -> Zone {
        self.world.floor.zone
    }

    /// Whether the floor is won with the Warden's flames, and has no stairs.
    pub fn has_lair(&self) -> bool {
        self.world.floor.has_lair()
    }

    /// Whether the hero is in the Warden's room.
    pub fn is_in_lair(&self) -> bool {
        self.world.room.is_some_and(|room| self.world.floor.sites[room].room.is_lair())
    }

    /// Whether stepping on `tile` would wake the hero's room.
    pub fn is_alarm(&self, tile: Tile) -> bool {
        self.world.room.is_some_and(|room| {
            let spot = self.world.floor.sites[room].frame.spot(tile);
            spot.is_some_and(|spot| self.world.stays[room].alarms.has(spot))
        })
    }

    /// How many keys the stairs need.
    pub fn keys_needed(&self) -> u32 {
        self.world.floor.keys
    }

    /// Where the stairs are. They are in sight from the start.
    pub fn stairs(&self) -> Tile {
        self.world.floor.stairs()
    }

    /// Turns taken.
    pub fn turns(&self) -> u32 {
        self.world.turns
    }

    /// Points scored.
    pub fn score(&self) -> u32 {
        self.world.points.iter().sum()
    }

    /// The part of them that came from `source`.
    pub fn points(&self, source: Source) -> u32 {
        self.world.points[source as usize]
    }

    /// How the floor ended, once it has.
    pub fn end(&self) -> Option<End> {
        self.world.end
    }

    /// Every tile's `x` and `y` are below this.
    pub fn width(&self) -> u16 {
        self.world.mapped.width()
    }

    /// What `tile` is, if it is on the player's map.
    pub fn ground(&self, tile: Tile) -> Option<Ground> {
        self.world.floor.ground.get(tile).filter(|_| self.world.mapped.has(tile))
    }

    /// What lies on `tile`, if it is on the player's map.
    pub fn thing(&self, tile: Tile) -> Option<Thing> {
        self.world.floor.things.get(tile)?.filter(|_| self.world.mapped.has(tile))
    }

    /// Whether `tile` is in sight now.
    pub fn is_lit(&self, tile: Tile) -> bool {
        self.world.lit_on.get(tile) == Some(Some(self.world.turns))
    }

    /// Whether `tile` is in the same room as the hero. The hall is not a room.
    pub fn is_in_room(&self, tile: Tile) -> bool {
        self.world.room.is_some_and(|room| self.world.floor.sites[room].frame.spot(tile).is_some())
    }

    /// The middle of the room or hall that the hero is in.
    pub fn room_centre(&self) -> Option<Tile> {
        let floor = &self.world.floor;
        let frame = self.world.room.map_or(floor.hall, |room| floor.sites[room].frame);
        frame.spot(self.hero().at).map(|_| frame.tile(Spot::CENTRE))
    }

    /// The monsters in sight. One that marks a tile in sight gives itself away.
    pub fn foes(&self) -> impl Iterator<Item = Foe> + use<'a> {
        let (sight, hero) = (*self, self.hero().at);
        let rooms = self.world.floor.sites.iter().enumerate();
        let near = rooms.filter(move |(_, site)| site.frame.is_within(LIGHT_RADIUS, hero));
        near.flat_map(move |(room, _)| sight.monsters(room).map(|(foe, ..)| foe))
    }

    /// The tiles that are about to be struck.
    pub fn marks(&self) -> impl Iterator<Item = Mark> + use<'a> {
        let sight = *self;
        self.world.room.into_iter().flat_map(move |room| {
            let (site, stay) = (&sight.world.floor.sites[room], &sight.world.stays[room]);
            let blows = sight.monsters(room).map(|(foe, _, marks)| (Some(foe), marks));
            let spikes = (!sight.hero().can_invoke(Relic::Clogs))
                .then(|| (None, stay.garrison.spikes(&site.room)));
            blows.chain(spikes).flat_map(move |(foe, spots)| {
                (spots & (site.room.air() | site.doors)).iter().map(move |spot| {
                    let at = site.frame.tile(spot);
                    let threat = foe.map_or(Threat::Spikes, |foe| Threat::Monster(foe.kind));
                    Mark { at, threat, from: foe.map_or(at, |foe| foe.at) }
                })
            })
        })
    }

    /// Whether walking on needs no thought: the next tile is free, and nothing near is marked.
    pub fn is_clear(&self, direction: Direction) -> bool {
        let (here, next) = (self.hero().at, self.hero().at.step(direction));
        self.ground(next).is_some_and(Ground::is_walkable)
            && self.foes().all(|foe| foe.at != next)
            && self.marks().all(|mark| match mark.threat {
                Threat::Spikes | Threat::Monster(Kind::Spider) => mark.at != next,
                _ => mark.at.manhattan(here) > ALARM_RANGE,
            })
    }

    /// The mapped tiles that can be walked to from `from`, nearest first, with their steps.
    pub fn walks_from(&self, from: Tile) -> impl Iterator<Item = (Tile, u32)> + use<'a> {
        let (sight, mut queue) = (*self, VecDeque::from([(from, 0)]));
        let mut reached = Grid::filled(self.width(), false);
        reached.set(from, true);
        std::iter::from_fn(move || {
            let (tile, steps) = queue.pop_front()?;
            for next in Direction::ALL.map(|direction| tile.step(direction)) {
                if !reached.has(next) && sight.ground(next).is_some_and(Ground::is_walkable) {
                    reached.set(next, true);
                    queue.push_back((next, steps + 1));
                }
            }
            Some((tile, steps))
        })
    }

    pub(super) fn foes_in_room(&self) -> impl Iterator<Item = Foe> {
        self.foes().filter(|foe| self.is_in_room(foe.at))
    }

    /// Where pressing `direction` would land the hero, if a relic would carry them past something.
    pub fn leap(&self, direction: Direction) -> Option<Tile> {
        let (room, skirmish) = self.world.skirmish()?;
        let Deed::Leap(to, _) = skirmish.deed(room, Action::Move(direction))? else { return None };
        Some(self.world.floor.sites[self.world.room?].frame.tile(to))
    }

    /// The monsters on the eight tiles round the hero that a blow would hurt.
    pub(super) fn foes_in_reach(&self) -> impl Iterator<Item = Foe> {
        let Tile { x, y } = self.hero().at;
        let is_near = move |foe: &Foe| (foe.at.x - x).abs() <= 1 && (foe.at.y - y).abs() <= 1;
        self.foes().filter(is_near).filter(|foe| foe.kind.feels_blows())
    }

    /// The hero's room with only the monsters in sight, for thinking ahead.
    pub(super) fn skirmish(&self) -> Option<(&'a Room, Skirmish)> {
        let (room, mut skirmish) = self.world.skirmish()?;
        skirmish.garrison.monsters = [None; MAX_MONSTERS];
        for (foe, monster, _) in self.monsters(self.world.room?) {
            skirmish.garrison.monsters[foe.whereabouts().1] = Some(*monster);
        }
        Some((room, skirmish))
    }

    /// A room's monsters that are in sight, with their marks.
    fn monsters(self, room: usize) -> impl Iterator<Item = (Foe, &'a Monster, Spots)> {
        let (site, garrison) = (&self.world.floor.sites[room], &self.world.stays[room].garrison);
        let is_active = self.world.room == Some(room);
        garrison.living().filter_map(move |(index, monster)| {
            let (mood, marks) = match monster.intent {
                _ if garrison.frozen > 0 => (Mood::Frozen, Spots::NONE),
                Intent::Sleep => (Mood::Asleep, Spots::NONE),
                Intent::Rest(_) => (Mood::Resting, Spots::NONE),
                _ if is_active => (Mood::Attacking, monster.marks(&site.room)),
                _ => (Mood::Resting, Spots::NONE),
            };
            let (id, at) = ((room * MAX_MONSTERS + index) as u32, site.frame.tile(monster.at));
            let shows = self.is_lit(at) || marks.iter().any(|it| self.is_lit(site.frame.tile(it)));
            let foe = Foe { id, kind: monster.kind, at, health: monster.health, mood };
            shows.then_some((foe, monster, marks))
        })
    }
}
