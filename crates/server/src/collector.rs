//! What all requests share: the database, and the limits on how fast they may come.

use std::{
    num::NonZeroU32,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::{database::Database, refusal::Refusal};

/// Requests a second, and how many may come at once.
const JOINS: (u32, u32) = (20, 3000);
const UPLOADS_OF_ONE: (u32, u32) = (5, 100);
const ERASE_AGAIN: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub struct Collector(Arc<Shared>);

struct Shared {
    database: Mutex<Database>,
    /// Requests wait for their turn here, so that a crowd does not take a thread each.
    turn: tokio::sync::Mutex<()>,
    joins: DefaultDirectRateLimiter,
    uploads: DefaultKeyedRateLimiter<i64>,
}

impl Collector {
    pub fn new(database: Database) -> Self {
        let quota = |(rate, burst): (u32, u32)| {
            let [rate, burst] =
                [rate, burst].map(|it| NonZeroU32::new(it).unwrap_or(NonZeroU32::MIN));
            Quota::per_second(rate).allow_burst(burst)
        };
        Self(Arc::new(Shared {
            database: Mutex::new(database),
            turn: tokio::sync::Mutex::default(),
            joins: RateLimiter::direct(quota(JOINS)),
            uploads: RateLimiter::keyed(quota(UPLOADS_OF_ONE)),
        }))
    }

    pub fn admit_join(&self) -> Result<(), Refusal> {
        self.0.joins.check().or(Err(Refusal::TooFast))
    }

    pub fn admit_upload(&self, participant: i64) -> Result<(), Refusal> {
        self.0.uploads.check_key(&participant).or(Err(Refusal::TooFast))
    }

    pub async fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Database) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (_turn, shared) = (self.0.turn.lock().await, self.0.clone());
        let work =
            move || work(&mut shared.database.lock().unwrap_or_else(PoisonError::into_inner));
        tokio::task::spawn_blocking(work)
            .await
            .map_err(|error| Refusal::Unreadable(format!("the server failed: {error}")))?
    }

    /// Tries again, for as long as it is awaited, to erase what could not be erased at once.
    pub async fn keep_erasing(self) {
        loop {
            tokio::time::sleep(ERASE_AGAIN).await;
            _ = self.with(Database::finish_erasures).await;
        }
    }
}
