//! A stage with its game's type hidden, so that the arcade is compiled once and not for each game.

use maud::Markup;
use tightrope_adapt::{Decision, Difficulty};
use tightrope_games::Buttons;
use tightrope_log::{Inputs, InterruptionKind, Log, PlayerSettings, RoundRecord, Setup};

use super::Sensor;
use crate::{
    input::{Device, Pointer},
    messages::Message,
    scene::Scene,
    sound::Sound,
};

/// How a session stands.
pub struct Standing<'a> {
    pub setup: &'a Setup,
    /// Those played to their end.
    pub rounds: &'a [RoundRecord],
    /// The one behind the round on screen.
    pub decision: Option<&'a Decision>,
    /// Where on a journey that round is.
    pub place: Option<Message>,
    /// Those of the round under way, if one is.
    pub inputs: Option<&'a Inputs>,
    pub is_over: bool,
    /// Whether a person must choose the next round's difficulty.
    pub asks_choice: bool,
    pub asks_thumb: bool,
}

impl Standing<'_> {
    pub fn rounds_begun(&self) -> usize {
        self.rounds.len() + usize::from(self.inputs.is_some())
    }
}

/// What a tick came to.
#[derive(PartialEq)]
pub enum Cue {
    CarryOn,
    RoundEnded,
    /// The interlude is over, and no round is under way.
    Ready,
}

pub trait Playable {
    fn standing(&self) -> Standing<'_>;
    fn log(&mut self) -> &Log;
    /// The one that this session would listen to.
    fn sensor(&self) -> Option<&'static dyn Sensor>;

    /// The researcher's own director has `proposed` the round.
    fn begin(&mut self, choice: Option<Difficulty>, proposed: Option<Decision>);
    fn tick(&mut self, buttons: Buttons, pointer: Option<Pointer>) -> Cue;
    /// Holds a round that was paused still for a moment longer.
    fn count_down(&mut self);
    fn give_thumb(&mut self, liked: Option<bool>);
    fn stop(&mut self);

    fn note(&mut self, kind: InterruptionKind, at_ms: u64);
    fn note_settings(&mut self, settings: PlayerSettings, at_ms: u64);
    fn note_frame(&mut self, cpu_ms: f64, interval_ms: f64);

    /// A `calm` picture has no shake or flash.
    fn draw(&self, fraction: f32, calm: bool, scene: &mut Scene);
    fn take_sounds(&mut self) -> Vec<&'static Sound>;
    fn music(&self) -> Option<&'static str>;
    /// What the round asks of the player, for as long as it is new.
    fn goal(&self) -> Option<Message>;
    /// What the round that has just ended scored for.
    fn tally(&self) -> Vec<(Message, u32)>;
    /// What play is waiting for.
    fn prompt(&self) -> Option<Message>;
    fn hint(&self, device: Device) -> Option<Message>;
    fn remarks(&self) -> Vec<Message>;
    fn card(&self, device: Device) -> Option<Markup>;
}
