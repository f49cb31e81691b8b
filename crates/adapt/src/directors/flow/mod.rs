mod belief;
mod evidence;
mod tuning;

use serde::{Deserialize, Serialize};
use tightrope_determinism::maths::round_to;

use self::{belief::Belief, evidence::Round};
use super::{Kind, Levels, MESSAGES, Source, Target, WarmStart};
use crate::{Decision, Difficulty, Director, Message, Outcome, Reason, Settings, SettingsError};

pub(super) const KIND: Kind = Kind {
    name: "flow",
    version: 1,
    summary: "Learns your level from every round, and keeps you winning about seven times in ten.",
    build: |settings| Ok(Box::new(Flow::resume(settings.resolve()?)?)),
    warm_start: Some(WarmStart {
        setting: "history",
        source: Source::Player,
        apply: |rounds, settings| {
            let recent = &rounds[rounds.len().saturating_sub(REMEMBERED)..];
            let history =
                recent.iter().map(|(difficulty, outcome)| Round::of(*difficulty, outcome));
            settings.set("history", history.collect::<Vec<_>>());
        },
    }),
};

/// How many of a returning player's rounds are recalled.
const REMEMBERED: usize = 40;
/// The belief rests on at least this many of the latest rounds, and fewer than twice as many.
const SPAN: usize = 100;

/// Holds a player at a `target` chance of winning, on a ladder of `levels`.
///
/// It keeps a Bayesian belief over the player's skill and how steeply their chance falls, and
/// serves the level whose chance is least far from the target on average. It learns from wins,
/// margins and challenges, and works out for itself how far to trust the last two. It expects that
/// people learn, and that now and then someone else takes over.
///
/// Its `history` setting lists rounds as `[difficulty, won, margin, challenges passed, failed]`.
#[derive(Clone, Debug)]
pub struct Flow {
    saved: Saved,
    belief: Belief,
    /// Rests on the rounds after the first [`SPAN`], and will take over. So the history that has
    /// to be saved stays short, and no round has to do the work of many.
    successor: Option<Belief>,
    decision: Decision,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved {
    target: Target,
    levels: Levels,
    history: Vec<Round>,
}

impl Flow {
    /// A director that knows nothing of the player.
    pub fn new(target: Target, levels: Levels) -> Self {
        let belief = Belief::new(target);
        let saved = Saved { target, levels, history: Vec::new() };
        Self { decision: judge(&belief, &saved), saved, belief, successor: None }
    }

    fn resume(Saved { target, levels, history }: Saved) -> Result<Self, SettingsError> {
        if history.len() >= 2 * SPAN {
            return Err(SettingsError::new("history", format!("keep only the last {SPAN} rounds")));
        }
        let mut flow = Self::new(target, levels);
        history.into_iter().for_each(|round| flow.learn(round));
        flow.decision = judge(&flow.belief, &flow.saved);
        Ok(flow)
    }

    fn learn(&mut self, round: Round) {
        if self.saved.history.len() == SPAN {
            self.successor = Some(Belief::new(self.saved.target));
        }
        self.belief.learn(&round);
        self.successor.iter_mut().for_each(|belief| belief.learn(&round));
        self.saved.history.push(round);
        if let Some(successor) = self.successor.take_if(|_| self.saved.history.len() == 2 * SPAN) {
            self.belief = successor;
            self.saved.history.drain(..SPAN);
        }
    }
}

impl Default for Flow {
    fn default() -> Self {
        Self::new(Target::default(), Levels::default())
    }
}

impl Director for Flow {
    fn decide(&mut self, _choice: Option<Difficulty>) -> Decision {
        self.decision.clone()
    }

    fn observe(&mut self, outcome: &Outcome) {
        self.recall(self.decision.difficulty, outcome);
    }

    fn recall(&mut self, difficulty: Difficulty, outcome: &Outcome) {
        self.learn(Round::of(difficulty, outcome));
        self.decision = judge(&self.belief, &self.saved);
    }

    fn save(&self) -> Settings {
        Settings::of(&self.saved)
    }
}

fn judge(belief: &Belief, saved: &Saved) -> Decision {
    let players = belief.players();
    let difficulty = players.best(saved.levels);
    let (predicted, [low, estimate, high]) =
        (players.chance(difficulty), [0.05, 0.5, 0.95].map(|share| players.skill(share)));
    let news = match saved.history.last() {
        None => "reason-new",
        Some(last) => last.message_id(),
    };
    // The usual 101 levels are percentages.
    let scale = match saved.levels == Levels::default() {
        true => Message::new("reason-level"),
        false => Message::new("reason-level-of").with("top", saved.levels.get() - 1),
    };
    let level = scale
        .with("from", saved.levels.level(low))
        .with("to", saved.levels.level(high))
        .with("percent", (100.0 * predicted).round() as u32);
    let reason = Reason::new([news.into(), level], &[MESSAGES]);
    Decision {
        estimate: Some(estimate),
        interval: Some([low, high]),
        predicted: Some(round_to(predicted, 3)),
        ..Decision::new(difficulty, reason)
    }
}
