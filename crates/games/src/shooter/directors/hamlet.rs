//! Hamlet at the shooter's knobs. Its period is the time from one evaluation to the next.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tightrope_adapt::{
    Difficulty, Message, Settings,
    changes::{Change, Limits},
    hamlet::{Advice, Hamlet, Policy},
    tracking::{Pace, Tracker},
};

use super::{
    Brief, Built, USUAL_DIFFICULTY,
    adjuster::{Method, Tracked, health_drop, nudge},
    first_knobs,
    live::Live,
};
use crate::{
    TICKS_PER_SECOND,
    shooter::{Knob, rules::World, tuning::WAVE_TICKS},
};

/// Attributes, then behaviours.
const KNOBS: [Knob; 5] = [Knob::FireRate, Knob::LeaderRate, Knob::Enemies, Knob::Aim, Knob::Volley];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    difficulty: Difficulty,
    knobs: BTreeMap<Knob, i32>,
    policy: Policy,
    /// How far along the scale each piece of advice moves the knobs.
    help_by: Difficulty,
    press_by: Difficulty,
    pace: Pace,
    limits: Limits,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Forecast {
    estimate: Hamlet,
    help_by: Difficulty,
    press_by: Difficulty,
    /// The tick and the total damage at the stage's last evaluation.
    #[serde(skip)]
    last: (u32, f64),
}

impl Default for Options {
    fn default() -> Self {
        Self {
            difficulty: Difficulty::nearest(USUAL_DIFFICULTY),
            knobs: BTreeMap::new(),
            policy: Policy::default(),
            help_by: Difficulty::nearest(0.12),
            press_by: Difficulty::nearest(0.012),
            pace: const { Pace::new(TICKS_PER_SECOND, TICKS_PER_SECOND).unwrap() },
            limits: Limits::default(),
        }
    }
}

pub fn build(settings: &mut Settings) -> Built {
    let Options { difficulty, knobs, policy, help_by, press_by, pace, limits } =
        settings.resolve()?;
    let forecast = Forecast { estimate: Hamlet::new(policy), help_by, press_by, last: (0, 0.0) };
    let brief = Brief::new(Method::Hamlet(forecast), pace, limits);
    Ok(Box::new(Live::new(first_knobs(difficulty, &knobs)?, brief)))
}

impl Forecast {
    pub fn evaluate(&mut self, tracker: &Tracker<Tracked>, world: &World) -> Vec<Change<Knob>> {
        let now = (world.tick, tracker.total(Tracked::Damage));
        let (then, damage_then) = std::mem::replace(&mut self.last, now);
        self.estimate.observe(now.1 - damage_then);
        if world.end.is_some() {
            self.last = (0, 0.0);
        }
        // With no wave to come there is nothing to predict.
        if world.end.is_some() || world.waves.are_all_out() {
            return Vec::new();
        }
        let [wave, rest] = [WAVE_TICKS, world.waves.ticks_left()]
            .map(|ticks| f64::from(ticks) / f64::from(world.tick - then));
        let health = world.owl.health;
        let (share, chance, id) = match self.estimate.advise(health.into(), wave, rest) {
            Some(Advice::Help(chance)) => (-self.help_by.get(), chance, "shooter-reason-wave"),
            Some(Advice::Press(chance)) => (self.press_by.get(), chance, "shooter-reason-stage"),
            None => return Vec::new(),
        };
        let percent = (100.0 * chance).round_ties_even();
        let reason = Message::new(id).with("health", health).with("percent", percent);
        let heart = (share < 0.0).then(|| health_drop(world, &reason));
        heart.into_iter().chain(KNOBS.map(|it| nudge(it, share, world.knobs, &reason))).collect()
    }
}
