use serde::{Deserialize, Serialize};

use crate::Log;

/// Checks a log against the games. Whoever has them hands one to whoever has not.
///
/// The error says where the log differs from what its inputs give.
pub type Verifier = fn(&Log) -> Result<Grade, String>;

/// How far a log that does not differ could be checked, from furthest to least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Grade {
    /// Its inputs give its outcomes, and its director its decisions.
    Verified,
    /// Its inputs give its outcomes. The researcher's own director, or another version of ours, made some decisions.
    PlayVerified,
    /// Another version of the game played some of its rounds, so those stand as recorded.
    OtherVersion,
    /// Its game is not one of ours.
    NoVerifier,
}

impl Grade {
    /// As tables and JSON have it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Verified => "verified",
            Self::PlayVerified => "play-verified",
            Self::OtherVersion => "other-rules",
            Self::NoVerifier => "no-verifier",
        }
    }
}
