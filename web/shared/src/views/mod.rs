//! A view draws one game and answers its events. It gets only what a bot gets, and changes nothing.

mod effects;
pub mod fighter;
mod fireworks;
mod flash;
mod glide;
mod guide;
mod hud;
mod info;
pub mod maze;
pub mod platformer;
pub mod roguelike;
pub mod shooter;
mod tiles;
mod variety;

use maud::Markup;
use serde_json::Value;
use tightrope_games::{Buttons, Game};
use tightrope_log::RoundRecord;

pub use self::{
    effects::Effects,
    info::{GameInfo, title},
};
use self::{flash::Flash, glide::Glide};
pub use crate::input::Control;
use crate::{
    input::{Device, Pointer},
    messages::Message,
    play::Sensor,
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
    /// The query of a page that Play opens first, if the game has one.
    const START_PAGE: Option<&str> = None;
    /// Whether the keys for up press A instead, as players expect where A jumps.
    const UP_KEY_IS_A: bool = false;
    /// Whether to offer a thumbs up or down after each round.
    const ASKS_RATING: bool = false;
    /// Whether nothing moves until the player does.
    const IS_TURN_BASED: bool = false;
    /// How many pixels an upright screen shows across, for a game that would be small on one.
    const UPRIGHT_WIDTH: Option<f64> = None;

    /// What takes readings of the player's body, for a game whose director may ask for them.
    const SENSOR: Option<&dyn Sensor> = None;

    /// Hears who directs, in free play only, since a study must not give its condition away.
    fn meet(&mut self, _director: &str) {}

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

    /// What this round asks of the player, in one short sentence. It shows as the round begins.
    fn goal(_sight: &SightOf<Self>) -> Message {
        Message::new(format!("{}-goal", Self::Game::NAME))
    }

    /// Where on a journey this round is, such as "Canyon 2". It shows in place of the round's number.
    fn place(_sight: &SightOf<Self>) -> Option<Message> {
        None
    }

    /// A page over the game, such as a choice or a map's words, which hides every other word and pad.
    /// Clicking an element with `data-press` taps the buttons that have those bits.
    fn card(&self, _sight: &SightOf<Self>, _device: Device) -> Option<Markup> {
        None
    }

    /// How many ticks the ending of this round stays on screen, if it needs longer than most.
    fn interlude_ticks(_sight: &SightOf<Self>) -> Option<u32> {
        None
    }

    /// What a round that has ended scored its points for. The parts add up to its score.
    fn tally(_sight: &SightOf<Self>) -> Vec<(Message, u32)> {
        Vec::new()
    }

    /// What the player did in a round, in one short sentence, such as "No hearts lost."
    fn recap(_round: &RoundRecord) -> Option<Message> {
        None
    }

    /// How far a journey of these rounds has come and what was found on it, with the ending if it
    /// was reached. It shows on the pause screen and leads the summary.
    fn journey_record(_rounds: &[RoundRecord]) -> Markup {
        Markup::default()
    }

    /// What there is to know beyond the controls, such as moves or icons. It shows on the pause screen.
    fn guide() -> Markup {
        Markup::default()
    }

    /// A round's `plan`, in a few words.
    fn describe(plan: &Value) -> Message;
}
