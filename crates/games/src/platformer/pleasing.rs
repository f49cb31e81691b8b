//! `preference`: of some levels near the difficulty that `flow` asks for, it serves the one that a
//! [`Model`] scores best, taking the player to play as they did last time.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tightrope_adapt::{
    Decision, Difficulty, Director, DirectorKind, Message, Outcome, Settings, SettingsError,
    directors, preference::Model,
};
use tightrope_determinism::{Seed, maths::round_to};

use super::{
    Plan, Platformer,
    features::{self, FEATURES},
    stock::{SINGLE_ROUNDS, Stock},
    walk,
};
use crate::{
    EndingOf, GameDirector,
    directors::{build_general, reason},
    own_levels::LevelSet,
};

pub(super) const KIND: DirectorKind<dyn GameDirector<Platformer>> = DirectorKind {
    name: "preference",
    version: 1,
    summary: "Picks the level that a network expects to be most fun. It learnt from simulated players.",
    build,
};

/// Written by `tightrope prefer --bots`; see docs/survey.md.
const SHIPPED: &str = include_str!("preferences.json");
const CANDIDATES: u32 = 16;
/// How far a candidate may be from `flow`'s difficulty.
const REACH: f64 = 0.08;

#[derive(Serialize, Deserialize)]
struct Options {
    /// The item whose model is used. With a `-` before it, the lowest score is sought.
    aim: String,
    /// `null` means the shipped ones.
    preferences: Value,
}

struct Pleasing {
    flow: Box<dyn Director>,
    model: Model,
    sign: f64,
    difficulty: Difficulty,
    last_play: Vec<f64>,
    own: Option<Stock>,
}

impl Default for Options {
    fn default() -> Self {
        Self { aim: "fun".into(), preferences: Value::Null }
    }
}

fn build(settings: &mut Settings) -> Result<Box<dyn GameDirector<Platformer>>, SettingsError> {
    let flow = directors::find("flow").expect("it is a general director");
    let (Options { aim, mut preferences }, flow) =
        settings.resolve_beside(|it| build_general::<Platformer>(flow, it))?;
    if preferences.is_null() {
        preferences =
            serde_json::from_str::<Value>(SHIPPED).unwrap_or_default()["preferences"].take();
    }
    let (item, sign) = aim.strip_prefix('-').map_or((&*aim, 1.0), |item| (item, -1.0));
    let damaged =
        || SettingsError::new("preferences", "use a file from this release's `tightrope prefer`");
    let models = preferences["models"]
        .as_object()
        .filter(|_| preferences["format"] == 1)
        .ok_or_else(damaged)?;
    let names =
        || format!("use one of: {}", Vec::from_iter(models.keys().map(String::as_str)).join(", "));
    let model = Model::read(models.get(item).ok_or_else(|| SettingsError::new("aim", names()))?);
    let model = model
        .filter(|it| it.features().all(|name| FEATURES.contains(&name)))
        .ok_or_else(damaged)?;
    Ok(Box::new(Pleasing {
        flow,
        model,
        sign,
        difficulty: Difficulty::nearest(0.0),
        last_play: Vec::new(),
        own: None,
    }))
}

impl GameDirector<Platformer> for Pleasing {
    fn decide(&mut self, _choice: Option<Difficulty>, seed: Seed) -> (Decision, Plan) {
        let (asked, stream) =
            (self.flow.decide(None).difficulty.get(), &mut seed.stream("candidates", 0));
        let Stock { graph, odds, .. } = self.own.as_ref().unwrap_or_else(|| &SINGLE_ROUNDS);
        let candidate = |_| {
            let mut plan = Plan::at(Difficulty::nearest(asked + stream.between(-REACH, REACH)));
            let segments = walk::fitting(graph, odds, &plan.targets(), stream);
            let values =
                [&features::of_level(graph, &segments, plan.difficulty)[..], &self.last_play]
                    .concat();
            plan.take(segments, self.own.as_ref());
            (
                self.model.score(&|name| {
                    values.get(FEATURES.iter().position(|it| *it == name)?).copied()
                }),
                plan,
            )
        };
        let best = (0..CANDIDATES)
            .map(candidate)
            .max_by(|a, b| (self.sign * a.0).total_cmp(&(self.sign * b.0)));
        let (score, plan) = best.expect("there are candidates");
        self.difficulty = plan.difficulty;
        let why = Message::new("platformer-reason-preferred").with("all", CANDIDATES);
        let mut decision = Decision::new(plan.difficulty, reason::<Platformer>([why]));
        decision.predicted = self.flow.chance(plan.difficulty).map(|it| round_to(it, 3));
        (decision.citing("score", json!(round_to(score, 3))), plan)
    }

    fn use_levels(&mut self, levels: &LevelSet) -> bool {
        self.own = Stock::own(levels);
        self.own.is_some()
    }

    fn decide_for(
        &mut self,
        choice: Option<Difficulty>,
        seed: Seed,
        _plan_at: &dyn Fn(Difficulty) -> Plan,
    ) -> (Decision, Plan) {
        self.decide(choice, seed)
    }

    fn observe(&mut self, ending: &EndingOf<Platformer>) {
        self.flow.observe_at(self.difficulty, &ending.measured_outcome());
        self.last_play = features::of_play(ending.outcome.won, &json!(ending.measures)).into();
    }

    fn recall(&mut self, difficulty: Difficulty, outcome: &Outcome) {
        self.flow.recall(difficulty, outcome);
    }
}
