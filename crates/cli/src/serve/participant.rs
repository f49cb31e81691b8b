//! What a participant's browser may ask. It is known by a secret key of its own making, and no
//! answer holds any part of a log. No address of a caller is ever read.

use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, State},
    routing::post,
};
use serde::Deserialize;
use serde_json::{Value, json};
use tightrope_session::study::entry::Entry;

use super::{
    collector::Collector,
    database::{Database, Joining},
    refusal::Refusal,
};

const MAX_BODY_BYTES: usize = 4 << 20;
const KEY_LENGTHS: std::ops::RangeInclusive<usize> = 32..=128;
const LONGEST_PERSON: usize = 256;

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
    collector.admit_join()?;
    collector.with(move |database| database.join(&joining)).await.map(Json)
}

async fn upload(
    State(collector): State<Collector>,
    Json(upload): Json<Upload>,
) -> Result<Json<Value>, Refusal> {
    let limits = collector.clone();
    let append = move |database: &mut Database| {
        let number = database.number(&upload.key)?.ok_or(Refusal::Unknown)?;
        limits.admit_upload(number)?;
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
