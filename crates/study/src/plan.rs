//! What a protocol says of its own analysis, before there are any results.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AnalysisPlan {
    pub primary: Vec<Primary>,
    /// Each is a measure's id, or a step's and an item's with `_` between.
    pub covariates: Vec<String>,
    /// A choice, named likewise, whose answers divide the participants into groups that are reported apart.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub split_by: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Primary {
    /// Its column in the table of scores.
    pub measure: String,
    /// Without one, the design decides.
    pub test: Option<Test>,
}

/// A family of tests. The design and the number of conditions pick its member.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Test {
    Means,
    Ranks,
    Factorial,
    LogRank,
}

/// Whether a measure is a time until stopping, which the cap may cut short.
pub fn is_time_played(measure: &str) -> bool {
    ["rounds_played", "minutes_played"].iter().any(|it| measure.ends_with(it))
}
