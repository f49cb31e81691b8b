//! A round's margin, which is its rank among the rounds of a player who wins seven in ten.
//!
//! The share of hearts left would mean something else for each number of hearts.

use tightrope_adapt::Margin;
use tightrope_determinism::maths::{exp, pow};

use super::tuning::MATCHED_MISHAPS;

/// The share of that player's rounds that are lost.
const LOST: f64 = 0.3;
const NARROWEST: f64 = 0.01;

/// It lies midway among the wins with as many mishaps. Pace does not count, as care is no weakness.
pub fn of_win(hearts: u8, mishaps: u8) -> Margin {
    let mean = MATCHED_MISHAPS[usize::from(hearts) - 1];
    let rank = at_least(mishaps + 1, mean).midpoint(at_least(mishaps, mean));
    Margin::nearest(of_rank(rank).max(NARROWEST))
}

/// The teaching trail takes no hearts, so it is graded as a level with the most would be.
pub fn of_trail(mishaps: u32) -> Margin {
    let hearts = MATCHED_MISHAPS.len() as u8;
    of_win(hearts, mishaps.min(hearts.into()) as u8)
}

/// `covered` is the share of the level that was crossed.
pub fn of_loss(hearts: u8, covered: f64) -> Margin {
    let mean = MATCHED_MISHAPS[usize::from(hearts) - 1] * covered.clamp(0.0, 1.0);
    Margin::nearest(of_rank(at_least(hearts, mean)).min(-NARROWEST))
}

/// The chance of `count` or more mishaps, if they come at random with this `mean`.
fn at_least(count: u8, mean: f64) -> f64 {
    let (mut chance, mut exactly) = (1.0, exp(-mean));
    for next in 1..=count {
        chance -= exactly;
        exactly *= mean / f64::from(next);
    }
    chance.max(0.0)
}

/// `tanh(z / 4)`, where `z` is the log odds of the rank over those of a dead heat.
fn of_rank(rank: f64) -> f64 {
    let odds = rank / (1.0 - rank) * (1.0 - LOST) / LOST;
    1.0 - 2.0 / (1.0 + pow(odds, 0.5))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_matched_player_loses_three_in_ten_with_any_number_of_hearts() {
        for (hearts, mean) in (1..).zip(MATCHED_MISHAPS) {
            assert!((at_least(hearts, mean) - LOST).abs() < 0.005);
        }
    }

    #[test]
    fn going_farther_and_losing_fewer_hearts_each_raise_the_margin() {
        let losses = [0.0, 0.4, 0.9].map(|covered| of_loss(3, covered));
        let wins = [2, 1, 0].map(|mishaps| of_win(3, mishaps));
        assert!([&losses[..], &wins].concat().is_sorted_by(|a, b| a < b));
        assert!(losses[2].get() < 0.0 && wins[0].get() > 0.0);
    }
}
