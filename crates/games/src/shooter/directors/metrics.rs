//! The survey's metrics at the shooter's knobs: three variables, weighted onto six multipliers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tightrope_adapt::{
    Difficulty, Message, Settings, SettingsError,
    changes::{Change, Limits},
    metrics::{Formula, Multiplier, USUAL_MARGIN, Variable},
    tracking::{Pace, Tracker},
};

use super::{
    Brief, Built, USUAL_DIFFICULTY,
    adjuster::{Method, Tracked, ends, health_drop, nudge},
    first_knobs,
    live::Live,
};
use crate::{
    TICKS_PER_SECOND, game,
    shooter::{Knob, rules::World, tuning::HEALTH},
};

/// The differences from the reference that count in full: damage, share of kills, and health.
const RANGES: [f64; 3] = [40.0, 0.5, 30.0];
/// A player who is doing badly gets a heart below this.
const LOW_HEALTH: i32 = HEALTH / 4;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    difficulty: Difficulty,
    knobs: BTreeMap<Knob, i32>,
    formula: Formula,
    margin: Difficulty,
    weights: BTreeMap<Knob, Weights>,
    /// The mean of each measure over well-matched players' stages, as the general `metrics` has it.
    reference: BTreeMap<String, f64>,
    pace: Pace,
    limits: Limits,
}

/// How far along the scale each variable moves a knob, for each unit of performance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Weights {
    damage: f64,
    kills: f64,
    health: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Comparison {
    formula: Formula,
    margin: Difficulty,
    // The log has these two in its settings.
    #[serde(skip)]
    weights: BTreeMap<Knob, Weights>,
    #[serde(skip)]
    variables: [Variable; 3],
}

impl Default for Options {
    fn default() -> Self {
        let weights = [
            (Knob::FireRate, 0.04, 0.0, 0.02),
            (Knob::LeaderRate, 0.04, 0.0, 0.02),
            (Knob::BulletSpeed, 0.04, 0.0, 0.0),
            (Knob::Enemies, 0.04, 0.08, 0.0),
            (Knob::Aim, 0.04, 0.0, 0.02),
            (Knob::Volley, 0.02, 0.02, 0.03),
        ];
        Self {
            difficulty: Difficulty::nearest(USUAL_DIFFICULTY),
            knobs: BTreeMap::new(),
            formula: Formula::Difference,
            margin: Difficulty::nearest(USUAL_MARGIN),
            weights: weights
                .map(|(knob, damage, kills, health)| (knob, Weights { damage, kills, health }))
                .into(),
            reference: BTreeMap::new(),
            pace: const { Pace::new(TICKS_PER_SECOND / 2, 4 * TICKS_PER_SECOND).unwrap() },
            limits: Limits::default(),
        }
    }
}

pub fn build(settings: &mut Settings) -> Built {
    let Options { difficulty, knobs, formula, margin, weights, reference, pace, limits } =
        settings.resolve()?;
    if let Some(knob) = weights.keys().find(|knob| ends(**knob).0 == ends(**knob).1) {
        let cure = "the scale never moves this knob, so it takes no weights; leave it out";
        return Err(SettingsError::new(format!("weights.{}", knob.name()), cure));
    }
    let [damage, kills, escapes, health, seconds] =
        ["damage", "kills", "escapes", "mean_health", "seconds"].map(|name| {
            let cure = "give a number from 0 up, or leave `reference` out to have a bot set it";
            let value = reference.get(name).copied().filter(|value| *value >= 0.0);
            value.ok_or_else(|| SettingsError::new(format!("reference.{name}"), cure))
        });
    let (kills, seconds) = (kills?, seconds?);
    let variables = [
        Variable::less_is_better(RANGES[0], [[0.0, 0.0], [seconds, damage?]]),
        Variable::more_is_better(RANGES[1], [[0.0, kills / (kills + escapes?).max(1.0)]]),
        Variable::more_is_better(RANGES[2], [[0.0, HEALTH.into()], [seconds, health?]]),
    ];
    let method = Method::Metrics(Comparison { formula, margin, weights, variables });
    Ok(Box::new(Live::new(first_knobs(difficulty, &knobs)?, Brief::new(method, pace, limits))))
}

impl Comparison {
    pub fn evaluate(&self, tracker: &Tracker<Tracked>, world: &World) -> Vec<Change<Knob>> {
        let seconds = game::seconds(world.tick);
        let damage = tracker.total(Tracked::Damage);
        let counts = [Some(damage), tracker.mean(Tracked::Kill), tracker.mean(Tracked::Health)];
        let performances =
            [0, 1, 2].map(|it| self.formula.performance(&self.variables[it], counts[it]?, seconds));
        // The shift of a multiplier that starts at 1, and the reason for it.
        let judge = |weights: [f64; 3]| {
            let readings = weights.into_iter().zip(performances);
            let mut multiplier = Multiplier::new(0.0, 2.0);
            let readings = readings.filter_map(|(weight, it)| Some((weight, it?)));
            let percent = 100.0 * multiplier.adjust(readings, self.margin.get())?;
            let reason = Message::new("shooter-reason-compared")
                .with("seconds", seconds.round_ties_even())
                .with("damage", damage)
                .with("percent", percent.round_ties_even());
            Some((multiplier.get() - 1.0, reason))
        };
        let heart = judge([0.5, 0.0, 0.5])
            .filter(|(shift, _)| *shift < 0.0 && world.owl.health < LOW_HEALTH)
            .map(|(_, reason)| health_drop(world, &reason));
        // A shift of 0 is pushed too, as it calls off a pending change that is no longer wanted.
        let nudges = self.weights.iter().filter_map(|(knob, Weights { damage, kills, health })| {
            let (shift, reason) = judge([*damage, *kills, *health])?;
            Some(nudge(*knob, shift, world.knobs, &reason))
        });
        heart.into_iter().chain(nudges).collect()
    }
}
