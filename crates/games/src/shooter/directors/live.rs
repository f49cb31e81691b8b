//! A director that sends an [adjuster](super::adjuster) into each stage, and carries what it did
//! over to the next.

use serde_json::json;
use tightrope_adapt::{Decision, Difficulty, Message, changes::Cover};
use tightrope_determinism::Seed;

use super::Brief;
use crate::{
    Ending, GameDirector,
    directors::reason,
    shooter::{Cause, Knobs, Measures, Plan, Shooter},
};

pub struct Live {
    knobs: Knobs,
    brief: Brief,
    /// How many changes the last stage had, and the reason for its last.
    last: Option<(usize, Vec<Message>)>,
}

impl Live {
    pub fn new(knobs: Knobs, brief: Brief) -> Self {
        Self { knobs, brief, last: None }
    }
}

impl GameDirector<Shooter> for Live {
    fn decide(&mut self, _choice: Option<Difficulty>, _seed: Seed) -> (Decision, Plan) {
        let why = match &self.last {
            None => Message::new("shooter-reason-first"),
            Some((0, _)) => Message::new("shooter-reason-unchanged"),
            // A change that was held over in a plan has kept only its English.
            Some((count, last)) if last.is_empty() => {
                Message::new("shooter-reason-carried").with("count", *count)
            }
            Some((count, last)) => Message::new("shooter-reason-last-change")
                .with("count", *count)
                .with("why", last.clone()),
        };
        let difficulty = self.knobs.difficulty();
        let decision = Decision::new(difficulty, reason::<Shooter>([why]))
            .citing("changes_in_last_stage", json!(self.last.as_ref().map(|(count, _)| count)))
            .citing("changes_held", json!(self.brief.held.len()));
        (decision, Plan { adjuster: Some(self.brief.clone()), ..Plan::new(difficulty, self.knobs) })
    }

    fn observe(&mut self, ending: &Ending<Measures, Cause>) {
        let Measures { changes, handover: Some(handover), .. } = &ending.measures else { return };
        self.last =
            Some((changes.len(), changes.last().map_or(Vec::new(), |it| it.sentences.clone())));
        self.knobs = Knobs { health_drops: 0, ..handover.knobs };
        self.brief = Brief {
            method: handover.method.clone(),
            held: handover.held.clone(),
            opening: if ending.outcome.won { Cover::BetweenStages } else { Cover::Death },
            ..self.brief
        };
    }
}
