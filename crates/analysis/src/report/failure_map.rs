//! Maps of where rounds were lost.

use std::{cmp::Reverse, collections::BTreeMap};

use maud::{Markup, html};
use tightrope_log::Declaration;

use super::{Chapter, cell, phrases::number, table};
use crate::{
    plot::{self, Piece, Plot},
    results::Play,
};

const MOST_PLACES: usize = 8;
/// Later challenges count as this one.
pub const LAST_CHALLENGE: u32 = 20;

/// A node's number may mean another place in another version of its game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place<'a> {
    game: &'a str,
    version: u32,
    node: u32,
}

#[derive(Default)]
struct Tally {
    reached: u32,
    lost: u32,
    /// The hearts lost in each column.
    harms: Vec<u32>,
}

/// For any game: losses by how hard the round was, and how far it got.
pub fn grid(play: &Play) -> Plot {
    let lost =
        || (0..play.runs.len()).flat_map(|it| play.rounds(it)).map(|it| it.1).filter(|it| !it.won);
    let columns =
        1 + lost().map(|it| it.challenges.min(LAST_CHALLENGE)).max().unwrap_or(0) as usize;
    let mut rows = Vec::from_iter((0..10).map(|it| {
        (format!("{:.1}–{:.1}", f64::from(it) / 10.0, f64::from(it + 1) / 10.0), vec![0; columns])
    }));
    for round in lost() {
        rows[(9.999 * round.difficulty) as usize].1
            [round.challenges.min(LAST_CHALLENGE) as usize] += 1;
    }
    plot::heat(
        "Map of where rounds were lost",
        ["Segments, rooms, waves or foes met (count)", "Difficulty (0 to 1)"],
        &rows,
    )
    .noted(format!(
        "Each cell counts lost rounds, of which there were {} in all conditions.",
        lost().count()
    ))
}

/// The segments or rooms that ended the most rounds, in games that have a graph.
pub fn places(chapter: Chapter, play: &Play) -> Markup {
    let places = tallies(play);
    let is_mixed = places
        .keys()
        .zip(places.keys().skip(1))
        .any(|(a, b)| a.game == b.game && a.version != b.version);
    let mut worst = Vec::from_iter(places.into_iter().filter(|(_, it)| it.lost > 0));
    worst.sort_by_key(|(_, it)| (Reverse((it.lost, it.harms.iter().sum::<u32>())), it.reached));
    worst.truncate(MOST_PLACES);
    let name = |Place { game, version, node }: &Place| {
        format!(
            "{game} {node}{}",
            if is_mixed { format!(" (version {version})") } else { String::new() }
        )
    };
    let row = |(place, Tally { reached, lost, .. }): &(Place, Tally)| {
        vec![
            cell(name(place)),
            cell(reached),
            cell(lost),
            cell(number(f64::from(*lost) / f64::from(*reached.max(lost)))),
        ]
    };
    let pieces = Vec::from_iter(worst.iter().filter_map(|(place, tally)| {
        let graph = Declaration::find(chapter.results.games, place.game)?.graph?;
        let rows = serde_json::from_value((graph.piece)(place.version, place.node)?["rows"].take())
            .ok()?;
        let lines =
            [name(place), format!("Ended {} of {} rounds there", tally.lost, tally.reached)];
        Some(Piece {
            lines,
            rows,
            solid_and_harmful: graph.solid_and_harmful,
            counts: tally.harms.clone(),
        })
    }));
    let has_harms = pieces.iter().any(|it| !it.counts.is_empty());
    let note = format!(
        "Grey is ground or wall, and triangles are enemies and spikes.{}",
        if has_harms {
            " The more hearts were lost in a column, the stronger its shade."
        } else {
            ""
        }
    );
    let header = ["Segment or room", "Times reached", "Rounds lost there", "Share"];
    html! {
        @if !pieces.is_empty() { (chapter.show([plot::pieces("Map of the places that ended the most rounds", &pieces).noted(note)])) }
        @if !worst.is_empty() { (table(header, worst.iter().map(row))) }
    }
}

fn tallies<'a>(play: &Play<'a>) -> BTreeMap<Place<'a>, Tally> {
    let mut places: BTreeMap<Place, Tally> = BTreeMap::new();
    for (block, round) in (0..play.runs.len()).flat_map(|condition| play.rounds(condition)) {
        let place =
            |node: u32| Place { game: &block.game, version: block.versions_of(round).game, node };
        for node in round.nodes.iter().take(round.reached as usize) {
            places.entry(place(*node)).or_default().reached += 1;
        }
        if let Some(node) = round.lost_in.filter(|node| round.nodes.contains(node)) {
            places.entry(place(node)).or_default().lost += 1;
        }
        for &(node, column) in &round.harms {
            let harms = &mut places.entry(place(node)).or_default().harms;
            harms.resize(harms.len().max(column as usize + 1), 0);
            harms[column as usize] += 1;
        }
    }
    places
}
