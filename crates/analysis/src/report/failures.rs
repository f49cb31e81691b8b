//! Where players failed.

use std::{cmp::Reverse, collections::BTreeMap};

use maud::{Markup, html};

use super::{
    Chapter, FEWEST_IN_BIN, counted,
    failure_map::{self, LAST_CHALLENGE},
};
use crate::{
    plot::{self, Axis, NARROW, Plot, Point, Series, Stack},
    results::Play,
};

/// Rarer causes are counted together, so that no colour is used twice.
const MOST_CAUSES: usize = 7;

pub fn section(chapter: Chapter, play: &Play) -> Markup {
    let has_losses = (0..play.runs.len()).any(|it| play.rounds(it).any(|(_, round)| !round.won));
    let has_challenges =
        (0..play.runs.len()).any(|it| play.rounds(it).any(|(_, round)| round.challenges > 0));
    html! {
        h3 { "Where players failed" @if let Some(step) = &play.step { ": " (step) } }
        @if has_losses {
            (chapter.show([causes(play), by_difficulty(chapter, play)]))
            @if has_challenges { (chapter.show([by_challenge(chapter, play), failure_map::grid(play)])) }
            (failure_map::places(chapter, play))
        } @else {
            p { "Nobody lost a round." }
        }
    }
}

fn causes(play: &Play) -> Plot {
    let lost = |condition| play.rounds(condition).filter(|it| !it.1.won).map(|it| &*it.1.cause);
    let mut totals: BTreeMap<&str, usize> = BTreeMap::new();
    (0..play.runs.len()).flat_map(lost).for_each(|cause| *totals.entry(cause).or_default() += 1);
    let mut names = Vec::from_iter(totals.keys().copied());
    names.sort_by_key(|cause| Reverse(totals[cause]));
    if names.len() > MOST_CAUSES + 1 {
        names.splice(MOST_CAUSES.., ["another"]);
    }
    let bar = |(condition, label): (usize, &String)| {
        let mut counts = vec![0.0; names.len()];
        for cause in lost(condition) {
            counts[names.iter().position(|it| *it == cause).unwrap_or(MOST_CAUSES)] += 1.0;
        }
        Stack { heading: None, label: label.to_string(), counts }
    };
    let parts =
        names.iter().enumerate().map(|(at, name)| (name.to_string(), plot::colour(at).into()));
    let bars = Vec::from_iter(play.conditions.iter().enumerate().map(bar));
    plot::stacks("Why rounds were lost", "lost rounds", &Vec::from_iter(parts), &bars, false)
        .noted("Each bar divides a condition's lost rounds by their cause.")
}

fn by_difficulty(chapter: Chapter, play: &Play) -> Plot {
    let points = |condition: usize| {
        let mut bins: BTreeMap<u32, [f64; 3]> = BTreeMap::new();
        for (_, round) in play.rounds(condition) {
            let [count, difficulty, lost] =
                bins.entry((9.999 * round.difficulty) as u32).or_default();
            (*count, *difficulty) = (*count + 1.0, *difficulty + round.difficulty);
            *lost += f64::from(!round.won);
        }
        bins.into_values()
            .filter(|[count, ..]| *count >= FEWEST_IN_BIN)
            .map(|[count, difficulty, lost]| [difficulty / count, lost / count])
            .collect()
    };
    let across = Axis::unit("Difficulty (0 to 1)");
    shares(chapter, "Losses by difficulty", play, across, "Share of rounds lost (0 to 1)", points)
        .noted("A tenth of the scale is plotted if it has five rounds.")
}

fn by_challenge(chapter: Chapter, play: &Play) -> Plot {
    let lost = |condition| {
        play.rounds(condition).filter(|it| !it.1.won).map(|it| it.1.challenges.min(LAST_CHALLENGE))
    };
    let last = (0..play.runs.len()).flat_map(lost).max().unwrap_or(0);
    let points = |condition: usize| {
        let ends = Vec::from_iter(lost(condition));
        let share =
            |at: u32| ends.iter().filter(|end| **end == at).count() as f64 / ends.len() as f64;
        (0..=last).filter(|_| !ends.is_empty()).map(|at| [at.into(), share(at)]).collect()
    };
    let label = "Segments, rooms, waves or foes met (count)";
    let across = Axis { label, range: [0.0, last.into()], least_step: 1.0 };
    shares(
        chapter,
        "How far lost rounds got",
        play,
        across,
        "Share of lost rounds (0 to 1)",
        points,
    )
    .noted("A loss after more than 20 challenges counts as at 20.")
}

fn shares(
    chapter: Chapter,
    title: &str,
    play: &Play,
    across: Axis,
    label: &str,
    points: impl Fn(usize) -> Vec<[f64; 2]>,
) -> Plot {
    let series = |(at, name): (usize, &String)| {
        let points = points(at).into_iter().map(|[x, y]| Point { x, y, interval: None });
        Series {
            name: counted(name, play.runs[at].len()),
            style: chapter.style(&play.conditions, at),
            points: points.collect(),
        }
    };
    let series = Vec::from_iter(play.conditions.iter().enumerate().map(series));

    plot::lines(title, NARROW, [across, Axis::unit(label)], &series, None)
}
