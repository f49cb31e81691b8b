//! The platformer's proofs, its assembly time, its scale and its journey.

use std::{hint::black_box, time::Instant};

use rayon::prelude::*;
use tightrope_adapt::{Difficulty, Settings, Skill};
use tightrope_determinism::Seed;
use tightrope_games::{
    Bot, Game, TICKS_PER_SECOND, directors,
    platformer::{self, Acrobat, Plan, Platformer, Stage},
};
use tightrope_log::{Mode, Setup};
use tightrope_session::{Round, simulate};

const LEVELS: u32 = 1000;
const PLAYS: u32 = 100;
const SKILLS: [f64; 7] = [0.0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.0];
const JOURNEYS: u64 = 40;
/// What a round adds to a journey beyond its ticks: the tally, and reading what follows.
const SECONDS_BETWEEN_ROUNDS: f64 = 5.0;

fn main() {
    let start = Instant::now();
    let graph = platformer::graph();
    let (segments, links) = (graph.nodes.len(), graph.edges.len());
    println!(
        "\nThe platformer: {segments} segments and {links} links, read in {:.1?}",
        start.elapsed()
    );
    // `cargo bench --bench platformer -- journey` runs only those two.
    if !std::env::args().any(|argument| argument == "journey") {
        scale();
        proofs();
        assembly();
    }
    worlds();
    journeys();
}

fn journeys() {
    println!("{JOURNEYS} simulated journeys under mdp-flow at each skill");
    for skill in [0.1, 0.5, 0.9] {
        let travel = |seed: u64| {
            let mut setup = Setup::new(Platformer::NAME, "mdp-flow", Seed::new(seed));
            (setup.mode, setup.rounds) = (Mode::Journey, "120".parse().ok());
            let log = simulate(setup, Skill::nearest(skill), |_| ()).expect("it has a journey");
            let seconds = log.ticks() as f64 / f64::from(TICKS_PER_SECOND)
                + SECONDS_BETWEEN_ROUNDS * log.rounds.len() as f64;
            let has_ended = log.rounds.last().is_some_and(|round| round.ends_journey);
            (
                if has_ended { seconds / 60.0 } else { f64::INFINITY },
                log.rounds.iter().filter(|round| !round.won).count(),
            )
        };
        let (mut minutes, mut losses): (Vec<f64>, Vec<usize>) =
            (1..=JOURNEYS).into_par_iter().map(travel).unzip();
        minutes.sort_by(f64::total_cmp);
        losses.sort_unstable();
        let spread = [0, minutes.len() / 2, minutes.len() - 1];
        println!(
            "  skill {skill}: {} ended within 40 minutes; least, median and most minutes {:.0?}, rounds lost {:?}",
            minutes.partition_point(|it| *it <= 40.0),
            spread.map(|at| minutes[at]),
            spread.map(|at| losses[at]),
        );
    }
}

fn worlds() {
    const STAGE_PLAYS: u32 = 40;
    let sizes = platformer::world_graphs().map(|graph| (graph.nodes.len(), graph.edges.len()));
    println!("The worlds' segments and links: {sizes:?}");
    println!(
        "Simulated wins in {STAGE_PLAYS}, and mean seconds, at skills 0.1 and 0.9, for difficulties 0, 0.5 and 1"
    );
    for stage in Stage::all().filter(|stage| stage.place() == 2 || stage.is_set_piece()) {
        let cells = [0.0, 0.5, 1.0].map(|difficulty| {
            let plan = Plan::of_stage(stage, Difficulty::nearest(difficulty));
            [0.1, 0.9].map(|skill| wins_and_seconds(&plan, skill, STAGE_PLAYS)).join(" ")
        });
        println!("  world {}, stage {} {}", stage.world() + 1, stage.place(), cells.join(" |"));
    }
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
        let cells = SKILLS.map(|skill| wins_and_seconds(&plan, skill, PLAYS));
        println!("  {difficulty:.1} {}", cells.join(" "));
    }
}

fn wins_and_seconds(plan: &Plan, skill: f64, plays: u32) -> String {
    let play = |seed: Seed| {
        let mut round = Round::<Platformer>::new(plan, seed);
        let mut bot = Acrobat::new(Skill::nearest(skill), seed, 1);
        while round.ending().is_none() {
            round.tick(bot.press(&round.sight()));
        }
        (round.ending().is_some_and(|it| it.outcome.won).into(), round.ticks())
    };
    let results = (0..plays).into_par_iter().map(|it| play(Seed::new(it.into())));
    let (wins, ticks): (u32, u32) = results.reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    format!("{wins:>4} ({:>2})", ticks / plays / TICKS_PER_SECOND)
}
