//! What a participant's browser may ask. It is known by a secret key of its own making, and no
//! answer holds any part of a log. No address of a caller is ever read.

use std::{sync::Arc, time::Duration};

use axum::{
    Json, Router,
    body::{Bytes, HttpBody},
    extract::{DefaultBodyLimit, Request, State},
    middleware::{self, Next},
    response::Response,
    routing::post,
};
use serde::Deserialize;
use serde_json::{Value, json, value::RawValue};
use tightrope_study::weight::MAX_REQUEST_BYTES;
use tokio::{sync::Semaphore, time::timeout};

use crate::{
    collector::Collector,
    database::{Database, Joining, Withdrawal},
    refusal::Refusal,
};

const KEY_LENGTHS: std::ops::RangeInclusive<usize> = 32..=128;
const LONGEST_PERSON: usize = 256;
/// Larger requests are read a few at a time, so that a crowd of them cannot fill the memory.
const SMALL_REQUEST_BYTES: u64 = 64 << 10;
const LARGE_REQUESTS_AT_ONCE: usize = 12;
const LONGEST_REQUEST: Duration = Duration::from_secs(60);

#[derive(Deserialize)]
struct Upload<'a> {
    key: String,
    from: u32,
    #[serde(borrow)]
    entries: Vec<&'a RawValue>,
}

pub fn routes() -> Router<Collector> {
    let large_requests = Arc::new(Semaphore::new(LARGE_REQUESTS_AT_ONCE));
    Router::new()
        .route("/join", post(join))
        .route("/upload", post(upload))
        .route("/withdraw", post(withdraw))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn_with_state(large_requests, limit))
}

async fn limit(
    State(large_requests): State<Arc<Semaphore>>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    let is_small = request.body().size_hint().upper().is_some_and(|it| it <= SMALL_REQUEST_BYTES);
    let answer = async {
        let _permit = if is_small { None } else { large_requests.acquire().await.ok() };
        next.run(request).await
    };
    timeout(LONGEST_REQUEST, answer).await.or(Err(Refusal::TooSlow))
}

async fn join(
    State(collector): State<Collector>,
    Json(joining): Json<Joining>,
) -> Result<Json<Value>, Refusal> {
    let is_short = joining.person.as_ref().is_none_or(|it| it.len() <= LONGEST_PERSON);
    if !KEY_LENGTHS.contains(&joining.key.len()) || !is_short {
        return Err(Refusal::Malformed);
    }
    collector.admit_join()?;
    collector.with(move |database| database.join(&joining)).await.map(Json)
}

/// The entries are read in the database's turn, so only one request's are in memory at once.
async fn upload(State(collector): State<Collector>, body: Bytes) -> Result<Json<Value>, Refusal> {
    let limits = collector.clone();
    let append = move |database: &mut Database| {
        let upload: Upload = serde_json::from_slice(&body).or(Err(Refusal::Malformed))?;
        let number = database.uploader(&upload.key)?;
        limits.admit_upload(number)?;
        database.append(number, upload.from, &upload.entries)
    };
    Ok(Json(json!({ "stored": collector.with(append).await? })))
}

async fn withdraw(
    State(collector): State<Collector>,
    Json(withdrawal): Json<Withdrawal>,
) -> Result<Json<Value>, Refusal> {
    collector.with(move |database| database.withdraw(&withdrawal)).await.map(Json)
}
