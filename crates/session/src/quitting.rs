//! When a bot that may stop playing does so. It is a stated rule, and no finding about people.

/// After any round.
const BASE_CHANCE: f64 = 0.03;
/// For each win in a row after the second.
const BOREDOM: f64 = 0.02;
/// For each loss in a row after the first.
const FRUSTRATION: f64 = 0.08;
const MOST_CHANCE: f64 = 0.5;

/// The chance of stopping after rounds with these results, of which the last is the latest.
pub fn chance(wins: &[bool]) -> f64 {
    let streak = |won: bool| wins.iter().rev().take_while(|it| **it == won).count();
    let (bored, frustrated) = (streak(true).saturating_sub(2), streak(false).saturating_sub(1));
    (BASE_CHANCE + BOREDOM * bored as f64 + FRUSTRATION * frustrated as f64).min(MOST_CHANCE)
}
