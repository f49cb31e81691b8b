//! Biemer and Cooper's simulated players, and one run of them.

use tightrope_adapt::mdp::{Assembler, Map, Played, Strategy};
use tightrope_determinism::Seed;

pub const LEVELS: usize = 50;
pub const SEGMENTS: usize = 5;
/// The level at which the switch brings the new player.
pub const SWITCH_AT: usize = 35;

/// Completes a state if its difficulty is below a threshold, and never learns.
pub struct Persona {
    pub name: &'static str,
    threshold: f64,
    /// The range of the share completed on failing.
    on_failure: (f64, f64),
    /// From a state's two traits.
    enjoyment: fn([f64; 2]) -> f64,
}

const fn hard([a, b]: [f64; 2]) -> f64 {
    (a + b) / 2.0
}

const fn easy(traits: [f64; 2]) -> f64 {
    1.0 - hard(traits)
}

const BAD: Persona =
    Persona { name: "bad-hard", threshold: 0.25, on_failure: (0.1, 0.4), enjoyment: hard };
const GOOD: Persona =
    Persona { name: "good-hard", threshold: 0.75, on_failure: (0.6, 0.95), enjoyment: hard };
const MEDIOCRE: Persona =
    Persona { name: "mediocre-a", threshold: 0.5, on_failure: (0.4, 0.7), enjoyment: |it| it[0] };

pub const ALL: [Persona; 5] = [
    BAD,
    Persona { name: "good-easy", enjoyment: easy, ..GOOD },
    GOOD,
    MEDIOCRE,
    Persona { name: "mediocre-b", enjoyment: |it| it[1], ..MEDIOCRE },
];
pub const SWITCH: [&Persona; 2] = [&GOOD, &Persona { name: "bad-easy", enjoyment: easy, ..BAD }];

/// Both are sums over the states played, divided by the number planned.
pub struct Level {
    pub reward: f64,
    pub completion: f64,
}

/// One fresh assembler, with the first persona until the switch and the second after it.
pub fn run(map: &Map, strategy: Strategy, personas: [&Persona; 2], seed: Seed) -> Vec<Level> {
    let mut assembler = Assembler::new(map, strategy);
    let [mut picks, mut stream] = ["assembler", "persona"].map(|purpose| seed.stream(purpose, 0));
    let level = |number: usize| {
        let persona = personas[usize::from(number >= SWITCH_AT)];
        let planned = assembler.plan(SEGMENTS, &mut picks);
        let (mut played, mut completed) = (Vec::new(), 0.0);
        for &state in &planned {
            let fails = map.difficulty(state) >= persona.threshold;
            let share = if fails {
                stream.between(persona.on_failure.0, persona.on_failure.1)
            } else {
                1.0
            };
            played.push(Played::new(state, share, (persona.enjoyment)(map.traits(state))));
            completed += share;
            if fails {
                break;
            }
        }
        let reward = assembler.observe(&played);
        Level {
            reward: reward / planned.len() as f64,
            completion: completed / planned.len() as f64,
        }
    };
    (0..LEVELS).map(level).collect()
}
