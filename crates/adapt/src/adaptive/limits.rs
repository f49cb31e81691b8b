//! What a designer allows in every round.

use serde::{Deserialize, Serialize};

use super::{AdaptiveError, LevelName, Terms, pool::Pool};
use crate::SettingsError;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limits {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<LevelName>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<LevelName>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_step: Option<u32>,
}

impl Limits {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn check(&self, pool: &Pool, start: Option<u32>) -> Result<(), AdaptiveError> {
        let [first, last] = self.ranks(pool, &Terms::default())?;
        let (name, cure) = match start.map(|level| pool.rank(level)) {
            _ if self.max_step == Some(0) => ("max_step", "use 1 or more, or freeze the director"),
            _ if first > last => ("min", "it is harder than `max`; swap them"),
            Some(rank) if rank < first || rank > last => ("start", "put it from `min` to `max`"),
            _ => return Ok(()),
        };
        Err(SettingsError::new(name, cure).into())
    }

    /// The levels that may be served after `latest`, the easiest first. A round's own `terms`
    /// prevail, so that a boss can lie beyond the bounds and a rest can be a long way down.
    pub fn offer(
        &self,
        pool: &Pool,
        terms: &Terms,
        latest: Option<u32>,
    ) -> Result<Vec<u32>, AdaptiveError> {
        let mut offer = pool.left(self.ranks(pool, terms)?);
        if let Some((most, latest)) = self.max_step.zip(latest).filter(|_| terms.is_empty()) {
            let step = |level: &u32| pool.rank(*level).abs_diff(pool.rank(latest));
            // Where all within reach have been won, the step is the shortest that there is.
            let reach = most.max(offer.iter().map(step).min().unwrap_or_default());
            offer.retain(|level| step(level) <= reach);
        }
        Ok(offer)
    }

    fn ranks(&self, pool: &Pool, terms: &Terms) -> Result<[u32; 2], AdaptiveError> {
        let rank = |name: &Option<LevelName>| {
            name.as_ref().map(|it| pool.number(it).map(|level| pool.rank(level))).transpose()
        };
        let (first, last) = (rank(&self.min)?, rank(&self.max)?);
        let (first, last) = (first.unwrap_or(0), last.unwrap_or(pool.levels.get() - 1));
        Ok(match (rank(&terms.min)?, rank(&terms.max)?) {
            (Some(min), Some(max)) => [min, max],
            (Some(min), None) => [min, last.max(min)],
            (None, Some(max)) => [first.min(max), max],
            (None, None) => [first, last],
        })
    }
}
