//! Why a request was turned down, and the status that says so.

use std::io::{self, Write};

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use rusqlite::ErrorCode;
use serde_json::json;
use tightrope_study::Breach;

use crate::database::Reason;

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("the request is not one that the study's page makes")]
    Malformed,
    #[error("one of these is not an entry of a log")]
    NotAnEntry,
    #[error("the log does not follow the protocol: {0}")]
    Breach(#[from] Breach),
    #[error("the log is of another study")]
    OtherStudy,
    #[error("the log is not of the person and conditions that joined")]
    OtherPlace,
    #[error("give the token from the study's data folder")]
    Unauthorised,
    #[error("there is no such log")]
    Unknown,
    #[error("this log has been erased")]
    Erased(Reason),
    #[error("other entries are stored in these places; join again with a new key")]
    Diverged,
    #[error("the log, or an entry of it, is over the limit of size")]
    TooLarge,
    #[error("the study has reached its limit of participants")]
    Full,
    #[error("too many requests; try again shortly")]
    TooFast,
    #[error("the request took too long to arrive; try again")]
    TooSlow,
    #[error("the database cannot be written ({0}); check the disk's free space and the folder")]
    Unwritable(String),
    #[error(
        "the database is damaged ({0}); restore a back-up, or salvage it with sqlite3's .recover"
    )]
    Damaged(String),
    #[error("{0}")]
    Unreadable(String),
    #[error("another program is using the database; close that program")]
    InUse,
    #[error(
        "the database was deleted or replaced while the server ran; download all the logs, then restart it"
    )]
    FolderGone,
}

impl Refusal {
    pub fn damaged(how: impl ToString) -> Self {
        Self::Damaged(how.to_string())
    }
}

impl From<rusqlite::Error> for Refusal {
    fn from(error: rusqlite::Error) -> Self {
        use ErrorCode::*;
        match error.sqlite_error_code() {
            Some(DatabaseBusy | DatabaseLocked) => Self::InUse,
            Some(DiskFull | SystemIoFailure | CannotOpen | ReadOnly | PermissionDenied) => {
                Self::Unwritable(error.to_string())
            }
            _ => Self::damaged(error),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self {
            Self::Malformed => StatusCode::BAD_REQUEST,
            Self::Unauthorised => StatusCode::UNAUTHORIZED,
            Self::Full => StatusCode::FORBIDDEN,
            Self::Unknown => StatusCode::NOT_FOUND,
            Self::TooSlow => StatusCode::REQUEST_TIMEOUT,
            Self::Diverged => StatusCode::CONFLICT,
            Self::Erased(_) => StatusCode::GONE,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::NotAnEntry | Self::Breach(_) | Self::OtherStudy | Self::OtherPlace => {
                StatusCode::UNPROCESSABLE_ENTITY
            }
            Self::TooFast => StatusCode::TOO_MANY_REQUESTS,
            Self::Damaged(_) | Self::Unreadable(_) | Self::FolderGone => {
                StatusCode::INTERNAL_SERVER_ERROR
            }
            Self::InUse => StatusCode::SERVICE_UNAVAILABLE,
            Self::Unwritable(_) => StatusCode::INSUFFICIENT_STORAGE,
        };
        if status.is_server_error() {
            // The researcher is watching the terminal, and nobody else can mend this.
            _ = writeln!(io::stderr(), "error: {self}");
        }
        let mut body = json!({ "error": self.to_string() });
        if let Self::Erased(reason) = self {
            body["erased"] = json!(reason.name());
        }
        (status, Json(body)).into_response()
    }
}
