//! Each tile's brightness, from 0 to 1, which eases towards what the hero sees.

use tightrope_games::roguelike::Sight;
use tightrope_levelgen::grid::{Grid, Tile};

const REMEMBERED: f32 = 0.5;
/// How much a tile's brightness can change in a tick.
const FADE: f32 = 0.09;
/// Nothing is lit this many tiles from the hero, so a tick need not visit the rest of the floor.
const REACH: i32 = 12;

pub struct Light {
    brightness: Grid<f32>,
    hero: Tile,
}

impl Default for Light {
    fn default() -> Self {
        Self { brightness: Grid::filled(0, 0.0), hero: Tile { x: 0, y: 0 } }
    }
}

impl Light {
    pub fn new(sight: &Sight) -> Self {
        let mut light =
            Self { brightness: Grid::filled(sight.width(), 0.0), hero: sight.hero().at };
        light.ease(sight, 1.0);
        light
    }

    pub fn tick(&mut self, sight: &Sight) {
        self.ease(sight, FADE);
    }

    pub fn at(&self, tile: Tile) -> f32 {
        let is_near = (tile.x - self.hero.x).abs().max((tile.y - self.hero.y).abs()) < REACH;
        self.brightness.get(tile).filter(|_| is_near).unwrap_or(REMEMBERED)
    }

    fn ease(&mut self, sight: &Sight, most: f32) {
        self.hero = sight.hero().at;
        let around = |middle: i32| middle - REACH..=middle + REACH;
        let Tile { x, y } = self.hero;
        let near = around(y).flat_map(|y| around(x).map(move |x| Tile { x, y }));
        for tile in near.filter(|tile| sight.ground(*tile).is_some()) {
            let (now, wanted) = (self.at(tile), if sight.is_lit(tile) { 1.0 } else { REMEMBERED });
            self.brightness.set(tile, now + (wanted - now).clamp(-most, most));
        }
    }
}
