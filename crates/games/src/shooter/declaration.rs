//! What this game's logs hold.

use serde_json::Value;
use strum::{IntoStaticStr, VariantNames};
use tightrope_log::{Declaration, Figure, SignalSource, Summary};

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
        ("triggers", "Under `signal`, how often the player's body set off a change."),
        ("changes", "Each change that the director made during play, with its tick and reason."),
    ],
    figures: &[Figure {
        name: SignalSource::SHARE,
        meaning: "Under `signal`, the share of the stage's seconds that had a reading.",
        of: share_with_signal,
    }],
    summaries: &[
        Summary {
            id: SignalSource::SHARE,
            label: "Time with a signal",
            unit: "share of seconds",
            meaning: "The mean share of a stage's seconds that had a reading of the body. It is 0 for someone who played without a sensor.",
            column: SignalSource::SHARE,
            is_size: false,
        },
        Summary {
            id: "triggers",
            label: "Triggers",
            unit: "times a stage",
            meaning: "How often the player's body set off a change.",
            column: "measures_triggers",
            is_size: false,
        },
    ],
    changes: Some("changes"),
    citations: &[citations::ANFIS, citations::SURVEY, citations::SIGNAL],
    ..Declaration::new(Shooter::NAME, Cause::VARIANTS, Event::VARIANTS)
};

fn share_with_signal(measures: &Value) -> Option<f64> {
    measures.get("triggers")?;
    let readings = measures["signal"].as_array().map_or(0, Vec::len);
    Some((readings as f64 / measures["seconds"].as_f64()?.floor().max(1.0)).min(1.0))
}
