//! Where a bot is going: for what it has seen and wants, else through a door that is new to it.

use tightrope_levelgen::grid::{Grid, Tile};

use crate::roguelike::{
    Ground, Sight, Thing,
    tuning::{FOOD, STAMINA},
};

/// It finishes with a room before it turns back, unless that is this many steps longer.
const ROOM_BONUS: u32 = 20;
const ITEM_DETOUR: u32 = 7;
/// Food is worth a walk of this many steps, or of the second once stamina is below the third.
const FOOD_DETOUR: u32 = 4;
const HUNGRY_DETOUR: u32 = 12;
const HUNGRY: u32 = 20;
/// The walk to its goal is known for tiles up to this much farther from it than the bot is.
const LEEWAY: u32 = 8;
/// Each earlier stop on a tile makes it seem this many steps farther, so that dithering ends.
const STALENESS: f64 = 0.7;

#[derive(Default)]
pub struct Errands {
    doors_passed: Vec<Tile>,
    errand: Option<Errand>,
}

struct Errand {
    goal: Tile,
    steps: Grid<Option<u16>>,
    trail: Vec<Tile>,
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
            is_on_course && errand.was_hungry == is_hungry
        };
        let old = self.errand.take().filter(stands);
        let mut errand = match old {
            Some(errand) if !is_at_door => errand,
            _ => {
                let goal = self.goal(sight);
                old.filter(|it| it.goal == goal).unwrap_or_else(|| Errand::to(goal, sight))
            }
        };
        errand.trail.push(here);
        self.errand = Some(errand);
    }

    /// How far `tile` seems from the goal.
    pub fn remoteness(&self, tile: Tile) -> Option<f64> {
        let errand = self.errand.as_ref()?;
        let stops = errand.trail.iter().filter(|stop| **stop == tile).count();
        Some(f64::from(errand.steps.get(tile)??) + STALENESS * stops as f64)
    }

    fn goal(&self, sight: &Sight) -> Tile {
        let hero = sight.hero();
        let food_detour = match hero.stamina {
            ..HUNGRY => HUNGRY_DETOUR,
            stamina if stamina + FOOD <= STAMINA => FOOD_DETOUR,
            _ => 0,
        };
        let mut best: Option<(u32, Tile)> = None;
        for (tile, steps) in sight.walks_from(hero.at).skip(1) {
            let is_needed = match (sight.thing(tile), sight.ground(tile)) {
                (Some(Thing::Food), _) if steps <= food_detour => return tile,
                (Some(Thing::Item(_)), _) if steps <= ITEM_DETOUR => return tile,
                (Some(Thing::Key), _) => true,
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
        Self { goal, steps, trail: Vec::new(), was_hungry: sight.hero().stamina < HUNGRY }
    }
}
