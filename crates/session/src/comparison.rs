//! Holds what is replayed against what was recorded.

use serde::Serialize;
use serde_json::json;
use tightrope_adapt::Decision;

use crate::{SetupError, difference};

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
    /// The log's setup cannot be played.
    #[error("`setup`: {0}")]
    Setup(#[from] SetupError),
}

/// So that a resumed log keeps what its player was told.
pub(crate) fn copy_wording(recorded: &Decision, replayed: &mut Decision) {
    (replayed.reason, replayed.sentences) = (recorded.reason.clone(), recorded.sentences.clone());
}

pub(crate) fn compare<T: PartialEq + Serialize>(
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
