//! What this game's logs hold.

use strum::{IntoStaticStr, VariantNames};
use tightrope_log::Declaration;

use super::{Event, Shooter};
use crate::{Game, citations};

/// Why a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Cause {
    /// The owl outlasted every wave.
    Cleared,
    /// A bullet took the last of its health.
    #[strum(serialize = "shot down")]
    ShotDown,
    /// An enemy's body did.
    Rammed,
}

pub const DECLARATION: Declaration = Declaration {
    measures: &[
        ("kills", "Enemies defeated."),
        ("escapes", "Enemies that got away."),
        ("damage", "Damage taken, whatever was healed."),
        ("hits", "Times hurt."),
        ("near_misses", "Bullets that only just missed."),
        ("mean_health", "The owl's health, averaged over the stage."),
        ("seconds", "How long the stage lasted."),
        ("hearts", "Hearts collected."),
        ("screeches", "Screeches made."),
        ("best_chain", "The longest chain of kills."),
        ("beat_general", "Whether the General was defeated."),
        ("mean_bullets", "Enemies' bullets in the air, averaged over the stage."),
        ("readings_close_bullets", "A reading of the share of near bullets that came close."),
        ("signal", "Each reading of the player's body: its tick, and its value in thousandths."),
        ("changes", "Each change that the director made during play, with its tick and reason."),
    ],
    changes: Some("changes"),
    citations: &[citations::ANFIS, citations::SURVEY, citations::SIGNAL],
    ..Declaration::new(Shooter::NAME, Cause::VARIANTS, Event::VARIANTS)
};
