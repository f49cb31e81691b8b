//! `genetic`: one genome a fight, scored by its lead in life at the end.

use serde::{Deserialize, Serialize};
use serde_json::json;
use tightrope_adapt::{
    Decision, Difficulty, Settings, SettingsError,
    learning::genetic::{Breeding, Population},
};
use tightrope_determinism::Seed;

use super::explain;
use crate::{
    Ending, GameDirector,
    fighter::{Cause, Character, Fighter, Measures, Plan, Schooling, opponent::Mind},
};

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stock {
    breeding: Breeding,
    #[serde(skip_serializing_if = "Option::is_none")]
    schooling: Option<Schooling>,
}

struct Breeder {
    population: Population,
    last_lead: Option<i32>,
}

pub fn build(settings: &mut Settings) -> Result<Box<dyn GameDirector<Fighter>>, SettingsError> {
    let Stock { breeding, schooling } = settings.resolve()?;
    Ok(Box::new(Breeder {
        population: Schooling::or_shipped(schooling).population(breeding),
        last_lead: None,
    }))
}

impl GameDirector<Fighter> for Breeder {
    fn decide(&mut self, _choice: Option<Difficulty>, seed: Seed) -> (Decision, Plan) {
        let genome = self.population.challenger(&mut seed.stream("breeding", 0));
        let plan = Plan::against(Character::Wolf, Mind::Genes(genome));
        let why = if self.population.is_founding() {
            "fighter-reason-founder"
        } else {
            "fighter-reason-child"
        };
        let reason = explain(self.last_lead, why.into());
        let fitness: Vec<f64> = self.population.members().map(|(_, fitness)| fitness).collect();
        (Decision::new(plan.difficulty, reason).citing("fitness", json!(fitness)), plan)
    }

    fn observe(&mut self, ending: &Ending<Measures, Cause>) {
        self.last_lead = Some(ending.measures.life_difference);
        if let Mind::Genes(genome) = &ending.measures.mind {
            self.population.score(genome.clone(), (-ending.measures.life_difference).into());
        }
    }
}
