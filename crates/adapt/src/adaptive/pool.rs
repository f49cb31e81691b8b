//! A game's levels: their names, and which of them may still be served.

use std::collections::BTreeSet;

use super::{AdaptiveError, LevelName, Repeat, Terms};
use crate::directors::Levels;

pub struct Pool {
    pub levels: Levels,
    /// Of every level, or of none.
    pub ids: Vec<String>,
    pub repeat: Repeat,
    /// Empty, unless winning a level retires it.
    pub won: BTreeSet<u32>,
}

impl Pool {
    pub fn number(&self, name: &LevelName) -> Result<u32, AdaptiveError> {
        let last = self.levels.get() - 1;
        match name {
            LevelName::Number(number) if *number <= last => Ok(*number),
            LevelName::Id(id) if !self.ids.is_empty() => {
                let found = self.ids.iter().position(|it| it == id);
                found.map(|at| at as u32).ok_or_else(|| AdaptiveError::NoSuchId(id.clone()))
            }
            _ => Err(AdaptiveError::NoSuchLevel { last }),
        }
    }

    /// Its id, if it has one.
    pub fn name(&self, level: u32) -> LevelName {
        self.ids.get(level as usize).map_or(level.into(), |id| id.as_str().into())
    }

    pub fn note_win(&mut self, level: u32) {
        if self.repeat == Repeat::UntilWon {
            self.won.insert(level);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.won.len() == self.levels.get() as usize
    }

    /// The levels that may be served on these terms, in order.
    pub fn offer(&self, terms: &Terms) -> Result<Vec<u32>, AdaptiveError> {
        let bound = |name: &Option<LevelName>| name.as_ref().map(|it| self.number(it)).transpose();
        let (min, max) = (bound(&terms.min)?, bound(&terms.max)?);
        let range = min.unwrap_or(0)..=max.unwrap_or(self.levels.get() - 1);
        let offer = Vec::from_iter(range.filter(|level| !self.won.contains(level)));
        if offer.is_empty() && !self.is_empty() {
            return Err(AdaptiveError::NothingWithin);
        }
        Ok(offer)
    }
}
