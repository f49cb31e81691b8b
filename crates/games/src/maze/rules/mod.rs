//! The rules of the maze.
//!
//! The King starts in the top left cell and wins by touching the target, which stands in the
//! cell farthest from him. Walls stop him. His torch lights a circle, and what it has lit stays
//! known. The paper's scenarios are in daylight instead, with the whole maze to be seen. He loses
//! when the torch burns out.
//!
//! Touching a diamond takes it, for points. Pigs guard the diamonds and pace left and right.
//! A Pig within three steps of the King runs at him, winds up and strikes, which costs him
//! health. Pigs block the way, except for a moment after he is hit. Two blows of his hammer beat
//! a Pig, and each blow throws it back; a miss leaves him open for longer than a hit.
//! Two misses in a row wind him: until he has rested, he walks on as he swings, and his blows
//! bounce off. Being hit stings him into one good blow.
//!
//! Health returns slowly when he has not been hit for two seconds. At zero he spends an extra
//! life to get up where he fell, and with none left he loses.
//!
//! He stands still while he reads the map, and the torch keeps burning.

mod king;
mod layout;
mod minds;
mod motion;
mod pig;
mod posting;
#[cfg(test)]
mod tests;

use serde::Serialize;
use strum::{IntoStaticStr, VariantNames};
use tightrope_determinism::Seed;
use tightrope_levelgen::{
    grid::{Grid, Tile},
    maze::Maze,
};

pub use self::{
    king::King,
    minds::Minds,
    motion::Point,
    pig::{Mood, Pig},
};
use self::{layout::Layout, minds::Intent};
use super::{Plan, plan::cells, tuning::*};
use crate::{Buttons, TICKS_PER_SECOND};

/// Something that happened during a tick. Pigs are named by [`Pig::id`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// The King reached another tile.
    Stepped(Tile),
    /// He took the diamond here, for these points.
    DiamondTaken(Tile, u32),
    /// He opened the map.
    MapOpened,
    /// He began a swing.
    Swung,
    /// His swing hit nothing.
    Missed,
    /// His swing hit the Pig here.
    PigHit(Point),
    /// He was winded, and his swing bounced off the Pig here.
    Bounced(Point),
    /// That blow beat the Pig here, for these points.
    PigBeaten(Point, u32),
    /// This Pig saw him.
    PigNoticed(u32),
    /// A Pig raised its fist.
    PigWoundUp,
    /// This Pig hit him.
    KingHit(u32),
    /// He fell and spent an extra life.
    LifeLost,
    /// The round is over.
    Ended(End),
}

/// Why a round is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum End {
    /// The King reached the target.
    Escaped,
    /// He fell with no extra life.
    Defeated,
    /// The torch burnt out.
    OutOfTime,
}

/// What the score is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Points {
    /// For the diamonds taken.
    pub diamonds: u32,
    /// For the Pigs beaten.
    pub pigs: u32,
    /// For reaching the target.
    pub door: u32,
    /// For the torch that was left then.
    pub time: u32,
}

#[derive(Serialize)]
pub(super) struct World {
    #[serde(skip)]
    pub maze: Maze,
    pub plan: Plan,
    pub target: Tile,
    pub king: King,
    pub pigs: Vec<Pig>,
    pub diamonds: Vec<Tile>,
    pub seen: Grid<bool>,
    pub visited: Grid<bool>,
    pub points: Points,
    pub ticks: u32,
    pub map_open: bool,
    pub end: Option<End>,
    hit_stop: u8,
    held: Buttons,
}

impl World {
    pub fn new(plan: &Plan, seed: Seed) -> Self {
        let plan = plan.playable();
        let Layout { maze, target, diamonds, posts } = Layout::new(&plan, seed);
        let mut world = Self {
            maze,
            plan,
            target,
            king: King::new(&plan),
            pigs: (0..).zip(posts).map(|(id, post)| Pig::new(id, post, &plan)).collect(),
            diamonds,
            seen: Grid::filled(plan.grid, plan.is_daylit()),
            visited: Grid::filled(plan.grid, false),
            points: Points::default(),
            ticks: 0,
            map_open: false,
            end: None,
            hit_stop: 0,
            held: Buttons::NONE,
        };
        world.visit(Maze::START);
        world
    }

    pub fn step(&mut self, held: Buttons, events: &mut Vec<Event>) {
        let pressed = held.without(self.held);
        self.held = held;
        self.ticks += 1;
        self.king.buffer(pressed);
        self.handle_map(pressed, events);
        if self.hit_stop > 0 {
            self.hit_stop -= 1;
        } else {
            self.king.recover(self.plan.regeneration);
            self.swing_hammer(events);
            self.move_king(events);
            self.move_pigs(events);
        }
        self.check_end(events);
    }

    pub fn torch_ticks(&self) -> u32 {
        let by_size = TORCH_BASE_TICKS + TORCH_TICKS_PER_CELL * cells(self.plan.grid);
        if self.plan.is_even { LONGEST_TORCH_TICKS } else { by_size.min(LONGEST_TORCH_TICKS) }
    }

    pub fn score(&self) -> u32 {
        let Points { diamonds, pigs, door, time } = self.points;
        diamonds + pigs + door + time
    }

    pub fn ticks_left(&self) -> u32 {
        self.torch_ticks() - self.ticks
    }

    fn handle_map(&mut self, pressed: Buttons, events: &mut Vec<Event>) {
        if self.map_open {
            self.map_open = pressed == Buttons::NONE;
        } else if pressed.has(Buttons::B) {
            self.map_open = true;
            events.push(Event::MapOpened);
        }
    }

    fn swing_hammer(&mut self, events: &mut Vec<Event>) {
        if !self.king.advance_swing(events) {
            return;
        }
        let king = self.king.position;
        let mut landed = false;
        for pig in self.pigs.iter_mut().filter(|pig| pig.position.gap(king) <= HAMMER_REACH) {
            if self.king.is_winded() {
                events.push(Event::Bounced(pig.position));
                continue;
            }
            landed = true;
            pig.take_blow();
            events.push(Event::PigHit(pig.position));
            if pig.is_beaten() {
                self.points.pigs += PIG_POINTS;
                events.push(Event::PigBeaten(pig.position, PIG_POINTS));
            }
        }
        self.pigs.retain(|pig| !pig.is_beaten());
        self.king.follow_through(landed);
        if landed {
            self.hit_stop = HIT_STOP;
        } else {
            events.push(Event::Missed);
        }
    }

    fn move_king(&mut self, events: &mut Vec<Event>) {
        let before = self.king.position.tile();
        if self.map_open {
            self.king.stand();
        } else {
            self.king.walk(self.held, &self.maze, &self.pigs);
        }
        let (position, tile) = (self.king.position, self.king.position.tile());
        if tile != before {
            self.visit(tile);
            events.push(Event::Stepped(tile));
        }
        let touches = |diamond: &Tile| position.gap(Point::centre(*diamond)) <= PICK_UP_RANGE;
        if let Some(index) = self.diamonds.iter().position(touches) {
            self.points.diamonds += DIAMOND_POINTS;
            events.push(Event::DiamondTaken(self.diamonds.remove(index), DIAMOND_POINTS));
        }
    }

    fn move_pigs(&mut self, events: &mut Vec<Event>) {
        for pig in &mut self.pigs {
            let intent = match &self.plan.minds {
                Some(minds) if matches!(pig.mood(), Mood::Charging | Mood::Wary) => {
                    minds.intent(pig, &self.king, self.ticks)
                }
                _ => Intent::Chase,
            };
            let strikes_home = pig.act(self.king.position, intent, &self.maze, events);
            if strikes_home && !self.king.is_safe() {
                events.push(Event::KingHit(pig.id));
                self.king.take_blow(blow(&self.plan, self.ticks), events);
                self.hit_stop = HIT_STOP;
                self.map_open = false;
            }
        }
    }

    fn check_end(&mut self, events: &mut Vec<Event>) {
        self.end = if self.king.is_down() {
            Some(End::Defeated)
        } else if self.king.position.tile() == self.target {
            self.points.door = TARGET_POINTS_PER_GRID * u32::from(self.plan.grid);
            self.points.time = POINTS_PER_SPARE_SECOND * (self.ticks_left() / TICKS_PER_SECOND);
            Some(End::Escaped)
        } else {
            (self.ticks_left() == 0).then_some(End::OutOfTime)
        };
        events.extend(self.end.map(Event::Ended));
    }

    fn visit(&mut self, centre: Tile) {
        if self.visited.has(centre) {
            return;
        }
        self.visited.set(centre, true);
        for y in centre.y - LIGHT_RADIUS..=centre.y + LIGHT_RADIUS {
            for x in centre.x - LIGHT_RADIUS..=centre.x + LIGHT_RADIUS {
                if lights(centre, Tile { x, y }) {
                    self.seen.set(Tile { x, y }, true);
                }
            }
        }
    }
}

/// Whether a torch at `centre` lights `tile`. Light passes over the walls.
pub(super) fn lights(centre: Tile, tile: Tile) -> bool {
    (tile.x - centre.x).pow(2) + (tile.y - centre.y).pow(2) <= LIGHT_RADIUS * (LIGHT_RADIUS + 1)
}

/// Under an even plan, a blow's force depends on the tick that it lands on.
fn blow(plan: &Plan, tick: u32) -> u32 {
    let forces: &[u32] = if plan.is_even { &FORCES } else { &[100] };
    plan.pig_damage * forces[Seed::new(0).stream("force", tick).index(forces.len())] / 100
}
