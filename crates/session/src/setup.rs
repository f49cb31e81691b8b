//! From a setup to a session that can begin.

use tightrope_adapt::{
    Skill,
    directors::{self, Source},
};
use tightrope_games::{
    Game,
    directors::DirectorError,
    registry::{self, UnknownGame, Visitor},
};
use tightrope_log::{Log, Mode, RoundCount, Setup, WarmStartError};

use crate::{Session, SimulatedPlayer};

const STAND_IN_SKILL: f64 = 0.5;
/// The stand-in plays as many rounds as the session has, within these bounds.
const STAND_IN_ROUNDS: (u32, u32) = (30, 100);

/// Why a session cannot start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// There is no such game.
    #[error(transparent)]
    Game(#[from] UnknownGame),
    /// There is no such director, or its settings are wrong.
    #[error(transparent)]
    Director(#[from] DirectorError),
    /// The director cannot start from the logs that it was given.
    #[error(transparent)]
    WarmStart(#[from] WarmStartError),
    /// A journey was asked of a game that has none.
    #[error("the {0} has no journey; the platformer and the roguelike have one")]
    NoJourney(&'static str),
    /// The director picks a round's content, which on a journey is the game's to pick.
    #[error(
        "`{0}` cannot direct a journey, since it makes each whole round itself; use `mdp-flow`, or a general director such as `flow`"
    )]
    NotGeneral(String),
    /// The director's profile was fitted to logs of another game.
    #[error("the profile is of another game; calibrate one from logs of the {0}")]
    OtherGame(&'static str),
}

/// The log of a session that has not begun, with its settings checked and filled in.
pub fn empty_log(setup: Setup) -> Result<Log, SetupError> {
    struct Open(Setup);

    impl Visitor for Open {
        type Output = Result<Log, SetupError>;

        fn visit<G: Game>(self) -> Self::Output {
            Ok(Session::<G>::new(self.0)?.log)
        }
    }

    registry::visit(&setup.game.clone(), Open(setup))?
}

pub(crate) fn check_mode<G: Game>(setup: &Setup) -> Result<(), SetupError> {
    let is_games_own = G::DIRECTORS.iter().any(|kind| kind.name == setup.director)
        && directors::behind(&setup.director).is_none();
    match setup.mode {
        Mode::Journey if G::JOURNEY.is_none() => Err(SetupError::NoJourney(G::NAME)),
        Mode::Journey if is_games_own => Err(SetupError::NotGeneral(setup.director.clone())),
        _ => Ok(()),
    }
}

pub(crate) fn check_profile<G: Game>(setup: &Setup) -> Result<(), SetupError> {
    match setup.settings.get("profile").and_then(|profile| profile["game"].as_str()) {
        Some(game) if game != G::NAME => Err(SetupError::OtherGame(G::NAME)),
        _ => Ok(()),
    }
}

/// Where a director needs other players and has been given none, a medium bot stands in.
pub(crate) fn warm_start_from_stand_in<G: Game>(own: &mut Setup) -> Result<(), SetupError> {
    if own.awaits().is_none_or(|source| source == Source::Player) {
        return Ok(());
    }
    let mut setup = Setup::new(G::NAME, G::DEFAULT_DIRECTOR, own.seed.derive("stand-in", 0));
    let rounds = own.rounds.map_or(0, RoundCount::get).clamp(STAND_IN_ROUNDS.0, STAND_IN_ROUNDS.1);
    setup.rounds = rounds.try_into().ok();
    let mut session = Session::<G>::new(setup)?;
    while !session.is_over() {
        SimulatedPlayer::new(Skill::nearest(STAND_IN_SKILL)).play_round(&mut session);
    }
    Ok(own.warm_start_from(&[Log { id: "simulated".to_owned(), ..session.log }])?)
}
