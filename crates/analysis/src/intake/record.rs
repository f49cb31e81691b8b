//! What analysis keeps of a log: no inputs, so that ten thousand fit in memory.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tightrope_session::study::{Page, Role};

use super::{Round, TICKS_PER_SECOND};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub id: String,
    /// The file that it came from.
    pub source: String,
    pub started_at: Option<String>,
    pub simulated: bool,
    /// The hash of its protocol. Free play has none.
    pub protocol: Option<String>,
    pub ended: Ended,
    pub identifiers: BTreeMap<String, String>,
    /// In the order given. In free play, the director is the condition.
    pub conditions: Vec<String>,
    pub blocks: Vec<Block>,
    pub pages: Vec<Page>,
    pub replay: Replay,
    /// Of all play, finished or not.
    pub ticks: u64,
    pub reloads: usize,
    pub frame_rate: Option<f64>,
    pub hidden_seconds: f64,
    /// Whether each was ever on, where the log says.
    pub reduced_motion: Option<bool>,
    pub high_contrast: Option<bool>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Block {
    pub step: String,
    pub condition: Option<String>,
    pub role: Role,
    /// Its place among the log's sessions.
    pub session: usize,
    pub game: String,
    pub rules: Option<u32>,
    pub director: String,
    /// The success rate that the director aimed at, if it has one.
    pub target: Option<f64>,
    /// The names of the game's own figures, in the order that each round holds them.
    pub figures: Vec<String>,
    pub rounds: Vec<Round>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Ended {
    Unfinished,
    ScreenedOut,
    Finished,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Replay {
    Skipped,
    Verified,
    /// With the release that can run it.
    OtherRules(String),
    Differs(String),
}

impl Record {
    /// Its name in tables. The letter stops a spreadsheet from reading an id as a number.
    pub fn name(&self) -> String {
        format!("p-{}", self.id)
    }

    /// Every round, in the order played.
    pub fn rounds(&self) -> impl Iterator<Item = (&Block, &Round)> {
        self.blocks.iter().flat_map(|block| block.rounds.iter().map(move |round| (block, round)))
    }

    /// The condition that a block or page belongs to: its own, or else the participant's only one.
    pub(crate) fn condition_of<'a>(&'a self, own: &'a Option<String>) -> Option<&'a str> {
        match &self.conditions[..] {
            [only] => Some(own.as_ref().unwrap_or(only)),
            _ => own.as_deref(),
        }
    }

    pub(crate) fn minutes_played(&self) -> f64 {
        self.ticks as f64 / f64::from(60 * TICKS_PER_SECOND)
    }

    pub(crate) fn failed_checks(&self) -> usize {
        let answers = self.pages.iter().flat_map(|page| &page.answers);
        answers.filter(|answer| answer.passed == Some(false)).count()
    }

    /// The longest run of one answer on a page's point scales. Attention checks do not break it.
    pub(crate) fn same_answers(&self) -> usize {
        let longest = |page: &Page| {
            let unchecked = page.answers.iter().filter(|answer| answer.passed.is_none());
            let points = Vec::from_iter(unchecked.filter_map(|answer| answer.value.as_i64()));
            points.chunk_by(|a, b| a == b).map(<[_]>::len).max()
        };
        self.pages.iter().filter_map(longest).max().unwrap_or(0)
    }
}

impl Block {
    /// One of the game's own figures in a round of this block.
    pub(crate) fn figure(&self, round: &Round, name: &str) -> Option<f64> {
        let at = self.figures.iter().position(|it| it == name)?;
        round.figure(at)
    }
}

impl Ended {
    pub fn name(self) -> &'static str {
        match self {
            Self::Unfinished => "unfinished",
            Self::ScreenedOut => "screened-out",
            Self::Finished => "finished",
        }
    }
}

impl Replay {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Skipped => "skipped",
            Self::Verified => "verified",
            Self::OtherRules(_) => "other-rules",
            Self::Differs(_) => "differs",
        }
    }
}
