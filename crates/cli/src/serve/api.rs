//! What a participant's browser may ask. It is known by a secret key of its own making, and no
//! answer holds any part of a log. No address of a caller is ever read.

use std::{
    num::NonZeroU32,
    sync::{Arc, Mutex, PoisonError},
};

use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, State},
    http::StatusCode,
    response::{IntoResponse, Response},
    routing::post,
};
use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};
use serde::Deserialize;
use serde_json::{Value, json};
use tightrope_session::study::entry::Entry;

use super::database::Database;
use crate::output::complain;

const MAX_BODY_BYTES: usize = 4 << 20;
const KEY_LENGTHS: std::ops::RangeInclusive<usize> = 32..=128;
const LONGEST_PERSON: usize = 256;
/// Requests a second, and how many may come at once.
const JOINS: (u32, u32) = (20, 3000);
const UPLOADS_OF_ONE: (u32, u32) = (5, 100);

#[derive(Clone)]
pub struct Collector(Arc<Shared>);

struct Shared {
    database: Mutex<Database>,
    /// Requests wait for their turn here, so that a crowd does not take a thread each.
    turn: tokio::sync::Mutex<()>,
    joins: DefaultDirectRateLimiter,
    uploads: DefaultKeyedRateLimiter<i64>,
}

#[derive(Deserialize)]
pub struct Joining {
    pub key: String,
    pub person: Option<String>,
    #[serde(default)]
    pub simulated: bool,
    /// The place of a run that is under way, whose log is to be sent afresh.
    pub place: Option<u32>,
}

#[derive(Deserialize)]
struct Upload {
    key: String,
    from: u32,
    entries: Vec<Entry>,
}

#[derive(Deserialize)]
struct Withdrawal {
    key: String,
}

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("the request is not one that the study's page makes")]
    Malformed,
    #[error("give the token from the study's data folder")]
    Unauthorised,
    #[error("there is no such log")]
    Unknown,
    #[error("other entries are stored in these places; join again with a new key")]
    Diverged,
    #[error("the log has passed its limit of 64 MiB")]
    TooLarge,
    #[error("the study has reached its limit of participants")]
    Full,
    #[error("too many requests; try again shortly")]
    TooFast,
    #[error("the database failed ({0}), so nothing was stored; check the disk's free space")]
    Storage(String),
}

pub fn routes() -> Router<Collector> {
    Router::new()
        .route("/join", post(join))
        .route("/upload", post(upload))
        .route("/withdraw", post(withdraw))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
}

async fn join(
    State(collector): State<Collector>,
    Json(joining): Json<Joining>,
) -> Result<Json<Value>, Refusal> {
    let is_short = joining.person.as_ref().is_none_or(|it| it.len() <= LONGEST_PERSON);
    if !KEY_LENGTHS.contains(&joining.key.len()) || !is_short {
        return Err(Refusal::Malformed);
    }
    collector.0.joins.check().or(Err(Refusal::TooFast))?;
    collector.with(move |database| database.join(&joining)).await.map(Json)
}

async fn upload(
    State(collector): State<Collector>,
    Json(upload): Json<Upload>,
) -> Result<Json<Value>, Refusal> {
    let shared = collector.0.clone();
    let append = move |database: &mut Database| {
        let number = database.number(&upload.key)?.ok_or(Refusal::Unknown)?;
        shared.uploads.check_key(&number).or(Err(Refusal::TooFast))?;
        database.append(number, upload.from, &upload.entries)
    };
    Ok(Json(json!({ "stored": collector.with(append).await? })))
}

async fn withdraw(
    State(collector): State<Collector>,
    Json(Withdrawal { key }): Json<Withdrawal>,
) -> Result<Json<Value>, Refusal> {
    collector
        .with(move |database| database.number(&key)?.map(|it| database.delete(it)).transpose())
        .await?;
    Ok(Json(json!({ "withdrawn": true })))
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

    pub async fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Database) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (_turn, shared) = (self.0.turn.lock().await, self.0.clone());
        let work =
            move || work(&mut shared.database.lock().unwrap_or_else(PoisonError::into_inner));
        tokio::task::spawn_blocking(work)
            .await
            .map_err(|error| Refusal::Storage(error.to_string()))?
    }
}

impl From<rusqlite::Error> for Refusal {
    fn from(error: rusqlite::Error) -> Self {
        Self::Storage(error.to_string())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self {
            Self::Malformed => StatusCode::BAD_REQUEST,
            Self::Unauthorised => StatusCode::UNAUTHORIZED,
            Self::Full => StatusCode::FORBIDDEN,
            Self::Unknown => StatusCode::NOT_FOUND,
            Self::Diverged => StatusCode::CONFLICT,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::TooFast => StatusCode::TOO_MANY_REQUESTS,
            Self::Storage(_) => {
                complain(&self.to_string());
                StatusCode::INSUFFICIENT_STORAGE
            }
        };
        (status, Json(json!({ "error": self.to_string() }))).into_response()
    }
}
