//! What the holder of the token may ask.

use std::ops::RangeInclusive;

use axum::{
    Json, Router,
    body::Body,
    extract::{self, Request, State},
    http::{
        HeaderValue, StatusCode,
        header::{AUTHORIZATION, CACHE_CONTROL, CONTENT_TYPE},
    },
    middleware::{self, Next},
    response::IntoResponse,
    routing::get,
};
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};
use tightrope_log::Log;
use tightrope_study::StudyLog;
use tower_http::{compression::CompressionLayer, set_header::SetResponseHeaderLayer};

use crate::{
    collector::Collector,
    database::{Database, Problem},
    refusal::Refusal,
    token::Token,
};

pub fn routes(token: &Token) -> Router<Collector> {
    Router::new()
        .route("/participants", get(participants))
        .route("/logs", get(logs))
        .route("/logs/{number}", get(log).delete(delete))
        .route_layer(middleware::from_fn_with_state(token.clone(), guard))
        .layer(SetResponseHeaderLayer::overriding(
            CACHE_CONTROL,
            HeaderValue::from_static("no-store"),
        ))
        .layer(CompressionLayer::new())
}

async fn guard(
    State(token): State<Token>,
    request: Request,
    next: Next,
) -> Result<impl IntoResponse, Refusal> {
    let header = request.headers().get(AUTHORIZATION).and_then(|it| it.to_str().ok());
    let given = header.and_then(|it| it.strip_prefix("Bearer "));
    let is_holder = given.is_some_and(|it| token.matches(it));
    if is_holder { Ok(next.run(request).await) } else { Err(Refusal::Unauthorised) }
}

async fn participants(State(collector): State<Collector>) -> Result<Json<Value>, Refusal> {
    collector.with(|it| it.participants()).await.map(Json)
}

async fn log(
    State(collector): State<Collector>,
    extract::Path(number): extract::Path<i64>,
) -> Result<Json<StudyLog>, Refusal> {
    let read = collector.with(move |it| Ok(it.log(number))).await?;
    match read.problem {
        Some(problem) => Err(problem.into()),
        None => read.log.map(Json).ok_or(Refusal::Unknown),
    }
}

async fn delete(
    State(collector): State<Collector>,
    extract::Path(number): extract::Path<i64>,
) -> Result<(StatusCode, Json<Value>), Refusal> {
    let delete = move |it: &mut Database| it.delete(number).map(|()| it.finish_erasures());
    Ok(match collector.with(delete).await? {
        Ok(()) => (StatusCode::OK, Json(json!({ "deleted": number }))),
        Err(reason) => {
            (StatusCode::ACCEPTED, Json(json!({ "pending": number, "reason": reason.to_string() })))
        }
    })
}

/// A bundle, sent a log at a time so that it holds up no upload and needs little memory.
async fn logs(State(collector): State<Collector>) -> Result<impl IntoResponse, Refusal> {
    let numbers = collector.with(|it| it.numbers()).await?;
    let bundle = Bundle { collector, numbers, has_log: false, problems: Vec::new() };
    let start = stream::iter([Ok(format!("{{\"format\":{},\"logs\":[\n", Log::FORMAT))]);
    let rest = stream::try_unfold(Some(bundle), async |bundle| match bundle {
        Some(bundle) => bundle.next_part().await.map(Some),
        None => Ok(None),
    });
    Ok(([(CONTENT_TYPE, "application/json")], Body::from_stream(start.chain(rest))))
}

struct Bundle {
    collector: Collector,
    /// Those still to be sent.
    numbers: RangeInclusive<i64>,
    has_log: bool,
    problems: Vec<Problem>,
}

impl Bundle {
    /// The next log and what is left to send, or else the bundle's end.
    async fn next_part(mut self) -> Result<(String, Option<Self>), Refusal> {
        while let Some(number) = self.numbers.next() {
            let read = self.collector.with(move |it| Ok(it.log(number))).await?;
            self.problems.extend(read.problem);
            if let Some(mut json) = read.log.map(|log| log.to_json()) {
                if std::mem::replace(&mut self.has_log, true) {
                    json.insert(0, ',');
                }
                return Ok((json, Some(self)));
            }
        }
        let end = match self.problems.is_empty() {
            true => "]}\n".to_owned(),
            false => format!("],\"problems\":{}}}\n", json!(self.problems)),
        };
        Ok((end, None))
    }
}
