//! Measures the `hazards.txt` of the platformer and the roguelike.
//!
//! A piece's factor is the hearts that it cost over those expected, drawn towards 1 where it was
//! seldom met. Each band of difficulty is scaled to cost just what was expected, so the factors
//! make rounds of one difficulty alike and leave the scale where it is. New factors bring
//! a piece to other players, so this may be done in several passes.

use rayon::prelude::*;
use tightrope_adapt::Difficulty;
use tightrope_determinism::Seed;
use tightrope_games::{
    hazards::{Exposure, Survey, character, factor},
    platformer, roguelike,
};

/// Each game, its passes, and the rounds in each. A room is met by players of all skills, and so
/// needs more than a segment does.
pub const GAMES: [(&str, Survey, (u32, u32)); 2] = [
    ("platformer", platformer::SURVEY, (1, 32_000)),
    ("roguelike", roguelike::SURVEY, (10, 50_000)),
];

/// What is left of the evidence after each pass.
const FADING: f64 = 0.75;
const BANDS: u32 = 20;
/// The forged danger counts as this many hearts of evidence.
const PRIOR: f64 = 5.0;

/// The text of a `hazards.txt`.
pub fn measure(survey: Survey, (passes, rounds): (u32, u32), seed: Seed) -> String {
    let (mut totals, mut text) = (vec![[0.0; 2]; (survey.pieces)()], String::new());
    for pass in 0..passes {
        totals.as_flattened_mut().iter_mut().for_each(|total| *total *= FADING);
        for band in 0..BANDS {
            let play = |round: u32| {
                let difficulty = Difficulty::nearest(f64::from(round) / f64::from(rounds));
                (survey.play)(&text, difficulty, seed.derive("surveyed", pass * rounds + round))
            };
            let in_band = band * rounds / BANDS..(band + 1) * rounds / BANDS;
            let met: Vec<Exposure> = in_band.into_par_iter().flat_map_iter(play).collect();
            let believed = |it: &Exposure| it.expected * factor(&text, it.piece);
            let scale = (PRIOR + met.iter().map(|it| it.lost).sum::<f64>())
                / (PRIOR + met.iter().map(believed).sum::<f64>());
            for Exposure { piece, expected, lost } in met {
                totals[piece] = [totals[piece][0] + lost, totals[piece][1] + scale * expected];
            }
        }
        let written = |[lost, expected]: &[f64; 2]| character((PRIOR + lost) / (PRIOR + expected));
        text = totals.iter().map(written).collect();
    }
    text + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_are_set_against_others_of_their_difficulty() {
        let play = |_: &str, difficulty: Difficulty, _| {
            let exposure = |(piece, factor): (usize, f64)| Exposure {
                piece,
                expected: 1.0,
                lost: factor * (1.0 + 5.0 * difficulty.get()),
            };
            [(0, 0.5), (1, 0.5), (2, 2.0)].map(exposure).into()
        };
        assert_eq!(measure(Survey { pieces: || 4, play }, (3, 2000), Seed::new(1)), "ggsm\n");
    }
}
