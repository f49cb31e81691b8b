//! What a newcomer meets under Biemer's directors, and whether `mdp-flow` serves what a player likes.

use rayon::prelude::*;
use tightrope_adapt::Skill;
use tightrope_determinism::Seed;
use tightrope_games::{
    Game,
    platformer::{self, Platformer},
    roguelike::{self, RoguelikeGame},
};
use tightrope_levelgen::segments::Graph;
use tightrope_log::{RoundRecord, Setup};
use tightrope_session::{Session, SimulatedPlayer};

const SKILLS: [f64; 5] = [0.1, 0.3, 0.5, 0.7, 0.9];
const NEWCOMERS: u32 = 40;
const RATERS: u32 = 8;
const ROUNDS: usize = 30;
const SETTLING_ROUNDS: usize = 10;

/// Something in a round that a player may like. No director counts it.
struct Taste {
    name: &'static str,
    graph: &'static Graph,
    tiles: &'static str,
}

fn main() {
    newcomers::<Platformer>();
    newcomers::<RoguelikeGame>();
    likes::<Platformer>(&Taste { name: "enemies", graph: platformer::graph(), tiles: "bhwfC" });
    likes::<RoguelikeGame>(&Taste {
        name: "walls and water",
        graph: roguelike::graph(),
        tiles: "#~",
    });
}

fn newcomers<G: Game>() {
    println!("\nThe {}, simulated: % won of first rounds, and of the first ten", G::NAME);
    println!(
        "{:<14}{}",
        "director",
        SKILLS.map(|it| format!("{:>12}", format!("skill {it}"))).concat()
    );
    for director in ["mdp-adaptive", "mdp", "greedy"] {
        let cell = |skill: f64| {
            let play = |bot| play::<G>(director, skill, bot, 10, &|_| None);
            let bots: Vec<_> = (0..NEWCOMERS).into_par_iter().map(play).collect();
            let first = percent(bots.iter().map(|rounds| rounds[0].won));
            format!("{first:>7.0},{:>4.0}", percent(bots.iter().flatten().map(|it| it.won)))
        };
        println!("{director:<14}{}", SKILLS.map(cell).concat());
    }
}

/// A bot likes a round with more of it than its own median under `flow`, or else with less.
fn likes<G: Game>(taste: &Taste) {
    println!("\nThe {}, simulated: % liked and % won of rounds 11 to 30", G::NAME);
    for (way, sign) in [("more", 1.0), ("fewer", -1.0)] {
        let rate = |rater: u32| {
            let skill = SKILLS[rater as usize % SKILLS.len()];
            let usual = play::<G>("flow", skill, rater + NEWCOMERS, ROUNDS, &|_| None);
            let mut amounts = Vec::from_iter(usual.iter().map(|it| taste.amount::<G>(it)));
            amounts.sort_by(f64::total_cmp);
            let likes = |it: &_| sign * (taste.amount::<G>(it) - amounts[ROUNDS / 2]) > 0.0;
            [("flow", true), ("mdp-flow", false), ("mdp-flow", true)].map(|(director, says_so)| {
                let rounds =
                    play::<G>(director, skill, rater, ROUNDS, &|it| says_so.then(|| likes(it)));
                Vec::from_iter(rounds[SETTLING_ROUNDS..].iter().map(|it| (likes(it), it.won)))
            })
        };
        let raters: Vec<_> = (0..RATERS * SKILLS.len() as u32).into_par_iter().map(rate).collect();
        for (arm, name) in ["flow", "mdp-flow, with no thumbs", "mdp-flow"].iter().enumerate() {
            let rounds = || raters.iter().flat_map(|arms| &arms[arm]);
            let [liked, won] = [percent(rounds().map(|it| it.0)), percent(rounds().map(|it| it.1))];
            println!("Likes {way:<6}{:<16}{name:<26}{liked:>4.0}{won:>4.0}", taste.name);
        }
    }
}

impl Taste {
    /// For each piece of the round.
    fn amount<G: Game>(&self, round: &RoundRecord) -> f64 {
        let nodes = G::DECLARATION.graph.map_or(Vec::new(), |graph| (graph.route)(round).nodes);
        let rows = nodes.iter().flat_map(|node| &self.graph.nodes[*node as usize].rows);
        let tiles = rows.flat_map(|row| row.chars()).filter(|tile| self.tiles.contains(*tile));
        tiles.count() as f64 / nodes.len().max(1) as f64
    }
}

fn play<G: Game>(
    director: &str,
    skill: f64,
    bot: u32,
    rounds: usize,
    thumb: &dyn Fn(&RoundRecord) -> Option<bool>,
) -> Vec<RoundRecord> {
    let setup = Setup::new(G::NAME, director, Seed::new(9000).derive("bot", bot));
    let mut session = Session::<G>::new(setup).expect("the game has this director");
    let mut player = SimulatedPlayer::new(Skill::nearest(skill));
    for _ in 0..rounds {
        player.play_round(&mut session);
        let liked = session.finished_rounds().last().and_then(thumb);
        session.give_thumb(liked);
    }
    session.finished_rounds().to_vec()
}

fn percent(values: impl Iterator<Item = bool>) -> f64 {
    let (count, all) = values.fold((0, 0), |(count, all), it| (count + u32::from(it), all + 1));
    100.0 * f64::from(count) / f64::from(all)
}
