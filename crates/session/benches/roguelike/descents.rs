//! Whether bots of any skill reach the ending, and whether the hardest floors need planning.

use tightrope_adapt::{Difficulty, Skill};
use tightrope_determinism::Seed;
use tightrope_games::{
    Bot, Game, TICKS_PER_SECOND,
    roguelike::{Cause, Delver, Descent, Plan, RoguelikeGame},
};
use tightrope_log::{Mode, RoundRecord, Setup};
use tightrope_session::{Round, Session};

use crate::{SEED, mean};

const RUNS: u32 = 100;
const TIME_LIMIT: f64 = 40.0;
/// The turns that the two careful bots think ahead.
const FORESIGHTS: [u32; 2] = [2, 6];

pub fn endings() {
    println!("\n{RUNS} descents under mdp-flow");
    for skill in [0.1, 0.5, 0.9] {
        let run = |seed| descend(seed, |round| Delver::new(Skill::nearest(skill), seed, round));
        let runs = Vec::from_iter((0..RUNS).map(|number| run(SEED.derive("descent", number))));
        let each = |of: fn(&[RoundRecord]) -> f64| Vec::from_iter(runs.iter().map(|it| of(it)));
        let (mut times, losses) = (each(minutes), each(losses));
        times.sort_by(f64::total_cmp);
        let is_in_time = |it: &&Vec<RoundRecord>| {
            Descent::after(it.last()).is_none() && minutes(it) <= TIME_LIMIT
        };
        let difficulties = Vec::from_iter(runs.iter().flatten().map(|round| round.difficulty));
        println!(
            "skill {skill}: {} reach the ending within {TIME_LIMIT} minutes. Minutes (least, median, most): \
             {:.1?}. {} lose a floor, {:.1} on average. Mean difficulty {:.2}",
            runs.iter().filter(is_in_time).count(),
            [0, times.len() / 2, times.len() - 1].map(|at| times[at]),
            losses.iter().filter(|it| **it > 0.0).count(),
            mean(&losses),
            mean(&difficulties),
        );
    }
}

/// Each floor of a descent is played with all that the bot that thinks two turns ahead had on first
/// reaching it under `mdp-flow`. At difficulty 1 all the way down it would have less.
pub fn planning() {
    println!("\nWins of {RUNS} floors at difficulty 1, in %, by bots that overlook no mark");
    let (hardest, seeds) =
        (Difficulty::nearest(1.0), (0..RUNS).map(|it| SEED.derive("careful", it)));
    let runs =
        seeds.clone().map(|seed| descend(seed, |it| Delver::careful(FORESIGHTS[0], seed, it)));
    let runs = Vec::from_iter(runs);
    let mut rows = vec![("alone".to_owned(), vec![RoguelikeGame::plan(hardest); RUNS as usize])];
    for depth in 1..=Descent::FLOORS {
        let arrivals = runs.iter().filter_map(|run| {
            run.iter().filter_map(Descent::of).find(|descent| descent.depth == depth)
        });
        rows.push((format!("floor {depth}"), arrivals.map(|it| it.plan(hardest)).collect()));
    }
    for (row, (name, plans)) in (0..).zip(rows) {
        let cells = FORESIGHTS.map(|turns| {
            let play = |(plan, seed): (&Plan, Seed)| {
                let seed = seed.derive("floor", row);
                Round::<RoguelikeGame>::new(plan, seed).play_out(Delver::careful(turns, seed, 1))
            };
            let endings = Vec::from_iter(plans.iter().zip(seeds.clone()).map(play));
            let wins = endings.iter().filter(|it| it.outcome.won).count();
            let starved = endings.iter().filter(|it| it.cause == Cause::Starved).count();
            let [wins, starved] = [wins, starved].map(|it| 100 * it / endings.len());
            format!("{turns} turns ahead: {wins:3} (starved {starved:2})")
        });
        println!("{name:<8} {}", cells.join("   "));
    }
}

/// Until the ending, or twice the time limit.
fn descend(seed: Seed, bot_for: impl Fn(u32) -> Delver) -> Vec<RoundRecord> {
    let mut setup = Setup::new(RoguelikeGame::NAME, "mdp-flow", seed);
    setup.mode = Mode::Journey;
    let mut session = Session::<RoguelikeGame>::new(setup).expect("it directs journeys");
    while !session.is_over() && minutes(session.finished_rounds()) < 2.0 * TIME_LIMIT {
        session.begin(None);
        let mut bot = bot_for(session.round_number());
        while let Some(round) = session.round().filter(|_| session.is_mid_round()) {
            let buttons = bot.press(&round.sight());
            session.tick(buttons);
        }
    }
    session.finished_rounds().to_vec()
}

fn minutes(rounds: &[RoundRecord]) -> f64 {
    rounds.iter().map(|round| f64::from(round.ticks)).sum::<f64>()
        / f64::from(60 * TICKS_PER_SECOND)
}

fn losses(rounds: &[RoundRecord]) -> f64 {
    rounds.iter().filter(|round| !round.won).count() as f64
}
