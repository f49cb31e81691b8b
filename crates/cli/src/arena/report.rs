use std::fmt::Write;

use serde::Serialize;
use tightrope_analysis::statistics::{Summary, mean};
use tightrope_determinism::maths::round_to;
use tightrope_games::TICKS_PER_SECOND;

use super::bouts::{Bout, Entrant, SKILLS, Tournament};

/// Rounds in which a director is still finding the player, which the win rate leaves out.
const OPENING: usize = 5;
const BINS: usize = 20;
/// Fewer rounds than this say little about calibration.
const WELL_FILLED: usize = 100;

#[derive(Serialize)]
pub struct ArenaResults {
    pub game: String,
    simulated: bool,
    players: u32,
    pub target: f64,
    pub results: Vec<Row>,
    /// Each director over all skills.
    pub overall: Vec<Row>,
    calibration: Vec<Bin>,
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
    /// The mean length of a round.
    seconds: f64,
    /// The median, and at most 30.
    #[serde(skip_serializing_if = "Option::is_none")]
    lost_after_switch: Option<f64>,
}

#[derive(Serialize)]
struct Bin {
    director: String,
    predicted: f64,
    observed: f64,
    rounds: usize,
}

impl ArenaResults {
    pub fn new(game: &str, tournament: &Tournament, entrants: &[Entrant]) -> Self {
        let target = tournament.target.get();
        let (mut results, mut overall, mut calibration) = (Vec::new(), Vec::new(), Vec::new());
        for (director, by_skill) in entrants {
            for (skill, bouts) in SKILLS.into_iter().zip(by_skill) {
                results.push(Row::new(director, Some(skill), &Vec::from_iter(bouts), target));
            }
            let all: Vec<&Bout> = by_skill.iter().flatten().collect();
            overall.push(Row::new(director, None, &all, target));
            calibration.extend(bins(director, &all));
        }
        let (game, players) = (game.to_owned(), tournament.players);
        Self { game, simulated: true, players, target, results, overall, calibration }
    }

    pub fn table(&self) -> String {
        let mut text = format!(
            "The {}: {} simulated players a skill, with 95% intervals\n{:<20}{:>6}{:>14}{:>16}{:>9}",
            self.game, self.players, "director", "skill", "won, %", "error, points", "seconds"
        );
        let cell = |value: f64, margin: Option<f64>, scale: f64| {
            let margin = margin.map_or(String::new(), |it| format!(" ± {:4.1}", scale * it));
            format!("{:.1}{margin}", scale * value)
        };
        for whole in &self.overall {
            for row in
                self.results.iter().filter(|row| row.director == whole.director).chain([whole])
            {
                let skill = row.skill.map_or("all".to_owned(), |it| it.to_string());
                let won = cell(row.win_rate, row.win_rate_margin, 100.0);
                let error = cell(row.error, row.error_margin, 1.0);
                _ = write!(
                    text,
                    "\n{:<20}{skill:>6}{won:>14}{error:>16}{:>9.0}",
                    row.director, row.seconds
                );
            }
            let lost = whole.lost_after_switch.unwrap_or_default();
            _ = write!(text, "\n  Median rounds lost after a switch from skill 0.9 to 0.1: {lost}");
            let bins = self
                .calibration
                .iter()
                .filter(|it| it.director == whole.director && it.rounds >= WELL_FILLED);
            if let Some(worst) = bins.map(|it| (it.predicted - it.observed).abs()).reduce(f64::max)
            {
                _ = write!(
                    text,
                    "\n  Predictions are within {:.1} points in bins of {WELL_FILLED} rounds or more",
                    100.0 * worst
                );
            }
        }
        text
    }
}

impl Row {
    fn new(director: &str, skill: Option<f64>, bouts: &[&Bout], target: f64) -> Self {
        let over_bots = |value: &dyn Fn(&Bout) -> f64| {
            mean_and_margin(&Vec::from_iter(bouts.iter().map(|it| value(it))))
        };
        let (win_rate, win_rate_margin) =
            over_bots(&|bout| mean(bout.rounds[OPENING..].iter().map(|it| it.0.into())));
        let (error, error_margin) =
            over_bots(&|bout| mean(bout.true_chances.iter().map(|it| 100.0 * (it - target).abs())));
        let ticks = mean(bouts.iter().flat_map(|bout| &bout.rounds).map(|it| it.2.into()));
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
            seconds: round_to(ticks / f64::from(TICKS_PER_SECOND), 1),
            lost_after_switch: (skill.is_none() && !lost.is_empty()).then(median),
        }
    }
}

fn bins(director: &str, bouts: &[&Bout]) -> Vec<Bin> {
    let mut bins = vec![Vec::new(); BINS + 1];
    for &(won, predicted, _) in bouts.iter().flat_map(|bout| &bout.rounds) {
        predicted
            .inspect(|it| bins[(it * BINS as f64).round() as usize].push((*it, f64::from(won))));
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
