//! The change queue, from section IV of Sepulveda, Besoain and Barriga's survey. It keeps
//! adjustments small, rare and out of the player's sight.
//!
//! ```
//! use tightrope_adapt::changes::{Bounds, Change, Cover, Limits, Queue};
//!
//! let mut queue = Queue::new(Limits::default());
//! queue.govern("speed", 100, Bounds::new(50..=150, 20));
//! queue.push(Change::new("speed", 110, Cover::OffScreen, "No damage yet."))?;
//! queue.push(Change::new("speed", 60, Cover::OffScreen, "Nearly dead."))?;
//! assert!(queue.release(10, Cover::InView).is_empty());
//! // The newer change has replaced the older, and moves the value no more than a step.
//! let made = queue.release(11, Cover::OffScreen);
//! assert_eq!((made.len(), made[0].to), (1, 80));
//! # Ok::<(), tightrope_adapt::changes::UnknownTag>(())
//! ```

#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, ops::RangeInclusive};

use serde::{Deserialize, Serialize};

use crate::{Message, Reason};

/// How well a moment hides a change. Each hides all that those before it do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cover {
    /// Any moment of play.
    InView,
    /// What changes is off the screen.
    OffScreen,
    /// The player has just died.
    Death,
    /// One stage is over and the next has not begun.
    BetweenStages,
}

/// How often changes may be made. An *update* is a release that changes something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Limits {
    /// The fewest ticks from one update to the next in a stage.
    pub least_interval: u32,
    /// The most changes in an update.
    pub most_per_update: u32,
    /// The most changes in a stage.
    pub most_per_stage: u32,
}

/// Where a value must stay, and how far one change may move it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    least: i32,
    most: i32,
    step: u32,
}

/// A change that is asked for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Change<T> {
    /// Which value it changes.
    pub tag: T,
    /// The value wanted.
    pub value: i32,
    /// The least cover under which it may be made.
    pub needs: Cover,
    /// Why, in plain words.
    pub reason: String,
    /// The same as messages. They are not stored.
    #[serde(skip)]
    pub sentences: Vec<Message>,
}

/// A change that has been made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Made<T> {
    /// When.
    pub tick: u32,
    /// Which value it changed.
    pub tag: T,
    /// The value before.
    pub from: i32,
    /// The value after.
    pub to: i32,
    /// The cover that the moment gave.
    pub cover: Cover,
    /// Why, in plain words.
    pub reason: String,
    /// The same as messages. They are not stored.
    #[serde(skip)]
    pub sentences: Vec<Message>,
}

/// A change to a value that the queue does not govern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the queue has no value with that tag; call `govern` with it first")]
#[non_exhaustive]
pub struct UnknownTag;

/// Values known by tags of type `T`, and the changes to them that are waiting.
#[derive(Clone, Debug)]
pub struct Queue<T> {
    limits: Limits,
    values: BTreeMap<T, (i32, Bounds)>,
    pending: Vec<Change<T>>,
    last_update: Option<u32>,
    made_in_stage: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { least_interval: 120, most_per_update: 4, most_per_stage: 24 }
    }
}

impl Bounds {
    /// The ends of `range` may come in either order.
    pub fn new(range: RangeInclusive<i32>, step: u32) -> Self {
        let (one, other) = range.into_inner();
        Self { least: one.min(other), most: one.max(other), step }
    }

    fn limit(self, from: i32, wanted: i32) -> i32 {
        let (low, high) =
            (from.saturating_sub_unsigned(self.step), from.saturating_add_unsigned(self.step));
        wanted.clamp(low, high).clamp(self.least, self.most)
    }
}

impl<T> Change<T> {
    /// Asks for the value under `tag` to become `value`.
    pub fn new(tag: T, value: i32, needs: Cover, reason: impl Into<Reason>) -> Self {
        let Reason { english: reason, sentences } = reason.into();
        Self { tag, value, needs, reason, sentences }
    }
}

impl<T: Copy + Ord> Queue<T> {
    /// One that governs nothing yet.
    pub fn new(limits: Limits) -> Self {
        let (values, pending) = (BTreeMap::new(), Vec::new());
        Self { limits, values, pending, last_update: None, made_in_stage: 0 }
    }

    /// Takes charge of a value, which is brought within its bounds.
    pub fn govern(&mut self, tag: T, value: i32, bounds: Bounds) {
        self.values.insert(tag, (value.clamp(bounds.least, bounds.most), bounds));
    }

    /// The value in force.
    pub fn value(&self, tag: T) -> Option<i32> {
        self.values.get(&tag).map(|(value, _)| *value)
    }

    /// The changes that are waiting, first in line first.
    pub fn pending(&self) -> &[Change<T>] {
        &self.pending
    }

    /// Queues a change. It replaces a pending one with its tag, and takes its place in line, so
    /// that a tag which is often pushed is not starved.
    pub fn push(&mut self, change: Change<T>) -> Result<(), UnknownTag> {
        self.values.get(&change.tag).ok_or(UnknownTag)?;
        match self.pending.iter_mut().find(|older| older.tag == change.tag) {
            Some(older) => *older = change,
            None => self.pending.push(change),
        }
        Ok(())
    }

    /// Makes the changes that `cover` hides and the limits allow. One that would move nothing is
    /// dropped.
    pub fn release(&mut self, tick: u32, cover: Cover) -> Vec<Made<T>> {
        let Limits { least_interval, most_per_update, most_per_stage } = self.limits;
        if self.last_update.is_some_and(|last| tick.saturating_sub(last) < least_interval) {
            return Vec::new();
        }
        let allowed = most_per_update.min(most_per_stage - self.made_in_stage) as usize;
        let mut made = Vec::new();
        self.pending.retain(|Change { tag, value: wanted, needs, reason, sentences }| {
            let is_held = *needs > cover || made.len() == allowed;
            if !is_held && let Some((value, bounds)) = self.values.get_mut(tag) {
                let (from, to) = (*value, bounds.limit(*value, *wanted));
                if from != to {
                    *value = to;
                    let (reason, sentences) = (reason.clone(), sentences.clone());
                    made.push(Made { tick, tag: *tag, from, to, cover, reason, sentences });
                }
            }
            is_held
        });
        if !made.is_empty() {
            self.last_update = Some(tick);
            self.made_in_stage += made.len() as u32;
        }
        made
    }

    /// Renews the stage's allowance. Ticks may count from 0 again.
    pub fn begin_stage(&mut self) {
        (self.last_update, self.made_in_stage) = (None, 0);
    }
}
