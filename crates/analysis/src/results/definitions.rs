//! What is measured of the rounds of any game.

use super::{Run, Theme, run::Peak};

/// The unit of a level that is a difficulty. A game may count its levels in another.
pub(super) const LEVEL: &str = "difficulty, 0 to 1";

pub(super) struct Definition {
    pub theme: Theme,
    pub id: &'static str,
    pub label: &'static str,
    pub about: &'static str,
    pub unit: &'static str,
    pub is_share: bool,
    /// Takes the field in which levels are counted, if that is not the difficulty.
    pub of: fn(&Run, Option<&str>) -> Option<f64>,
}

pub(super) const DEFINITIONS: [Definition; 10] = [
    Definition {
        theme: Theme::Achievement,
        id: "mean_difficulty",
        unit: "0 to 1",
        label: "Mean difficulty",
        about: "On the game's scale from 0 to 1.",
        is_share: false,
        of: |run, _| run.mean(|round| round.difficulty),
    },
    Definition {
        theme: Theme::Achievement,
        id: "peak_level",
        unit: LEVEL,
        label: "Peak level",
        about: "The highest served: the grid's width in a maze, and otherwise the difficulty.",
        is_share: false,
        of: |run, level| Some(peak(run, level).level),
    },
    Definition {
        theme: Theme::Achievement,
        id: "rounds_to_peak",
        unit: "rounds",
        label: "Rounds to the peak",
        about: "The first round at the peak level.",
        is_share: false,
        of: |run, level| Some(peak(run, level).round),
    },
    Definition {
        theme: Theme::Achievement,
        id: "spread_after_peak",
        unit: LEVEL,
        label: "Spread after the peak",
        about: "The standard deviation of the level from that round on, or 0 if it was the last.",
        is_share: false,
        of: |run, level| Some(peak(run, level).spread_after),
    },
    Definition {
        theme: Theme::Adaptation,
        id: "success_rate",
        unit: "share of rounds won",
        label: "Success rate",
        about: "The share of rounds won.",
        is_share: true,
        of: |run, _| run.success(),
    },
    Definition {
        theme: Theme::Diagnosis,
        id: "settled",
        unit: "share",
        label: "Share who settled",
        about: "1 if difficulty settled by the start of the second half. It takes four rounds to tell.",
        is_share: true,
        of: |run, _| run.can_settle().then(|| run.rounds_to_settle().is_some().into()),
    },
    Definition {
        theme: Theme::Diagnosis,
        id: "rounds_to_settle",
        unit: "rounds",
        label: "Rounds to settle",
        about: "The first round from which four in five stay within 0.1 of the second half's mean difficulty.",
        is_share: false,
        of: |run, _| run.rounds_to_settle(),
    },
    Definition {
        theme: Theme::Diagnosis,
        id: "time_at_easiest",
        unit: "share of time",
        label: "Time at the easiest",
        about: "The share of playing time at a difficulty of 0.02 or less.",
        is_share: true,
        of: |run, _| run.time_at(0.0),
    },
    Definition {
        theme: Theme::Diagnosis,
        id: "time_at_hardest",
        unit: "share of time",
        label: "Time at the hardest",
        about: "The share of playing time at a difficulty of 0.98 or more.",
        is_share: true,
        of: |run, _| run.time_at(1.0),
    },
    Definition {
        theme: Theme::Diagnosis,
        id: "brier_score",
        unit: "0 to 1",
        label: "Brier score",
        about: "The mean squared error of the director's predicted chances. Always saying 50% scores 0.25.",
        is_share: false,
        of: |run, _| run.brier(),
    },
];

fn peak(run: &Run, level: Option<&str>) -> Peak {
    run.peak(|block, round| {
        level.and_then(|it| block.figure(round, it)).unwrap_or(round.difficulty)
    })
}
