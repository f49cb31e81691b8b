//! Each director's win rate, error and calibration.

use serde::Serialize;
use tightrope_analysis::statistics::{Summary, mean};
use tightrope_determinism::maths::round_to;
use tightrope_games::TICKS_PER_SECOND;
use tightrope_log::Setup;

use super::{Bout, SKILLS, Tournament};

/// Rounds in which a director is still finding the player, which the win rate leaves out.
const OPENING: usize = 5;
/// Rounds whose error is also given apart from the rest.
const EARLY: u32 = 10;
const BINS: usize = 20;

#[derive(Serialize)]
pub struct ArenaResults {
    pub game: &'static str,
    pub simulated: bool,
    pub players: u32,
    pub target: f64,
    pub results: Vec<Row>,
    /// Each director over all skills.
    pub overall: Vec<Row>,
    pub calibration: Vec<Bin>,
}

#[derive(Serialize)]
pub struct Row {
    pub director: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skill: Option<f64>,
    pub win_rate: f64,
    /// Half the width of a 95% interval over bots. One bot gives none.
    pub win_rate_margin: Option<f64>,
    pub error: f64,
    pub error_margin: Option<f64>,
    /// In rounds 1 to 10 and 11 to 30, if any of them was sampled.
    pub error_early: Option<f64>,
    pub error_late: Option<f64>,
    /// The mean length of a round.
    pub seconds: f64,
    /// The median, and at most 30.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lost_after_switch: Option<f64>,
}

#[derive(Serialize)]
pub struct Bin {
    pub director: String,
    pub predicted: f64,
    pub observed: f64,
    pub rounds: usize,
}

impl ArenaResults {
    /// Takes all of the tournament's `bouts`, in order.
    pub fn new(tournament: &Tournament, bouts: &[Bout]) -> Self {
        let (players, target) = (tournament.terms.players, tournament.terms.target.get());
        let (mut results, mut overall, mut calibration) = (Vec::new(), Vec::new(), Vec::new());
        let by_director = bouts.chunks(tournament.bouts_for_each_director());
        for (Setup { director, .. }, all) in tournament.setups.iter().zip(by_director) {
            for (skill, bouts) in SKILLS.into_iter().zip(all.chunks(players as usize)) {
                results.push(Row::new(director, Some(skill), bouts, target));
            }
            overall.push(Row::new(director, None, all, target));
            calibration.extend(bins(director, all));
        }
        Self {
            game: tournament.game,
            simulated: true,
            players,
            target,
            results,
            overall,
            calibration,
        }
    }
}

impl Row {
    fn new(director: &str, skill: Option<f64>, bouts: &[Bout], target: f64) -> Self {
        let over_bots = |value: &dyn Fn(&Bout) -> f64| {
            mean_and_margin(&Vec::from_iter(bouts.iter().map(value)))
        };
        let (win_rate, win_rate_margin) =
            over_bots(&|bout| mean(bout.rounds[OPENING..].iter().map(|it| it.won.into())));
        let miss = |(_, chance): &(u32, f64)| 100.0 * (chance - target).abs();
        let (error, error_margin) = over_bots(&|bout| mean(bout.true_chances.iter().map(miss)));
        let [error_early, error_late] = [true, false].map(|is_early| {
            let sampled = bouts.iter().flat_map(|bout| &bout.true_chances);
            let misses = Vec::from_iter(sampled.filter(|it| (it.0 < EARLY) == is_early).map(miss));
            (!misses.is_empty()).then(|| round_to(mean(misses), 4))
        });
        let ticks = mean(bouts.iter().flat_map(|bout| &bout.rounds).map(|it| it.ticks.into()));
        let mut lost: Vec<u32> = bouts.iter().filter_map(|bout| bout.lost_after_switch).collect();
        lost.sort_unstable();
        let median = || f64::from(lost[(lost.len() - 1) / 2] + lost[lost.len() / 2]) / 2.0;
        Self {
            director: director.to_owned(),
            skill,
            win_rate,
            win_rate_margin,
            error,
            error_margin,
            error_early,
            error_late,
            seconds: round_to(ticks / f64::from(TICKS_PER_SECOND), 1),
            lost_after_switch: (skill.is_none() && !lost.is_empty()).then(median),
        }
    }
}

fn bins(director: &str, bouts: &[Bout]) -> Vec<Bin> {
    let mut bins = vec![Vec::new(); BINS + 1];
    for round in bouts.iter().flat_map(|bout| &bout.rounds) {
        if let Some(chance) = round.predicted {
            bins[(chance * BINS as f64).round() as usize].push((chance, f64::from(round.won)));
        }
    }
    let summary = |rounds: &Vec<(f64, f64)>| Bin {
        director: director.to_owned(),
        predicted: round_to(mean(rounds.iter().map(|it| it.0)), 4),
        observed: round_to(mean(rounds.iter().map(|it| it.1)), 4),
        rounds: rounds.len(),
    };
    bins.iter().filter(|rounds| !rounds.is_empty()).map(summary).collect()
}

fn mean_and_margin(values: &[f64]) -> (f64, Option<f64>) {
    let summary = Summary::of(values.iter().copied());
    (round_to(summary.mean, 4), summary.estimate().ok().map(|it| round_to(it.high - it.value, 4)))
}
