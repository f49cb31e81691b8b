use serde::{Deserialize, Serialize};

use crate::Log;

/// Checks a log against the games. Whoever has them hands one to whoever has not.
pub type Verifier = fn(&Log) -> Verification;

/// How far a log could be checked.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Verification {
    /// Its inputs give its outcomes, and its director its decisions.
    Verified,
    /// Another version of the game played it. This is the release that wrote it.
    OtherVersion(String),
    /// It is not what its inputs give. This says where.
    Differs(String),
}
