//! Joins rooms' ways into a route over the whole floor, and makes sure that its stamina lasts.

use std::{collections::BTreeSet, iter::repeat_n};

use tightrope_levelgen::{
    grid::{Direction, Tile},
    layout::Layout,
};

use super::{Floor, Ground, Thing, catalogue::Entry};
use crate::roguelike::{
    Action, Way,
    room::SIDE,
    tuning::{FOOD, HALLWAY, PROVISION, RESERVE, STAMINA},
};

/// Stamina is counted in hundredths here, so that a walk can cost a share more than the route.
const WHOLE: u32 = 100;

/// Down each branch from the hall and back, and so onto the stairs.
pub fn through(layout: &Layout, entries: &[&Entry]) -> Vec<Action> {
    let mut route = Vec::new();
    for &(side, slot) in &layout.slots()[0].onward {
        route.extend(walk(side, SIDE / 2));
        explore(layout, entries, side, slot, &mut route);
        route.extend(walk(side.opposite(), SIDE / 2));
    }
    // The hero starts one step along it.
    route.into_iter().skip(1).collect()
}

/// From a door, along its hallway towards `heading`, through all that lies beyond, and back.
fn explore(
    layout: &Layout,
    entries: &[&Entry],
    heading: Direction,
    slot: usize,
    route: &mut Vec<Action>,
) {
    let (entry, back) = (entries[slot - 1], heading.opposite());
    route.extend(walk(heading, HALLWAY + 1));
    let mut from = back;
    for &(to, beyond) in &layout.slots()[slot].onward {
        route.extend(entry.moves(Way { from, to }));
        explore(layout, entries, to, beyond, route);
        from = to;
    }
    route.extend(entry.moves(Way { from, to: back }));
    route.extend(walk(back, HALLWAY + 1));
}

fn walk(direction: Direction, steps: i32) -> impl Iterator<Item = Action> {
    repeat_n(Action::Move(direction), steps as usize)
}

/// Where the hero stands after each turn of the route.
fn tiles(floor: &Floor) -> Vec<Tile> {
    let step = |at: &mut Tile, action: &Action| {
        if let Action::Move(direction) = action {
            *at = at.step(*direction);
        }
        Some(*at)
    };
    floor.route.iter().scan(floor.start(), step).collect()
}

/// Adds food along the route until neither it nor a longer walk along it runs short.
pub fn provision(floor: &mut Floor) {
    let tiles = &tiles(floor);
    while let Some(hungry) = [PROVISION, WHOLE].iter().find_map(|it| shortfall(floor, tiles, *it)) {
        let free = |ground: Ground| {
            let suits = |tile: &&Tile| floor.ground.get(**tile) == Some(ground);
            hungry.iter().filter(suits).rfind(|tile| floor.things.get(**tile) == Some(None))
        };
        // Every walk passes through the hallways, wherever it strays in the rooms.
        let Some(&tile) = free(Ground::Hallway).or_else(|| free(Ground::Floor)) else { return };
        floor.things.set(tile, Some(Thing::Food));
    }
}

/// If a walk at `cost` a turn runs short, the tiles just before that on which it would have eaten.
fn shortfall<'a>(floor: &Floor, tiles: &'a [Tile], cost: u32) -> Option<&'a [Tile]> {
    let (mut stamina, mut eaten, mut hungry_from) = (STAMINA * WHOLE, BTreeSet::new(), 0);
    for (turn, tile) in tiles.iter().enumerate() {
        if stamina + FOOD * WHOLE > STAMINA * WHOLE {
            hungry_from = turn + 1;
        } else if floor.things.get(*tile) == Some(Some(Thing::Food)) && eaten.insert(*tile) {
            stamina += FOOD * WHOLE;
        }
        stamina -= cost;
        if stamina < RESERVE * WHOLE {
            return Some(&tiles[hungry_from..=turn]);
        }
    }
    None
}
