//! Replay runs a log's inputs through the play loop again. Resuming is replay that carries on.

use serde::Serialize;
use serde_json::json;
use tightrope_adapt::Difficulty;
use tightrope_games::{
    Buttons, Game,
    registry::{self, Visitor},
};
use tightrope_log::{Inputs, Log, Status, Verification};

use crate::{Session, SetupError, difference};

/// Why a log did not replay.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// A round came out differently.
    #[error("round {round} differs: {how}")]
    Differs {
        /// The first such round, from 1.
        round: u32,
        /// Which field, and its two values.
        how: String,
    },
    /// The log was played under another version of the game.
    #[error(
        "it was played under other rules than this release's ({game} version {current}); \
         replay it with Tightrope {release}, which wrote it"
    )]
    OtherRules {
        /// The game's name.
        game: &'static str,
        /// The version of its rules in this release.
        current: u32,
        /// The release that wrote the log.
        release: String,
    },
    /// The log's setup cannot be played.
    #[error("`setup`: {0}")]
    Setup(#[from] SetupError),
}

/// Checks that the log's inputs give exactly its decisions, outcomes and checksums.
pub fn replay(log: &Log) -> Result<(), ReplayError> {
    struct Replay<'a>(&'a Log);

    impl Visitor for Replay<'_> {
        type Output = Result<(), ReplayError>;

        fn visit<G: Game>(self) -> Self::Output {
            Session::<G>::resume(self.0).map(drop)
        }
    }

    registry::visit(&log.setup.game, Replay(log)).map_err(SetupError::from)?
}

/// The same, as a grade.
pub fn verify(log: &Log) -> Verification {
    match replay(log) {
        Ok(()) => Verification::Verified,
        Err(ReplayError::OtherRules { release, .. }) => Verification::OtherVersion(release),
        Err(error) => Verification::Differs(error.to_string()),
    }
}

impl<G: Game> Session<G> {
    /// The session as it stood when `log` was written, its director's memory included.
    pub fn resume(log: &Log) -> Result<Self, ReplayError> {
        if log.rules.get(G::NAME) != Some(&G::VERSION) {
            let release = log.release.clone();
            return Err(ReplayError::OtherRules { game: G::NAME, current: G::VERSION, release });
        }
        let mut session = Self::new(log.setup.clone())?;
        compare(1, "simulated", &log.simulated, &session.log.simulated)?;
        for recorded in &log.rounds {
            let number = session.rerun(recorded.choice, &recorded.inputs)?;
            recorded.liked.map(|liked| session.give_thumb(liked));
            let Some(replayed) = session.finished_rounds().get(number as usize - 1) else {
                let how = "its inputs run out before it ends".to_owned();
                return Err(ReplayError::Differs { round: number, how });
            };
            compare(number, "", recorded, replayed)?;
        }
        if let Some(recorded) = &log.unfinished {
            let number = session.rerun(recorded.choice, &recorded.inputs)?;
            compare(number, "unfinished", &log.unfinished, &session.log().unfinished)?;
        }
        if log.status == Status::Stopped {
            session.stop();
        }
        compare(session.round_number(), "status", &log.status, &session.log.status)?;
        session.log = Log { rounds: session.log.rounds, ..log.without_rounds() };
        Ok(session)
    }

    /// Plays the next round from recorded inputs, and returns its number.
    fn rerun(&mut self, choice: Option<Difficulty>, inputs: &Inputs) -> Result<u32, ReplayError> {
        let round = self.round_number();
        if self.is_over() {
            return Err(ReplayError::Differs {
                round,
                how: "the session ends before it".to_owned(),
            });
        }
        self.begin(choice);
        inputs.iter().map(Buttons::from_bits).for_each(|buttons| self.tick(buttons));
        Ok(round)
    }
}

fn compare<T: PartialEq + Serialize>(
    round: u32,
    place: &str,
    recorded: &T,
    replayed: &T,
) -> Result<(), ReplayError> {
    if recorded == replayed {
        return Ok(());
    }
    match difference::describe(place, &json!(recorded), &json!(replayed)) {
        Some(how) => Err(ReplayError::Differs { round, how }),
        None => Ok(()),
    }
}
