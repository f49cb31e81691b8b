use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tightrope_determinism::maths::round_to;

use super::{Flow, Kind, Target, flow, reason};
use crate::{
    Decision, Difficulty, Director, Outcome, Settings, SettingsError,
    engagement::{Best, Churn, Progress, solve},
};

pub(super) const KIND: Kind = Kind {
    name: "engagement",
    version: 1,
    summary: "Eases off where people tend to stop playing, and tests you where they do not.",
    build: |settings| Ok(Box::new(Engagement::build(settings)?)),
    warm_start: flow::KIND.warm_start,
};

/// Fitted to bots, by the command in docs/survey.md.
const SHIPPED: &str = include_str!("../engagement/churn.json");

/// Gives each round the chance of winning that [keeps people playing longest](crate::engagement).
///
/// [`Flow`] finds the level with that chance, and it has `flow`'s settings but for `target`. The chance
/// is one of the two `chances`. When people stop is taken from its profile's `quitting`, or else from bots.
#[derive(Clone, Debug)]
pub struct Engagement {
    flow: Flow,
    own: Own,
    policy: Vec<Best>,
    difficulty: Difficulty,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Own {
    chances: [f64; 2],
    progress: Progress,
}

impl Default for Own {
    fn default() -> Self {
        Self { chances: [0.3, 0.9], progress: Progress::default() }
    }
}

impl Engagement {
    fn build(settings: &mut Settings) -> Result<Self, SettingsError> {
        if settings.has("target") {
            return Err(SettingsError::new("target", "`engagement` has none; give it `chances`"));
        }
        let (own, flow) = settings.resolve_beside::<Own, _>(Flow::build)?;
        settings.unset("target");
        let [lowest, highest] = own.chances;
        if lowest > highest || own.chances.iter().any(|it| Target::new(*it).is_err()) {
            return Err(SettingsError::new(
                "chances",
                "give two from 0.05 to 0.95, the lower first",
            ));
        }
        let shipped: Value = serde_json::from_str(SHIPPED).unwrap_or_default();
        let quitting = settings.get("profile").and_then(|it| it.get("quitting"));
        let churn = Churn::read(quitting.unwrap_or(&shipped)).ok_or(SettingsError::new(
            "profile.quitting",
            "it is damaged; run `calibrate` again",
        ))?;
        let policy = solve(&churn.states(), own.chances);
        let mut built = Self { flow, own, policy, difficulty: Difficulty::nearest(0.0) };
        built.decide(None);
        Ok(built)
    }
}

impl Director for Engagement {
    fn decide(&mut self, _choice: Option<Difficulty>) -> Decision {
        let Best { chance, rounds } = self.policy[self.own.progress.state()];
        let mut decision = self.flow.decide_for(Target::new(chance).unwrap_or_default());
        let is_gentle = chance == self.own.chances[1];
        decision.add_reason(reason(if is_gentle {
            "reason-win-keeps"
        } else {
            "reason-test-keeps"
        }));
        self.difficulty = decision.difficulty;
        decision.citing("aim", json!(chance)).citing("rounds_left", json!(round_to(rounds, 1)))
    }

    fn observe(&mut self, outcome: &Outcome) {
        self.observe_at(self.difficulty, outcome);
    }

    fn recall(&mut self, difficulty: Difficulty, outcome: &Outcome) {
        self.observe_at(difficulty, outcome);
    }

    fn observe_at(&mut self, difficulty: Difficulty, outcome: &Outcome) {
        self.flow.observe_at(difficulty, outcome);
        self.own.progress = self.own.progress.after(outcome.won);
    }

    fn chance(&self, difficulty: Difficulty) -> Option<f64> {
        self.flow.chance(difficulty)
    }

    fn save(&self) -> Settings {
        let mut saved = self.flow.save();
        saved.unset("target");
        saved.extend(Settings::of(&self.own));
        saved
    }
}
