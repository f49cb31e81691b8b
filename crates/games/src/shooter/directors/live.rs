//! A director that sends an [adjuster](super::adjuster) into each stage, and carries what it did
//! over to the next.

use serde_json::json;
use tightrope_adapt::{Decision, Difficulty, Message, changes::Cover};
use tightrope_determinism::Seed;

use super::{Brief, result};
use crate::{
    Ending, GameDirector,
    directors::reason,
    shooter::{Cause, Knobs, Measures, Plan, Shooter},
};

/// A smaller change in difficulty is spoken of as none.
const NOTICEABLE: f64 = 0.01;

pub struct Live {
    knobs: Knobs,
    brief: Brief,
    /// How many changes the last stage had, and what the player is told of it.
    last: Option<(usize, Vec<Message>)>,
}

impl Live {
    pub fn new(knobs: Knobs, brief: Brief) -> Self {
        Self { knobs, brief, last: None }
    }
}

impl GameDirector<Shooter> for Live {
    fn decide(&mut self, _choice: Option<Difficulty>, _seed: Seed) -> (Decision, Plan) {
        let why = self.last.as_ref().map(|(_, why)| why.clone());
        let why = why.unwrap_or_else(|| vec!["shooter-reason-first".into()]);
        let difficulty = self.knobs.difficulty();
        let decision = Decision::new(difficulty, reason::<Shooter>(why))
            .citing("changes_in_last_stage", json!(self.last.as_ref().map(|(count, _)| count)))
            .citing("changes_held", json!(self.brief.held.len()));
        (decision, Plan { adjuster: Some(self.brief.clone()), ..Plan::new(difficulty, self.knobs) })
    }

    fn observe(&mut self, ending: &Ending<Measures, Cause>) {
        let Measures { changes, handover: Some(handover), .. } = &ending.measures else { return };
        let effect = match handover.knobs.difficulty().get() - self.knobs.difficulty().get() {
            NOTICEABLE.. => "shooter-reason-pressed",
            change if change <= -NOTICEABLE => "shooter-reason-eased",
            _ => "shooter-reason-steady",
        };
        self.last = Some((changes.len(), vec![result(ending), effect.into()]));
        self.knobs = Knobs { health_drops: 0, ..handover.knobs };
        self.brief = Brief {
            method: handover.method.clone(),
            held: handover.held.clone(),
            opening: if ending.outcome.won { Cover::BetweenStages } else { Cover::Death },
            ..self.brief
        };
    }
}
