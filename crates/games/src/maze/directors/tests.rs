use serde_json::{Value, json};
use tightrope_adapt::{
    Margin, Outcome, Settings,
    fla::{Behaviour, Factor, Table},
};

use super::plan_after;
use crate::{
    Ending, Readings, directors,
    maze::{Cause, MazeGame, Measures, Plan},
};

/// Settings whose classifiers always answer `class(factor)`.
fn always(class: impl Fn(Factor) -> &'static str) -> Value {
    let classifier =
        |it: Factor| (it.name().to_owned(), json!({"inputs": [], "prototypes": [[[], class(it)]]}));
    json!({"classifiers": {"format": 1, "factors": serde_json::Map::from_iter(Factor::ALL.map(classifier))}})
}

fn ending(won: bool, missed: u32) -> Ending<Measures, Cause> {
    let behaviour = Behaviour { prizes: 4, o: missed, ..Behaviour::default() };
    let measures = Measures {
        behaviour,
        derived: behaviour.derived(),
        readings: Readings::default(),
        reactions: Vec::new(),
    };
    Ending {
        outcome: Outcome::new(won, Margin::nearest(0.0)),
        cause: Cause::Escaped,
        score: 0,
        measures,
    }
}

fn plans(name: &str, settings: Value, endings: &[Ending<Measures, Cause>]) -> Vec<Plan> {
    let mut settings: Settings = serde_json::from_value(settings).unwrap();
    let mut director = directors::build::<MazeGame>(name, &mut settings).unwrap();
    let mut plans = vec![director.decide(None, tightrope_determinism::Seed::new(0)).1];
    for ending in endings {
        director.observe(ending);
        plans.push(director.decide(None, tightrope_determinism::Seed::new(0)).1);
    }
    plans
}

fn grids(name: &str, settings: Value, rounds: usize) -> Vec<u16> {
    plans(name, settings, &vec![ending(false, 0); rounds]).iter().map(|plan| plan.grid).collect()
}

#[test]
fn thirteen_up_two_is_35() {
    assert_eq!(grids("fla", always(|_| "high"), 4), [13, 35, 89, 117, 117]);
    assert_eq!(grids("fla", always(|_| "low"), 2), [13, 5, 5]);
    assert_eq!(grids("lla", always(|_| "high"), 3), [13, 17, 21, 25]);
    assert_eq!(
        [-2, -1, 0, 1, 2, 3, 4, 5].map(|steps| plan_after(|_| steps).grid),
        [5, 9, 13, 21, 35, 55, 89, 117]
    );
}

#[test]
fn each_table_moves_its_own_attributes_and_no_others() {
    let start = plan_after(|_| 0);
    let expected = [
        Plan { grid: 21, king_speed: 6.55, pigs: 8, diamonds: 7, ..start },
        Plan { regeneration: 4.0, pig_damage: 21, ..start },
        Plan { extra_lives: 3, pig_speed: 3.05, ..start },
    ];
    for (table, expected) in Table::ALL.into_iter().zip(expected) {
        for raised in table.factors() {
            let settings = always(|factor| if factor == raised { "high" } else { "intermediate" });
            assert_eq!(plans("fla", settings, &[ending(true, 0)]), [start, expected]);
        }
    }
}

#[test]
fn an_ablation_listens_to_one_bank() {
    let split = || always(|factor| if factor == Factor::Expertise { "high" } else { "low" });
    assert_eq!(grids("fla", split(), 1), [13, 13]);
    assert_eq!(grids("fla-cognitive", split(), 1), [13, 21]);
    assert_eq!(grids("fla-motivation", split(), 1), [13, 9]);
}

#[test]
fn an_attribute_can_be_flipped_and_reshaped() {
    let mut settings = always(|_| "high");
    settings["attributes"] =
        json!({"grid": {"start": 21, "cap": 41}, "extra_lives": {"flip": true}});
    let [before, after] = plans("fla", settings, &[ending(true, 0)])[..] else { panic!() };
    assert_eq!((before.grid, after.grid, before.extra_lives, after.extra_lives), (21, 41, 2, 1));
}

#[test]
fn a_reason_says_what_the_player_did_and_what_changes() {
    let settings = always(|it| if it == Factor::Expertise { "high" } else { "intermediate" });
    let mut settings = serde_json::from_value(settings).unwrap();
    let mut director = directors::build::<MazeGame>("fla", &mut settings).unwrap();
    director.observe(&ending(true, 1));
    assert_eq!(
        director.decide(None, tightrope_determinism::Seed::new(0)).0.reason,
        "You escaped in 0 s, with 3 of 4 diamonds. You got out with ease and beat no Pigs, so \
         you get a larger maze (21 wide), quicker feet, more Pigs and fewer diamonds."
    );
}

#[test]
fn bad_attributes_are_named() {
    for (attributes, message) in [
        (
            json!({"grid": {"cap": 999}}),
            "`attributes.grid`: keep the lowest rung and the cap within 5 to 117",
        ),
        (json!({"pigs": {"start": 4}}), "`attributes.pigs`: `start` is not on the ladder"),
        (json!({"pig": {"start": 3}}), "`attributes.pig`: no such attribute"),
    ] {
        let mut settings = Settings::default();
        settings.set("attributes", attributes);
        let error = directors::build::<MazeGame>("fla", &mut settings).err().unwrap().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn traditional_climbs_from_level_zero_by_points() {
    let endings = [ending(true, 2), ending(true, 1), ending(false, 0)];
    let grids: Vec<u16> =
        plans("traditional", json!({}), &endings).iter().map(|it| it.grid).collect();
    assert_eq!(grids, [5, 7, 11, 11]);
}

#[test]
fn the_shipped_classifiers_narrow_the_maze_after_any_loss_and_after_no_win() {
    let mut stream = tightrope_determinism::Seed::new(1).stream("test", 0);
    for margin in [-1.0, -0.3, -0.001, 0.001, 0.3, 1.0].repeat(100) {
        let mut ending = ending(margin > 0.0, stream.below(5));
        let [c, b, m, i, turns, foes_met, hits] = [(); 7].map(|()| stream.below(30));
        let (t, behaviour) = (stream.between(5.0, 210.0), &mut ending.measures.behaviour);
        let (par, busy) = (t * stream.between(0.1, 1.0), t * stream.between(0.1, 1.0));
        let foes_met = foes_met + b;
        *behaviour =
            Behaviour { c, b, m, t, i, par, busy, turns, foes_met, hits, margin, ..*behaviour };
        let [before, after] = plans("fla", json!({}), &[ending])[..] else { panic!() };
        assert_eq!(after.grid < before.grid, margin < 0.0);
    }
}
