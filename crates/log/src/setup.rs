use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tightrope_adapt::{Settings, Skill};
use tightrope_determinism::Seed;

/// Everything that decides a session, other than the player's inputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Setup {
    /// The game's name.
    pub game: String,
    /// The director's name.
    pub director: String,
    /// The director's settings. In a log they include its defaults.
    pub settings: Settings,
    /// The source of all randomness: a 64-bit number, as a string.
    #[schemars(with = "String", regex(pattern = "^[0-9]{1,20}$"))]
    pub seed: Seed,
    /// How the rounds belong together. Absent means `rounds`.
    #[serde(default, skip_serializing_if = "Mode::is_rounds")]
    pub mode: Mode,
    /// How many rounds to play at most; without it, until the player stops or a journey ends.
    pub rounds: Option<RoundCount>,
    /// The skill of the bot that plays; without it, a person does.
    pub bot: Option<Skill>,
    /// The ids of the logs that the director took settings from, or `simulated` for a medium bot's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub briefed_by: Vec<String>,
    /// The SHA-256 of the game's files, where it is the researcher's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game_hash: Option<String>,
    /// The SHA-256 of the director's file, where it is the researcher's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub director_hash: Option<String>,
    /// The researcher's own levels, in the game's notation under zlib and Base64.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub levels: Option<String>,
}

impl Setup {
    /// An open-ended session for a person, with the director's default settings.
    pub fn new(game: impl Into<String>, director: impl Into<String>, seed: Seed) -> Self {
        let (game, director) = (game.into(), director.into());
        Self {
            game,
            director,
            settings: Settings::default(),
            seed,
            mode: Mode::Rounds,
            rounds: None,
            bot: None,
            briefed_by: Vec::new(),
            game_hash: None,
            director_hash: None,
            levels: None,
        }
    }

    /// Whether a difficulty means the same under `other`.
    pub fn shares_scale_with(&self, other: &Self) -> bool {
        self.game == other.game && self.levels == other.levels
    }

    /// After how many rounds the session ends.
    pub fn most_rounds(&self) -> usize {
        self.rounds.unwrap_or(RoundCount::MAX).get() as usize
    }
}

/// How a session's rounds belong together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    /// Each stands alone.
    #[default]
    Rounds,
    /// They follow the game's journey to its ending.
    Journey,
    /// The daily challenge, whose seed is its date as YYYYMMDD.
    Daily,
}

impl Mode {
    /// Whether it is the default, which logs leave out.
    pub fn is_rounds(&self) -> bool {
        *self == Self::Rounds
    }
}

/// A number of rounds, from 1 to 10,000.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "u32")]
pub struct RoundCount(u32);

/// Something that is not a [`RoundCount`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the number of rounds is a whole number from 1 to {}", RoundCount::MAX.0)]
pub struct RoundCountError;

impl RoundCount {
    /// Where even an open-ended session ends.
    pub const MAX: Self = Self(10_000);

    /// The plain number.
    pub const fn get(self) -> u32 {
        self.0
    }
}

impl TryFrom<u32> for RoundCount {
    type Error = RoundCountError;

    fn try_from(count: u32) -> Result<Self, RoundCountError> {
        (1..=Self::MAX.0).contains(&count).then_some(Self(count)).ok_or(RoundCountError)
    }
}

impl FromStr for RoundCount {
    type Err = RoundCountError;

    fn from_str(text: &str) -> Result<Self, RoundCountError> {
        text.parse::<u32>().map_err(|_| RoundCountError)?.try_into()
    }
}
