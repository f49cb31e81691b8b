//! Where players failed.

use std::{cmp::Reverse, collections::BTreeMap};

use maud::{Markup, html};

use super::{FEWEST_IN_BIN, cell, figures, marked, phrases::number, table};
use crate::{
    plot::{self, Axis, NARROW, Plot, Point, Series, Stack},
    results::{Cohort, Play},
};

/// Rarer causes are counted together, so that no colour is used twice.
const MOST_CAUSES: usize = 7;
const MOST_PLACES: usize = 10;
/// Later challenges count as this one.
const LAST_CHALLENGE: u32 = 20;

pub fn section(cohort: &Cohort, play: &Play) -> Markup {
    let has_losses = (0..play.runs.len()).any(|it| play.rounds(it).any(|(_, round)| !round.won));
    html! {
        h3 { "Where players failed" @if let Some(step) = &play.step { ": " (step) } }
        @if has_losses {
            (figures([causes(cohort, play), by_difficulty(cohort, play), by_challenge(cohort, play)]))
            p.note { "A tenth of the scale is plotted if it has five rounds. A loss after more than 20 challenges counts as at 20." }
            (places(play))
        } @else {
            p { "Nobody lost a round." }
        }
    }
}

fn causes(cohort: &Cohort, play: &Play) -> Plot {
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
    plot::stacks(&marked(cohort, "Why rounds were lost"), &Vec::from_iter(parts), &bars, false)
}

fn by_difficulty(cohort: &Cohort, play: &Play) -> Plot {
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
    let across = Axis::unit("Difficulty, by tenths");
    shares(&marked(cohort, "Losses by difficulty"), play, across, "Share of rounds lost", points)
}

fn by_challenge(cohort: &Cohort, play: &Play) -> Plot {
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
    let label = "Segments, rooms, waves or foes met";
    let across = Axis { label, range: [0.0, last.into()], least_step: 1.0 };
    shares(&marked(cohort, "How far lost rounds got"), play, across, "Share of losses", points)
}

fn shares(
    title: &str,
    play: &Play,
    across: Axis,
    label: &str,
    points: impl Fn(usize) -> Vec<[f64; 2]>,
) -> Plot {
    let series = |(style, name): (usize, &String)| {
        let points = points(style).into_iter().map(|[x, y]| Point { x, y, interval: None });
        Series { name: name.to_string(), style, points: points.collect() }
    };
    let series = Vec::from_iter(play.conditions.iter().enumerate().map(series));

    plot::lines(title, NARROW, [across, Axis::unit(label)], &series, None)
}

/// The segments or rooms that ended the most rounds, in games that have a graph.
fn places(play: &Play) -> Markup {
    // A node's number may mean another place in another version of its game.
    let mut places: BTreeMap<(&str, u32, u32), [u32; 2]> = BTreeMap::new();
    for (block, round) in (0..play.runs.len()).flat_map(|condition| play.rounds(condition)) {
        let place = |node: u32| (&*block.game, block.versions_of(round).game, node);
        for node in round.nodes.iter().take(round.reached as usize) {
            places.entry(place(*node)).or_default()[0] += 1;
        }
        if let Some(node) = round.lost_in.filter(|node| round.nodes.contains(node)) {
            places.entry(place(node)).or_default()[1] += 1;
        }
    }
    let is_mixed = places.keys().zip(places.keys().skip(1)).any(|(a, b)| a.0 == b.0 && a.1 != b.1);
    let mut worst = Vec::from_iter(places.into_iter().filter(|(_, [_, lost])| *lost > 0));
    worst.sort_by_key(|(_, [reached, lost])| (Reverse(*lost), *reached));
    let row = |((game, version, node), [reached, lost]): &((&str, u32, u32), [u32; 2])| {
        let share = number(f64::from(*lost) / f64::from(*reached.max(lost)));
        let version = if is_mixed { format!(" (version {version})") } else { String::new() };
        vec![cell(format!("{game} {node}{version}")), cell(reached), cell(lost), cell(share)]
    };
    let header = ["Segment or room", "Times reached", "Rounds lost there", "Share"];
    html! { @if !worst.is_empty() { (table(header, worst.iter().take(MOST_PLACES).map(row))) } }
}
