//! A view with its effects: all that lies between a round and its picture, in play and in replays.

use macroquad::math::IVec2;
use tightrope_games::Game;
use tightrope_session::Round;

use crate::{
    scene::Scene,
    views::{Effects, View},
};

#[derive(Default)]
pub struct Presenter<V: View> {
    pub view: V,
    pub effects: Effects,
    earlier_score: u64,
}

impl<V: View> Presenter<V> {
    /// A round has begun, or been picked up after a reload.
    pub fn begin(&mut self, round: &Round<V::Game>, earlier_score: u64) {
        self.earlier_score = earlier_score;
        self.view.begin(&round.sight());
        self.view.tick(&round.sight(), &[], &mut self.effects);
    }

    pub fn tick(&mut self, round: &Round<V::Game>, events: &[<V::Game as Game>::Event]) {
        self.effects.tick();
        self.view.tick(&round.sight(), events, &mut self.effects);
    }

    /// A `calm` picture has no shake or flash.
    pub fn draw_world(&self, round: &Round<V::Game>, fraction: f32, calm: bool, scene: &mut Scene) {
        self.view.draw(&round.sight(), fraction, scene);
        self.effects.draw(scene, calm);
    }

    /// The world, and what lies over it.
    pub fn draw(&self, round: &Round<V::Game>, fraction: f32, calm: bool, scene: &mut Scene) {
        self.draw_world(round, fraction, calm, scene);
        scene.camera = IVec2::ZERO;
        self.view.draw_hud(&round.sight(), self.earlier_score, scene);
    }
}
