//! No set piece falls to play that takes no notice of it.

use super::*;
use crate::{Buttons, Game, platformer::tuning::JOURNEY_TIME_LIMIT_SECONDS};

const PADS: [Buttons; 6] = {
    let (left, right, jump) = (Buttons::LEFT.bits(), Buttons::RIGHT.bits(), Buttons::A.bits());
    [
        Buttons::from_bits(right),
        Buttons::from_bits(right | jump),
        Buttons::from_bits(jump),
        Buttons::NONE,
        Buttons::from_bits(left | jump),
        Buttons::from_bits(left),
    ]
};
const TRICKS: u32 = 300;

/// Holding one pad, looping two or three, or mashing. All but a few lean to the right.
fn trick(number: u32) -> Vec<Buttons> {
    let mut stream = Seed::new(number.into()).stream("trick", 0);
    let moves = [1, 2, 2, 3, 3, 3, 500][number as usize % 7];
    let hold = |_| {
        let among = if stream.chance(0.5) { 2 } else { PADS.len() };
        vec![PADS[stream.index(among)]; 3 + stream.index(40)]
    };
    (0..moves).flat_map(hold).collect()
}

#[test]
fn standing_holding_mashing_and_looping_beat_no_set_piece() {
    let mut wins = Vec::new();
    for stage in Stage::all().filter(|stage| stage.is_set_piece()) {
        for (difficulty, number) in
            [0.0, 0.3].into_iter().flat_map(|it| (0..TRICKS).map(move |number| (it, number)))
        {
            let plan = Plan::of_stage(stage, Difficulty::nearest(difficulty));
            let (mut game, mut events) =
                (Platformer::start(&plan, Seed::new(number.into())), Vec::new());
            for buttons in trick(number).into_iter().cycle() {
                if game.sight().end().is_some() {
                    break;
                }
                game.step(buttons, &mut events);
            }
            if game.ending().is_some_and(|it| it.outcome.won) {
                wins.push((stage.world(), difficulty, number));
            }
        }
    }
    assert_eq!(wins, []);
}

#[test]
fn every_stage_ends_whatever_is_pressed() {
    for (stage, mask) in Stage::all().flat_map(|stage| [(stage, 0), (stage, u16::MAX), (stage, 24)])
    {
        let seed = Seed::new(stage.number() as u64);
        let plan =
            Plan { awards: Some(Vec::new()), ..Plan::of_stage(stage, Difficulty::nearest(0.1)) };
        let (mut game, mut stream) = (Platformer::start(&plan, seed), seed.stream("mash", 0));
        for _ in 0..(JOURNEY_TIME_LIMIT_SECONDS + 2) * 6 {
            let buttons = Buttons::from_bits(stream.below(1 << 16) as u16 & mask);
            (0..10).for_each(|_| game.step(buttons, &mut Vec::new()));
        }
        assert!(game.ending().is_some(), "{stage:?}");
    }
}
