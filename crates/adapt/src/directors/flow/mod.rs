mod belief;
mod evidence;
mod fitted;
mod grid;
mod players;
mod tuning;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tightrope_determinism::maths::round_to;

use self::{belief::Belief, evidence::Round, fitted::Fitted};
use super::{Kind, Levels, MESSAGES, Source, Target, WarmStart};
use crate::{
    Decision, Difficulty, Director, Message, Outcome, Profile, Reason, Settings, SettingsError,
};

pub(super) const KIND: Kind = Kind {
    name: "flow",
    version: 2,
    summary: "Learns your level from every round, and keeps you winning about seven times in ten.",
    build: |settings| Ok(Box::new(Flow::build(settings)?)),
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
/// people learn, that newcomers fumble, and that now and then someone else takes over.
///
/// Its `history` setting lists rounds as `[difficulty, won, margin, challenges passed, failed]`,
/// followed by any readings.
/// A `difficulty` is served first to a player with no history, who is expected to be near it.
///
/// With a `profile` setting, it takes the levels' difficulties, the players' skills and the worth of
/// margins from that [`Profile`], and serves the level whose chance is nearest to the target.
#[derive(Clone, Debug)]
pub struct Flow {
    saved: Saved,
    profile: Option<Arc<Profile>>,
    filter: Filter,
    /// Rests on the rounds after the first [`SPAN`], and will take over. So the history that has
    /// to be saved stays short, and no round has to do the work of many.
    successor: Option<Filter>,
    decision: Decision,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved {
    target: Target,
    levels: Levels,
    history: Vec<Round>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    difficulty: Option<Difficulty>,
    /// How many rounds came before the history. Only a profile's learning curve needs it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    earlier_rounds: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    profile: Option<Value>,
}

#[derive(Clone, Debug)]
enum Filter {
    General(Box<Belief>),
    Fitted(Fitted),
}

/// The difficulties to pick from, in rising order. There is at least one.
#[derive(Clone, Copy)]
enum Offer<'a> {
    All(Levels),
    Only(&'a [Difficulty]),
}

impl Flow {
    /// A director that knows nothing of the player.
    pub fn new(target: Target, levels: Levels) -> Self {
        Self::start(Saved { target, levels, ..Saved::default() }, None)
    }

    /// What it would serve with another `target`. A given first difficulty stands.
    pub(super) fn decide_for(&self, target: Target) -> Decision {
        match self.saved.difficulty.filter(|_| self.saved.history.is_empty()) {
            Some(_) => self.decision.clone(),
            None => self.judge(Offer::All(self.saved.levels), target),
        }
    }

    pub(super) fn build(settings: &mut Settings) -> Result<Self, SettingsError> {
        let saved: Saved = settings.resolve()?;
        if saved.history.len() >= 2 * SPAN {
            return Err(SettingsError::new("history", format!("keep only the last {SPAN} rounds")));
        }
        let profile = (saved.profile.clone().map(Profile::try_from).transpose())
            .map_err(|problem| SettingsError::new("profile", problem))?;
        if let Some(profile) = &profile {
            Fitted::check(profile, saved.levels)?;
        }
        Ok(Self::start(saved, profile.map(Arc::new)))
    }

    fn start(mut saved: Saved, profile: Option<Arc<Profile>>) -> Self {
        let history = std::mem::take(&mut saved.history);
        let filter = Filter::new(&saved, &profile);
        let decision = Decision::new(Difficulty::nearest(0.0), Reason::new([], &[]));
        let mut flow = Self { saved, profile, filter, successor: None, decision };
        history.into_iter().for_each(|round| flow.learn(round));
        let Saved { target, levels, difficulty, ref history, .. } = flow.saved;
        flow.decision = match difficulty.filter(|_| history.is_empty()) {
            Some(start) => flow.judge(Offer::Only(&[levels.snap(start.get())]), target),
            None => flow.judge(Offer::All(levels), target),
        };
        flow
    }

    fn learn(&mut self, round: Round) {
        if self.saved.history.len() == SPAN {
            self.successor = Some(Filter::new(&self.saved, &self.profile));
        }
        self.filter.learn(&round);
        self.successor.iter_mut().for_each(|filter| filter.learn(&round));
        self.saved.history.push(round);
        if let Some(successor) = self.successor.take_if(|_| self.saved.history.len() == 2 * SPAN) {
            self.filter = successor;
            self.saved.history.drain(..SPAN);
            if self.profile.is_some() {
                let earlier = self.saved.earlier_rounds.unwrap_or(0);
                self.saved.earlier_rounds = Some(earlier.saturating_add(SPAN as u32));
            }
        }
    }

    fn judge(&self, offer: Offer, target: Target) -> Decision {
        let (difficulty, predicted, [low, estimate, high]) = match &self.filter {
            Filter::General(belief) => {
                let players = belief.players();
                let best = players.best(offer, target);
                (best, players.chance(best), [0.05, 0.5, 0.95].map(|share| players.skill(share)))
            }
            Filter::Fitted(fitted) => {
                let best = fitted.best(offer, target);
                (best, fitted.chance(best), fitted.skill(self.saved.target))
            }
        };
        let news = self.saved.history.last().map_or("reason-new", Round::message_id);
        let levels = self.saved.levels;
        // The usual 101 levels are percentages.
        let scale = match levels == Levels::default() {
            true => Message::new("reason-level"),
            false => Message::new("reason-level-of").with("top", levels.get() - 1),
        };
        let level = scale
            .with("from", levels.level(low))
            .with("to", levels.level(high))
            .with("percent", (100.0 * predicted).round() as u32);
        let reason = Reason::new([news.into(), level], &[MESSAGES]);
        Decision {
            estimate: Some(estimate),
            interval: Some([low, high]),
            predicted: Some(round_to(predicted, 3)),
            ..Decision::new(difficulty, reason)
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
        self.observe_at(self.decision.difficulty, outcome);
    }

    fn recall(&mut self, difficulty: Difficulty, outcome: &Outcome) {
        self.observe_at(difficulty, outcome);
    }

    fn observe_at(&mut self, difficulty: Difficulty, outcome: &Outcome) {
        self.learn(Round::of(difficulty, outcome));
        self.decision = self.judge(Offer::All(self.saved.levels), self.saved.target);
    }

    fn chance(&self, difficulty: Difficulty) -> Option<f64> {
        Some(match &self.filter {
            Filter::General(belief) => belief.players().chance(difficulty),
            Filter::Fitted(fitted) => fitted.chance(difficulty),
        })
    }

    fn decide_among(&self, offered: &[Difficulty], target: Target) -> Option<Decision> {
        (!offered.is_empty()).then(|| self.judge(Offer::Only(offered), target))
    }

    fn save(&self) -> Settings {
        Settings::of(&self.saved)
    }
}

impl Filter {
    /// One that begins after the rounds in `saved`, and knows nothing of them.
    fn new(saved: &Saved, profile: &Option<Arc<Profile>>) -> Self {
        let rounds = saved.earlier_rounds.unwrap_or(0).saturating_add(saved.history.len() as u32);
        match profile {
            None => Self::General(Box::new(Belief::new(saved.target, saved.difficulty))),
            Some(profile) => Self::Fitted(Fitted::new(profile.clone(), saved.levels, rounds)),
        }
    }

    fn learn(&mut self, round: &Round) {
        match self {
            Self::General(belief) => belief.learn(round),
            Self::Fitted(fitted) => fitted.learn(round),
        }
    }
}

impl Offer<'_> {
    fn count(self) -> u32 {
        match self {
            Self::All(levels) => levels.get(),
            Self::Only(offered) => offered.len() as u32,
        }
    }

    fn at(self, index: u32) -> Difficulty {
        match self {
            Self::All(levels) => levels.difficulty(index),
            Self::Only(offered) => offered[index as usize],
        }
    }
}
