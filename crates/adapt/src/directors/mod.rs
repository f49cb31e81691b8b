//! General directors, which run any game through its difficulty scale.

mod aim;
mod chosen;
mod elo;
mod engagement;
mod fixed;
mod flow;
mod metrics;
mod ramp;
mod staircase;
mod yoked;

pub use aim::{Levels, Target};
pub use chosen::Chosen;
pub use elo::Elo;
pub use engagement::Engagement;
pub use fixed::Fixed;
pub use flow::Flow;
pub use metrics::Metrics;
pub use ramp::Ramp;
pub use staircase::Staircase;
pub use yoked::Yoked;

use crate::{
    Difficulty, Director, Message, Outcome, Reason, Settings, SettingsError, mdp::Matcher,
};

/// The registry of general directors.
pub const ALL: &[Kind] = &[
    flow::KIND,
    staircase::KIND,
    elo::KIND,
    metrics::KIND,
    engagement::KIND,
    chosen::KIND,
    ramp::KIND,
    fixed::KIND,
    yoked::KIND,
];

/// A line of the registry.
#[derive(Debug)]
#[non_exhaustive]
pub struct Kind {
    /// Its name in addresses, commands and logs.
    pub name: &'static str,
    /// Raised whenever the same settings and outcomes would give other decisions. Wording does not count.
    pub version: u32,
    /// What it does, in a sentence for players.
    pub summary: &'static str,
    /// Makes one, and fills in the settings that were left out.
    pub build: fn(&mut Settings) -> Result<Box<dyn Director>, SettingsError>,
    /// What it takes from rounds that were played before it was made.
    pub warm_start: Option<WarmStart>,
}

impl Kind {
    /// Whether it has `flow`'s model of the player, and so the setting `profile`.
    pub fn takes_profile(&self) -> bool {
        [flow::KIND.name, engagement::KIND.name].contains(&self.name)
    }
}

/// How earlier rounds become one of a director's settings.
#[derive(Debug)]
#[non_exhaustive]
pub struct WarmStart {
    /// The setting's name.
    pub setting: &'static str,
    /// Whose rounds they are.
    pub source: Source,
    /// Sets it.
    pub apply: fn(&[(Difficulty, Outcome)], &mut Settings),
}

/// Whose rounds a director starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// The player's own, if they have played before.
    Player,
    /// One other player's, in order.
    Partner,
    /// Those of any number of well-matched players.
    Peers,
}

/// The general director called `name`.
pub fn find(name: &str) -> Option<&'static Kind> {
    ALL.iter().find(|kind| kind.name == name)
}

/// The general director that sets the difficulty under the one called `name`: itself, or `flow` for
/// [`mdp-flow`](crate::mdp::Matcher), which has the same settings.
pub fn behind(name: &str) -> Option<&'static Kind> {
    find(if name == Matcher::NAME { flow::KIND.name } else { name })
}

/// Whether rounds under the director called `name` are on the scale that `flow` uses. A game may
/// give the player's own choice another scale, and its own directors pick its content.
pub fn uses_scale(name: &str) -> bool {
    name != chosen::KIND.name && behind(name).is_some()
}

/// The English of these directors' reasons, as a [Fluent](https://projectfluent.org) file.
pub const MESSAGES: &str = include_str!("reasons.ftl");

pub(crate) fn reason(sentence: impl Into<Message>) -> Reason {
    Reason::new([sentence.into()], &[MESSAGES])
}
