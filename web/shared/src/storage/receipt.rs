//! What is kept of a run once its log has left the browser: enough to show its last page again.

use serde::{Deserialize, Serialize};
use tightrope_study::{Finish, protocol::Exit};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Receipt {
    pub outcome: Outcome,
    /// A bot has none.
    pub exit: Option<Exit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Ended {
        finish: Finish,
        log: Whereabouts,
    },
    Declined,
    Withdrawn {
        is_turned_away: bool,
        /// Whether the researcher may have a copy that we cannot delete.
        may_have_copy: bool,
    },
    /// In another browser, or before.
    HasTakenPart,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Whereabouts {
    Arrived,
    /// The participant says that the researcher has the file.
    HandedIn,
    DeletedByResearcher,
}
