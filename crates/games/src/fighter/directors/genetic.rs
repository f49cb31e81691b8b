//! `genetic`: one genome a fight, scored by its lead in life at the end.

use serde::{Deserialize, Serialize};
use serde_json::json;
use tightrope_adapt::{
    Decision, Difficulty, Settings, SettingsError,
    learning::genetic::{Breeding, Population},
};
use tightrope_determinism::Seed;

use crate::{
    Ending, GameDirector,
    directors::reason,
    fighter::{Cause, Character, Fighter, Measures, Plan, Schooling, opponent::Mind},
};

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stock {
    breeding: Breeding,
    #[serde(skip_serializing_if = "Option::is_none")]
    schooling: Option<Schooling>,
}

struct Breeder(Population);

pub fn build(settings: &mut Settings) -> Result<Box<dyn GameDirector<Fighter>>, SettingsError> {
    let Stock { breeding, schooling } = settings.resolve()?;
    Ok(Box::new(Breeder(Schooling::or_shipped(schooling).population(breeding))))
}

impl GameDirector<Fighter> for Breeder {
    fn decide(&mut self, _choice: Option<Difficulty>, seed: Seed) -> (Decision, Plan) {
        let genome = self.0.challenger(&mut seed.stream("breeding", 0));
        let plan = Plan::against(Character::Wolf, Mind::Genes(genome));
        let why =
            if self.0.is_founding() { "fighter-reason-founder" } else { "fighter-reason-child" };
        let reason = reason::<Fighter>([why]);
        let fitness: Vec<f64> = self.0.members().map(|(_, fitness)| fitness).collect();
        (Decision::new(plan.difficulty, reason).citing("fitness", json!(fitness)), plan)
    }

    fn observe(&mut self, ending: &Ending<Measures, Cause>) {
        if let Mind::Genes(genome) = &ending.measures.mind {
            self.0.score(genome.clone(), (-ending.measures.life_difference).into());
        }
    }
}
