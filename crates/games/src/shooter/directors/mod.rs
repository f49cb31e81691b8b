//! Wires the paper's networks, and the survey's adjustment during play, to the shooter's knobs.

mod adjuster;
mod graded;
mod hamlet;
mod live;
mod metrics;
mod signal;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use tightrope_adapt::{
    Difficulty, DirectorKind, Message, SettingsError, anfis::Anfis, perceptron::Perceptron,
};

pub use self::adjuster::{Adjuster, Brief, Handover};
use super::{Cause, Knob, Knobs, Measures, Shooter};
use crate::{Ending, GameDirector};

/// Where a director starts unless it is told otherwise.
const USUAL_DIFFICULTY: f64 = 0.4;

type Built = Result<Box<dyn GameDirector<Shooter>>, SettingsError>;

pub const ALL: &[DirectorKind<dyn GameDirector<Shooter>>] = &[
    DirectorKind {
        name: "anfis",
        version: 1,
        summary: "A fuzzy network weighs your kills against your wounds, and picks one of five levels.",
        build: graded::build::<Anfis>,
    },
    DirectorKind {
        name: "ann",
        version: 1,
        summary: "The same five levels, picked by a plain neural network.",
        build: graded::build::<Perceptron>,
    },
    DirectorKind {
        name: "hamlet",
        version: 1,
        summary: "Predicts whether the next wave will bring you down, and steps in before it does.",
        build: hamlet::build,
    },
    DirectorKind {
        name: "metrics",
        version: 2,
        summary: "Compares you with a middling player as you fly, and adjusts the waves to come.",
        build: metrics::build,
    },
    DirectorKind {
        name: "signal",
        version: 1,
        summary: "Listens to a heart-rate strap, and changes the waves when your pulse drops.",
        build: signal::build,
    },
];

/// What the player did in a stage, with which every reason after the first begins.
fn result(Ending { outcome, measures, .. }: &Ending<Measures, Cause>) -> Message {
    let id = if outcome.won { "shooter-reason-cleared" } else { "shooter-reason-fell" };
    Message::new(id).with("count", measures.kills).with("damage", measures.damage)
}

/// The scale's knobs at `difficulty`, with the `knobs` setting laid over them.
fn first_knobs(
    difficulty: Difficulty,
    given: &BTreeMap<Knob, i32>,
) -> Result<Knobs, SettingsError> {
    let mut knobs = Knobs::at(difficulty);
    for (knob, value) in given {
        let range = knob.range();
        if !range.contains(value) {
            let cure = format!("use a whole number from {} to {}", range.start(), range.end());
            return Err(SettingsError::new(format!("knobs.{}", knob.name()), cure));
        }
        knobs[*knob] = *value;
    }
    Ok(knobs)
}
