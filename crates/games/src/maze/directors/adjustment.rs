use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;
use tightrope_adapt::{
    Decision, Difficulty, Message, Settings, SettingsError,
    fla::{Bank, Class, Classifiers, Factor, Growth, Profile, Table},
};
use tightrope_determinism::Seed;

use super::attributes::{Ladders, Shapes, changes, default_shapes};
use crate::{
    Ending, GameDirector,
    directors::reason,
    maze::{Cause, MazeGame, Measures, Plan},
};

/// Written by `tightrope train`; see docs/directors.md.
const SHIPPED: &str = include_str!("classifiers.json");

/// Classes the player after each round, won or lost, and moves the eight attributes.
pub struct Adjustment {
    classifiers: Classifiers,
    /// A factor of any other bank counts as intermediate.
    banks: &'static [Bank],
    ladders: Ladders,
    last: Option<Profile>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    #[serde(default)]
    attributes: Shapes,
    /// `None` means the shipped ones.
    classifiers: Option<Classifiers>,
}

impl Default for Options {
    fn default() -> Self {
        Self { attributes: default_shapes(), classifiers: None }
    }
}

impl Adjustment {
    pub fn build(
        growth: Growth,
        banks: &'static [Bank],
        settings: &mut Settings,
    ) -> Result<Box<dyn GameDirector<MazeGame>>, SettingsError> {
        let Options { attributes, classifiers } = settings.resolve()?;
        let shipped = || serde_json::from_str::<Options>(SHIPPED).ok()?.classifiers;
        Ok(Box::new(Self {
            classifiers: classifiers.or_else(shipped).expect("the shipped classifiers are valid"),
            banks,
            ladders: Ladders::new(&attributes, growth)?,
            last: None,
        }))
    }

    fn listens_to(&self, factor: &Factor) -> bool {
        self.banks.contains(&factor.bank())
    }

    fn explain(&self, table: Table, profile: &Profile, before: &Plan) -> Message {
        let describe = |factor: Factor| {
            let name = factor.name().replace('_', "-");
            Message::new(format!("maze-class-{}-{name}", profile[factor].name()))
        };
        let classes = table.factors().into_iter().filter(|it| self.listens_to(it)).map(describe);
        let changes = changes(table, before, &self.ladders.plan());
        let sentence = match (changes.is_empty(), table.step(profile)) {
            (false, _) => Message::new("maze-reason-changed").with("changes", changes),
            (true, 0) => Message::new("maze-reason-unchanged"),
            (true, _) => Message::new("maze-reason-at-limit"),
        };
        sentence.with("classes", Vec::from_iter(classes))
    }
}

impl GameDirector<MazeGame> for Adjustment {
    fn decide(&mut self, _choice: Option<Difficulty>, _seed: Seed) -> (Decision, Plan) {
        let before = self.ladders.plan();
        let Some(profile) = self.last.take() else {
            let reason =
                reason::<MazeGame>([Message::new("maze-reason-first").with("width", before.grid)]);
            return (Decision::new(Plan::difficulty_of(before.grid), reason), before);
        };
        self.ladders.climb(|table| table.step(&profile));
        let plan = self.ladders.plan();
        let reason =
            reason::<MazeGame>(Table::ALL.map(|table| self.explain(table, &profile, &before)));
        let classes: BTreeMap<&str, Class> = (Factor::ALL.iter())
            .filter(|factor| self.listens_to(factor))
            .map(|factor| (factor.name(), profile[*factor]))
            .collect();
        let [table_5, table_6, table_7] = Table::ALL.map(|table| table.step(&profile));
        let decision = Decision::new(Plan::difficulty_of(plan.grid), reason)
            .citing("classes", json!(classes))
            .citing("steps", json!({"table_5": table_5, "table_6": table_6, "table_7": table_7}))
            .citing("rungs", json!(self.ladders.indices()));
        (decision, plan)
    }

    fn observe(&mut self, ending: &Ending<Measures, Cause>) {
        let classes = self.classifiers.classify(&ending.measures.behaviour);
        self.last = Some(Profile::from_fn(|factor| match self.listens_to(&factor) {
            true => classes[factor],
            false => Class::Intermediate,
        }));
    }
}
