//! One hero or monster, catching up with its tile.

use macroquad::math::{IVec2, Vec2, ivec2};
use tightrope_levelgen::grid::Tile;

use super::{TILE, middle};
use crate::{
    scene::{Piece, Scene},
    views::{Flash, Glide},
};

/// The share of the way to its tile that a figure covers each tick, and the least in pixels.
const EASE: f32 = 0.28;
const LEAST_STRIDE: f32 = 1.5;
const LUNGE_TICKS: u8 = 9;
const FLINCH_TICKS: u8 = 16;
const FLASH_TICKS: u32 = 6;
/// From the middle of a tile to where feet go.
pub const FOOT: IVec2 = ivec2(0, 7);

#[derive(Clone, Copy, Default)]
pub struct Figure {
    at: Glide,
    /// Pixels still to go.
    pub behind: f32,
    pub faces_left: bool,
    pub lunge: (Vec2, u8),
    pub flinch: u8,
    flash: Flash,
    pub alarm: u8,
}

impl Figure {
    pub fn on(tile: Tile) -> Self {
        Self { at: Glide::still(middle(tile)), ..Self::default() }
    }

    pub fn chase(&mut self, tile: Tile) {
        let gap = middle(tile) - self.at.now;
        let stride = (gap.length() * EASE).max(LEAST_STRIDE);
        self.at.move_to(self.at.now.move_towards(middle(tile), stride));
        self.behind = self.at.now.distance(middle(tile));
        self.flash.tick();
        for timer in [&mut self.lunge.1, &mut self.flinch, &mut self.alarm] {
            *timer = timer.saturating_sub(1);
        }
    }

    pub fn take_blow(&mut self) {
        self.flinch = FLINCH_TICKS;
        self.flash.start();
    }

    pub fn face(&mut self, towards: Vec2) {
        if towards.x != 0.0 {
            self.faces_left = towards.x < 0.0;
        }
    }

    pub fn lunge(&mut self, towards: Vec2, pixels: f32) {
        self.face(towards);
        self.lunge = (towards.normalize_or_zero() * pixels, LUNGE_TICKS);
    }

    pub fn foot(&self, fraction: f32) -> IVec2 {
        let reach = self.lunge.0 * f32::from(self.lunge.1) / f32::from(LUNGE_TICKS);
        (self.at.at(fraction) + reach).round().as_ivec2() + FOOT
    }

    /// Draws it over its shadow, in the middle of a hop if it is on the move.
    pub fn draw<'a>(&self, sprite: &str, fraction: f32, scene: &'a mut Scene) -> &'a mut Piece {
        let (foot, way) = (self.foot(fraction), (self.behind / TILE as f32).min(1.0));
        let hop = (12.0 * way * (1.0 - way)).round() as i32;
        scene.figure("crypt.shadow", foot + ivec2(0, 1)).fade(0.4);
        let is_flashing = self.flash.is_lit(FLASH_TICKS);
        let piece = scene.figure(sprite, foot - ivec2(0, hop)).flip(self.faces_left);
        piece.skin(is_flashing.into()).squash(is_flashing.into())
    }
}
