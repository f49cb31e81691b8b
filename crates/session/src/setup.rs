//! From a setup to a session that can begin.

use tightrope_adapt::{
    Settings, Skill,
    directors::{self, Source},
};
use tightrope_determinism::Checksum;
use tightrope_games::{
    Game,
    directors::{DirectorError, NO_PROFILE},
    own_levels::{LevelSet, Scale},
    registry::UnknownGame,
};
use tightrope_log::{Log, Mode, RoundCount, Setup, Status, Versions, WarmStartError};
use tightrope_study::setup_mistake::SetupMistake;

use crate::{Session, SimulatedPlayer};

/// Stands in for a director that we do not have. Nothing that it decides is used.
pub(crate) const STAND_IN: &str = "fixed";
pub(crate) const STAND_IN_SKILL: f64 = 0.5;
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
    OtherGame(String),
    /// The setup's own levels are damaged, or of another game.
    #[error("its `levels` are damaged; get an unedited copy")]
    DamagedLevels,
    /// Someone's own levels or game were asked to make a journey.
    #[error("a journey has our own game and levels; leave out the journey")]
    OwnJourney,
    /// The director walks a graph, and the levels are drawn.
    #[error(
        "`{0}` walks a graph, and these levels are drawn; give it a graph from `forge`, or use a general director such as `flow`"
    )]
    NeedsGraph(String),
    /// The director is not one of the general ones, which alone can run someone's own game.
    #[error("a game of your own has no director called `{0:.40}`; use a JavaScript file, or one of: {names}", names = general_names())]
    NotForOwnGame(String),
    /// The researcher's own director failed.
    #[error("{0}")]
    OwnDirector(String),
}

impl From<SetupError> for SetupMistake {
    fn from(error: SetupError) -> Self {
        match error {
            SetupError::Game(_) => Self::Game(format!(
                "{error}. For your own, add a section [games.NAME] with its `path`"
            )),
            SetupError::Director(DirectorError::Settings(_)) => Self::Settings(error.to_string()),
            SetupError::NoJourney(_) | SetupError::OwnJourney => Self::Journey(error.to_string()),
            _ => Self::Director(error.to_string()),
        }
    }
}

fn general_names() -> String {
    Vec::from_iter(directors::ALL.iter().map(|kind| kind.name)).join(", ")
}

pub(crate) fn new_log(setup: Setup, versions: Versions) -> Log {
    Log {
        format: Log::FORMAT,
        release: env!("CARGO_PKG_VERSION").to_owned(),
        build: Some(env!("TIGHTROPE_BUILD").to_owned()),
        director_version: versions.director,
        rules: [(setup.game.clone(), versions.game)].into(),
        id: Checksum::of(&setup).to_string(),
        started_at: None,
        simulated: setup.bot.is_some(),
        status: Status::Open,
        setup,
        rounds: Vec::new(),
        unfinished: None,
        interruptions: Vec::new(),
        frames: None,
        player_settings: Vec::new(),
    }
}

/// The researcher's own levels, if there are any. Our profile says nothing of them, and a director
/// that counts levels is told how many are drawn.
pub(crate) fn open_levels<G: Game>(
    setup: &mut Setup,
) -> Result<Option<(LevelSet, Scale<G>)>, SetupError> {
    let Some(packed) = &setup.levels else { return Ok(None) };
    let levels = LevelSet::unpack(packed).ok_or(SetupError::DamagedLevels)?;
    let scale = G::own_scale(&levels).ok_or(SetupError::DamagedLevels)?;
    if let Some(kind) = directors::behind(&setup.director) {
        let mut defaults = Settings::default();
        _ = (kind.build)(&mut defaults);
        if kind.takes_profile() && !setup.settings.has("profile") {
            setup.settings.set("profile", NO_PROFILE);
        }
        if let Some(count) =
            levels.count().filter(|_| defaults.has("levels") && !setup.settings.has("levels"))
        {
            setup.settings.set("levels", count);
        }
    }
    Ok(Some((levels, scale)))
}

pub(crate) fn check_mode<G: Game>(setup: &Setup) -> Result<(), SetupError> {
    let is_games_own = G::DIRECTORS.iter().any(|kind| kind.name == setup.director)
        && directors::behind(&setup.director).is_none();
    match setup.mode {
        Mode::Journey | Mode::Daily if setup.levels.is_some() => Err(SetupError::OwnJourney),
        Mode::Journey if G::JOURNEY.is_none() => Err(SetupError::NoJourney(G::NAME)),
        Mode::Journey if is_games_own => Err(SetupError::NotGeneral(setup.director.clone())),
        _ => Ok(()),
    }
}

pub(crate) fn check_profile(setup: &Setup) -> Result<(), SetupError> {
    match setup.settings.get("profile").and_then(|profile| profile["game"].as_str()) {
        Some(game) if game != setup.game => Err(SetupError::OtherGame(setup.game.clone())),
        _ => Ok(()),
    }
}

/// Where a director needs other players and has been given none, a medium bot stands in.
pub(crate) fn warm_start_from_stand_in<G: Game>(own: &mut Setup) -> Result<(), SetupError> {
    let Some(setup) = stand_ins_setup(own, G::DEFAULT_DIRECTOR) else { return Ok(()) };
    let mut session = Session::<G>::new(setup)?;
    while !session.is_over() {
        SimulatedPlayer::new(Skill::nearest(STAND_IN_SKILL)).play_round(&mut session);
    }
    Ok(own.warm_start_from(&[Log { id: "simulated".to_owned(), ..session.log }])?)
}

/// What that bot plays under `director`, if one is needed.
pub(crate) fn stand_ins_setup(own: &Setup, director: &str) -> Option<Setup> {
    own.awaits().filter(|source| *source != Source::Player)?;
    let rounds = own.rounds.map_or(0, RoundCount::get).clamp(STAND_IN_ROUNDS.0, STAND_IN_ROUNDS.1);
    let usual = Setup::new(&own.game, director, own.seed.derive("stand-in", 0));
    Some(Setup { rounds: rounds.try_into().ok(), levels: own.levels.clone(), ..usual })
}
