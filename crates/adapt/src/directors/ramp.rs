use serde::{Deserialize, Serialize};

use super::{Kind, reason};
use crate::{Decision, Difficulty, Director, Message, Outcome, Settings};

pub(super) const KIND: Kind = Kind {
    name: "ramp",
    version: 1,
    summary: "A little harder every round, win or lose.",
    build: |settings| Ok(Box::new(settings.resolve::<Ramp>()?)),
    warm_start: None,
};

/// Starts at `difficulty` (0.1 by default) and adds `step` (0.05) after every round, up to 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ramp {
    difficulty: Difficulty,
    step: Difficulty,
}

impl Ramp {
    /// Starts at `difficulty` and rises by `step`.
    pub fn new(difficulty: Difficulty, step: Difficulty) -> Self {
        Self { difficulty, step }
    }
}

impl Default for Ramp {
    fn default() -> Self {
        Self::new(Difficulty::nearest(0.1), Difficulty::nearest(0.05))
    }
}

impl Director for Ramp {
    fn decide(&mut self, _choice: Option<Difficulty>) -> Decision {
        let why = if self.difficulty.get() < 1.0 {
            Message::new("reason-ramp-rises").with("step", self.step.get())
        } else {
            Message::new("reason-ramp-top")
        };
        Decision::new(self.difficulty, reason(why))
    }

    fn observe(&mut self, _outcome: &Outcome) {
        self.difficulty = Difficulty::nearest(self.difficulty.get() + self.step.get());
    }

    fn save(&self) -> Settings {
        Settings::of(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Margin;

    #[test]
    fn it_rises_after_losses_too_and_stops_at_the_top() {
        let mut ramp = Ramp::new(Difficulty::nearest(0.5), Difficulty::nearest(0.2));
        let served = [(); 5].map(|()| {
            let decision = ramp.decide(None);
            ramp.observe(&Outcome::new(false, Margin::nearest(-1.0)));
            decision.difficulty.get()
        });
        assert_eq!(served, [0.5, 0.7, 0.9, 1.0, 1.0]);
    }
}
