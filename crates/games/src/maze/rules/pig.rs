use serde::Serialize;
use tightrope_levelgen::{
    grid::{Direction, Tile},
    maze::Maze,
};

use super::{
    Event, Intent, Point,
    motion::{stride, units_a_tick},
};
use crate::maze::{Plan, tuning::*};

/// A guard.
#[derive(Clone, Debug, Serialize)]
pub struct Pig {
    pub(super) id: u32,
    pub(super) position: Point,
    post: Tile,
    /// Whether it leaves the King alone once he is far from its post.
    keeps_to_post: bool,
    heading: Direction,
    speed: i32,
    mood: Mood,
    /// Ticks until a timed mood ends.
    timer: u8,
    toughness: u8,
}

/// What a Pig is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Mood {
    /// Pacing left and right at its post.
    Patrolling,
    /// Startled by the King, and about to charge.
    Alert,
    /// Running at him.
    Charging,
    /// About to strike.
    WindingUp,
    /// Off balance after striking.
    Recovering,
    /// Thrown back by the hammer.
    Stunned,
    /// Walking back to its post.
    Returning,
    /// Watching him, and keeping still or backing away. Only a Pig with a mind of its own does.
    Wary,
}

impl Pig {
    /// Its number within the round.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Where it is.
    pub fn position(&self) -> Point {
        self.position
    }

    /// What it is doing.
    pub fn mood(&self) -> Mood {
        self.mood
    }

    /// Whether it has taken a blow.
    pub fn is_hurt(&self) -> bool {
        self.toughness < PIG_TOUGHNESS
    }

    /// Whether it is after the King.
    pub fn is_hunting(&self) -> bool {
        !matches!(self.mood, Mood::Patrolling | Mood::Returning)
    }

    pub(super) fn new(id: u32, post: Tile, plan: &Plan) -> Self {
        Self {
            id,
            position: Point::centre(post),
            post,
            keeps_to_post: plan.is_even,
            heading: if id.is_multiple_of(2) { Direction::Left } else { Direction::Right },
            speed: units_a_tick(plan.pig_speed),
            mood: Mood::Patrolling,
            timer: 0,
            toughness: PIG_TOUGHNESS,
        }
    }

    pub(super) fn is_beaten(&self) -> bool {
        self.toughness == 0
    }

    pub(super) fn take_blow(&mut self) {
        self.toughness -= 1;
        self.feel(Mood::Stunned, PIG_STUN);
    }

    /// Takes its turn. Returns whether it struck with the King in reach.
    pub(super) fn act(
        &mut self,
        king: Point,
        intent: Intent,
        maze: &Maze,
        events: &mut Vec<Event>,
    ) -> bool {
        let offset = (self.position.x - king.x).abs().max((self.position.y - king.y).abs());
        if offset > PIG_SLEEP_TILES * TILE {
            return false;
        }
        let (tile, gap) = (self.position.tile(), self.position.gap(king));
        let to_king = |limit: u32| maze.route(tile, king.tile(), limit);
        let is_its_business =
            || !self.keeps_to_post || maze.route(self.post, king.tile(), PIG_POST_STEPS).is_some();
        self.timer = self.timer.saturating_sub(1);
        match self.mood {
            Mood::Patrolling | Mood::Returning
                if to_king(PIG_NOTICE_STEPS).is_some() && is_its_business() =>
            {
                self.feel(Mood::Alert, PIG_ALERT);
                events.push(Event::PigNoticed(self.id));
            }
            Mood::Patrolling => self.patrol(maze),
            Mood::Returning => self.go_back(maze),
            Mood::Charging | Mood::Wary if !is_its_business() => self.mood = Mood::Returning,
            Mood::Charging if intent != Intent::Chase => self.mood = Mood::Wary,
            Mood::Wary => match (intent, to_king(PIG_GIVE_UP_STEPS)) {
                (_, None) => self.mood = Mood::Returning,
                (Intent::Chase, _) => self.mood = Mood::Charging,
                (Intent::Retreat, Some(route)) => {
                    if let Some(towards) = route.first {
                        self.run(maze, towards.opposite(), self.speed / 2);
                    }
                }
                (Intent::Wait, _) => {}
            },
            Mood::Charging if gap <= PIG_ATTACK_RANGE => {
                self.feel(Mood::WindingUp, (PIG_WIND_UP_LENGTH / self.speed) as u8);
                events.push(Event::PigWoundUp);
            }
            Mood::Charging => match to_king(PIG_GIVE_UP_STEPS).and_then(|route| route.first) {
                Some(way) => _ = self.run(maze, way, self.speed),
                None => self.mood = Mood::Returning,
            },
            Mood::WindingUp if self.timer == 0 => {
                self.feel(Mood::Recovering, PIG_RECOVERY);
                return gap <= PIG_REACH;
            }
            Mood::Stunned if self.timer > 0 => {
                let towards = to_king(PIG_GIVE_UP_STEPS).and_then(|route| route.first);
                if let Some(away) = towards.map(Direction::opposite) {
                    self.run(maze, away, PIG_KNOCK_BACK * i32::from(self.timer));
                }
            }
            Mood::Alert | Mood::Recovering | Mood::Stunned if self.timer == 0 => {
                self.mood = Mood::Charging;
            }
            Mood::Alert | Mood::WindingUp | Mood::Recovering | Mood::Stunned => {}
        }
        false
    }

    fn feel(&mut self, mood: Mood, ticks: u8) {
        (self.mood, self.timer) = (mood, ticks);
    }

    fn patrol(&mut self, maze: &Maze) {
        let strayed = Point::centre(self.post).ahead(self.heading, self.position);
        if strayed >= PIG_PATROL_RANGE || !self.run(maze, self.heading, self.speed / 2) {
            self.heading = self.heading.opposite();
        }
    }

    fn go_back(&mut self, maze: &Maze) {
        let post = Point::centre(self.post);
        if self.position.gap(post) <= self.speed {
            (self.position, self.heading, self.mood) = (post, Direction::Left, Mood::Patrolling);
            return;
        }
        let route = maze.route(self.position.tile(), self.post, u32::MAX);
        let within_tile =
            Direction::ALL.into_iter().find(|way| self.position.ahead(*way, post) > 0);
        if let Some(way) = route.and_then(|route| route.first).or(within_tile) {
            self.run(maze, way, self.speed / 2);
        }
    }

    /// Returns whether it could move.
    fn run(&mut self, maze: &Maze, way: Direction, length: i32) -> bool {
        let moved = stride(maze, self.position, self.heading, way, length);
        (self.position, self.heading) = moved.unwrap_or((self.position, self.heading));
        moved.is_some()
    }
}
