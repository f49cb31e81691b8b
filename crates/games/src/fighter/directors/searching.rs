//! `uct` and `uct-ann`: the difficulty is a budget of playouts, or a network that was taught by one.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tightrope_adapt::{
    Decision, Difficulty, Message, Settings, SettingsError,
    directors::Target,
    network::Network,
    uct::{Curve, Pacer},
};
use tightrope_determinism::{
    Seed,
    maths::{ln, round_to},
};

use super::{Built, explain};
use crate::{
    Ending, GameDirector,
    fighter::{
        Cause, Character, Fighter, Measures, Plan, TAUGHT_BUDGETS,
        opponent::{Mind, search::Scoring},
        tuning::search::LARGEST_BUDGET,
    },
};

/// Believable scoring evens a fight by itself, so its budget need not move.
const BELIEVABLE_BUDGET: u32 = 640;

/// Made by the command in docs/survey.md: the `curve`, and one of the `networks` for each taught budget.
static SHIPPED: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("search.json")).expect("it is JSON"));

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    target: Target,
    /// The same in every fight. Without one, it follows the player.
    budget: Option<u32>,
    scoring: Scoring,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Means {
    Search,
    Network,
}

struct Searching {
    means: Means,
    options: Options,
    pacer: Pacer,
    /// That of the fight under way.
    budget: u32,
    last_lead: Option<i32>,
}

pub fn build(means: Means, settings: &mut Settings) -> Built {
    let mut options: Options = settings.resolve()?;
    let (name, cure) = match (means, options.scoring, options.budget) {
        (Means::Network, Scoring::Believable, _) => {
            ("scoring", "only `uct` can be believable".into())
        }
        (Means::Network, _, Some(budget)) if !TAUGHT_BUDGETS.contains(&budget) => {
            ("budget", format!("use one that has a network: {TAUGHT_BUDGETS:?}"))
        }
        (_, _, Some(budget)) if !(1..=LARGEST_BUDGET).contains(&budget) => {
            ("budget", format!("use 1 to {LARGEST_BUDGET} playouts"))
        }
        (_, Scoring::Believable, _) | (_, _, Some(_)) if options.target != Target::default() => {
            ("target", "it has no effect with a `budget` or believable scoring; delete it".into())
        }
        (_, scoring, budget) => {
            options.budget =
                budget.or((scoring == Scoring::Believable).then_some(BELIEVABLE_BUDGET));
            let pacer =
                Pacer::new(Curve::read(&SHIPPED["curve"]).expect("the shipped curve is valid"));
            return Ok(Box::new(Searching { means, options, pacer, budget: 1, last_lead: None }));
        }
    };
    Err(SettingsError::new(name, cure))
}

impl GameDirector<Fighter> for Searching {
    fn decide(&mut self, _choice: Option<Difficulty>, _seed: Seed) -> (Decision, Plan) {
        let (Options { target, budget, scoring }, means) = (&self.options, self.means);
        let offered =
            (1..=LARGEST_BUDGET).filter(|it| means == Means::Search || TAUGHT_BUDGETS.contains(it));
        self.budget = budget.or_else(|| self.pacer.pick(offered, *target)).unwrap_or(1);
        let (mind, id) = match means {
            Means::Search => (Mind::Search(self.budget, *scoring), "fighter-reason-search"),
            Means::Network => {
                let network =
                    &SHIPPED["networks"][TAUGHT_BUDGETS.partition_point(|it| *it < self.budget)];
                let network = Network::read(network).expect("the shipped networks are valid");
                (Mind::Imitation(network), "fighter-reason-imitation")
            }
        };
        let difficulty = Difficulty::nearest(ln(self.budget.into()) / ln(LARGEST_BUDGET.into()));
        let reason = explain(self.last_lead, Message::new(id).with("count", self.budget));
        let mut decision = Decision::new(difficulty, reason).citing("budget", json!(self.budget));
        decision.predicted =
            (*scoring == Scoring::Strongest).then(|| round_to(self.pacer.chance(self.budget), 3));
        (decision, Plan::placed(difficulty, Character::Wolf, mind))
    }

    fn observe(&mut self, ending: &Ending<Measures, Cause>) {
        self.pacer.observe(self.budget, ending.outcome.won);
        self.last_lead = Some(ending.measures.life_difference);
    }
}
