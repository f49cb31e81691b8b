//! What analysis keeps of a log: no inputs, so that ten thousand fit in memory.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};
use tightrope_log::{Grade, Interruption, Role, SettingsChange, Status, Versions};
use tightrope_study::{Assignment, Page, Reload, device::Device};

use super::{Round, Source, TICKS_PER_SECOND, fields::FieldNames};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub id: String,
    pub source: Source,
    pub started_at: Option<String>,
    pub simulated: bool,
    /// The name and the hash that its protocol claims. Free play has neither.
    pub study: Option<String>,
    pub protocol: Option<String>,
    pub ended: Ended,
    pub identifiers: BTreeMap<String, String>,
    pub assignment: Option<Assignment>,
    pub device: Option<Device>,
    /// In the order given. In free play, the director is the condition.
    pub conditions: Vec<String>,
    pub sessions: Vec<Session>,
    pub blocks: Vec<Block>,
    pub pages: Vec<Page>,
    pub replay: Replay,
    /// Of all play, finished or not.
    pub ticks: u64,
    pub reloads: usize,
    /// Free play has its reloads among its interruptions.
    pub page_reloads: Vec<Reload>,
    pub frame_rate: Option<f64>,
    pub hidden_seconds: f64,
    /// Whether each was ever on, where the log says.
    pub reduced_motion: Option<bool>,
    pub high_contrast: Option<bool>,
}

/// What a session holds besides its rounds. The parts that are only passed on are kept as JSON.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Session {
    /// When it began.
    pub game_version: u32,
    pub release: Box<str>,
    pub build: Option<Box<str>>,
    pub setup: Box<str>,
    pub status: Status,
    pub unfinished: Option<Box<str>>,
    pub frames: Option<Box<str>>,
    pub interruptions: Vec<Interruption>,
    pub player_settings: Vec<SettingsChange>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Block {
    pub step: String,
    pub condition: Option<String>,
    pub role: Role,
    /// Whether its step names a game, in place of playing the condition's.
    pub has_own_game: bool,
    pub at_ms: u64,
    /// Its place among the log's sessions.
    pub session: usize,
    pub game: String,
    pub is_journey: bool,
    /// A checksum of the researcher's own levels, if it had any.
    pub own_levels: Option<String>,
    /// Those of each round.
    pub versions: Vec<Versions>,
    pub director: String,
    /// The success rate that the director aimed at, or else the protocol's, if either has one.
    pub target: Option<f64>,
    /// Shared between blocks that have the same.
    pub fields: Arc<FieldNames>,
    pub rounds: Vec<Round>,
    /// All that was played in it, with any round that was left unfinished.
    pub ticks: u64,
    /// How it ended, if the participant could choose to stop.
    pub free_choice: Option<Leaving>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Leaving {
    Stopped {
        at_ms: u64,
    },
    /// The log ends in the block, which counts as stopping.
    ClosedTab,
    ReachedCap,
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
    Checked(Grade),
    Differs(String),
    /// Its protocol could not have led to it, so it was not replayed.
    BreaksProtocol(String),
}

impl Record {
    /// Its name in tables. The letter stops a spreadsheet from reading an id as a number.
    pub fn name(&self) -> String {
        format!("p-{}", self.id)
    }

    /// Whether it passed every check that was made.
    pub fn is_trusted(&self) -> bool {
        !matches!(self.replay, Replay::Differs(_) | Replay::BreaksProtocol(_))
    }

    /// For each block, how many rounds come before it on the same line of the report's plots.
    pub fn rounds_before_blocks(&self) -> Vec<usize> {
        let mut counts = BTreeMap::new();
        let before = |block| {
            let Block { step, condition, role, has_own_game, rounds, .. }: &Block = block;
            let step = Some(step).filter(|_| *has_own_game || *role != Role::Block);
            let count = counts.entry((step, condition)).or_insert(0);
            std::mem::replace(count, *count + rounds.len())
        };
        self.blocks.iter().map(before).collect()
    }

    /// Every round, in the order played.
    pub fn rounds(&self) -> impl Iterator<Item = (&Block, &Round)> {
        self.blocks.iter().flat_map(|block| block.rounds.iter().map(move |round| (block, round)))
    }

    /// The condition that a block or page belongs to: its own, or else the participant's only one.
    pub fn condition_of<'a>(&'a self, own: &'a Option<String>) -> Option<&'a str> {
        match &self.conditions[..] {
            [only] => Some(own.as_ref().unwrap_or(only)),
            _ => own.as_deref(),
        }
    }

    /// Whether they began a measured block in which they could choose to stop.
    pub(crate) fn had_free_choice(&self) -> bool {
        self.blocks.iter().any(|it| it.role == Role::Block && it.free_choice.is_some())
    }

    /// What they played with, in the order first used.
    pub(crate) fn inputs(&self) -> Vec<&str> {
        let (changes, mut seen) =
            (self.sessions.iter().flat_map(|it| &it.player_settings), BTreeSet::new());
        changes
            .filter_map(|it| it.settings.input.as_deref())
            .filter(|it| seen.insert(*it))
            .collect()
    }

    pub(crate) fn minutes_played(&self) -> f64 {
        self.ticks as f64 / f64::from(60 * TICKS_PER_SECOND)
    }

    pub(crate) fn failed_checks(&self) -> usize {
        let answers = self.pages.iter().flat_map(|page| &page.answers);
        answers.filter(|answer| answer.passed == Some(false)).count()
    }

    /// An attention check, or a try at a checkpoint.
    pub(crate) fn has_failed_something(&self) -> bool {
        self.failed_checks() > 0
            || self.rounds().any(|(block, round)| block.role == Role::Checkpoint && !round.won)
    }

    /// The longest run of one answer on a page's point scales. Attention checks do not break it.
    pub(crate) fn same_answers(&self) -> usize {
        let longest = |page: &Page| {
            let mut unchecked =
                Vec::from_iter(page.answers.iter().filter(|answer| answer.passed.is_none()));
            unchecked
                .sort_by_cached_key(|answer| page.order.iter().position(|it| *it == answer.item));
            let points =
                Vec::from_iter(unchecked.iter().filter_map(|answer| answer.value.as_i64()));
            points.chunk_by(|a, b| a == b).map(<[_]>::len).max()
        };
        self.pages.iter().filter_map(longest).max().unwrap_or(0)
    }
}

impl Block {
    /// Those of one of its own rounds.
    pub(crate) fn versions_of(&self, round: &Round) -> Versions {
        self.versions[self.rounds.partition_point(|it| it.number < round.number)]
    }

    /// One of the game's own figures in a round of this block.
    pub(crate) fn figure(&self, round: &Round, name: &str) -> Option<f64> {
        round.fields.figure(self.fields.figure(name)?)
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
            Self::Checked(grade) => grade.name(),
            Self::Differs(_) => "differs",
            Self::BreaksProtocol(_) => "breaks-protocol",
        }
    }

    /// Why the log cannot be trusted, if it cannot.
    pub fn objection(&self) -> Option<String> {
        match self {
            Self::Differs(how) => Some(format!("it does not replay: {how}")),
            Self::BreaksProtocol(how) => Some(format!("it does not keep to its protocol: {how}")),
            _ => None,
        }
    }
}
