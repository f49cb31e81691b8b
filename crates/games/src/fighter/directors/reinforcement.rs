//! `q-learning`, `challenge-sensitive` and `evaluator`: one learner, carried from fight to fight.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};
use serde_json::json;
use tightrope_adapt::{
    Decision, Difficulty, Message, Settings, SettingsError, Share,
    learning::{
        challenge::{Balance, Pace},
        q::Learning,
    },
};
use tightrope_determinism::Seed;

use super::{Built, explain};
use crate::{
    Ending, GameDirector,
    fighter::{
        Cause, Character, Fighter, Measures, Plan, Schooling,
        opponent::{Mind, learner::Learner},
        situation::Tactic,
        tuning::{REACTION, USUAL_REACTION},
    },
};

/// Every tactic but waiting.
const RANKS: u16 = Tactic::Wait as u16;

/// A cycle is a tick. At the method's own pace, a weak player is far behind before it eases off.
const PACE: Pace = Pace { period: NonZeroU32::new(25).expect("it is not 0"), lead: 3 };

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Online {
    learning: Learning,
    /// How many ticks late it sees the player.
    reaction: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    schooling: Option<Schooling>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Balanced {
    learning: Learning,
    pace: Pace,
    /// Hagelbäck and Johansson's opponent, which lets the player win in the end.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    throws: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    schooling: Option<Schooling>,
}

struct Trainer {
    character: Character,
    reaction: u32,
    learner: Learner,
    throws: bool,
    /// How many choices it has learnt from.
    lessons: u32,
    last_lead: Option<i32>,
}

/// One blow's reward is large beside the gaps between actions, so a high rate forgets the training.
pub fn online_learning() -> Learning {
    Learning { rate: Share::nearest(0.15), ..Learning::default() }
}

impl Default for Online {
    fn default() -> Self {
        Self { learning: online_learning(), reaction: USUAL_REACTION, schooling: None }
    }
}

impl Default for Balanced {
    fn default() -> Self {
        Self { learning: online_learning(), pace: PACE, throws: false, schooling: None }
    }
}

pub fn at_its_best(character: Character, settings: &mut Settings) -> Built {
    let Online { learning, reaction, schooling } = settings.resolve()?;
    if !(REACTION.0..=REACTION.1).contains(&reaction) {
        return Err(SettingsError::new(
            "reaction",
            format!("use {} to {} ticks", REACTION.0, REACTION.1),
        ));
    }
    let learner = Learner::new(Schooling::or_shipped(schooling).table(), learning, None);
    Ok(Box::new(Trainer {
        character,
        reaction,
        learner,
        throws: false,
        lessons: 0,
        last_lead: None,
    }))
}

pub fn challenge_sensitive(settings: &mut Settings) -> Built {
    let Balanced { learning, pace, throws, schooling } = settings.resolve()?;
    let table = Schooling::or_shipped(schooling).table();
    let learner = Learner::new(table, learning, Some(Balance::new(RANKS, pace)));
    Ok(Box::new(Trainer {
        character: Character::Wolf,
        reaction: USUAL_REACTION,
        learner,
        throws,
        lessons: 0,
        last_lead: None,
    }))
}

impl GameDirector<Fighter> for Trainer {
    fn decide(&mut self, _choice: Option<Difficulty>, _seed: Seed) -> (Decision, Plan) {
        let mind = if self.throws { Mind::Throwing } else { Mind::Learner };
        let mut plan = Plan::against(self.character, mind(self.learner.clone()));
        plan.reaction = self.reaction;
        let rank = self.learner.balance.map(|balance| balance.rank());
        let past = Message::new(match self.lessons {
            0 => "fighter-reason-stranger",
            _ => "fighter-reason-remembers",
        });
        let intent = match rank.map(|rank| 3 * rank / usize::from(RANKS)) {
            None => "fighter-intent-best",
            Some(0) => "fighter-intent-hard",
            Some(1) => "fighter-intent-halfway",
            Some(_) => "fighter-intent-gentle",
        };
        let decision = Decision::new(
            plan.difficulty,
            explain(self.last_lead, past.with("intent", Message::new(intent))),
        )
        .citing("rank", json!(rank.unwrap_or_default()))
        .citing("lessons", json!(self.lessons));
        (decision, plan)
    }

    fn observe(&mut self, ending: &Ending<Measures, Cause>) {
        self.last_lead = Some(ending.measures.life_difference);
        if let Mind::Learner(learner) | Mind::Throwing(learner) = &ending.measures.mind {
            self.learner.clone_from(learner);
            self.lessons += ending.measures.tactics.iter().sum::<u32>();
        }
    }
}
