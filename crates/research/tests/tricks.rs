//! The cheap tricks that have been found stay mended. The `tricks` benchmark looks for new ones.

use tightrope_determinism::Seed;
use tightrope_games::{Buttons, Game, fighter::Fighter, maze::MazeGame};
use tightrope_research::tricks::{
    Hands, Move, Trick,
    search::{self, Aim},
    win_rate,
};

const SEED: Seed = Seed::new(1);

fn beat(held: Buttons, tapped: Buttons, ticks: u32) -> Move {
    Move { held, tapped, ticks }
}

#[test]
fn a_loop_holds_and_taps_in_time() {
    let trick =
        Trick::looping([beat(Buttons::UP, Buttons::A, 12), beat(Buttons::B, Buttons::C, 6)]);
    let game = Fighter::start(&Fighter::plan(tightrope_adapt::Difficulty::nearest(0.0)), SEED);
    let mut hands = Hands::<Fighter>::new(&trick, SEED);
    let presses = Vec::from_iter((0..54).map(|_| hands.press(&game.sight())));
    let ticks_with = |button| presses[..18].iter().filter(|it| it.has(button)).count();
    assert_eq!([Buttons::UP, Buttons::A, Buttons::B, Buttons::C].map(ticks_with), [12, 5, 6, 3]);
    assert_eq!(presses[..36], presses[18..]);
}

#[test]
fn loops_that_once_beat_the_hardest_fighter_do_worse_as_it_gets_harder() {
    let [up, down, left] = [Buttons::UP, Buttons::DOWN, Buttons::LEFT];
    let (punch, kick, none) = (Buttons::A, Buttons::B, Buttons::NONE);
    let honest = win_rate::<Fighter>(&Trick::honest(1.0), 1.0, 100, SEED);
    for trick in [
        Trick::looping([beat(down, punch, 54), beat(up, kick, 54)]),
        Trick::looping([beat(none, down | punch, 54), beat(none, up | kick, 54)]),
        Trick::looping([beat(up, kick, 54)]),
        Trick::looping([beat(up, punch, 29), beat(down | left, punch, 75)]),
        Trick::looping([beat(left | kick, none, 77), beat(up | Buttons::RIGHT, none, 21)]),
    ] {
        let rates = [0.2, 0.6, 0.8, 1.0].map(|it| win_rate::<Fighter>(&trick, it, 60, SEED));
        assert!(rates[3] < honest / 2.0, "{trick} wins {rates:?}, and the bot {honest}");
        assert!(rates.windows(2).all(|it| it[1] <= it[0] + 0.05), "{trick} wins {rates:?}");
    }
}

#[test]
fn a_search_finds_a_loop_for_an_easy_fighter_but_none_for_the_hardest() {
    let best_at = |difficulty| {
        let trick = search::blind::<Fighter>(Aim::Wins(difficulty), 60, Seed::new(2));
        win_rate::<Fighter>(&trick, difficulty, 100, SEED)
    };
    assert!(best_at(0.1) > 0.8);
    assert!(best_at(1.0) < win_rate::<Fighter>(&Trick::honest(1.0), 1.0, 100, SEED));
}

#[test]
fn mashing_the_hammer_is_no_better_than_timing_it() {
    let timing = win_rate::<MazeGame>(&Trick::honest(0.6), 0.6, 40, SEED);
    for ticks in [8, 20, 34] {
        let trick = Trick::looping([beat(Buttons::NONE, Buttons::A, ticks)]).beside(0.6);
        let mashing = win_rate::<MazeGame>(&trick, 0.6, 40, SEED);
        assert!(mashing < timing, "{trick} wins {mashing}, against {timing}");
    }
}
