//! The platformer's proofs, its assembly time and its scale.

use std::{hint::black_box, time::Instant};

use rayon::prelude::*;
use tightrope_adapt::{Difficulty, Settings, Skill};
use tightrope_determinism::Seed;
use tightrope_games::{
    Bot, Game, TICKS_PER_SECOND, directors,
    platformer::{self, Acrobat, Plan, Platformer},
};
use tightrope_session::Round;

const LEVELS: u32 = 1000;
const PLAYS: u32 = 100;
const SKILLS: [f64; 7] = [0.0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.0];

fn main() {
    let start = Instant::now();
    let graph = platformer::graph();
    let (segments, links) = (graph.nodes.len(), graph.edges.len());
    println!(
        "\nThe platformer: {segments} segments and {links} links, read in {:.1?}",
        start.elapsed()
    );
    scale();
    proofs();
    assembly();
}

/// Half the levels are from the scale, and half are even walks from any segment.
fn proofs() {
    let graph = platformer::graph();
    let plan = |index: u32| {
        let mut stream = Seed::new(index.into()).stream("sample", 0);
        let mut walk = vec![stream.below(graph.nodes.len() as u32)];
        for step in 0..4 {
            let exits = graph.edges.iter().filter(|edge| walk.get(step) == Some(&edge.0));
            walk.extend(stream.pick(&exits.map(|edge| edge.1).collect::<Vec<_>>()));
        }
        let on_scale = Platformer::plan(Difficulty::nearest(f64::from(index) / f64::from(LEVELS)));
        Plan::through(&walk).filter(|_| index.is_multiple_of(2)).unwrap_or(on_scale)
    };
    let prove = |index: u32| {
        let (plan, seed) = (plan(index), Seed::new(index.into()));
        let mut round = Round::<Platformer>::new(&plan, seed);
        Platformer::start(&plan, seed).solution()?.into_iter().for_each(|it| round.tick(it));
        round.ending().filter(|it| it.outcome.won && it.measures.harms.is_empty())?;
        Some(round.ticks() / TICKS_PER_SECOND)
    };
    let seconds: Vec<u32> = (0..LEVELS).into_par_iter().filter_map(prove).collect();
    let longest = seconds.iter().max().unwrap_or(&0);
    println!(
        "{} of {LEVELS} levels finished unhurt by the solver, in {longest} s at most",
        seconds.len()
    );
    assert_eq!(seconds.len(), LEVELS as usize);
}

fn assembly() {
    println!("Deciding and building a level, over {LEVELS} (the aim is 4 ms)");
    for name in ["fixed", "random", "mdp-adaptive"] {
        let mut director = directors::build::<Platformer>(name, &mut Settings::default())
            .expect("the director exists");
        let time = |seed: Seed| {
            let start = Instant::now();
            black_box(Platformer::start(&director.decide(None, seed).1, seed));
            start.elapsed()
        };
        let mut times: Vec<_> = (0..LEVELS.into()).map(Seed::new).map(time).collect();
        times.sort();
        let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100]);
        println!("  {name}: median {median:.2?}, 99th percentile {slow:.2?}");
    }
}

fn scale() {
    println!("Simulated wins in {PLAYS}, and mean seconds, at skills {SKILLS:?}");
    for difficulty in (0..=10).map(|tenths| f64::from(tenths) / 10.0) {
        let plan = Platformer::plan(Difficulty::nearest(difficulty));
        let cells = SKILLS.map(|skill| {
            let play = |seed: Seed| {
                let mut round = Round::<Platformer>::new(&plan, seed);
                let mut bot = Acrobat::new(Skill::nearest(skill), seed, 1);
                while round.ending().is_none() {
                    round.tick(bot.press(&round.sight()));
                }
                (round.ending().is_some_and(|it| it.outcome.won).into(), round.ticks())
            };
            let plays = (0..PLAYS).into_par_iter().map(|it| play(Seed::new(it.into())));
            let (wins, ticks): (u32, u32) = plays.reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
            format!("{wins:>4} ({:>2})", ticks / PLAYS / TICKS_PER_SECOND)
        });
        println!("  {difficulty:.1} {}", cells.join(" "));
    }
}
