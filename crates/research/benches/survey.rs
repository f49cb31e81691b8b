//! The figures in docs/survey.md. Arguments name the parts to run, in place of all of them.

use std::time::Instant;

use anyhow::Result;
use serde_json::{Value, json};
use tightrope_determinism::Seed;
use tightrope_games::{
    Game,
    fighter::{Fighter, TAUGHT_BUDGETS},
    registry::{self, Visitor},
};
use tightrope_log::RoundRecord;
use tightrope_research::survey::{pigs, preference, retention, search};

/// It played no part in training.
const SEED: Seed = Seed::new(9000);
const UNSEEN_BUDGETS: [u32; 5] = [2, 8, 18, 50, 400];

type Part = fn() -> Result<()>;

fn main() -> Result<()> {
    let wanted = Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with('-')));
    let parts: [(&str, Part); 5] = [
        ("engagement", engagement),
        ("preference", preference),
        ("uct", uct),
        ("even", even),
        ("pigs", pigs),
    ];
    for (name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|it| it == name) {
            let start = Instant::now();
            println!("\n{name} (simulated)");
            part()?;
            println!("It took {:.0?}", start.elapsed());
        }
    }
    Ok(())
}

/// The mean, and half of its 95% interval.
fn estimate(values: impl Iterator<Item = f64>, places: usize) -> String {
    let values = Vec::from_iter(values);
    let (count, mean) = (values.len() as f64, mean(values.iter().copied()));
    let variance = values.iter().map(|it| (it - mean) * (it - mean)).sum::<f64>() / (count - 1.0);
    format!("{mean:.places$} ± {:.places$}", 1.96 * (variance / count).sqrt())
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
    sum / count
}

fn rounds_played<G: Game>(
    director: &str,
    settings: &Value,
    rule: retention::Rule,
    bots: u32,
) -> Result<String> {
    let sittings = retention::sittings::<G>(director, settings, rule, bots, SEED)?;
    Ok(estimate(sittings.iter().map(|it| it.wins.len() as f64), 1))
}

struct Retention;

impl Visitor for Retention {
    type Output = Result<()>;

    fn visit<G: Game>(self) -> Result<()> {
        let [flow, own] = ["flow", "engagement"]
            .map(|it| rounds_played::<G>(it, &json!({}), retention::RULES[0].1, 300));
        println!("  {}: rounds played under flow {}, engagement {}", G::NAME, flow?, own?);
        Ok(())
    }
}

fn engagement() -> Result<()> {
    registry::NAMES.iter().try_for_each(|game| registry::visit(game, Retention)?)?;
    for (name, rule) in retention::RULES {
        let mut profile: Value = serde_json::from_str(Fighter::PROFILE.unwrap_or_default())?;
        profile["quitting"] = retention::churn::<Fighter>(rule, 100, Seed::new(2))?.to_json();
        let [flow, shipped, refitted] = [
            ("flow", json!({})),
            ("engagement", json!({})),
            ("engagement", json!({ "profile": profile })),
        ]
        .map(|(director, settings)| rounds_played::<Fighter>(director, &settings, rule, 1000));
        println!(
            "  The fighter, quitting by {name}: flow {}, as shipped {}, fitted to 300 such bots {}",
            flow?, shipped?, refitted?
        );
    }
    Ok(())
}

fn preference() -> Result<()> {
    for is_shuffled in [false, true] {
        for (item, learnt) in
            preference::learn(preference::simulated_comparisons(120, SEED)?, is_shuffled, SEED)
        {
            let trained = learnt.trained?;
            println!(
                "  {item}{}: {} clear pairs, one neuron {:.3} with {:?}, full model {:.3} with hidden layers {:?}",
                if is_shuffled { ", shuffled" } else { "" },
                learnt.clear,
                trained.single_neuron_accuracy,
                trained.selected,
                trained.accuracy,
                trained.model.hidden_layers(),
            );
        }
    }
    Ok(())
}

fn losses(fights: &[Vec<RoundRecord>]) -> f64 {
    100.0 * mean(fights.iter().flatten().map(|it| f64::from(!it.won)))
}

fn uct() -> Result<()> {
    for budget in TAUGHT_BUDGETS.into_iter().chain(UNSEEN_BUDGETS) {
        let against =
            |director| search::fights(director, &json!({ "budget": budget }), 1000, 1, SEED);
        let fights = against("uct")?;
        let fitted = 100.0 * (1.0 - fights[0][0].decision.predicted.unwrap_or_default());
        let network = TAUGHT_BUDGETS.contains(&budget).then(|| against("uct-ann")).transpose()?;
        let network =
            network.map_or("unseen".into(), |it| format!("its network {:.1}%", losses(&it)));
        println!("  {budget} playouts win {:.1}%, fitted {fitted:.1}%, {network}", losses(&fights));
    }
    Ok(())
}

fn even() -> Result<()> {
    let opponents = [
        ("challenge-sensitive", json!({})),
        ("challenge-sensitive", json!({"throws": true})),
        ("uct", json!({"scoring": "believable"})),
        ("uct", json!({"budget": 640})),
    ];
    for (director, settings) in opponents {
        let fights = search::fights(director, &settings, 100, 5, SEED)?;
        let lead = |it: &RoundRecord| it.measures["life_difference"].as_f64().unwrap_or_default();
        let gap = estimate(fights.iter().map(|own| mean(own.iter().map(lead)).abs()), 1);
        let tallies = || fights.iter().flatten().map(|it| &it.measures["opponent"]);
        let thrown: f64 = tallies()
            .flat_map(|it| it["thrown"].as_array())
            .flatten()
            .filter_map(Value::as_f64)
            .sum();
        let short: f64 = tallies().filter_map(|it| it["out_of_range"].as_f64()).sum();
        println!(
            "  {director} {settings}: gap {gap}, wins {:.1}%, out of range {:.1}%",
            losses(&fights),
            100.0 * short / thrown
        );
    }
    Ok(())
}

fn pigs() -> Result<()> {
    for is_shuffled in [false, true] {
        for skill in [0.1, 0.5, 0.9] {
            let bred = pigs::breed(skill, &json!({ "shuffle_fitness": is_shuffled }), 60, SEED)?;
            println!(
                "  Skill {skill}{}: blows a Pig {}, the bot wins {}%",
                if is_shuffled { ", shuffled" } else { "" },
                estimate(bred.iter().map(|it| it.deadliness), 2),
                estimate(bred.iter().map(|it| 100.0 * it.wins), 0),
            );
        }
    }
    Ok(())
}
