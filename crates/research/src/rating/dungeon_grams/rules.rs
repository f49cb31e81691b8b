//! Each turn the player steps or waits, for 1 of 40 stamina. Food gives 25 back, up to the 40.
//! Spikes, enemies and an empty stamina bar kill. The exit is a wall until every switch is taken.
//!
//! Enemies step every second turn: towards a player within 3 tiles of their post, or else home.
//! They try the longer axis first, and keep off spikes, switches, the exit and each other.

use tightrope_levelgen::grid::{Direction, Tile};

use super::level::{Ground, Level, MAX_ENEMIES};

pub const FULL_STAMINA: u8 = 40;
pub const FOOD_STAMINA: u8 = 25;
const CHASE_RANGE: i32 = 3;

/// A step, or `None` to wait.
pub type Move = Option<Direction>;

pub const MOVES: [Move; 5] = [
    Some(Direction::Up),
    Some(Direction::Down),
    Some(Direction::Left),
    Some(Direction::Right),
    None,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub player: Tile,
    pub stamina: u8,
    /// A bit for each of `Level::items`.
    pub items_left: u32,
    /// Bytes, because a search holds many states. Only as many as there are posts are used.
    enemies: [[u8; 2]; MAX_ENEMIES],
    enemies_move_next: bool,
}

impl State {
    pub fn new(level: &Level) -> Self {
        Self {
            player: level.start,
            stamina: FULL_STAMINA,
            items_left: (1 << level.items.len()) - 1,
            enemies: std::array::from_fn(|it| level.posts.get(it).map_or([0; 2], |it| pack(*it))),
            enemies_move_next: false,
        }
    }

    pub fn has_won(&self, level: &Level) -> bool {
        self.player == level.exit
    }

    pub fn is_left(&self, item: usize) -> bool {
        self.items_left & (1 << item) != 0
    }

    /// The state one turn on, or `None` if the player dies. A step into a wall is a wait.
    pub fn after(mut self, level: &Level, chosen: Move) -> Option<Self> {
        let target = chosen.map_or(self.player, |direction| self.player.step(direction));
        self.stamina -= 1;
        match level.at(target) {
            Ground::Spike => return None,
            Ground::Wall => {}
            Ground::Exit if self.items_left & level.switch_bits() != 0 => {}
            Ground::Exit => return Some(Self { player: target, ..self }),
            Ground::Item(item) if self.is_left(item.into()) => {
                self.player = target;
                self.items_left &= !(1 << item);
                if usize::from(item) >= level.switch_count {
                    self.stamina = (self.stamina + FOOD_STAMINA).min(FULL_STAMINA);
                }
            }
            Ground::Floor | Ground::Item(_) => self.player = target,
        }
        if self.stamina == 0 || self.has_enemy_on(level, self.player) {
            return None;
        }
        if self.enemies_move_next {
            (0..level.posts.len()).for_each(|enemy| self.move_enemy(level, enemy));
        }
        self.enemies_move_next ^= true;
        (!self.has_enemy_on(level, self.player)).then_some(self)
    }

    pub fn has_enemy_within(&self, level: &Level, steps: u32) -> bool {
        let is_near = |[x, y]: &[u8; 2]| {
            self.player.manhattan(Tile { x: (*x).into(), y: (*y).into() }) <= steps
        };
        self.enemies[..level.posts.len()].iter().any(is_near)
    }

    fn has_enemy_on(&self, level: &Level, tile: Tile) -> bool {
        self.enemies[..level.posts.len()].contains(&pack(tile))
    }

    fn move_enemy(&mut self, level: &Level, enemy: usize) {
        let (post, [x, y]) = (level.posts[enemy], self.enemies[enemy].map(i32::from));
        let squared_distance = (self.player.x - post.x).pow(2) + (self.player.y - post.y).pow(2);
        let goal = if squared_distance <= CHASE_RANGE.pow(2) { self.player } else { post };
        let (dx, dy) = (goal.x - x, goal.y - y);
        let mut steps = [Tile { x: x + dx.signum(), y }, Tile { x, y: y + dy.signum() }];
        // On a diagonal, the colour of the tile on a chessboard picks the axis.
        if dy.abs() > dx.abs() || (dy.abs() == dx.abs() && (x + y) % 2 == 0) {
            steps.reverse();
        }
        let is_open = |tile: Tile| match level.at(tile) {
            Ground::Floor => true,
            Ground::Item(item) => {
                usize::from(item) >= level.switch_count || !self.is_left(item.into())
            }
            Ground::Wall | Ground::Spike | Ground::Exit => false,
        };
        let step = steps.into_iter().find(|it| is_open(*it) && !self.has_enemy_on(level, *it));
        if let Some(tile) = step {
            self.enemies[enemy] = pack(tile);
        }
    }
}

fn pack(tile: Tile) -> [u8; 2] {
    [tile.x as u8, tile.y as u8]
}
