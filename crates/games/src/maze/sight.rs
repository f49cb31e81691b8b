use tightrope_levelgen::{
    grid::{Direction, Tile},
    maze::Route,
};

use super::{
    End, King, Pig, Points,
    rules::{World, lights},
    tuning::LIGHT_RADIUS,
};
use crate::TICKS_PER_SECOND;

/// What the player can see of a round. The view and the bots both get this and nothing more.
#[derive(Clone, Copy)]
pub struct Sight<'a>(&'a World);

/// What a tile is known to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// Beyond the outer wall.
    Outside,
    /// Never lit.
    Unseen,
    /// A wall.
    Wall,
    /// Floor that the King has not walked on.
    Floor,
    /// Floor that he has.
    Trail,
}

impl Ground {
    /// Whether it is known to be floor.
    pub fn is_floor(self) -> bool {
        matches!(self, Self::Floor | Self::Trail)
    }
}

impl<'a> Sight<'a> {
    /// How far the torch shines, in tiles.
    pub const LIGHT_RADIUS: i32 = LIGHT_RADIUS;

    pub(super) fn of(world: &'a World) -> Self {
        Self(world)
    }

    /// Tiles a side.
    pub fn grid(&self) -> u16 {
        self.0.plan.grid
    }

    /// The King.
    pub fn king(&self) -> &'a King {
        &self.0.king
    }

    /// What is known of `tile`.
    pub fn ground(&self, tile: Tile) -> Ground {
        match self.0.seen.get(tile) {
            None => Ground::Outside,
            Some(false) => Ground::Unseen,
            Some(true) if self.0.visited.has(tile) => Ground::Trail,
            Some(true) if self.0.maze.is_floor(tile) => Ground::Floor,
            Some(true) => Ground::Wall,
        }
    }

    /// Whether the whole maze can be seen, with all that is in it.
    pub fn is_daylit(&self) -> bool {
        self.0.plan.is_daylit()
    }

    /// The Pigs that can be seen.
    pub fn pigs(&self) -> impl Iterator<Item = &'a Pig> + use<'a> {
        let (centre, is_daylit) = (self.king().position().tile(), self.is_daylit());
        self.0.pigs.iter().filter(move |pig| is_daylit || lights(centre, pig.position().tile()))
    }

    /// Those that a torch would light.
    pub fn pigs_nearby(&self) -> impl Iterator<Item = &'a Pig> + use<'a> {
        let centre = self.king().position().tile();
        self.0.pigs.iter().filter(move |pig| lights(centre, pig.position().tile()))
    }

    /// The diamonds that have been seen, or all of them while the map is open.
    pub fn diamonds(&self) -> impl Iterator<Item = Tile> + use<'a> {
        let sight = *self;
        self.0.diamonds.iter().copied().filter(move |tile| sight.shows(*tile))
    }

    /// The target, if it has been seen or the map is open.
    pub fn target(&self) -> Option<Tile> {
        Some(self.0.target).filter(|tile| self.shows(*tile))
    }

    /// Whether the map is open.
    pub fn map_is_open(&self) -> bool {
        self.0.map_open
    }

    /// Diamonds taken, and how many there were.
    pub fn haul(&self) -> (u32, u32) {
        (self.0.plan.diamonds - self.0.diamonds.len() as u32, self.0.plan.diamonds)
    }

    /// The round's points so far.
    pub fn score(&self) -> u32 {
        self.0.score()
    }

    /// The same, by what they are for.
    pub fn points(&self) -> Points {
        self.0.points
    }

    /// Whether the King has reached the target.
    pub fn is_won(&self) -> bool {
        self.0.end == Some(End::Escaped)
    }

    /// Seconds until the torch burns out, rounded up.
    pub fn seconds_left(&self) -> u32 {
        self.0.ticks_left().div_ceil(TICKS_PER_SECOND)
    }

    /// The King's way to `tile`, if it is so short that all of it is lit.
    pub(super) fn route_to(&self, tile: Tile) -> Option<Route> {
        self.0.maze.route(self.king().position().tile(), tile, LIGHT_RADIUS as u32)
    }

    /// By daylight, whether `tile` lies on the direct route to the target.
    pub(super) fn is_on_route(&self, tile: Tile) -> Option<bool> {
        self.is_daylit().then(|| self.0.maze.way_home(self.0.target).any(|it| it == tile))
    }

    /// The ways from `tile` onto floor that has been seen.
    pub(super) fn exits(&self, tile: Tile) -> impl Iterator<Item = Direction> + use<'a> {
        let sight = *self;
        Direction::ALL.into_iter().filter(move |way| sight.ground(tile.step(*way)).is_floor())
    }

    fn shows(&self, tile: Tile) -> bool {
        self.0.map_open || self.0.seen.has(tile)
    }
}
