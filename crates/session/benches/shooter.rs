//! The shooter's scale, and what a bot's stage costs.

use std::time::Instant;

use rayon::prelude::*;
use tightrope_adapt::{Difficulty, Skill};
use tightrope_determinism::Seed;
use tightrope_games::{
    Bot, Ending, Game,
    shooter::{Cause, Measures, Pilot, Shooter},
};
use tightrope_session::Round;

const PLAYS: u32 = 200;
const SKILLS: [f64; 7] = [0.0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.0];

fn main() {
    println!("\nThe shooter: stages won of {PLAYS} in percent (mean seconds), by simulated skill");
    println!("difficulty stage{}  bullets", SKILLS.map(|it| format!("{it:>10}")).concat());
    let rows = (0..=10).map(|tenth| (f64::from(tenth) / 10.0, 3));
    for (difficulty, stage) in rows.chain([(0.5, 1), (0.5, 2)]) {
        let endings = SKILLS.map(|skill| {
            let play = |number| play(difficulty, stage, skill, number);
            (0..PLAYS).into_par_iter().map(play).collect::<Vec<_>>()
        });
        let cell = |endings: &Vec<Ending<Measures, Cause>>| {
            let won = mean(endings, |it| 100.0 * f64::from(it.outcome.won));
            format!("{won:>5.0} ({:.0})", mean(endings, |it| it.measures.seconds))
        };
        let cells: String = endings.iter().map(|it| format!("{:>10}", cell(it))).collect();
        let bullets = mean(&endings.concat(), |it| it.measures.mean_bullets.into());
        println!("{difficulty:<11}{stage:<5}{cells}{bullets:>9.0}");
    }
    let start = Instant::now();
    (0..PLAYS).for_each(|number| _ = play(0.7, 3, 0.9, number));
    println!("A stage at 0.7 by a bot of 0.9 takes {:.1?}", start.elapsed() / PLAYS);
}

fn play(difficulty: f64, stage: u32, skill: f64, number: u32) -> Ending<Measures, Cause> {
    let (mut plan, seed) =
        (Shooter::plan(Difficulty::nearest(difficulty)), Seed::new(number.into()));
    Shooter::number_plan(&mut plan, stage);
    Round::<Shooter>::new(&plan, seed).play_out(Pilot::new(Skill::nearest(skill), seed, 1))
}

fn mean(endings: &[Ending<Measures, Cause>], of: impl Fn(&Ending<Measures, Cause>) -> f64) -> f64 {
    tightrope_analysis::statistics::mean(endings.iter().map(of))
}
