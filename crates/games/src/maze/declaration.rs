//! What this game's logs hold.

use strum::{IntoStaticStr, VariantNames};
use tightrope_log::Declaration;

use super::{Event, MazeGame};
use crate::{Game, citations};

/// Why a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Cause {
    /// The King reached the door.
    Escaped,
    /// He fell with no extra life.
    Defeated,
    /// The torch burnt out.
    #[strum(serialize = "out of time")]
    OutOfTime,
}

pub const DECLARATION: Declaration = Declaration {
    measures: &[
        ("c", "Retreats from a Pig, and waverings."),
        ("b", "Diamonds taken and Pigs beaten."),
        ("m", "Wrong turns."),
        ("t", "Seconds taken."),
        ("o", "Diamonds missed."),
        ("i", "Looks at the map."),
        ("par", "Seconds that a perfect run takes."),
        ("busy", "Seconds spent doing something."),
        ("turns", "Wrong turns that were on offer along the way."),
        ("prizes", "Diamonds in the maze."),
        ("detours", "Diamonds off the direct route that were taken or passed close by."),
        ("detours_taken", "How many of those were taken."),
        ("foes_met", "Pigs that came for the King."),
        ("e", "0.5 b + 0.3 m + 0.2 c."),
        ("tr", "(b + m) / 2."),
        ("q", "(b + m + c) / 3."),
        ("st", "(o + i + q + tr) / 4."),
        ("hits", "Blows that the King took."),
        ("margin", "The round's margin, as the classifiers read it."),
        ("reactions", "The player's swings, turns back and blows taken, for each Pig with a mind."),
        ("readings_wind_ups", "A reading of the fists raised for each Pig that came for the King."),
        ("readings_hits", "A reading of the blows taken for each such Pig."),
    ],
    // The paper counts levels by the width of the maze.
    level: Some("grid"),
    citations: &[citations::FIBONACCI, citations::SURVEY, citations::SELF_ORGANISING],
    ..Declaration::new(MazeGame::NAME, Cause::VARIANTS, Event::VARIANTS)
};
