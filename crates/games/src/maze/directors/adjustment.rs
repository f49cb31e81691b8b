use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;
use tightrope_adapt::{
    Decision, Difficulty, Message, Settings, SettingsError,
    fla::{Bank, Behaviour, Class, Classifiers, Factor, Growth, Profile, Table},
};
use tightrope_determinism::Seed;

use super::{
    attributes::{Ladders, Shapes, changes, default_shapes},
    words::{self, list},
};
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
    /// The classes that the last round showed, and how it ended.
    last: Option<(Profile, Ending<Measures, Cause>)>,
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

    /// What the player did that `table` heeds, and what comes of it. Only the table that sets the
    /// maze's width speaks when it has no step to take.
    fn explain(
        &self,
        table: Table,
        profile: &Profile,
        seen: &Behaviour,
        before: &Plan,
    ) -> Option<Message> {
        let deed = |factor| words::deed(factor, profile[factor], seen);
        let deeds = table.factors().into_iter().filter(|it| self.listens_to(it)).map(deed);
        let changes = list(changes(table, before, &self.ladders.plan()));
        let sentence = match (changes, table.step(profile)) {
            (Some(changes), _) => Message::new("maze-reason-brings").with("changes", changes),
            (None, _) if table != Table::ExpertiseAndEffort => return None,
            (None, 0) => Message::new("maze-reason-stays").with("width", before.grid),
            (None, 1..) => Message::new("maze-reason-largest"),
            (None, _) => Message::new("maze-reason-smallest"),
        };
        Some(sentence.with("deeds", list(deeds.collect())?))
    }
}

impl GameDirector<MazeGame> for Adjustment {
    fn decide(&mut self, _choice: Option<Difficulty>, _seed: Seed) -> (Decision, Plan) {
        let before = self.ladders.plan();
        let Some((profile, ending)) = self.last.take() else {
            let reason =
                reason::<MazeGame>([Message::new("maze-reason-first").with("width", before.grid)]);
            return (Decision::new(Plan::difficulty_of(before.grid), reason), before);
        };
        self.ladders.climb(|table| table.step(&profile));
        let plan = self.ladders.plan();
        let effects = Table::ALL
            .map(|table| self.explain(table, &profile, &ending.measures.behaviour, &before));
        let reason = reason::<MazeGame>(
            [words::result(&ending)].into_iter().chain(effects.into_iter().flatten()),
        );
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
        let profile = Profile::from_fn(|factor| match self.listens_to(&factor) {
            true => classes[factor],
            false => Class::Intermediate,
        });
        self.last = Some((profile, ending.clone()));
    }
}
