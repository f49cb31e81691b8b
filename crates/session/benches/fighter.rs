//! The fighter's opponents against simulated players: the paper's tables, and the scale.

use std::time::Instant;

use rayon::prelude::*;
use serde_json::{Value, json};
use tightrope_adapt::{Difficulty, Skill};
use tightrope_analysis::statistics::{Summary, mean};
use tightrope_determinism::{
    Seed,
    maths::{exp, ln},
};
use tightrope_games::{
    Bot, Game, TICKS_PER_SECOND,
    fighter::{Brawler, Fighter, Measures, Schooling, Style},
};
use tightrope_log::Setup;
use tightrope_session::{Round, Session, SimulatedPlayer};

const SKILLS: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// Bots of each skill and style.
const BOTS: usize = 10;
/// As in the paper's evaluation phase.
const FIGHTS: usize = 5;
const LONG_SESSION: usize = 30;
const PLAYS: u32 = 200;
const OPPONENTS: [&str; 6] = [
    "state-machine",
    "genetic",
    "q-learning",
    "challenge-sensitive",
    "dynamic-scripting",
    "evaluator",
];

/// One bot's fights with one opponent.
struct Player {
    skill: f64,
    style: Style,
    fights: Vec<Measures>,
}

fn main() {
    println!("\nThe fighter, against simulated players");
    let mut met = Vec::from(OPPONENTS.map(|name| (name, meet(name, &json!({}), FIGHTS))));
    let slow = json!({"pace": {"period": 100, "lead": 10}, "learning": {"rate": 0.5}});
    met.push(("adapt's defaults", meet("challenge-sensitive", &slow, FIGHTS)));
    table(
        "Efficiency, its deviation, life difference, its deviation, mean absolute gap",
        &met,
        overall,
    );
    table(
        &format!("Life difference for skills {SKILLS:?}, then {:?}", Style::ALL),
        &met,
        by_player,
    );
    table("Idle %, attacks out of range %, effective number of tactics, seconds", &met, conduct);
    scripting();
    scale();
    training();
}

fn meet(director: &str, settings: &Value, fights: usize) -> Vec<Player> {
    let seeds = |style| {
        let all = (0..).map(|it| Seed::new(7).derive("player", it));
        all.filter(move |seed| Style::of(*seed) == style).zip(SKILLS.repeat(BOTS))
    };
    let play = |(seed, skill): (Seed, f64)| {
        let mut setup = Setup::new(Fighter::NAME, director, seed);
        setup.settings = serde_json::from_value(settings.clone()).expect("settings are an object");
        let mut session = Session::<Fighter>::new(setup).expect("the opponent builds");
        let fight = |_| {
            SimulatedPlayer::new(Skill::nearest(skill)).play_round(&mut session);
            Some(session.round()?.ending()?.measures.clone())
        };
        Player { skill, style: Style::of(seed), fights: (0..fights).filter_map(fight).collect() }
    };
    Vec::from_iter(Style::ALL.into_iter().flat_map(seeds)).into_par_iter().map(play).collect()
}

fn table(title: &str, met: &[(&str, Vec<Player>)], row: impl Fn(&[Player]) -> Vec<f64>) {
    println!("\n{title}");
    for (name, players) in met {
        let cells: String = row(players).iter().map(|it| format!("{it:>8.2}")).collect();
        println!("{name:<22}{cells}");
    }
}

fn overall(players: &[Player]) -> Vec<f64> {
    let fights = || players.iter().flat_map(|player| &player.fights);
    let efficiency = mean_and_deviation(fights().filter_map(|it| it.opponent.efficiency()));
    let difference = mean_and_deviation(fights().map(|it| it.life_difference.into()));
    [&efficiency[..], &difference, &[gap(players)]].concat()
}

fn by_player(players: &[Player]) -> Vec<f64> {
    let among = |is_in: &dyn Fn(&Player) -> bool| {
        mean(players.iter().filter(|it| is_in(it)).map(Player::lead))
    };
    let by_skill = SKILLS.map(|skill| among(&|it| it.skill == skill));
    by_skill.into_iter().chain(Style::ALL.map(|style| among(&|it| it.style == style))).collect()
}

fn conduct(players: &[Player]) -> Vec<f64> {
    let fights = || players.iter().flat_map(|player| &player.fights);
    let total = |count: fn(&Measures) -> u32| f64::from(fights().map(count).sum::<u32>());
    // The exponential of the entropy: as many tactics as would be this varied if used equally.
    let variety = |fight: &Measures| {
        let all = f64::from(fight.tactics.iter().sum::<u32>());
        let shares = fight.tactics.iter().filter(|it| **it > 0).map(|it| f64::from(*it) / all);
        exp(shares.map(|share| -share * ln(share)).sum())
    };
    vec![
        100.0 * total(|it| it.opponent.idle_ticks) / total(|it| it.fighting_ticks),
        100.0 * total(|it| it.opponent.out_of_range) / total(|it| it.opponent.thrown.iter().sum()),
        mean(fights().map(variety)),
        mean(fights().map(|it| f64::from(it.fighting_ticks) / f64::from(TICKS_PER_SECOND))),
    ]
}

fn scripting() {
    let met = [
        ("no limit", json!({"limit": "none"})),
        ("weight clipping", json!({"limit": "weight-clipping"})),
        ("top culling", json!({"limit": "top-culling"})),
        ("adrenaline rush", json!({"limit": "none", "adrenaline_rush": {"enabled": true}})),
        ("closeness", json!({"limit": "none", "fitness": "closeness"})),
    ]
    .map(|(name, settings)| (name, meet("dynamic-scripting", &settings, LONG_SESSION)));
    let title =
        format!("Dynamic scripting over {LONG_SESSION} fights: life difference by skill, and gap");
    table(&title, &met, |it| [&by_player(it)[..SKILLS.len()], &[gap(it)]].concat());
}

fn scale() {
    println!("\nThe scale: fights won, %, for skills {SKILLS:?}");
    let start = Instant::now();
    for difficulty in (0..=10).map(|step| f64::from(step) / 10.0) {
        let plan = Fighter::plan(Difficulty::nearest(difficulty));
        let cells = SKILLS.map(|skill| {
            let won = |seed: Seed| {
                let bot = Brawler::new(Skill::nearest(skill), seed, 1);
                Round::<Fighter>::new(&plan, seed).play_out(bot).outcome.won.into()
            };
            format!("{:>8.0}", 100.0 * mean((0..PLAYS).map(|it| won(Seed::new(it.into())))))
        });
        println!("{difficulty:<22.1}{}", cells.concat());
    }
    println!(
        "A fight takes {:.2?} on one core",
        start.elapsed() / (11 * SKILLS.len() as u32 * PLAYS)
    );
}

fn training() {
    let (start, seed) = (Instant::now(), Seed::new(1));
    let schooling = Schooling::train(Schooling::FIGHTS, seed, || ());
    println!("\nTraining takes {:.1?} on one core. {:?}", start.elapsed(), schooling.record(seed));
    let shipped = include_str!("../../games/src/fighter/opponent/schooling.json");
    let trained = format!("{}\n", json!({ "schooling": schooling }));
    assert!(trained == shipped, "retrain the opponents, as docs/fighter.md says");
}

impl Player {
    fn lead(&self) -> f64 {
        mean(self.fights.iter().map(|it| it.life_difference.into()))
    }
}

fn gap(players: &[Player]) -> f64 {
    mean(players.iter().map(|it| it.lead().abs()))
}

fn mean_and_deviation(values: impl Iterator<Item = f64>) -> [f64; 2] {
    let summary = Summary::of(values);
    [summary.mean, summary.deviation()]
}
