//! Dynamic scripting (Spronck and others), with the ways to hold it back that section V-C of
//! Sepulveda, Besoain and Barriga's survey of dynamic difficulty adjustment lists.
//!
//! A *script* is a few rules, drawn by their weights. After an encounter of fitness `F`, the rules
//! that fired gain `reward (F - b) / (1 - b)`, or below the break-even `b` lose
//! `penalty (b - F) / b`. The other rules make up the difference, so the total never changes.
//!
//! ```
//! use tightrope_adapt::{Share, learning::scripting::{Encounter, Rulebase, Scripting}};
//! use tightrope_determinism::Seed;
//!
//! let mut rulebase = Rulebase::new(20, Scripting::default());
//! let script = rulebase.draw(&mut Seed::new(1).stream("script", 0));
//! let (own, player) = (Share::new(1.0)?, Share::new(0.0)?);
//! rulebase.learn(&script[..1], Encounter { own, player });
//! assert_eq!(rulebase.weights()[script[0]], 200.0);
//! # Ok::<(), tightrope_adapt::RangeError>(())
//! ```

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use tightrope_determinism::Stream;

use crate::Share;

/// Every rule's weight at first, and so the mean weight ever after.
const MEAN_WEIGHT: f64 = 100.0;
const GREATEST_WEIGHT: f64 = 2000.0;

/// How scripts are drawn and weights change.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Scripting {
    /// The most rules in a script: 10 by default.
    pub script_size: u16,
    /// The fitness that changes nothing: 0.3.
    pub break_even: Share,
    /// The greatest gain in weight: 100.
    pub reward: u16,
    /// The greatest loss of weight: 70.
    pub penalty: u16,
    /// What a script is scored by.
    pub fitness: Fitness,
    /// What happens to weights above the cap.
    pub limit: Limit,
    /// The cap at first: 250.
    pub cap: u16,
    /// The cap falls by this share when the script wins, and rises when it loses: 0.1.
    pub cap_step: Share,
    /// Whether learning slows once the player stops changing.
    pub adrenaline_rush: AdrenalineRush,
}

/// What a script is scored by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Fitness {
    /// Its own performance. The default.
    Performance,
    /// One less the distance between its performance and the player's.
    Closeness,
}

/// What happens to weights above the cap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Limit {
    /// Nothing: the opponent gets as strong as it can.
    None,
    /// They are cut down to it.
    WeightClipping,
    /// They stay, but their rules are barred from scripts. The default.
    TopCulling,
}

/// Limits the changes in weight while the player's performance holds steady.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AdrenalineRush {
    /// Off by default.
    pub enabled: bool,
    /// A smaller change in the player's performance shrinks the limit; any other resets it: 0.1.
    pub threshold: Share,
    /// The factor by which the limit shrinks: 0.7.
    pub shrink: Share,
    /// The least limit, as a share of the greatest reward or penalty: 0.1.
    pub floor: Share,
}

/// How well each side performed. The better one won.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Encounter {
    /// The script's performance.
    pub own: Share,
    /// The player's.
    pub player: Share,
}

/// A weight for each rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rulebase {
    settings: Scripting,
    weights: Vec<f64>,
    cap: f64,
    learning_limit: f64,
    last_player: Option<Share>,
}

impl Scripting {
    /// The weights that the cap stays within.
    pub const CAPS: RangeInclusive<u16> = MEAN_WEIGHT as u16..=GREATEST_WEIGHT as u16;
}

impl Default for Scripting {
    fn default() -> Self {
        let [break_even, tenth, shrink] = [0.3, 0.1, 0.7].map(Share::nearest);
        Self {
            script_size: 10,
            break_even,
            reward: 100,
            penalty: 70,
            fitness: Fitness::Performance,
            limit: Limit::TopCulling,
            cap: 250,
            cap_step: tenth,
            adrenaline_rush: AdrenalineRush {
                enabled: false,
                threshold: tenth,
                shrink,
                floor: tenth,
            },
        }
    }
}

impl Rulebase {
    /// This many `rules`, all of one weight.
    pub fn new(rules: usize, settings: Scripting) -> Self {
        let cap = f64::from(settings.cap).clamp(MEAN_WEIGHT, GREATEST_WEIGHT);
        let weights = vec![MEAN_WEIGHT; rules];
        Self { settings, weights, cap, learning_limit: 1.0, last_player: None }
    }

    /// Each rule's weight.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// The weight above which a rule is clipped or culled.
    pub fn cap(&self) -> f64 {
        self.cap
    }

    /// The rules that top culling bars just now.
    pub fn barred(&self) -> impl Iterator<Item = usize> {
        let culls = self.settings.limit == Limit::TopCulling;
        (0..self.weights.len()).filter(move |rule| culls && self.weights[*rule] > self.cap)
    }

    /// Draws a script by roulette, without repeats. Its rules come in the order of their numbers.
    pub fn draw(&self, stream: &mut Stream) -> Vec<usize> {
        let (mut left, mut script) = (self.weights.clone(), Vec::new());
        self.barred().for_each(|rule| left[rule] = 0.0);
        while script.len() < self.settings.script_size.into() {
            let mut mark = stream.between(0.0, left.iter().sum());
            let passes_mark = |weight: &f64| {
                mark -= weight;
                mark < 0.0
            };
            let Some(rule) = left.iter().position(passes_mark) else { break };
            left[rule] = 0.0;
            script.push(rule);
        }
        script.sort_unstable();
        script
    }

    /// Learns from an encounter in which these rules `fired`.
    pub fn learn(&mut self, fired: &[usize], encounter: Encounter) {
        let step = self.settings.cap_step.get();
        let factor = if encounter.own > encounter.player { 1.0 - step } else { 1.0 + step };
        self.cap = (self.cap * factor).clamp(MEAN_WEIGHT, GREATEST_WEIGHT);
        self.follow_player(encounter.player);

        let (change, rules) = (self.change(encounter), self.weights.len());
        let active = (0..rules).filter(|rule| fired.contains(rule)).count();
        if (1..rules).contains(&active) {
            let made_up = -change * active as f64 / (rules - active) as f64;
            for (rule, weight) in self.weights.iter_mut().enumerate() {
                *weight += if fired.contains(&rule) { change } else { made_up };
            }
        }
        let clips = self.settings.limit == Limit::WeightClipping;
        confine(&mut self.weights, if clips { self.cap } else { GREATEST_WEIGHT });
    }

    fn follow_player(&mut self, player: Share) {
        let rush = self.settings.adrenaline_rush;
        let is_near = |last: Share| (player.get() - last.get()).abs() < rush.threshold.get();
        self.learning_limit = match self.last_player.replace(player).is_some_and(is_near) {
            true if rush.enabled => (self.learning_limit * rush.shrink.get()).max(rush.floor.get()),
            _ => 1.0,
        };
    }

    fn change(&self, Encounter { own, player }: Encounter) -> f64 {
        let Scripting { break_even, reward, penalty, .. } = self.settings;
        let fitness = match self.settings.fitness {
            Fitness::Performance => own.get(),
            Fitness::Closeness => 1.0 - (own.get() - player.get()).abs(),
        };
        let (excess, limit) = (fitness - break_even.get(), self.learning_limit);
        if excess < 0.0 {
            f64::from(penalty) * (excess / break_even.get()).max(-limit)
        } else {
            f64::from(reward) * (excess / (1.0 - break_even.get()).max(f64::EPSILON)).min(limit)
        }
    }
}

/// Clamps the weights, and shares what was cut among those with room, until nothing is left over.
fn confine(weights: &mut [f64], greatest: f64) {
    for _ in 0..=weights.len() {
        weights.iter_mut().for_each(|weight| *weight = weight.clamp(0.0, greatest));
        let cut = MEAN_WEIGHT * weights.len() as f64 - weights.iter().sum::<f64>();
        if cut.abs() < 1e-9 {
            return;
        }
        let has_room = |weight: f64| if cut > 0.0 { weight < greatest } else { weight > 0.0 };
        let each = cut / weights.iter().filter(|weight| has_room(**weight)).count() as f64;
        weights.iter_mut().filter(|weight| has_room(**weight)).for_each(|weight| *weight += each);
    }
}
