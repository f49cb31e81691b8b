//! Walking distances that ignore enemies and stamina, so they never overestimate.

use std::collections::VecDeque;

use tightrope_levelgen::grid::{Direction, Grid, Tile};

use super::{
    level::{Ground, Level},
    rules::State,
};

/// Longer than any walk, and small enough to add up.
const UNREACHABLE: u32 = 1 << 20;

pub struct Distances {
    to_items: Vec<Grid<u32>>,
    to_exit: Grid<u32>,
    /// For each set of switches and each switch: the walk from it, through the set, to the exit.
    tours: Vec<Vec<u32>>,
}

impl Distances {
    pub fn new(level: &Level) -> Self {
        let mut distances = Self {
            to_items: level.items.iter().map(|item| flood(level, *item)).collect(),
            to_exit: flood(level, level.exit),
            tours: Vec::new(),
        };
        // Held and Karp's table: each set needs only the smaller sets before it.
        for set in 0..=level.switch_bits() {
            let tours = level.switches().iter().map(|from| distances.tour(*from, set)).collect();
            distances.tours.push(tours);
        }
        distances
    }

    pub fn to_item(&self, from: Tile, item: usize) -> u32 {
        self.to_items[item].get(from).unwrap_or(UNREACHABLE)
    }

    pub fn to_exit(&self, from: Tile) -> u32 {
        self.to_exit.get(from).unwrap_or(UNREACHABLE)
    }

    pub fn to_win(&self, level: &Level, state: &State) -> u32 {
        self.tour(state.player, state.items_left & level.switch_bits())
    }

    fn tour(&self, from: Tile, switches: u32) -> u32 {
        let through = |next: usize| {
            self.to_item(from, next) + self.tours[(switches & !(1 << next)) as usize][next]
        };
        let members = (0..self.to_items.len()).filter(|it| switches & (1 << it) != 0);
        members.map(through).min().unwrap_or_else(|| self.to_exit(from))
    }
}

fn flood(level: &Level, goal: Tile) -> Grid<u32> {
    let mut steps = Grid::filled(level.side(), UNREACHABLE);
    steps.set(goal, 0);
    let mut queue = VecDeque::from([(goal, 0)]);
    while let Some((tile, distance)) = queue.pop_front() {
        for next in Direction::ALL.map(|direction| tile.step(direction)) {
            let is_walkable = matches!(level.at(next), Ground::Floor | Ground::Item(_));
            if is_walkable && steps.get(next) == Some(UNREACHABLE) {
                steps.set(next, distance + 1);
                queue.push_back((next, distance + 1));
            }
        }
    }
    steps
}
