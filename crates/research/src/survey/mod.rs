//! Trains and tries the survey's other methods, on bots.

pub mod pigs;
pub mod preference;
pub mod retention;
pub mod search;

use anyhow::Result;
use serde_json::Value;
use tightrope_determinism::Seed;
use tightrope_games::fighter::Fighter;
use tightrope_log::Setup;

/// Trains what a file holds.
pub type Training = fn() -> Result<Value>;

/// Each file that is shipped, and its training.
pub const SHIPPED: [(&str, Training); 2] = [
    ("crates/adapt/src/engagement/churn.json", || {
        Ok(retention::churn::<Fighter>(retention::RULES[0].1, 1000, Seed::new(1))?.to_json())
    }),
    ("crates/games/src/fighter/directors/search.json", || Ok(search::train(1000, Seed::new(1)))),
];

/// `settings` is a JSON object.
fn setup(game: &str, director: &str, settings: &Value, seed: Seed) -> Setup {
    let mut setup = Setup::new(game, director, seed);
    for (name, value) in settings.as_object().into_iter().flatten() {
        setup.settings.set(name, value);
    }
    setup
}

/// The middle of one of `count` equal parts of 0 to 1.
fn spread(place: u32, count: u32) -> f64 {
    (f64::from(place) + 0.5) / f64::from(count)
}
