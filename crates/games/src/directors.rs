//! Finds a game's directors by name: the general ones, and its own.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tightrope_adapt::{
    Decision, Difficulty, Director, Message, Outcome, Reason, Settings, SettingsError,
    directors::{ALL as GENERAL, Kind, MESSAGES, behind},
};
use tightrope_determinism::Seed;

use crate::{EndingOf, Game, GameDirector};

/// The value of the setting `profile` with which `flow` does without the game's own.
pub const NO_PROFILE: &str = "none";

/// Why a director could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DirectorError {
    /// The game has no director of that name.
    #[error("the {game} has no director called `{name}`; use one of: {}", known.join(", "))]
    Unknown {
        /// The game's name.
        game: &'static str,
        /// The name asked for.
        name: String,
        /// The names that exist.
        known: Vec<&'static str>,
    },
    /// Its settings are wrong.
    #[error(transparent)]
    Settings(#[from] SettingsError),
}

/// What a director with no settings resolves, so that any given are refused.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NoSettings {}

/// A reason in the words of `G`.
pub(crate) fn reason<G: Game>(sentences: impl IntoIterator<Item = impl Into<Message>>) -> Reason {
    Reason::new(sentences.into_iter().map(Into::into), G::MESSAGES)
}

/// What stands for a decision in a round that teaches, which no director sets.
pub fn practice() -> Decision {
    Decision::new(
        Difficulty::nearest(0.0),
        Reason::new([Message::new("reason-practice")], &[MESSAGES]),
    )
}

/// The name and summary of every director that can run `G`.
pub fn list<G: Game>() -> impl Iterator<Item = (&'static str, &'static str)> {
    let own = G::DIRECTORS.iter().map(|kind| (kind.name, kind.summary));
    let is_shadowed = |name: &str| G::DIRECTORS.iter().any(|kind| kind.name == name);
    let general = GENERAL.iter().filter(move |kind| !is_shadowed(kind.name));
    general.map(|kind| (kind.name, kind.summary)).chain(own)
}

/// The version of the director called `name`, if `G` has one.
pub fn version<G: Game>(name: &str) -> Option<u32> {
    let own = G::DIRECTORS.iter().find(|kind| kind.name == name).map(|kind| kind.version);
    own.or_else(|| GENERAL.iter().find(|kind| kind.name == name).map(|kind| kind.version))
}

/// Makes the director called `name`, and fills in the settings that were left out. A game's own
/// shadows a general one of the same name, and has the same warm start.
pub fn build<G: Game>(
    name: &str,
    settings: &mut Settings,
) -> Result<Box<dyn GameDirector<G>>, DirectorError> {
    if let Some(own) = G::DIRECTORS.iter().find(|kind| kind.name == name) {
        return Ok((own.build)(settings)?);
    }
    match GENERAL.iter().find(|kind| kind.name == name) {
        Some(general) => Ok(Box::new(OnScale(build_general::<G>(general, settings)?))),
        None => Err(DirectorError::Unknown {
            game: G::NAME,
            name: name.to_owned(),
            known: list::<G>().map(|(name, _)| name).collect(),
        }),
    }
}

/// The director that plays a round, or a journey, when none is named.
pub fn usual<G: Game>(is_journey: bool) -> &'static str {
    G::JOURNEY.filter(|_| is_journey).map_or(G::DEFAULT_DIRECTOR, |journey| journey.director)
}

/// As [`build`], for the game's journey.
pub fn build_for_journey<G: Game>(
    name: &str,
    settings: &mut Settings,
) -> Result<Box<dyn GameDirector<G>>, DirectorError> {
    let takes_profile = behind(name).is_some_and(Kind::takes_profile);
    match G::JOURNEY.and_then(|journey| journey.profile).filter(|_| takes_profile) {
        Some(own) => with_profile(Some(own), settings, |settings| build(name, settings)),
        None => build(name, settings),
    }
}

pub(crate) fn build_general<G: Game>(
    kind: &Kind,
    settings: &mut Settings,
) -> Result<Box<dyn Director>, SettingsError> {
    if !kind.takes_profile() {
        return (kind.build)(settings);
    }
    if settings.get("profile").is_none_or(|given| given != NO_PROFILE) {
        return with_profile(G::PROFILE, settings, kind.build);
    }
    settings.unset("profile");
    let built = (kind.build)(settings);
    settings.set("profile", NO_PROFILE);
    built
}

/// The game's `own` profile is part of its version, so it stays out of the settings that are logged.
fn with_profile<T>(
    own: Option<&str>,
    settings: &mut Settings,
    build: impl FnOnce(&mut Settings) -> T,
) -> T {
    if settings.get("profile").is_some_and(|given| !given.is_null()) {
        return build(settings);
    }
    settings.set("profile", own.and_then(|json| serde_json::from_str::<Value>(json).ok()));
    let built = build(settings);
    settings.unset("profile");
    built
}

/// The one adapter through which a general director runs any game.
struct OnScale(Box<dyn Director>);

impl<G: Game> GameDirector<G> for OnScale {
    fn asks_player(&self) -> bool {
        self.0.asks_player()
    }

    fn decide(&mut self, choice: Option<Difficulty>, _seed: Seed) -> (Decision, G::Plan) {
        let decision = self.0.decide(choice);
        let scale = if self.0.asks_player() { G::plan_chosen } else { G::plan };
        let plan = scale(decision.difficulty);
        (decision, plan)
    }

    fn observe(&mut self, ending: &EndingOf<G>) {
        self.0.observe(&ending.measured_outcome());
    }

    fn recall(&mut self, difficulty: Difficulty, outcome: &Outcome) {
        self.0.recall(difficulty, outcome);
    }
}
