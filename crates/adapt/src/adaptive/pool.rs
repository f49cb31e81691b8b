//! A game's levels: their names, their order, and which of them have been won.

use std::collections::{BTreeMap, BTreeSet};

use super::{AdaptiveError, Guess, LevelName, Repeat, guess};
use crate::{Difficulty, SettingsError, directors::Levels};

/// A level's *number* is its place in the game's own list, and its *rank* is its place from the
/// easiest. They differ only where a designer's guesses are out of order.
pub struct Pool {
    pub levels: Levels,
    /// Of every level, or of none.
    pub ids: Vec<String>,
    /// Empty, unless a designer listed the levels.
    pub guesses: Vec<Guess>,
    pub repeat: Repeat,
    numbers: BTreeMap<String, u32>,
    /// By number.
    places: Vec<Difficulty>,
    ranks: Vec<u32>,
    /// The number of each rank.
    order: Vec<u32>,
    won: BTreeSet<u32>,
    /// Wins of levels that the game no longer has, or may repeat for now. They may count again.
    other_wins: Vec<LevelName>,
}

impl Pool {
    /// Levels that lie evenly along the scale, with no `ids` or one for each.
    pub fn even(levels: Levels, ids: Vec<String>, repeat: Repeat) -> Self {
        let order = Vec::from_iter(0..levels.get());
        let mut numbers = BTreeMap::new();
        numbers.extend(ids.iter().cloned().zip(0..));
        Self {
            places: order.iter().map(|level| levels.difficulty(*level)).collect(),
            ranks: order.clone(),
            guesses: Vec::new(),
            won: BTreeSet::new(),
            other_wins: Vec::new(),
            levels,
            ids,
            repeat,
            numbers,
            order,
        }
    }

    pub fn guessed(guesses: Vec<Guess>, repeat: Repeat) -> Result<Self, SettingsError> {
        let cure = "list 1 to 10000 levels";
        let levels = Levels::new(guesses.len() as u32).or(Err(SettingsError::new("pool", cure)))?;
        let mut pool = Self::even(levels, guesses.iter().map(|it| it.id.clone()).collect(), repeat);
        if let Some((_, id)) = (0..).zip(&pool.ids).find(|(at, id)| pool.numbers[*id] != *at) {
            let cure = format!("two levels are called `{id:.40}`; give each its own id");
            return Err(SettingsError::new("pool", cure));
        }
        pool.places = guess::places(&guesses, levels)?;
        pool.order.clear();
        for (level, place) in (0..).zip(&pool.places) {
            let rank = pool.order.partition_point(|it| pool.places[*it as usize] <= *place);
            pool.order.insert(rank, level);
        }
        (0..).zip(&pool.order).for_each(|(rank, level)| pool.ranks[*level as usize] = rank);
        Ok(Self { guesses, ..pool })
    }

    /// Moves the levels to even steps, where a profile with one level for each has them.
    pub fn spread_evenly(&mut self) {
        self.places = self.ranks.iter().map(|rank| self.levels.difficulty(*rank)).collect();
    }

    pub fn number(&self, name: &LevelName) -> Result<u32, AdaptiveError> {
        let last = self.levels.get() - 1;
        match name {
            LevelName::Number(number) if *number <= last => Ok(*number),
            LevelName::Id(id) if !self.ids.is_empty() => {
                self.numbers.get(id).copied().ok_or_else(|| AdaptiveError::NoSuchId(id.clone()))
            }
            _ => Err(AdaptiveError::NoSuchLevel { last }),
        }
    }

    /// Its id, if it has one.
    pub fn name(&self, level: u32) -> LevelName {
        self.ids.get(level as usize).map_or(level.into(), |id| id.as_str().into())
    }

    pub fn place(&self, level: u32) -> Difficulty {
        self.places[level as usize]
    }

    pub fn rank(&self, level: u32) -> u32 {
        self.ranks[level as usize]
    }

    /// Every level, the easiest first.
    pub fn in_order(&self) -> &[u32] {
        &self.order
    }

    /// The first of `among` that lies nearest to `place`.
    pub fn nearest(&self, among: &[u32], place: Difficulty) -> u32 {
        let gap = |level: &&u32| ((self.place(**level).get() - place.get()).abs() * 1e4).round();
        among.iter().min_by_key(|level| gap(level) as u32).copied().unwrap_or_default()
    }

    pub fn note_win(&mut self, level: u32) {
        if self.repeat == Repeat::UntilWon {
            self.won.insert(level);
        }
    }

    pub fn recall_win(&mut self, name: LevelName) {
        match self.number(&name) {
            Ok(level) if self.repeat == Repeat::UntilWon => self.note_win(level),
            _ => self.other_wins.push(name),
        }
    }

    pub fn wins(&self) -> Vec<LevelName> {
        self.won.iter().map(|level| self.name(*level)).chain(self.other_wins.clone()).collect()
    }

    /// Those from one rank to another that may still be served, the easiest first.
    pub fn left(&self, [first, last]: [u32; 2]) -> Vec<u32> {
        let within = self.order.get(first as usize..=last as usize).unwrap_or_default();
        within.iter().copied().filter(|level| !self.won.contains(level)).collect()
    }
}
