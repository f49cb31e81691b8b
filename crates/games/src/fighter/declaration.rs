//! What this game's logs hold.

use serde_json::Value;
use strum::{IntoStaticStr, VariantNames};
use tightrope_log::{Declaration, Figure, Summary};

use super::{Event, Fighter};
use crate::{Game, citations};

/// Why a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Cause {
    /// The opponent was knocked out.
    Knockout,
    /// The player had more life at the bell.
    #[strum(serialize = "ahead on time")]
    AheadOnTime,
    /// The player was knocked out.
    #[strum(serialize = "knocked out")]
    KnockedOut,
    /// The player had less life at the bell.
    #[strum(serialize = "behind on time")]
    BehindOnTime,
    /// Both had the same.
    Draw,
}

pub const DECLARATION: Declaration = Declaration {
    measures: &[
        ("life_difference", "The player's life less the opponent's, at the end."),
        ("playouts", "The playouts that the opponent's search made."),
        ("hits_dealt", "The player's blows that got past the guard."),
        ("hits_taken", "The opponent's blows that got past the guard."),
        ("fighting_ticks", "How long the fight was, without the pauses at each blow."),
        ("player_damage", "The life that the player took."),
        (
            "player_thrown",
            "The jabs, kicks, uppercuts, sweeps, flying kicks and fireballs of the player.",
        ),
        ("player_out_of_range", "Blows of the player that began out of reach and touched nothing."),
        ("player_idle_ticks", "Ticks for which the player stood still, other than to guard."),
        ("opponent_damage", "The life that the opponent took."),
        (
            "opponent_thrown",
            "The jabs, kicks, uppercuts, sweeps, flying kicks and fireballs of the opponent.",
        ),
        (
            "opponent_out_of_range",
            "Blows of the opponent that began out of reach and touched nothing.",
        ),
        ("opponent_idle_ticks", "Ticks for which the opponent stood still, other than to guard."),
        (
            "tactics",
            "How often the opponent chose to advance, retreat, guard low, jab, kick, uppercut, sweep, throw a fireball, jump in, jump up, jump back and wait.",
        ),
        (
            "readings_out_of_range",
            "A reading of the share of the player's blows that were out of reach.",
        ),
        ("readings_guards", "A reading of the share of the opponent's blows that were guarded."),
    ],
    figures: FIGURES,
    summaries: SUMMARIES,
    citations: &[citations::BALANCING, citations::SURVEY, citations::SEARCH],
    ..Declaration::new(Fighter::NAME, Cause::VARIANTS, Event::VARIANTS)
};

const FIGURES: &[Figure] = &[
    Figure {
        name: "player_efficiency",
        meaning: "The life that the player took for each blow thrown.",
        of: |measures| efficiency(&measures["player"]),
    },
    Figure {
        name: "opponent_efficiency",
        meaning: "The life that the opponent took for each blow thrown.",
        of: |measures| efficiency(&measures["opponent"]),
    },
];

/// The paper's measures of a match.
const SUMMARIES: &[Summary] = &[
    Summary {
        id: "life_difference",
        label: "Life difference",
        unit: "life points",
        meaning: "The player's life less the opponent's at the end, averaged over the fights.",
        column: "measures_life_difference",
        is_size: false,
    },
    Summary {
        id: "life_gap",
        label: "Life gap",
        unit: "life points",
        meaning: "The size of a player's mean life difference. 0 is an even match.",
        column: "measures_life_difference",
        is_size: true,
    },
    Summary {
        id: "opponent_efficiency",
        label: "Opponent's efficiency",
        unit: "life points a blow",
        meaning: "The life that it took for each blow thrown. A fight with none thrown is left out.",
        column: "opponent_efficiency",
        is_size: false,
    },
    Summary {
        id: "player_efficiency",
        label: "Player's efficiency",
        unit: "life points a blow",
        meaning: "The same for the player.",
        column: "player_efficiency",
        is_size: false,
    },
];

fn efficiency(tally: &Value) -> Option<f64> {
    let thrown: f64 = tally["thrown"].as_array()?.iter().filter_map(Value::as_f64).sum();
    Some(tally["damage"].as_f64()? / thrown).filter(|it| it.is_finite())
}
