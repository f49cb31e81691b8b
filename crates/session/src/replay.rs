//! Replay runs a log's inputs through the play loop again. Resuming is replay that carries on.
//!
//! No old rules are kept, so each round is taken as far as its versions allow:
//!
//! | Game | Director | The round | The director |
//! |---|---|---|---|
//! | Ours | Ours | Is decided and played again, and both are compared | Observes it |
//! | Ours | The researcher's | Is played again from its recorded decision | Is not run |
//! | Ours | Another | Is played again from its recorded plan | Observes it if it would have dealt the same, and otherwise recalls it |
//! | Another | Any | Stands as recorded | Recalls it |

use serde_json::json;
use tightrope_adapt::Settings;
use tightrope_games::{
    Game, directors,
    registry::{self, Visitor},
};
use tightrope_log::{Grade, Inputs, Log, RoundRecord, Setup, Status, Unfinished};

use crate::{
    Session, SetupError,
    comparison::{ReplayError, compare, copy_wording},
    own_game::OwnGameSession,
    setup::STAND_IN,
};

/// Checks a log's outcomes, checksums and decisions as far as its versions allow. Wording is never checked.
pub fn replay(log: &Log) -> Result<Grade, ReplayError> {
    struct Replay<'a>(&'a Log);

    impl Visitor for Replay<'_> {
        type Output = Result<Grade, ReplayError>;

        fn visit<G: Game>(self) -> Self::Output {
            replay_as::<G>(self.0)
        }
    }

    if log.setup.game_hash.is_some() {
        return OwnGameSession::resume(log).map(|_| Grade::NoVerifier);
    }
    registry::visit(&log.setup.game, Replay(log)).unwrap_or(Ok(Grade::NoVerifier))
}

/// The same, taking the log's game to be `G`.
pub fn replay_as<G: Game>(log: &Log) -> Result<Grade, ReplayError> {
    Session::<G>::for_replay(log)?.follow(log)
}

/// [`replay`], as a [`tightrope_log::Verifier`].
pub fn verify(log: &Log) -> Result<Grade, String> {
    replay(log).map_err(|error| error.to_string())
}

impl<G: Game> Session<G> {
    /// The session as it stood when `log` was written, its director's memory included. A round
    /// that was under way in other versions is dropped, to be played again.
    pub fn resume(log: &Log) -> Result<Self, ReplayError> {
        let mut session = Self::opening(log)?;
        session.follow(log)?;
        Ok(session)
    }

    /// Begins `recorded` as it was dealt. Returns whether this version of the game can.
    pub fn begin_as_recorded(&mut self, recorded: &RoundRecord) -> bool {
        let versions = self.log.versions_of(recorded.versions);
        if self.is_over() || versions.game != self.versions.game {
            return false;
        }
        self.propose(recorded.decision.clone());
        self.begin(recorded.choice);
        versions.director == self.versions.director || self.deal_recorded_plan(recorded)
    }

    /// Before the first round of `log`, whether or not we have its director.
    pub(crate) fn for_replay(log: &Log) -> Result<Self, SetupError> {
        if log.setup.director_hash.is_some()
            || directors::version::<G>(&log.setup.director).is_some()
        {
            return Self::opening(log);
        }
        let setup =
            Setup { director: STAND_IN.into(), settings: Settings::default(), ..log.setup.clone() };
        let mut session = Self::new(setup)?.continuing(log);
        // No director has this version, so no decision is held against the stand-in's.
        session.versions.director = 0;
        Ok(session)
    }

    /// Before the first round of `log`. Settings that its director no longer has are passed over.
    fn opening(log: &Log) -> Result<Self, SetupError> {
        let mut setup = log.setup.clone();
        if directors::version::<G>(&setup.director).is_some_and(|it| it != log.director_version) {
            setup.settings = Settings::default();
            for (name, value) in json!(log.setup.settings).as_object().into_iter().flatten() {
                setup.settings.set(name, value);
                if directors::build::<G>(&setup.director, &mut setup.settings.clone()).is_err() {
                    setup.settings.unset(name);
                }
            }
        }
        Ok(Self::new(setup)?.continuing(log))
    }

    fn continuing(mut self, log: &Log) -> Self {
        self.log = Log { status: Status::Open, unfinished: None, ..log.without_rounds() };
        self
    }

    /// Takes in all of `log`, and says how far it was checked.
    fn follow(&mut self, log: &Log) -> Result<Grade, ReplayError> {
        compare(1, "simulated", &log.simulated, &log.setup.bot.is_some())?;
        let is_ours = log.setup.director_hash.is_none();
        let mut grade = if is_ours { Grade::Verified } else { Grade::PlayVerified };
        for recorded in &log.rounds {
            grade = grade.max(self.follow_round(recorded)?);
        }
        if let Some(recorded) = &log.unfinished {
            grade = grade.max(self.follow_unfinished(recorded)?);
        }
        if log.status == Status::Stopped {
            self.stop();
        }
        compare(self.round_number(), "status", &log.status, &self.log.status)?;
        Ok(grade)
    }

    fn follow_round(&mut self, recorded: &RoundRecord) -> Result<Grade, ReplayError> {
        let (number, versions) = (self.next_round()?, self.log.versions_of(recorded.versions));
        if !self.begin_as_recorded(recorded) {
            let Setup { game, director, .. } = &self.log.setup;
            compare(number, "number", &recorded.number, &number)?;
            compare(number, "game", &recorded.game, game)?;
            compare(number, "director", &recorded.director, director)?;
            self.let_stand(recorded);
            return Ok(Grade::OtherVersion);
        }
        self.press(&recorded.inputs);
        self.give_thumb(recorded.liked);
        let Some(replayed) = self.log.rounds.get_mut(number as usize - 1) else {
            let how = "its inputs run out before it ends".to_owned();
            return Err(ReplayError::Differs { round: number, how });
        };
        copy_wording(&recorded.decision, &mut replayed.decision);
        replayed.versions = recorded.versions;
        // The shooter's rounds were once logged with no readings, under the same rules.
        if let (None, Some(measures)) =
            (recorded.measures.get("readings"), replayed.measures.as_object_mut())
        {
            measures.remove("readings");
        }
        compare(number, "", recorded, replayed)?;
        Ok(if versions == self.versions { Grade::Verified } else { Grade::PlayVerified })
    }

    fn follow_unfinished(&mut self, recorded: &Unfinished) -> Result<Grade, ReplayError> {
        let (number, versions) = (self.next_round()?, self.log.versions_of(recorded.versions));
        if versions != self.versions {
            let is_our_game = versions.game == self.versions.game;
            return Ok(if is_our_game { Grade::PlayVerified } else { Grade::OtherVersion });
        }
        self.propose(recorded.decision.clone());
        self.begin(recorded.choice);
        self.press(&recorded.inputs);
        let mut replayed = self.log().unfinished.clone();
        if let Some(replayed) = &mut replayed {
            copy_wording(&recorded.decision, &mut replayed.decision);
        }
        compare(number, "unfinished", &Some(recorded), &replayed.as_ref())?;
        Ok(Grade::Verified)
    }

    /// Its number, if the session has room for one.
    fn next_round(&self) -> Result<u32, ReplayError> {
        let round = self.round_number();
        if self.is_over() {
            return Err(ReplayError::Differs {
                round,
                how: "the session ends before it".to_owned(),
            });
        }
        Ok(round)
    }

    fn press(&mut self, inputs: &Inputs) {
        inputs.iter().for_each(|input| self.take(input));
    }
}
