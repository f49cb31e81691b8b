//! What the holder of the token may ask.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};
use axum::{
    Json, Router,
    body::Body,
    extract::{self, Request, State},
    http::{
        HeaderValue,
        header::{AUTHORIZATION, CACHE_CONTROL, CONTENT_TYPE},
    },
    middleware::{self, Next},
    response::IntoResponse,
    routing::get,
};
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};
use tightrope_session::{Log, study::StudyLog};
use tower_http::{compression::CompressionLayer, set_header::SetResponseHeaderLayer};

use super::api::{Collector, Refusal};
use crate::hash::sha256;

const SHORTEST_TOKEN: usize = 32;

pub struct Token {
    pub file: PathBuf,
    /// Comparing hashes takes a time that says nothing of the token.
    hash: String,
}

impl Token {
    /// Makes one if the folder has none.
    pub fn open(folder: &Path) -> Result<Self> {
        let file = folder.join("token");
        if !file.exists() {
            let random =
                || getrandom::u64().map_err(|error| anyhow!("no token can be made: {error}"));
            let secret: String =
                (0..4).map(|_| Ok(format!("{:016x}", random()?))).collect::<Result<_>>()?;
            let mut options = fs::File::options();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            let written = options.write(true).create_new(true).open(&file);
            written
                .and_then(|mut it| std::io::Write::write_all(&mut it, (secret + "\n").as_bytes()))
                .context("the token cannot be written; check the folder")?;
        }
        let secret = fs::read_to_string(&file).unwrap_or_default();
        ensure!(
            secret.trim().len() >= SHORTEST_TOKEN,
            "its `token` is damaged; delete that file to get a new one"
        );
        Ok(Self { file, hash: sha256(secret.trim()) })
    }
}

pub fn routes(token: &Token) -> Router<Collector> {
    Router::new()
        .route("/participants", get(participants))
        .route("/logs", get(logs))
        .route("/logs/{number}", get(log).delete(delete))
        .route_layer(middleware::from_fn_with_state(token.hash.clone(), guard))
        .layer(SetResponseHeaderLayer::overriding(
            CACHE_CONTROL,
            HeaderValue::from_static("no-store"),
        ))
        .layer(CompressionLayer::new())
}

async fn guard(
    State(hash): State<String>,
    request: Request,
    next: Next,
) -> Result<impl IntoResponse, Refusal> {
    let header = request.headers().get(AUTHORIZATION).and_then(|it| it.to_str().ok());
    let given = header.and_then(|it| it.strip_prefix("Bearer ")).map(|it| sha256(it.trim()));
    if given == Some(hash) { Ok(next.run(request).await) } else { Err(Refusal::Unauthorised) }
}

async fn participants(State(collector): State<Collector>) -> Result<Json<Value>, Refusal> {
    Ok(Json(json!({ "participants": collector.with(|it| it.participants()).await? })))
}

async fn log(
    State(collector): State<Collector>,
    extract::Path(number): extract::Path<i64>,
) -> Result<Json<StudyLog>, Refusal> {
    collector.with(move |it| it.log(number)).await?.map(Json).ok_or(Refusal::Unknown)
}

async fn delete(
    State(collector): State<Collector>,
    extract::Path(number): extract::Path<i64>,
) -> Result<Json<Value>, Refusal> {
    let was_there = collector.with(move |it| it.delete(number)).await?;
    was_there.then(|| Json(json!({ "deleted": number }))).ok_or(Refusal::Unknown)
}

/// A bundle, sent a log at a time so that it holds up no upload and needs little memory.
async fn logs(State(collector): State<Collector>) -> Result<impl IntoResponse, Refusal> {
    let participants = collector.with(|it| it.participants()).await?;
    let numbers = participants.into_iter().filter(|it| it.entries > 0).map(|it| it.number);
    let logs = stream::iter(numbers).filter_map(move |number| {
        let collector = collector.clone();
        async move { collector.with(move |it| it.log(number)).await.transpose() }
    });
    let listed = logs
        .enumerate()
        .map(|(index, log)| Ok(format!("{}{}", if index > 0 { "," } else { "" }, log?.to_json())));
    let [start, end] = [format!("{{\"format\":{},\"logs\":[\n", Log::FORMAT), "]}\n".into()]
        .map(|it| stream::iter([Ok::<_, Refusal>(it)]));
    Ok(([(CONTENT_TYPE, "application/json")], Body::from_stream(start.chain(listed).chain(end))))
}
