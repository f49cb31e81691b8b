use serde_json::{Value, json};
use tightrope_adapt::Skill;

use super::{
    opponent::{Mind, schooling::SHIPPED},
    pilot::Pilot,
    situation::{Rival, Tactic},
    *,
};
use crate::{Bot, directors::build, fighter::Cause};

fn play(
    plan: &Plan,
    seed: Seed,
    mut press: impl FnMut(&Sight) -> Buttons,
) -> Ending<Measures, Cause> {
    let mut fight = Fighter::start(plan, seed);
    loop {
        if let Some(ending) = fight.ending() {
            return ending;
        }
        fight.step(press(&fight.sight()), &mut Vec::new());
    }
}

fn play_bot(plan: &Plan, skill: f64, player: Seed, round: u32) -> Ending<Measures, Cause> {
    let mut bot = Brawler::new(Skill::nearest(skill), player, round);
    play(plan, player.derive("round", round), |sight| bot.press(sight))
}

/// One bot's fights with one opponent.
fn meet(name: &str, settings: Value, skill: f64, player: u64, fights: u32) -> Vec<Measures> {
    let mut settings = serde_json::from_value(settings).unwrap();
    let (mut director, player) =
        (build::<Fighter>(name, &mut settings).unwrap(), Seed::new(player));
    let fight = |round| {
        let (_, plan) = director.decide(None, player.derive("round", round));
        let ending = play_bot(&plan, skill, player, round);
        director.observe(&ending);
        ending.measures
    };
    (0..fights).map(fight).collect()
}

fn lead(fights: &[Measures]) -> f64 {
    fights.iter().map(|it| f64::from(it.life_difference)).sum::<f64>() / fights.len() as f64
}

fn mean(players: u32, value: impl Fn(u64) -> f64) -> f64 {
    (0..players.into()).map(value).sum::<f64>() / f64::from(players)
}

#[test]
fn mashing_one_button_loses_to_a_middling_opponent() {
    let plan = Plan::at(Difficulty::nearest(0.5));
    for button in [Buttons::A, Buttons::B, Buttons::C] {
        for held in [Buttons::NONE, Buttons::DOWN, Buttons::UP] {
            let won = |seed: &u64| {
                let mut ticks = (0..2 + seed % 9).cycle();
                let mash = |sight: &Sight| {
                    let lean = sight.body(Side::Player).facing * (*seed as i32 % 3 - 1);
                    let lean = [Buttons::LEFT, Buttons::NONE, Buttons::RIGHT][(lean + 1) as usize];
                    lean | held | if ticks.next() == Some(0) { button } else { Buttons::NONE }
                };
                play(&plan, Seed::new(*seed), mash).outcome.won
            };
            assert!((0..45).filter(won).count() <= 2, "{button:?} with {held:?}");
        }
    }
}

#[test]
fn an_opponent_sees_a_jump_12_to_30_ticks_late() {
    for (difficulty, ticks) in [(1.0, 12), (0.0, 30)] {
        let reaction = Plan::at(Difficulty::nearest(difficulty)).reaction;
        let delay = |start: u32| {
            let (mut world, mut pilot) = (World::new(100), Pilot::new(Side::Opponent, reaction));
            let mut has_seen = false;
            while !has_seen {
                let jump = if world.clock >= start { Buttons::UP } else { Buttons::NONE };
                world.step([jump, Buttons::NONE], &mut Vec::new());
                pilot.press(&Sight::of(&world), |situation| {
                    has_seen = situation.rival == Rival::Airborne;
                    Tactic::Advance
                });
                assert!(!world.is_over(), "it never sees the jump");
            }
            world.clock - (start + 1)
        };
        assert_eq!((40..48).map(delay).min(), Some(ticks));
    }
}

#[test]
fn each_fifth_of_the_scale_is_harder_than_the_last() {
    let leads = [0.0, 0.2, 0.4, 0.6, 0.8, 1.0].map(|difficulty| {
        let plan = Plan::at(Difficulty::nearest(difficulty));
        mean(100, |it| play_bot(&plan, 0.5, Seed::new(it), 0).measures.life_difference.into())
    });
    assert!(leads.windows(2).all(|it| (12.0..50.0).contains(&(it[0] - it[1]))), "{leads:?}");
}

#[test]
fn q_learning_beats_a_random_fighter_and_the_state_machine() {
    let record = SHIPPED.record(Seed::new(9));
    assert!(record.against_random >= 0.95 && record.against_state_machine > 0.5, "{record:?}");
}

#[test]
fn challenge_sensitive_keeps_the_fight_closest_without_standing_idle() {
    let gap =
        |name| mean(60, |it| lead(&meet(name, json!({}), (it % 5) as f64 / 4.0, it, 5)).abs());
    let own = gap("challenge-sensitive");
    assert!(own <= 14.4, "{own}");
    for other in ["state-machine", "genetic", "q-learning"] {
        assert!(own < gap(other), "{other}");
    }
    let fights = meet("challenge-sensitive", json!({}), 0.0, 1, 20);
    let total = |count: fn(&Measures) -> u32| fights.iter().map(count).sum::<u32>();
    assert!(10 * total(|it| it.opponent.idle_ticks) < total(|it| it.fighting_ticks));
    assert!(4 * total(|it| it.opponent.out_of_range) < total(|it| it.opponent.thrown.iter().sum()));
}

#[test]
fn learners_get_better_against_the_same_player() {
    for (name, settings) in [
        ("q-learning", json!({})),
        ("genetic", json!({})),
        ("dynamic-scripting", json!({"limit": "none"})),
    ] {
        let gain = mean(16, |player| {
            let fights = meet(name, settings.clone(), 0.9, player, 50);
            lead(&fights[..5]) - lead(&fights[35..])
        });
        assert!(gain > 5.0, "{name} gains {gain}");
    }
}

#[test]
fn the_evaluator_hits_harder() {
    let [usual, evaluator] = ["q-learning", "evaluator"]
        .map(|name| mean(20, |player| lead(&meet(name, json!({}), 1.0, player, 3))));
    assert!(evaluator < usual - 5.0, "{evaluator} against {usual}");
}

#[test]
fn a_draw_is_the_narrowest_of_losses() {
    let idler = Mind::Genes(vec![Tactic::Wait as u8; opponent::genes::LENGTH]);
    let ending = play(&Plan::against(Character::Wolf, idler), Seed::new(1), |_| Buttons::NONE);
    assert_eq!((ending.cause, ending.outcome.won), (Cause::Draw, false));
    assert!((-0.01..0.0).contains(&ending.outcome.margin.get()));
    assert_eq!(ending.measures.opponent.idle_ticks, 90 * 60);
    assert_eq!(ending.measures.opponent.efficiency(), None);
}
