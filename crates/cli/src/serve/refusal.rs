//! Why a request was turned down, and the status that says so.

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde_json::json;
use tightrope_analysis::intake::MAX_LOG_BYTES;

use crate::output::complain;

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
    #[error("the log has passed its limit of {} MiB", MAX_LOG_BYTES >> 20)]
    TooLarge,
    #[error("the study has reached its limit of participants")]
    Full,
    #[error("too many requests; try again shortly")]
    TooFast,
    #[error("the database failed ({0}), so nothing was stored; check the disk's free space")]
    Storage(String),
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
