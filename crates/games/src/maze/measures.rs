//! Watches a round's events and measures the player. It cannot change the game.
//!
//! A *dead end* is the corridor from a fork to a cell with no way on. One that holds neither a
//! diamond nor the target is *barren*, and walking into it is a wrong turn. A *retreat* is
//! turning back from a Pig that is after him, or wavering: turning back twice in a few steps.

use serde::Serialize;
use tightrope_adapt::{
    Challenge, Margin, Outcome,
    fla::{Behaviour, Derived},
};
use tightrope_determinism::maths::round_to;
use tightrope_levelgen::{grid::Tile, maze::Maze};

use super::{
    End, Event, Pig, Reaction,
    reactions::Reactions,
    rules::World,
    tuning::{AMPLE_TORCH, NEARBY_STEPS, PIG_GIVE_UP_STEPS, WAVER_STEPS},
};
use crate::{Ending, Readings, game::seconds, maze::Cause};

/// What the maze measures in a round.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Measures {
    /// The paper's six features, the chances that the round gave to show them, and how it went.
    #[serde(flatten)]
    pub behaviour: Behaviour,
    /// The paper's four derived features.
    #[serde(flatten)]
    pub derived: Derived,
    /// Signs of skill.
    pub readings: Readings,
    /// To each Pig, if they have minds.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reactions: Vec<Reaction>,
}

pub(super) struct Meter {
    /// The fork and the first cell of each barren dead end.
    barren: Vec<(Tile, Tile)>,
    /// The diamonds that lay off the direct route.
    off_route: Vec<Tile>,
    /// The King's tile, then the one before it.
    last_tiles: [Tile; 2],
    steps_since_turning_back: u32,
    steps_since_retreat: u32,
    /// Each Pig that came for him, and whether he has stayed unhurt by it.
    encounters: Vec<(u32, bool)>,
    retreats: u32,
    victories: u32,
    map_views: u32,
    hits: u32,
    wind_ups: u32,
    busy_ticks: u32,
    lowest_life: f64,
    reactions: Reactions,
}

impl Meter {
    pub fn new(world: &World) -> Self {
        let maze = &world.maze;
        let mut barren = Vec::new();
        for tip in maze.cells().filter(|cell| maze.exits(*cell).count() == 1) {
            let is_corridor = |tile: &Tile| maze.exits(*tile).count() <= 2 && *tile != Maze::START;
            let corridor: Vec<Tile> = maze.way_home(tip).take_while(is_corridor).collect();
            let rewards = |tile: &Tile| *tile == world.target || world.diamonds.contains(tile);
            if let [.., first_cell, _] = corridor[..]
                && !corridor.iter().any(rewards)
            {
                barren.extend(maze.way_home(first_cell).nth(2).map(|fork| (fork, first_cell)));
            }
        }
        let direct: Vec<Tile> = maze.way_home(world.target).collect();
        Self {
            barren,
            off_route: world.diamonds.iter().copied().filter(|it| !direct.contains(it)).collect(),
            last_tiles: [Maze::START; 2],
            steps_since_turning_back: WAVER_STEPS,
            steps_since_retreat: WAVER_STEPS,
            encounters: Vec::new(),
            retreats: 0,
            victories: 0,
            map_views: 0,
            hits: 0,
            wind_ups: 0,
            busy_ticks: 0,
            lowest_life: 1.0,
            reactions: Reactions::default(),
        }
    }

    pub fn observe(&mut self, world: &World, events: &[Event]) {
        let king = &world.king;
        self.busy_ticks += u32::from(king.is_moving() || king.is_swinging() || world.map_open);
        for event in events {
            if world.plan.minds.is_some() {
                self.reactions.count(world, *event, *event == Event::Stepped(self.last_tiles[1]));
            }
            match *event {
                Event::Stepped(tile) => self.follow(world, tile),
                Event::DiamondTaken(..) | Event::PigBeaten(..) => self.victories += 1,
                Event::MapOpened => self.map_views += 1,
                Event::PigWoundUp => self.wind_ups += 1,
                Event::PigNoticed(pig) => _ = self.encounter(pig),
                Event::KingHit(pig) => {
                    self.hits += 1;
                    self.lowest_life = self.lowest_life.min(life(world));
                    *self.encounter(pig) = false;
                }
                _ => {}
            }
        }
    }

    pub fn ending(&self, world: &World, end: End) -> Ending<Measures, Cause> {
        let challenges = self.encounters.iter().map(|(_, unhurt)| Challenge::new(*unhurt));
        let margin = margin(world, end, self.lowest_life);
        let behaviour = self.behaviour(world, margin);
        let readings = Readings::default()
            .with("wind_ups", self.wind_ups, behaviour.foes_met)
            .with("hits", self.hits, behaviour.foes_met);
        Ending {
            outcome: Outcome::new(end == End::Escaped, margin).with_challenges(challenges),
            cause: match end {
                End::Escaped => Cause::Escaped,
                End::Defeated => Cause::Defeated,
                End::OutOfTime => Cause::OutOfTime,
            },
            score: world.score(),
            measures: Measures {
                behaviour,
                derived: behaviour.derived(),
                readings,
                reactions: self.reactions.0.clone(),
            },
        }
    }

    fn follow(&mut self, world: &World, tile: Tile) {
        let [last, before_last] = self.last_tiles;
        self.last_tiles = [tile, last];
        self.steps_since_turning_back += 1;
        self.steps_since_retreat += 1;
        if tile != before_last {
            return;
        }
        let wavers = self.steps_since_turning_back <= WAVER_STEPS;
        let flees = || {
            let gap = |pig: &Pig, tile: Tile| {
                world.maze.route(tile, pig.position().tile(), PIG_GIVE_UP_STEPS).map(|it| it.steps)
            };
            let hunters = world.pigs.iter().filter(|pig| pig.is_hunting());
            hunters.filter_map(|pig| gap(pig, last).zip(gap(pig, tile))).any(|(was, is)| is > was)
        };
        if self.steps_since_retreat > WAVER_STEPS && (wavers || flees()) {
            self.retreats += 1;
            self.steps_since_retreat = 0;
        }
        self.steps_since_turning_back = 0;
    }

    fn encounter(&mut self, pig: u32) -> &mut bool {
        let index = self.encounters.iter().position(|(id, _)| *id == pig).unwrap_or_else(|| {
            self.encounters.push((pig, true));
            self.encounters.len() - 1
        });
        &mut self.encounters[index].1
    }

    fn behaviour(&self, world: &World, margin: Margin) -> Behaviour {
        let visited = |tile: Tile| world.visited.has(tile);
        let is_near = |it: &&Tile| world.maze.way_home(**it).take(NEARBY_STEPS + 1).any(visited);
        let is_taken = |diamond: &&Tile| !world.diamonds.contains(diamond);
        Behaviour {
            c: self.retreats,
            b: self.victories,
            m: self.barren.iter().filter(|(_, first_cell)| visited(*first_cell)).count() as u32,
            t: round_to(seconds(world.ticks), 2),
            o: world.diamonds.len() as u32,
            i: self.map_views,
            par: round_to(direct_steps(world) / world.plan.king_speed, 2),
            busy: round_to(seconds(self.busy_ticks), 2),
            turns: self.barren.iter().filter(|(fork, _)| visited(*fork)).count() as u32,
            prizes: world.plan.diamonds,
            detours: self.off_route.iter().filter(is_near).count() as u32,
            detours_taken: self.off_route.iter().filter(is_taken).count() as u32,
            foes_met: self.encounters.len() as u32,
            hits: self.hits,
            margin: round_to(margin.get(), 3),
        }
    }
}

fn direct_steps(world: &World) -> f64 {
    world.maze.depth(world.target).unwrap_or_default().into()
}

/// The share of all his lives that the King has left.
fn life(world: &World) -> f64 {
    (f64::from(world.king.extra_lives()) + world.king.health())
        / f64::from(world.plan.extra_lives + 1)
}

/// A win is as safe as the scarcer of life at its lowest and time.
/// A loss is as bad as the route not walked.
fn margin(world: &World, end: End, lowest_life: f64) -> Margin {
    if end == End::Escaped {
        let time = f64::from(world.ticks_left()) / f64::from(world.torch_ticks());
        let ample = if world.plan.is_even { AMPLE_TORCH } else { 1.0 };
        return Margin::nearest(lowest_life.min(time / ample).max(0.001));
    }
    let unwalked = world.maze.way_home(world.target).take_while(|tile| !world.visited.has(*tile));
    Margin::nearest(-(unwalked.count() as f64 / direct_steps(world)).max(0.001))
}
