//! Where everything stands when a round begins.

use std::collections::BTreeSet;

use tightrope_determinism::Seed;
use tightrope_levelgen::{
    grid::{Direction, Tile},
    maze::Maze,
};

use super::posting;
use crate::maze::{
    Plan,
    tuning::{EVEN_CANDIDATES, NEARBY_STEPS, SAFE_STEPS, WINDING},
};

pub struct Layout {
    pub maze: Maze,
    pub target: Tile,
    pub diamonds: Vec<Tile>,
    pub posts: Vec<Tile>,
}

impl Layout {
    pub fn new(plan: &Plan, seed: Seed) -> Self {
        let grow = |index: u32| {
            Maze::grow(plan.grid, WINDING, &mut seed.stream("walls", index))
                .expect("a playable plan has a valid width")
        };
        let (maze, even_posts) = match plan.is_even {
            true => posting::evenest((0..EVEN_CANDIDATES).map(grow), plan),
            false => (grow(0), Vec::new()),
        };
        let target = maze.farthest();
        let mut free: Vec<Tile> =
            maze.cells().filter(|cell| ![Maze::START, target].contains(cell)).collect();
        seed.stream("objects", 0).shuffle(&mut free);

        // Diamonds go at the ends of side passages, near the direct route first, so that taking
        // one is a choice. Half of those ends stay empty.
        let direct: BTreeSet<Tile> = maze.way_home(target).collect();
        let is_near =
            |it: &Tile| maze.way_home(*it).take(NEARBY_STEPS + 1).any(|it| direct.contains(&it));
        let mut tips: Vec<Tile> =
            free.iter().copied().filter(|cell| maze.exits(*cell).count() == 1).collect();
        tips.sort_by_cached_key(|tip| !is_near(tip));
        let on_route = free.iter().filter(|cell| direct.contains(cell));
        let mut placed = BTreeSet::new();
        let mut diamonds: Vec<Tile> = (tips.iter().step_by(2).chain(on_route).chain(&free))
            .copied()
            .filter(|cell| placed.insert(*cell))
            .collect();
        diamonds.truncate(plan.diamonds as usize);

        if plan.is_even {
            return Self { maze, target, diamonds, posts: even_posts };
        }
        let mut taken: BTreeSet<Tile> = diamonds.iter().copied().collect();
        let can_pace = |tile: &Tile| {
            tile.x % 2 == 1
                && maze.exits(*tile).any(|way| matches!(way, Direction::Left | Direction::Right))
        };
        // Every other Pig stands on the way to a diamond; the rest bar the way to the target.
        let guards = diamonds.iter().filter_map(|it| maze.way_home(*it).skip(1).find(can_pace));
        let sentries = free.iter().copied().filter(|it| direct.contains(it)).filter(can_pace);
        let posts = sentries
            .zip(guards.clone())
            .flat_map(<[Tile; 2]>::from)
            .chain(guards)
            .chain(free.iter().copied().filter(can_pace))
            .chain(free.iter().copied())
            .filter(|post| maze.depth(*post) >= Some(SAFE_STEPS) && taken.insert(*post))
            // The smallest maze has nowhere else far enough from the start.
            .chain([target])
            .take(plan.pigs as usize)
            .collect();
        Self { maze, target, diamonds, posts }
    }
}
