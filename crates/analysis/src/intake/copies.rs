//! The copies of one log. Each is an earlier state of another, or they conflict.

use std::cmp::Reverse;

use tightrope_study::{Answer, Page};

use super::{Block, Ended, Leaving, Record, Source};

#[derive(Default)]
pub struct Copies {
    /// The trusted copies that no other goes beyond, best first. Failing those, the best untrusted.
    latest: Vec<Record>,
    /// Where each of the others came from.
    pub set_aside: Vec<Source>,
}

impl Copies {
    pub fn add(&mut self, record: Record) {
        if self.latest.iter().any(|known| supersedes(known, &record)) {
            return self.set_aside.push(record.source);
        }
        let superseded = self.latest.extract_if(.., |known| supersedes(&record, known));
        self.set_aside.extend(superseded.map(|it| it.source));
        let place = self.latest.partition_point(|known| merit(known) > merit(&record));
        self.latest.reserve_exact(1);
        self.latest.insert(place, record);
    }

    /// The copy that stands for them all in the tables.
    pub fn best(&self) -> &Record {
        &self.latest[0]
    }

    pub fn best_mut(&mut self) -> &mut Record {
        &mut self.latest[0]
    }

    /// The copies that disagree with the best.
    pub fn rivals(&self) -> &[Record] {
        &self.latest[1..]
    }
}

/// The first part in which two copies disagree, unless one only goes further than the other.
pub fn disagreement(a: &Record, b: &Record) -> Option<&'static str> {
    let (short, long) = if length(a) <= length(b) { (a, b) } else { (b, a) };
    let is_same_start = (&a.started_at, a.simulated, &a.protocol, &a.identifiers)
        == (&b.started_at, b.simulated, &b.protocol, &b.identifiers)
        && (&a.conditions, &a.assignment) == (&b.conditions, &b.assignment);
    let mut sessions = short.sessions.iter().zip(&long.sessions);
    if !is_same_start {
        Some("who began it, when, or under which conditions")
    } else if !begins(&short.pages, &long.pages, is_same_page) {
        Some("its answers")
    } else if !begins(&short.blocks, &long.blocks, begins_block)
        || !sessions.all(|(a, b)| a.setup == b.setup)
    {
        Some("its rounds")
    } else if short.ended != Ended::Unfinished && length(short) != length(long) {
        Some("how it ended")
    } else {
        None
    }
}

fn supersedes(a: &Record, b: &Record) -> bool {
    merit(a) >= merit(b) && (!b.is_trusted() || disagreement(a, b).is_none())
}

fn length(record: &Record) -> impl Ord + use<> {
    let stops =
        record.blocks.iter().filter(|it| matches!(it.free_choice, Some(Leaving::Stopped { .. })));
    (record.rounds().count(), record.pages.len(), record.blocks.len(), stops.count(), record.ended)
}

/// A trusted copy beats one that is not, and then the one that holds more wins.
fn merit(record: &Record) -> impl Ord {
    let thumbs = record.rounds().filter(|(_, round)| round.liked.is_some()).count();
    let notes = record.sessions.iter().map(|it| it.interruptions.len() + it.player_settings.len());
    let details = (notes.sum::<usize>(), record.ticks, record.reloads, thumbs);
    (record.is_trusted(), length(record), details, Reverse(&record.source))
}

fn begins<T>(short: &[T], long: &[T], agree: impl Fn(&T, &T) -> bool) -> bool {
    short.len() <= long.len() && short.iter().zip(long).all(|(a, b)| agree(a, b))
}

fn is_same_page(a: &Page, b: &Page) -> bool {
    // Other programs save 25.0 as 25.
    let agree = |a: &Answer, b: &Answer| {
        a.value == b.value || a.value.is_number() && a.value.as_f64() == b.value.as_f64()
    };
    a.step == b.step && begins(&a.answers, &b.answers, agree)
}

fn begins_block(short: &Block, long: &Block) -> bool {
    short.step == long.step
        && begins(&short.versions, &long.versions, PartialEq::eq)
        && begins(&short.rounds, &long.rounds, |a, b| a.agrees_with(b))
}
