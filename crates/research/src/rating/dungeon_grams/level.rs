//! A level, read from rows of text.

use anyhow::{Result, bail, ensure};
use tightrope_levelgen::grid::{Grid, Tile};

const MAX_SIDE: usize = 64;
pub const MAX_ENEMIES: usize = 16;
const MAX_SWITCHES: usize = 10;
const MAX_FOOD: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    Floor,
    Wall,
    Spike,
    Exit,
    /// A switch or food, by its place in [`Level::items`].
    Item(u8),
}

#[derive(Clone)]
pub struct Level {
    /// A square, filled out with walls.
    ground: Grid<Ground>,
    pub start: Tile,
    pub exit: Tile,
    pub posts: Vec<Tile>,
    pub spikes: Vec<Tile>,
    /// The switches, then the food.
    pub items: Vec<Tile>,
    pub switch_count: usize,
    pub density: f64,
}

impl Level {
    pub fn parse(rows: &[String]) -> Result<Self> {
        let (width, height) = (rows.first().map_or(0, |row| row.chars().count()), rows.len());
        ensure!(
            width.max(height) <= MAX_SIDE,
            "it is {width} by {height} tiles and the limit is {MAX_SIDE} a side; split it"
        );
        let mut ground = Grid::filled(width.max(height) as u16, Ground::Wall);
        let [mut starts, mut exits, mut posts, mut spikes, mut switches, mut food, mut walls] =
            [const { Vec::new() }; 7];
        for (y, row) in (0..).zip(rows) {
            let length = row.chars().count();
            ensure!(
                length == width,
                "row {} has {length} tiles and row 1 has {width}; make the rows equally long",
                y + 1
            );
            for (x, symbol) in (0..).zip(row.chars()) {
                let (kind, list) = match symbol.to_ascii_uppercase() {
                    '-' => (Ground::Floor, None),
                    'X' | '/' | '\\' => (Ground::Wall, Some(&mut walls)),
                    '^' => (Ground::Spike, Some(&mut spikes)),
                    '#' => (Ground::Floor, Some(&mut posts)),
                    '*' => (Ground::Floor, Some(&mut switches)),
                    '&' => (Ground::Floor, Some(&mut food)),
                    '@' => (Ground::Floor, Some(&mut starts)),
                    'O' => (Ground::Exit, Some(&mut exits)),
                    _ => bail!(
                        "row {}, column {}: {symbol:?} is not a tile; use one of - X / \\ ^ # * & @ O",
                        y + 1,
                        x + 1
                    ),
                };
                ground.set(Tile { x, y }, kind);
                if let Some(list) = list {
                    list.push(Tile { x, y });
                }
            }
        }
        let (start, exit) = (only(&starts, "start `@`")?, only(&exits, "exit `O`")?);
        for (name, count, limit) in [
            ("enemies", posts.len(), MAX_ENEMIES),
            ("switches", switches.len(), MAX_SWITCHES),
            ("pieces of food", food.len(), MAX_FOOD),
        ] {
            ensure!(count <= limit, "it has {count} {name} and the limit is {limit}; split it");
        }
        let (switch_count, items) = (switches.len(), [switches, food].concat());
        for (index, tile) in (0..).zip(&items) {
            ground.set(*tile, Ground::Item(index));
        }
        let density = walls.len() as f64 / (width * height) as f64;
        Ok(Self { ground, start, exit, posts, spikes, items, switch_count, density })
    }

    pub fn without_enemies(&self) -> Self {
        Self { posts: Vec::new(), ..self.clone() }
    }

    pub fn at(&self, tile: Tile) -> Ground {
        self.ground.get(tile).unwrap_or(Ground::Wall)
    }

    pub fn side(&self) -> u16 {
        self.ground.width()
    }

    pub fn switches(&self) -> &[Tile] {
        &self.items[..self.switch_count]
    }

    /// A bit for each switch, as in `State::items_left`.
    pub fn switch_bits(&self) -> u32 {
        (1 << self.switch_count) - 1
    }
}

fn only(tiles: &[Tile], name: &str) -> Result<Tile> {
    match tiles {
        [tile] => Ok(*tile),
        [] => bail!("it has no {name}; add one"),
        [_, Tile { x, y }, ..] => {
            bail!("row {}, column {}: this is a second {name}; keep one", y + 1, x + 1)
        }
    }
}
