//! Gives like things one name across versions, and unlike things different names.

use std::cmp::Reverse;

/// How well two like things match, with the weightiest sign first.
pub type Likeness = Vec<usize>;

/// The things of one sort, such as conditions, that the versions so far have had.
pub struct Names<T> {
    known: Vec<(String, T)>,
}

pub struct Named {
    /// Its place among all the things known.
    pub at: usize,
    pub name: String,
    /// Whether its own name already stood for something unlike it.
    pub is_kept_apart: bool,
}

impl<T> Default for Names<T> {
    fn default() -> Self {
        Self { known: Vec::new() }
    }
}

impl<T> Names<T> {
    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.known.iter().map(|(name, _)| name.as_str())
    }

    pub fn get(&self, at: usize) -> &T {
        &self.known[at].1
    }

    /// Pairs each of a version's things with at most one that is known, the best matches first.
    /// One whose name is taken gets the version's `tag` after it.
    pub fn take_in(
        &mut self,
        own: Vec<(&str, T)>,
        tag: &str,
        likeness: fn(&T, &T) -> Option<Likeness>,
    ) -> Vec<Named> {
        let mut pairs = Vec::new();
        for (ours, (name, thing)) in own.iter().enumerate() {
            for (theirs, (known_name, known)) in self.known.iter().enumerate() {
                if let Some(likeness) = likeness(thing, known) {
                    pairs.push((Reverse((likeness, name == known_name)), ours, theirs));
                }
            }
        }
        pairs.sort();
        let earlier = self.known.len();
        let (mut partners, mut is_taken) = (vec![None; own.len()], vec![false; earlier]);
        for (_, ours, theirs) in pairs {
            if partners[ours].is_none() && !is_taken[theirs] {
                (partners[ours], is_taken[theirs]) = (Some(theirs), true);
            }
        }
        let name = |((name, thing), partner): ((&str, T), Option<usize>)| {
            if let Some(at) = partner {
                return Named { at, name: self.known[at].0.clone(), is_kept_apart: false };
            }
            let is_kept_apart = self.all().take(earlier).any(|it| it.eq_ignore_ascii_case(name));
            let name = if is_kept_apart { format!("{name}_{tag}") } else { name.to_owned() };
            self.known.push((name.clone(), thing));
            Named { at: self.known.len() - 1, name, is_kept_apart }
        };
        own.into_iter().zip(partners).map(name).collect()
    }
}
