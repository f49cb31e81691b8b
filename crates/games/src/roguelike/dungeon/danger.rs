//! The hearts that a room should cost those who meet it.
//!
//! Some rooms punish lapses and others short sight, so `hazards.txt` has two pieces for each way of
//! each grown room: one for the weakest players, and one for the strongest.

use tightrope_adapt::Difficulty;
use tightrope_levelgen::layout::Slot;

use super::catalogue::{CATALOGUE, Entry, WAYS};
use crate::{
    hazards::{Corrections, matched_skill},
    roguelike::Way,
};

/// Judges rooms for the players of one difficulty.
#[derive(Clone, Copy)]
pub struct Gauge<'a> {
    pub corrections: Corrections<'a>,
    pub skill: f64,
}

/// One piece's part in a room's danger.
pub struct Part {
    pub piece: usize,
    pub forged: f64,
    pub weight: f64,
}

impl<'a> Gauge<'a> {
    /// For our rooms, or for someone's `own`, which have only their forged dangers.
    pub fn of(own: Option<&[Entry]>, difficulty: Difficulty) -> Self {
        Self::new(if own.is_some() { "" } else { include_str!("../hazards.txt") }, difficulty)
    }

    pub fn new(text: &'a str, difficulty: Difficulty) -> Self {
        Self {
            corrections: Corrections { text, floor: 0.1 },
            skill: matched_skill(difficulty).clamp(0.0, 1.0),
        }
    }

    pub fn pieces() -> usize {
        2 * WAYS * CATALOGUE.grown.len()
    }

    pub fn danger(&self, entry: &Entry, slot: &Slot) -> f64 {
        self.parts(entry, slot)
            .map(|it| it.weight * self.corrections.apply(it.piece, it.forged))
            .sum()
    }

    pub fn parts(&self, entry: &Entry, slot: &Slot) -> impl Iterator<Item = Part> {
        // Each trip there and back is two crossings, but a fork needs only one more than its exits.
        let exits = slot.onward.len().max(1) as f64;
        let trips = (exits + 1.0) / (2.0 * exits);
        let ends = slot.onward.iter().chain(slot.back.iter().filter(|_| slot.is_dead_end()));
        let ways = ends.filter_map(|(to, _)| Some(Way { from: slot.back?.0, to: *to }));
        ways.flat_map(move |way| {
            let (first, forged) =
                (2 * (WAYS * entry.node as usize + way.index()), entry.forged_danger(way));
            [(first, 1.0 - self.skill), (first + 1, self.skill)].map(|(piece, share)| Part {
                piece,
                forged,
                weight: trips * share,
            })
        })
    }
}
