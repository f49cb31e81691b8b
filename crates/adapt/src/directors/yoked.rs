use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Kind, Source, WarmStart, reason};
use crate::{Decision, Difficulty, Director, Outcome, Settings, SettingsError};

pub(super) const KIND: Kind = Kind {
    name: "yoked",
    version: 2,
    summary: "Serves someone else's difficulties, whatever you do. By default they are a bot's.",
    build: |settings| Ok(Box::new(settings.resolve::<Yoked>()?.checked()?)),
    warm_start: Some(WarmStart {
        setting: "difficulties",
        source: Source::Partner,
        apply: |rounds, settings| {
            settings.set("difficulties", rounds.iter().map(|round| round.0).collect::<Vec<_>>());
        },
    }),
};

/// Serves a partner's `difficulties` in order, and the last again once they run out.
///
/// The player gets the same rounds as the partner with none of the adaptation, which is the control
/// condition for an adaptive director.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Yoked {
    difficulties: Vec<Difficulty>,
    rounds: u32,
}

impl Yoked {
    /// There must be at least one difficulty.
    pub fn new(difficulties: Vec<Difficulty>) -> Result<Self, SettingsError> {
        Self { difficulties, rounds: 0 }.checked()
    }

    fn checked(self) -> Result<Self, SettingsError> {
        let cure = "list at least one of a partner's difficulties, such as [0.3, 0.45]";
        (!self.difficulties.is_empty())
            .then_some(self)
            .ok_or(SettingsError::new("difficulties", cure))
    }
}

impl Director for Yoked {
    fn decide(&mut self, _choice: Option<Difficulty>) -> Decision {
        let count = self.difficulties.len();
        let (round, id) = match self.rounds as usize {
            round if round < count => (round, "reason-partner"),
            _ => (count.saturating_sub(1), "reason-partner-ended"),
        };
        let difficulty = self.difficulties.get(round).copied().unwrap_or(Difficulty::nearest(0.0));
        Decision::new(difficulty, reason(id)).citing("partner_round", json!(round + 1))
    }

    fn observe(&mut self, _outcome: &Outcome) {
        self.rounds = self.rounds.saturating_add(1);
    }

    fn save(&self) -> Settings {
        Settings::of(self)
    }
}
