//! The survey's methods do what they are for, against bots. The bench has the larger runs.
#![allow(clippy::unwrap_used, reason = "the helpers are test code too")]

use serde_json::{Value, json};
use tightrope_adapt::Skill;
use tightrope_determinism::Seed;
use tightrope_games::{
    Game,
    fighter::{Fighter, Side},
};
use tightrope_log::Setup;
use tightrope_research::survey::{pigs, preference, retention, search};
use tightrope_session::{Session, SimulatedPlayer};

const SEED: Seed = Seed::new(77);

fn losses(director: &str, settings: Value, bots: u32) -> f64 {
    let fights = search::fights(director, &settings, bots, 1, SEED).unwrap();
    fights.iter().filter(|it| !it[0].won).count() as f64 / f64::from(bots)
}

#[test]
fn engagement_keeps_bots_longer_than_flow() {
    let [flow, own] = ["flow", "engagement"].map(|director| {
        let sittings =
            retention::sittings::<Fighter>(director, &json!({}), retention::RULES[0].1, 250, SEED);
        sittings.unwrap().iter().map(|it| it.wins.len()).sum::<usize>()
    });
    assert!(own > flow, "{own} {flow}");
}

#[test]
fn a_larger_budget_wins_more_and_its_network_follows() {
    for director in ["uct", "uct-ann"] {
        let wins = [3, 22, 1000].map(|budget| losses(director, json!({ "budget": budget }), 60));
        assert!(wins[0] + 0.05 < wins[1] && wins[1] + 0.05 < wins[2], "{director}: {wins:?}");
    }
}

#[test]
fn the_search_keeps_to_its_budget() {
    for budget in [10, 205] {
        let fight = &search::fights("uct", &json!({ "budget": budget }), 1, 1, SEED).unwrap()[0][0];
        let choices: u64 =
            fight.measures["tactics"].as_array().unwrap().iter().filter_map(Value::as_u64).sum();
        let each =
            fight.measures["playouts"].as_f64().unwrap() / choices as f64 / f64::from(budget)
                * 10.0;
        // A blow may cut its thinking short, and then it begins again.
        assert!((0.7..1.3).contains(&each), "{each}");
    }
}

#[test]
fn the_thrower_fights_evenly_and_then_loses() {
    let lead_midway = |throws: bool, seed: u64| {
        let mut setup = Setup::new(Fighter::NAME, "challenge-sensitive", Seed::new(seed));
        setup.settings.set("throws", throws);
        let (mut session, mut bot) =
            (Session::<Fighter>::new(setup).unwrap(), SimulatedPlayer::new(Skill::nearest(0.5)));
        bot.begin(&mut session);
        loop {
            let sight = session.round().unwrap().sight();
            if sight.seconds_left() < 45 || Side::BOTH.iter().any(|it| sight.body(*it).life <= 50) {
                return (sight.clock(), sight.lead(Side::Player));
            }
            bot.tick(&mut session);
        }
    };
    assert!((0..10).all(|seed| lead_midway(true, seed) == lead_midway(false, seed)));
    assert!(losses("challenge-sensitive", json!({"throws": true}), 100) < 0.1);
}

#[test]
fn strong_bots_breed_deadlier_pigs_unless_fitness_is_shuffled() {
    let [bred, shuffled] = [false, true].map(|is_shuffled| {
        let [weak, strong] = [0.1, 0.9].map(|skill| {
            let bred =
                pigs::breed(skill, &json!({ "shuffle_fitness": is_shuffled }), 10, SEED).unwrap();
            bred.iter().map(|it| it.deadliness).sum::<f64>() / 10.0
        });
        strong - weak
    });
    assert!(bred > 0.1 && shuffled.abs() < bred / 2.0, "{bred} {shuffled}");
}

#[test]
fn the_bots_taste_is_found_in_real_rounds() {
    let learnt =
        preference::learn(preference::simulated_comparisons(30, SEED).unwrap(), false, SEED);
    for (item, planted) in preference::PLANTED {
        let trained = learnt[item].trained.as_ref().unwrap();
        let found = planted.iter().filter(|it| trained.model.features().any(|name| name == it.0));
        assert!(
            trained.accuracy > 0.8 && found.count() >= planted.len() - 1,
            "{item}: {trained:?}"
        );
    }
}
