//! The paper's scenarios, and Pigs that evolve. Its fourth, where the player picks the level, is the general `chosen`.

mod adjustment;
mod attributes;
mod evolving;
#[cfg(test)]
mod tests;
mod traditional;
mod words;

use tightrope_adapt::{
    DirectorKind,
    fla::{Bank, Growth},
};

pub use self::attributes::plan_after;
use self::{adjustment::Adjustment, traditional::Traditional};
use super::MazeGame;
use crate::GameDirector;

const BOTH_BANKS: &[Bank] = &[Bank::Cognitive, Bank::Motivation];

pub const ALL: &[DirectorKind<dyn GameDirector<MazeGame>>] = &[
    DirectorKind {
        name: "fla",
        version: 1,
        summary: "Watches how you play, and changes the maze in Fibonacci leaps.",
        build: |settings| Adjustment::build(Growth::Fibonacci, BOTH_BANKS, settings),
    },
    DirectorKind {
        name: "lla",
        version: 1,
        summary: "Watches how you play, and changes the maze in small, even steps.",
        build: |settings| Adjustment::build(Growth::Linear, BOTH_BANKS, settings),
    },
    DirectorKind {
        name: "fla-cognitive",
        version: 1,
        summary: "Fibonacci leaps, judged on your skill alone.",
        build: |settings| Adjustment::build(Growth::Fibonacci, &[Bank::Cognitive], settings),
    },
    DirectorKind {
        name: "fla-motivation",
        version: 1,
        summary: "Fibonacci leaps, judged on your drive alone.",
        build: |settings| Adjustment::build(Growth::Fibonacci, &[Bank::Motivation], settings),
    },
    DirectorKind {
        name: "traditional",
        version: 1,
        summary: "Starts with the smallest maze, and moves up as you collect points.",
        build: Traditional::build,
    },
    DirectorKind {
        name: "self-organising",
        version: 1,
        summary: "Breeds bolder or milder Pigs, by how much trouble each one gave you.",
        build: evolving::build,
    },
];
