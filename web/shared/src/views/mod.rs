//! A view draws one game and answers its events. It gets only what a bot gets, and changes nothing.

mod effects;
pub mod fighter;
mod flash;
mod glide;
mod hud;
mod info;
pub mod maze;
pub mod platformer;
pub mod roguelike;
pub mod shooter;
mod tiles;
mod variety;

use serde_json::Value;
use tightrope_games::{Buttons, Game};

pub use self::{
    effects::Effects,
    info::{GameInfo, title},
};
use self::{flash::Flash, glide::Glide};
pub use crate::input::Control;
use crate::{
    input::{Device, Pointer},
    messages::Message,
    scene::Scene,
};

pub type SightOf<'a, V> = <<V as View>::Game as Game>::Sight<'a>;

/// A moment of a bot's play under `fixed` that shows a game well.
pub struct PosterShot {
    pub seed: u64,
    pub difficulty: f64,
    pub ticks: u32,
}

/// One view lasts for a whole session.
pub trait View: Default + 'static {
    type Game: Game;

    const BLURB: &str;
    /// Its own sheets of sprites. Those in `common.txt` are always there.
    const ART: &[&str];
    const CONTROLS: &[Control];
    const POSTER: PosterShot;
    /// Whether the keys for up press A instead, as players expect where A jumps.
    const UP_KEY_IS_A: bool = false;
    /// Whether to offer a thumbs up or down after each round.
    const ASKS_RATING: bool = false;
    /// Whether nothing moves until the player does.
    const IS_TURN_BASED: bool = false;
    /// How many pixels an upright screen shows across, for a game that would be small on one.
    const UPRIGHT_WIDTH: Option<f64> = None;

    /// A round has begun, or been picked up after a reload.
    fn begin(&mut self, sight: &SightOf<Self>);

    /// The buttons for a person's next tick. A view may press some for what they point at.
    fn steer(
        &mut self,
        _sight: &SightOf<Self>,
        buttons: Buttons,
        _pointer: Option<Pointer>,
    ) -> Buttons {
        buttons
    }

    /// A tick has passed. Animation carries on, with no events, before and after a round.
    fn tick(
        &mut self,
        sight: &SightOf<Self>,
        events: &[<Self::Game as Game>::Event],
        effects: &mut Effects,
    );

    /// Draws the world `fraction` of the way from the tick before to the latest one, and leaves
    /// the scene's camera on it.
    fn draw(&self, sight: &SightOf<Self>, fraction: f32, scene: &mut Scene);

    /// Draws what lies over the world, such as health and score.
    fn draw_hud(&self, sight: &SightOf<Self>, earlier_score: u64, scene: &mut Scene);

    /// The name of a track in `web/music`.
    fn music(sight: &SightOf<Self>) -> &'static str;

    /// What a newcomer needs to be told just now.
    fn hint(&self, sight: &SightOf<Self>, device: Device) -> Option<Message>;

    /// What has just happened, a sentence each.
    fn remarks(&self) -> Vec<Message> {
        Vec::new()
    }

    /// A round's `plan`, in a few words.
    fn describe(plan: &Value) -> Message;
}
