//! `dynamic-scripting`: one script a fight.

use serde_json::json;
use tightrope_adapt::{
    Decision, Difficulty, Message, Settings, SettingsError, Share,
    learning::scripting::{Encounter, Rulebase, Scripting},
};
use tightrope_determinism::Seed;

use super::explain;
use crate::{
    Ending, GameDirector,
    fighter::{
        Cause, Character, Fighter, Measures, Plan, Tally,
        opponent::{
            Mind,
            script::{RULES, Script},
        },
        tuning::LIFE,
    },
};

struct Scripter {
    rulebase: Rulebase,
    last_lead: Option<i32>,
}

pub fn build(settings: &mut Settings) -> Result<Box<dyn GameDirector<Fighter>>, SettingsError> {
    let scripting: Scripting = settings.resolve()?;
    if !(1..=RULES.len()).contains(&scripting.script_size.into()) {
        let cure = format!("use a number of rules from 1 to {}", RULES.len());
        return Err(SettingsError::new("script_size", cure));
    }
    if !Scripting::CAPS.contains(&scripting.cap) {
        let (least, most) = Scripting::CAPS.into_inner();
        return Err(SettingsError::new("cap", format!("use a weight from {least} to {most}")));
    }
    Ok(Box::new(Scripter { rulebase: Rulebase::new(RULES.len(), scripting), last_lead: None }))
}

impl GameDirector<Fighter> for Scripter {
    fn decide(&mut self, _choice: Option<Difficulty>, seed: Seed) -> (Decision, Plan) {
        let (rules, weights) =
            (self.rulebase.draw(&mut seed.stream("script", 0)), self.rulebase.weights());
        let plan = Plan::against(Character::Wolf, Mind::Script(Script::new(&rules)));
        let favourite = rules.iter().max_by(|a, b| weights[**a].total_cmp(&weights[**b]));
        let favourite = favourite.map_or("fighter-rule-default", |rule| RULES[*rule].0);
        let barred: Vec<usize> = self.rulebase.barred().collect();
        let why = match barred.len() {
            0 => Message::new("fighter-reason-rule"),
            1 => Message::new("fighter-reason-barred-rule"),
            count => Message::new("fighter-reason-barred-rules").with("count", count),
        };
        let reason = explain(self.last_lead, why.with("rule", Message::new(favourite)));
        let decision = Decision::new(plan.difficulty, reason)
            .citing("script", json!(rules))
            .citing("barred", json!(barred))
            .citing("cap", json!(self.rulebase.cap().round()));
        (decision, plan)
    }

    fn observe(&mut self, ending: &Ending<Measures, Cause>) {
        self.last_lead = Some(ending.measures.life_difference);
        let Measures { player, opponent, mind, .. } = &ending.measures;
        if let Mind::Script(script) = mind {
            let (own, player) = (performance(opponent, player), performance(player, opponent));
            self.rulebase.learn(&script.fired(), Encounter { own, player });
        }
    }
}

/// A third each for the life taken, the life kept and the win.
fn performance(own: &Tally, rival: &Tally) -> Share {
    let [taken, lost] = [own, rival].map(|tally| f64::from(tally.damage) / f64::from(LIFE));
    Share::nearest((taken + 1.0 - lost + f64::from(taken > lost)) / 3.0)
}
