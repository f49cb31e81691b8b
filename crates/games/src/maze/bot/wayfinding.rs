//! Picks the next cell to walk to, by depth-first search with a limited look ahead. By daylight it
//! traces the route by eye, and sometimes takes a wrong way for it.

use std::collections::{BTreeMap, BTreeSet};

use tightrope_adapt::fla::Factor;
use tightrope_determinism::Stream;
use tightrope_levelgen::{
    grid::{Direction, Tile},
    maze::Maze,
};

use super::habits::{Habits, Urge};
use crate::maze::{Ground, Sight, tuning::NEARBY_STEPS};

/// How far the eye follows a corridor, from novice to expert.
const LOOK_AHEAD_STEPS: (f64, f64) = (10.0, 28.0);
/// The error, in tiles, in judging which way leads nearer the target.
const BEARING_ERROR: (f64, f64) = (7.0, 1.5);
const MISREAD_CHANCE: (f64, f64) = (0.15, 0.02);

pub struct Wayfinding {
    look_ahead: usize,
    bearing_error: f64,
    misread_chance: f64,
    /// The cells from the start to the one being walked to.
    path: Vec<Tile>,
    /// Cells that lead nowhere worth going.
    ruled_out: BTreeSet<Tile>,
    wants_diamond: BTreeMap<Tile, bool>,
    tries_dead_end: BTreeMap<Tile, bool>,
    /// Where the target was last seen, in the light or on the map.
    target: Option<Tile>,
    knows_the_way: bool,
    persistence: Urge,
    trial_and_error: Urge,
}

/// What can be seen down one way from a fork.
#[derive(Default)]
struct Prospect {
    has_target: bool,
    has_wanted_diamond: bool,
    has_any_diamond: bool,
    has_fork: bool,
    /// Of the places where it runs out of sight, the least distance to the target.
    runs_on: Option<u32>,
}

impl Wayfinding {
    pub fn new(habits: &Habits, stream: &mut Stream) -> Self {
        Self {
            look_ahead: habits.by_expertise(LOOK_AHEAD_STEPS) as usize,
            bearing_error: habits.by_expertise(BEARING_ERROR),
            misread_chance: habits.by_expertise(MISREAD_CHANCE),
            path: vec![Maze::START],
            ruled_out: BTreeSet::new(),
            wants_diamond: BTreeMap::new(),
            tries_dead_end: BTreeMap::new(),
            target: None,
            knows_the_way: false,
            persistence: habits.urge(Factor::Persistence, 1.0, stream),
            trial_and_error: habits.urge(Factor::TrialAndError, 1.0, stream),
        }
    }

    pub fn want_every_diamond(&mut self) {
        self.persistence = Urge::ALWAYS;
    }

    pub fn note_target(&mut self, sight: &Sight) {
        self.target = sight.target().or(self.target);
    }

    /// Moves on from the cell last returned, or from the start.
    pub fn next_cell(&mut self, sight: &Sight, stream: &mut Stream) -> Tile {
        let here = self.path.last().copied().unwrap_or(Maze::START);
        let behind = self.path.iter().nth_back(1).copied();
        let cell = |way: Direction| here.step(way).step(way);
        let mut ways: Vec<Direction> =
            sight.exits(here).filter(|way| Some(cell(*way)) != behind).collect();
        let in_corridor = ways.len() == 1;
        ways.retain(|way| !self.ruled_out.contains(&cell(*way)));

        let way = if in_corridor { ways.pop() } else { self.weigh(sight, here, &ways, stream) };
        match (way, behind) {
            (Some(way), _) => self.path.push(cell(way)),
            (None, Some(_)) => self.ruled_out.extend(self.path.pop()),
            (None, None) => (self.ruled_out, self.knows_the_way) = (BTreeSet::new(), false),
        }
        self.path.last().copied().unwrap_or(here)
    }

    /// A wanted diamond comes first, then a whim, then the target, then the likeliest unknown.
    fn weigh(
        &mut self,
        sight: &Sight,
        fork: Tile,
        ways: &[Direction],
        stream: &mut Stream,
    ) -> Option<Direction> {
        let prospects: Vec<Prospect> =
            ways.iter().map(|way| self.survey(sight, fork, *way, stream)).collect();
        self.knows_the_way |= prospects.iter().any(|prospect| prospect.has_target);
        let mut rank = |way: Direction, prospect: &Prospect| -> Option<(u8, i32)> {
            match prospect {
                Prospect { has_target: true, .. } => Some((2, 0)),
                Prospect { has_wanted_diamond: true, .. } => Some((0, 0)),
                Prospect { runs_on: Some(_), .. } if self.knows_the_way => None,
                Prospect { runs_on: Some(distance), .. } => match sight.is_on_route(fork.step(way))
                {
                    Some(true) => Some((3, 1)),
                    Some(false) => stream.chance(self.misread_chance).then_some((3, 0)),
                    None => {
                        Some((3, *distance as i32 + (self.bearing_error * stream.noise()) as i32))
                    }
                },
                Prospect { has_fork: false, has_any_diamond: false, .. } => {
                    let whim = self.tries_dead_end.entry(fork.step(way));
                    whim.or_insert_with(|| self.trial_and_error.fires(stream)).then_some((1, 0))
                }
                Prospect { .. } => None,
            }
        };
        let ranked =
            ways.iter().zip(&prospects).filter_map(|(way, it)| Some((rank(*way, it)?, *way)));
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, way)| way)
    }

    fn survey(
        &mut self,
        sight: &Sight,
        fork: Tile,
        way: Direction,
        stream: &mut Stream,
    ) -> Prospect {
        let far_corner = Tile { x: sight.grid().into(), y: sight.grid().into() };
        let diamonds: Vec<Tile> =
            sight.diamonds().filter(|it| it.manhattan(fork) as usize <= self.look_ahead).collect();
        let mut prospect = Prospect::default();
        let mut pending = vec![(fork.step(way), way, 1)];
        while let Some((tile, way, steps)) = pending.pop() {
            prospect.has_target |= sight.target() == Some(tile);
            if diamonds.contains(&tile) {
                prospect.has_any_diamond = true;
                prospect.has_wanted_diamond |= steps <= NEARBY_STEPS && self.wants(tile, stream);
            }
            let onward: Vec<Direction> =
                sight.exits(tile).filter(|it| *it != way.opposite()).collect();
            prospect.has_fork |= onward.len() > 1;
            let in_the_dark =
                Direction::ALL.iter().any(|it| sight.ground(tile.step(*it)) == Ground::Unseen);
            if in_the_dark || steps == self.look_ahead && !onward.is_empty() {
                let distance = tile.manhattan(self.target.unwrap_or(far_corner));
                prospect.runs_on = Some(prospect.runs_on.map_or(distance, |it| it.min(distance)));
            }
            if steps < self.look_ahead {
                pending.extend(onward.into_iter().map(|way| (tile.step(way), way, steps + 1)));
            }
        }
        prospect
    }

    fn wants(&mut self, diamond: Tile, stream: &mut Stream) -> bool {
        *self.wants_diamond.entry(diamond).or_insert_with(|| self.persistence.fires(stream))
    }
}
