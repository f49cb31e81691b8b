//! Every figure that docs/roguelike.md quotes, but for the browser's. All players are simulated.

mod descents;

use std::time::Instant;

use tightrope_adapt::{Difficulty, Settings, Skill};
use tightrope_determinism::Seed;
use tightrope_games::{
    Bot, Buttons, Ending, Game, TICKS_PER_SECOND, directors,
    roguelike::{Cause, Delver, Descent, Measures, Pack, Plan, Relic, RoguelikeGame, graph},
};
use tightrope_session::Round;

const GRAPH_DIRECTORS: [&str; 4] = ["random", "greedy", "mdp", "mdp-adaptive"];
const SKILLS: [f64; 7] = [0.0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.0];
const STEPS: u32 = 10;
const FLOORS: u32 = 300;
/// None of these seeds was used to tune the scale.
const SEED: Seed = Seed::new(4000);

fn main() {
    rooms();
    routes();
    descents::planning();
    descents::endings();
    let seventy = scale();
    likeness(&seventy);
    graph_directors();
}

fn rooms() {
    let nodes = &graph().nodes;
    let mut failures: Vec<f64> = nodes.iter().filter_map(|node| node.failure).collect();
    failures.sort_by(f64::total_cmp);
    let deciles = [0, 1, 5, 9, 10].map(|tenth| failures[(failures.len() - 1) * tenth / 10]);
    let open = nodes.iter().filter(|node| node.ways.len() == 16).count();
    println!("\nRoguelike: {} rooms, {} links", nodes.len(), graph().edges.len());
    println!("{open} rooms have all 16 ways. Failure (least, 10%, median, 90%, most): {deciles:?}");
}

/// A third of the floors come from the scale, a third from descents with any relics, and a third from
/// the graph's directors as they go on.
fn routes() {
    let mut endings = Vec::new();
    for floor in 0..1000 {
        let (difficulty, seed) =
            (Difficulty::nearest(f64::from(floor) / 999.0), SEED.derive("route", floor));
        let mut pack = Pack::default();
        pack.relics = Relic::ALL.into();
        seed.stream("relics", 1).shuffle(&mut pack.relics);
        let descent = Descent::at(1 + floor % Descent::FLOORS, pack).plan(difficulty);
        endings
            .extend([RoguelikeGame::plan(difficulty), descent].map(|it| follow_route(&it, seed)));
    }
    for name in GRAPH_DIRECTORS {
        for run in 0..10 {
            let mut director = director(name);
            for floor in 0..25 {
                let seed = SEED.derive(name, run).derive("route", floor);
                let (ending, least) = follow_route(&director.decide(None, seed).1, seed);
                director.observe(&ending);
                endings.push((ending, least));
            }
        }
    }
    let is_clean = |Ending { outcome, measures, .. }: &Ending<Measures, Cause>| {
        let harm: u32 = measures.rooms.iter().map(|room| room.blows + room.hearts_lost).sum();
        outcome.won && harm + measures.items_used == 0
    };
    let clean = endings.iter().filter(|(ending, least)| is_clean(ending) && *least > 0).count();
    let least = endings.iter().map(|(_, least)| *least).min().unwrap_or_default();
    let turns = || endings.iter().map(|(ending, _)| ending.measures.turns);
    let (shortest, longest) = (turns().min().unwrap_or(0), turns().max().unwrap_or(0));
    println!("Routes won with no item, blow, wound or hunger: {clean} of {}", endings.len());
    println!("They take {shortest} to {longest} turns. The least stamina on any is {least}.");
    assert_eq!(clean, endings.len());
}

/// Also returns the least stamina on the way.
fn follow_route(plan: &Plan, seed: Seed) -> (Ending<Measures, Cause>, u32) {
    let (mut game, mut least) = (RoguelikeGame::start(plan, seed), u32::MAX);
    let camp = game.sight().camp().map(|_| Buttons::A);
    let presses = camp.into_iter().chain(game.route().into_iter().map(|it| it.button()));
    for buttons in presses.flat_map(|it| [it, Buttons::NONE]) {
        game.step(buttons, &mut Vec::new());
        least = least.min(game.sight().hero().stamina);
    }
    (game.ending().expect("the route ends the floor"), least)
}

/// Returns the difficulty at which each skill wins 70%.
fn scale() -> Vec<f64> {
    println!("\nWins of {FLOORS} floors, in %, at difficulty 0 to 1, and where they cross");
    let (start, mut seventy, mut lengths) = (Instant::now(), Vec::new(), Vec::new());
    for skill in SKILLS {
        let (mut rates, mut seconds) = (Vec::new(), Vec::new());
        for step in 0..=STEPS {
            let plan = RoguelikeGame::plan(Difficulty::nearest(f64::from(step) / f64::from(STEPS)));
            let seeds = (0..FLOORS).map(|floor| SEED.derive("scale", floor));
            let played = seeds.map(|seed| play(&plan, seed, skill, seed));
            let wins: Vec<f64> = played.filter(|it| it.0.outcome.won).map(|it| it.1).collect();
            rates.push(100.0 * wins.len() as f64 / f64::from(FLOORS));
            seconds.push(mean(&wins));
        }
        let [ninety, middle, thirty] = [90.0, 70.0, 30.0].map(|rate| crossing(&rates, rate));
        println!(
            "skill {skill:.1} {rates:3.0?}  90%: {ninety:.2}  70%: {middle:.2}  30%: {thirty:.2}"
        );
        seventy.push(middle);
        lengths.push((skill, seconds));
    }
    let floors = SKILLS.len() as f64 * f64::from(FLOORS * (STEPS + 1));
    println!(
        "A floor is built and played in {:.2} ms",
        1e3 * start.elapsed().as_secs_f64() / floors
    );
    for (skill, seconds) in lengths.iter().filter(|(skill, _)| [0.1, 0.9].contains(skill)) {
        println!("Mean seconds of a won floor, skill {skill}: {seconds:.0?}");
    }
    seventy
}

/// Where falling `rates` first pass `rate`. NaN if they do not.
fn crossing(rates: &[f64], rate: f64) -> f64 {
    let step = rates.windows(2).position(|pair| pair[0] >= rate && pair[1] < rate);
    step.map_or(f64::NAN, |at| {
        (at as f64 + (rates[at] - rate) / (rates[at] - rates[at + 1])) / f64::from(STEPS)
    })
}

fn likeness(seventy: &[f64]) {
    const PLAYS: u32 = 100;
    println!("\nHow floors differ at each skill's 70% point: 40 floors, {PLAYS} plays of each");
    for (skill, difficulty) in SKILLS.into_iter().zip(seventy).skip(1).step_by(2) {
        let plan = RoguelikeGame::plan(Difficulty::nearest(*difficulty));
        let chance = |floor: u32| {
            let seed = SEED.derive("likeness", floor);
            let won = |bot: &u32| play(&plan, seed, skill, seed.derive("bot", *bot)).0.outcome.won;
            (0..PLAYS).filter(won).count() as f64 / f64::from(PLAYS)
        };
        let chances: Vec<f64> = (0..40).map(chance).collect();
        let middle = mean(&chances);
        let gap = mean(&chances.iter().map(|it| (it - middle).abs()).collect::<Vec<_>>());
        let [middle, gap] = [middle, gap].map(|it| 100.0 * it);
        println!("skill {skill}: {middle:.0}% won, and a floor is {gap:.1} points off on average");
    }
}

fn graph_directors() {
    println!(
        "\nWins in % and mean difficulty over 10 runs of 20 floors, at skill 0.1, 0.5 and 0.9"
    );
    for name in GRAPH_DIRECTORS {
        let row = [0.1, 0.5, 0.9].map(|skill| {
            let (mut wins, mut difficulties) = (Vec::new(), Vec::new());
            for player in (0..10).map(|run| SEED.derive("player", run)) {
                let mut director = director(name);
                for seed in (0..20).map(|floor| player.derive("floor", floor)) {
                    let (decision, plan) = director.decide(None, seed);
                    let (ending, _) = play(&plan, seed, skill, seed);
                    director.observe(&ending);
                    wins.push(100.0 * f64::from(ending.outcome.won));
                    difficulties.push(decision.difficulty.get());
                }
            }
            format!("{:3.0}% at {:.2}", mean(&wins), mean(&difficulties))
        });
        println!("{name:<13} {}", row.join("   "));
    }
}

fn director(name: &str) -> Box<dyn tightrope_games::GameDirector<RoguelikeGame>> {
    directors::build(name, &mut Settings::default()).expect("the roguelike has this director")
}

/// Also returns the seconds that it took.
fn play(plan: &Plan, seed: Seed, skill: f64, player: Seed) -> (Ending<Measures, Cause>, f64) {
    let mut round = Round::<RoguelikeGame>::new(plan, seed);
    let mut bot = Delver::new(Skill::nearest(skill), player, 1);
    loop {
        if let Some(ending) = round.ending() {
            return (ending.clone(), f64::from(round.ticks()) / f64::from(TICKS_PER_SECOND));
        }
        round.tick(bot.press(&round.sight()));
    }
}

fn mean(values: &[f64]) -> f64 {
    tightrope_analysis::statistics::mean(values.iter().copied())
}
