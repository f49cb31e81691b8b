//! Searches each game for cheap tricks, and measures what it finds on rounds that it has not seen.
//!
//! Arguments name the games to search, which is all of them if there are none. A number is the
//! seed, and `deep` makes the search and the measuring four times as large.

use std::time::Instant;

use tightrope_determinism::Seed;
use tightrope_games::{
    Game,
    registry::{self, NAMES, UnknownGame, Visitor},
};
use tightrope_research::tricks::{
    Trick,
    search::{self, Aim},
    win_rate,
};

const SCALE: [f64; 6] = [0.0, 0.2, 0.4, 0.6, 0.8, 1.0];
const ROUNDS: u32 = 100;
/// The random loops that a search starts from, at difficulty 1 and for each step of the scale.
const LOOPS: (u32, u32) = (400, 80);

#[derive(Clone, Copy)]
struct Search {
    seed: Seed,
    depth: u32,
}

fn main() -> Result<(), UnknownGame> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let seed = Seed::new(arguments.iter().find_map(|it| it.parse().ok()).unwrap_or(1));
    let depth = if arguments.iter().any(|it| it == "deep") { 4 } else { 1 };
    let is_named = |name: &&str| arguments.iter().any(|it| it == name);
    let is_all = !NAMES.iter().any(is_named);
    for name in NAMES.iter().filter(|name| is_all || is_named(name)) {
        registry::visit(name, Search { seed, depth })?;
    }
    Ok(())
}

impl Visitor for Search {
    type Output = ();

    fn visit<G: Game>(self) {
        let rounds = self.depth * ROUNDS;
        let (start, picking, fresh) =
            (Instant::now(), self.seed.derive("picking", 0), self.seed.derive("measuring", 0));
        println!(
            "\nTricks in the {}, simulated: % of {rounds} fresh rounds won at {SCALE:?}",
            G::NAME
        );
        let row = |purpose: &str, trick: Trick| {
            let rates = SCALE.map(|difficulty| win_rate::<G>(&trick, difficulty, rounds, fresh));
            let cells = rates.map(|rate| format!("{:>6.1}", 100.0 * rate));
            println!("{purpose:<22}{}  {trick}", cells.concat());
        };
        for skill in [1.0, 0.5] {
            row("Honest", Trick::honest(skill));
            row("Best habit at 1", search::habit::<G>(Aim::Wins(1.0), skill, picking));
        }
        row("Best blind at 1", search::blind::<G>(Aim::Wins(1.0), self.depth * LOOPS.0, picking));
        for (easier, harder) in SCALE.into_iter().zip(SCALE.into_iter().skip(1)) {
            let trick =
                search::blind::<G>(Aim::Gains(easier, harder), self.depth * LOOPS.1, picking);
            row(&format!("Most gain, {easier} to {harder}"), trick);
        }
        println!("The search took {:.0?}", start.elapsed());
    }
}
