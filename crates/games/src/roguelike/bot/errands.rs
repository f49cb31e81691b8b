//! Where a bot is going: for what it has seen and wants, else through a door that is new to it.

use tightrope_levelgen::grid::{Grid, Tile};

use crate::roguelike::{
    Ground, Sight, Thing,
    tuning::{FOOD, MOST_OF_AN_ITEM, STAMINA},
};

/// It finishes with a room before it turns back, unless that is this many steps longer.
const ROOM_BONUS: u32 = 20;
const ITEM_DETOUR: u32 = 7;
const COIN_DETOUR: u32 = 2;
/// Food is worth a walk of this many steps, or of the second once stamina is below the third.
const FOOD_DETOUR: u32 = 4;
const HUNGRY_DETOUR: u32 = 12;
const HUNGRY: u32 = 20;
/// The walk to its goal is known for tiles up to this much farther from it than the bot is.
const LEEWAY: u32 = 8;
/// The turns on one errand after which it would rather take a wound than dodge about.
const PATIENCE: usize = 120;

#[derive(Default)]
pub struct Errands {
    pub wants_every_coin: bool,
    doors_passed: Vec<Tile>,
    errand: Option<Errand>,
}

struct Errand {
    goal: Tile,
    /// What lay there, which a hook may lift from afar.
    thing: Option<Thing>,
    steps: Grid<Option<u16>>,
    /// How often it has stood on each tile, and on any.
    stops: Grid<u8>,
    turns: usize,
    was_hungry: bool,
}

impl Errands {
    /// Takes in a new turn, and thinks again at each door and goal.
    pub fn update(&mut self, sight: &Sight) {
        let (here, is_hungry) = (sight.hero().at, sight.hero().stamina < HUNGRY);
        let is_at_door = sight.ground(here) == Some(Ground::Door);
        if is_at_door && !self.doors_passed.contains(&here) {
            self.doors_passed.push(here);
        }
        let stands = |errand: &Errand| {
            let is_on_course = errand.steps.get(here).flatten().is_some_and(|steps| steps > 0);
            is_on_course
                && errand.was_hungry == is_hungry
                && errand.thing == sight.thing(errand.goal)
        };
        let old = self.errand.take().filter(stands);
        let mut errand = match old {
            Some(errand) if !is_at_door => errand,
            _ => {
                let goal = self.goal(sight);
                old.filter(|it| it.goal == goal).unwrap_or_else(|| Errand::to(goal, sight))
            }
        };
        errand.stops.set(here, errand.stops.get(here).unwrap_or(0).saturating_add(1));
        errand.turns += 1;
        self.errand = Some(errand);
    }

    pub fn is_stuck(&self) -> bool {
        self.errand.as_ref().is_some_and(|errand| errand.turns > PATIENCE)
    }

    /// The steps from `tile` to the goal, if it knows them, and its earlier stops there.
    pub fn bearings(&self, tile: Tile) -> Option<(u32, u32)> {
        let errand = self.errand.as_ref()?;
        Some((errand.steps.get(tile)??.into(), errand.stops.get(tile)?.into()))
    }

    fn goal(&self, sight: &Sight) -> Tile {
        let hero = sight.hero();
        let food_detour = match hero.stamina {
            ..HUNGRY => HUNGRY_DETOUR,
            stamina if stamina + FOOD <= STAMINA => FOOD_DETOUR,
            _ => 0,
        };
        let has_space = |item| hero.carries(item) < MOST_OF_AN_ITEM;
        let coin_detour = match sight.depth() {
            _ if self.wants_every_coin && hero.stamina >= HUNGRY => ITEM_DETOUR,
            Some(_) if sight.marks().next().is_none() => COIN_DETOUR,
            _ => 0,
        };
        let mut best: Option<(u32, Tile)> = None;
        for (tile, steps) in sight.walks_from(hero.at).skip(1) {
            let is_needed = match (sight.thing(tile), sight.ground(tile)) {
                (Some(Thing::Food), _) if steps <= food_detour => return tile,
                (Some(Thing::Item(item)), _) if steps <= ITEM_DETOUR && has_space(item) => {
                    return tile;
                }
                (Some(Thing::Coin), _) if steps <= coin_detour => return tile,
                (Some(Thing::Key | Thing::Flame), _) => true,
                (_, Some(Ground::Door)) => !self.doors_passed.contains(&tile),
                (_, Some(Ground::Stairs)) => hero.keys == sight.keys_needed(),
                _ => false,
            };
            let cost = || steps + if sight.is_in_room(tile) { 0 } else { ROOM_BONUS };
            if is_needed && best.is_none_or(|(least, _)| cost() < least) {
                best = Some((cost(), tile));
            }
            if best.is_some_and(|(least, _)| steps > least.max(food_detour).max(ITEM_DETOUR)) {
                break;
            }
        }
        best.map_or(sight.stairs(), |(_, tile)| tile)
    }
}

impl Errand {
    fn to(goal: Tile, sight: &Sight) -> Self {
        let (mut steps, mut limit) = (Grid::filled(sight.width(), None), u32::MAX);
        for (tile, distance) in sight.walks_from(goal) {
            if distance > limit {
                break;
            }
            if tile == sight.hero().at {
                limit = distance + LEEWAY;
            }
            steps.set(tile, Some(distance as u16));
        }
        let was_hungry = sight.hero().stamina < HUNGRY;
        let stops = Grid::filled(sight.width(), 0);
        Self { goal, thing: sight.thing(goal), steps, stops, turns: 0, was_hungry }
    }
}
