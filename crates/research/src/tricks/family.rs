//! The tricks that a search starts from, and small changes to them.

use tightrope_determinism::Stream;
use tightrope_games::Buttons;

use super::{Move, Trick};

const ACTIONS: [Buttons; 4] = [Buttons::NONE, Buttons::A, Buttons::B, Buttons::C];
const ACROSS: [Buttons; 3] = [Buttons::NONE, Buttons::LEFT, Buttons::RIGHT];
const UP_AND_DOWN: [Buttons; 3] = [Buttons::NONE, Buttons::UP, Buttons::DOWN];
/// A move lasts from a tenth of a second, which is as fast as people mash, to a second and a half.
const TICKS: (u32, u32) = (6, 90);
const WOBBLES: [u32; 3] = [0, 3, 8];
const MASHING_TICKS: [u32; 5] = [8, 15, 30, 45, 60];

/// Standing still, each button held or mashed with each direction held, and mashing everything.
pub fn plain() -> Vec<Trick> {
    let directions = ACROSS.into_iter().flat_map(|x| UP_AND_DOWN.map(|y| x | y));
    let chords = Vec::from_iter(directions.flat_map(|way| ACTIONS.map(|action| (way, action))));
    let mashed = |&(held, tapped): &(Buttons, Buttons)| Move { held, tapped, ticks: TICKS.0 };
    let mut tricks = Vec::from_iter(chords.iter().map(|(way, action)| holding(*way | *action)));
    tricks.extend(chords.iter().filter(|it| it.1 != Buttons::NONE).map(|it| mashing(mashed(it))));
    let moves = chords.iter().map(mashed).collect();
    tricks.push(Trick { moves, is_shuffled: true, wobble: WOBBLES[2], honest: None });
    tricks
}

/// The game's own bot at this skill, with one button held, or mashed at one of several rates.
pub fn habits(skill: f64) -> Vec<Trick> {
    let with = |tapped: &Buttons| {
        let mashed = |ticks| mashing(Move { held: Buttons::NONE, tapped: *tapped, ticks });
        MASHING_TICKS.map(mashed).into_iter().chain([holding(*tapped)])
    };
    ACTIONS[1..].iter().flat_map(with).map(|trick| trick.beside(skill)).collect()
}

/// A loop of one to three moves. Half of them keep one beat, as people mostly do.
pub fn any_loop(stream: &mut Stream) -> Trick {
    let count = 1 + stream.below(3);
    let mut moves = Vec::from_iter((0..count).map(|_| any_move(stream)));
    if stream.chance(0.5) {
        let beat = moves[0].ticks;
        moves.iter_mut().for_each(|it| it.ticks = beat);
    }
    Trick { wobble: pick(&WOBBLES, stream), ..Trick::looping(moves) }
}

/// `trick` with one thing changed. One that an honest bot helps keeps its button.
pub fn varied(trick: &Trick, stream: &mut Stream) -> Trick {
    let mut trick = trick.clone();
    let (index, count) = (stream.index(trick.moves.len()), trick.moves.len());
    let shift = stream.below(13);
    let retime = |it: &mut Move| it.ticks = (it.ticks + shift - 6).clamp(TICKS.0, TICKS.1);
    match stream.below(if trick.honest.is_some() { 3 } else { 6 }) {
        0 => trick.wobble = pick(&WOBBLES, stream),
        1 => trick.moves.iter_mut().for_each(retime),
        2 => retime(&mut trick.moves[index]),
        3 if count < 3 => trick.moves.insert(index, any_move(stream)),
        4 if count > 1 => _ = trick.moves.remove(index),
        _ => trick.moves[index] = Move { ticks: trick.moves[index].ticks, ..any_move(stream) },
    }
    trick
}

fn holding(held: Buttons) -> Trick {
    Trick::looping([Move { held, tapped: Buttons::NONE, ticks: TICKS.1 }])
}

fn mashing(only: Move) -> Trick {
    Trick { wobble: WOBBLES[1], ..Trick::looping([only]) }
}

fn any_move(stream: &mut Stream) -> Move {
    let way = pick(&ACROSS, stream) | pick(&UP_AND_DOWN, stream);
    let action = pick(if stream.chance(0.05) { &Buttons::ITEMS } else { &ACTIONS }, stream);
    let (held, tapped) = match stream.below(6) {
        0 => (way | action, Buttons::NONE),
        1 | 2 => (Buttons::NONE, way | action),
        _ => (way, action),
    };
    Move { held, tapped, ticks: TICKS.0 + stream.below(TICKS.1 - TICKS.0 + 1) }
}

fn pick<T: Copy>(from: &[T], stream: &mut Stream) -> T {
    from[stream.index(from.len())]
}
