//! What the holder of the token may ask.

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

use super::{collector::Collector, refusal::Refusal, token::Token};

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
