use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;
use tightrope_determinism::maths::round_to;

use super::{Kind, Source, WarmStart, reason};
use crate::{
    Decision, Difficulty, Director, Message, Outcome, Settings, SettingsError,
    metrics::{Formula, Multiplier, USUAL_MARGIN, Variable},
};

pub(super) const KIND: Kind = Kind {
    name: "metrics",
    version: 2,
    summary: "Compares your figures with a middling player's, and scales the game to match.",
    build: |settings| Ok(Box::new(settings.resolve::<Metrics>()?.checked()?)),
    warm_start: Some(WarmStart {
        setting: "reference",
        source: Source::Peers,
        apply: take_reference,
    }),
};

/// The survey's [metrics](crate::metrics), with one multiplier, on `difficulty` (0.4).
///
/// `variables` gives each tracked variable a `weight`, which is negative where less is better, and
/// a `range`. A variable is `won`, `ease` (the margin, from 0 to 1), `mishaps` (failed challenges)
/// or the name of one of the outcome's measures. `reference` has the value of each in a typical
/// round of a well-matched player. `formula` is `difference` or `ratio`, with a `margin` of 0.2.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Metrics {
    difficulty: Difficulty,
    formula: Formula,
    margin: Difficulty,
    variables: BTreeMap<String, Tracked>,
    reference: BTreeMap<String, f64>,
    multiplier: Multiplier,
    /// In the last round.
    performance: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Tracked {
    weight: f64,
    range: f64,
}

impl Default for Metrics {
    fn default() -> Self {
        let (mut variables, mut reference) = (BTreeMap::new(), BTreeMap::new());
        for (name, weight, range) in
            [("won", 0.1, 0.7), ("ease", 0.15, 0.5), ("mishaps", -0.05, 3.0)]
        {
            variables.insert(name.into(), Tracked { weight, range });
        }
        reference.insert("won".into(), 0.7);
        Self {
            difficulty: Difficulty::nearest(0.4),
            formula: Formula::Difference,
            margin: Difficulty::nearest(USUAL_MARGIN),
            variables,
            reference,
            multiplier: Multiplier::new(0.0, 2.5),
            performance: None,
        }
    }
}

impl Metrics {
    fn checked(self) -> Result<Self, SettingsError> {
        let usual = Self::default().variables;
        for (name, tracked) in &self.variables {
            if tracked.range <= 0.0 {
                return Err(SettingsError::new(
                    format!("variables.{name}.range"),
                    "use a number above 0",
                ));
            }
            if !usual.contains_key(name) && !self.reference.contains_key(name) {
                let known = self.reference.keys().cloned().collect::<Vec<_>>().join(", ");
                let cure = format!("it has no `reference`; give one, or track one of: {known}");
                return Err(SettingsError::new(format!("variables.{name}"), cure));
            }
        }
        Ok(self)
    }
}

impl Director for Metrics {
    fn decide(&mut self, _choice: Option<Difficulty>) -> Decision {
        let why = match self.performance {
            None => Message::new("reason-no-comparison"),
            Some(performance) => {
                let verdict = match round_to(performance - 1.0, 6) {
                    excess if excess > self.margin.get() => "reason-too-easy",
                    excess if excess < -self.margin.get() => "reason-too-hard",
                    _ => "reason-about-right",
                };
                let percent = (100.0 * performance).round_ties_even();
                Message::new(verdict).with("percent", percent)
            }
        };
        Decision::new(
            Difficulty::nearest(self.difficulty.get() * self.multiplier.get()),
            reason(why),
        )
        .citing("performance", json!(self.performance.map(|it| round_to(it, 3))))
        .citing("multiplier", json!(round_to(self.multiplier.get(), 3)))
    }

    fn observe(&mut self, outcome: &Outcome) {
        let counts = counts(outcome);
        let reading = |(name, Tracked { weight, range }): (&String, &Tracked)| {
            let reference = [[0.0, *self.reference.get(name)?]];
            let variable = match *weight < 0.0 {
                true => Variable::less_is_better(*range, reference),
                false => Variable::more_is_better(*range, reference),
            };
            Some((weight.abs(), self.formula.performance(&variable, *counts.get(name)?, 0.0)?))
        };
        let readings: Vec<(f64, f64)> = self.variables.iter().filter_map(reading).collect();
        self.performance = self.multiplier.adjust(readings, self.margin.get());
    }

    fn save(&self) -> Settings {
        Settings::of(self)
    }
}

fn counts(outcome: &Outcome) -> BTreeMap<String, f64> {
    let mut counts = outcome.measures.clone();
    counts.insert("won".into(), outcome.won.into());
    counts.insert("ease".into(), (1.0 + outcome.margin.get()) / 2.0);
    counts.insert("mishaps".into(), outcome.challenges.iter().filter(|it| !it.won).count() as f64);
    counts
}

fn take_reference(rounds: &[(Difficulty, Outcome)], settings: &mut Settings) {
    let (mut sums, mut times) = (BTreeMap::new(), BTreeMap::new());
    for (_, outcome) in rounds {
        for (name, count) in counts(outcome) {
            *sums.entry(name.clone()).or_insert(0.0) += count;
            *times.entry(name).or_insert(0.0) += 1.0;
        }
    }
    for (sum, times) in sums.values_mut().zip(times.values()) {
        *sum = round_to(*sum / times, 3);
    }
    settings.set("reference", sums);
}
