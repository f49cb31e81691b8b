//! Where participants come from, and where they and their logs go afterwards.

use axum::http::Uri;
use tightrope_session::study::protocol::{DataPipe, Exit, Recruitment};

use super::fields::Fields;

const DATAPIPE: &str = "https://pipe.jspsych.org";
const PERSON: [&str; 4] = ["PROLIFIC_PID", "workerId", "sona", "participant"];
const CAPTURE: [&str; 4] = ["STUDY_ID", "SESSION_ID", "assignmentId", "hitId"];

pub fn recruitment(fields: &mut Fields) -> Recruitment {
    let [person, capture] = [("person", PERSON), ("capture", CAPTURE)].map(|(key, usual)| {
        let names: Option<Vec<String>> =
            fields.optional(key, &format!("a list, such as [\"{}\"]", usual[0]));
        names.unwrap_or(usual.map(String::from).into())
    });
    let names = [&person[..], &capture[..]].concat();
    let [finished, screened_out, declined, withdrawn] =
        ["finished", "screened_out", "declined", "withdrawn"]
            .map(|key| fields.table(key, |it| exit(it, &names)));
    Recruitment { person, capture, finished, screened_out, declined, withdrawn }
}

fn exit(fields: &mut Fields, parameters: &[String]) -> Exit {
    let (code, redirect) = (fields.text("code"), fields.text("redirect"));
    if let Some(redirect) = &redirect {
        let names = Vec::from_iter(
            parameters.iter().map(String::as_str).chain(code.as_ref().map(|_| "code")),
        );
        // No placeholder may pick the host, which a `/` in its place would show.
        let fill = |with: &str| {
            names.iter().fold(redirect.clone(), |it, name| it.replace(&format!("{{{name}}}"), with))
        };
        if fill("x").contains(['{', '}']) {
            fields.blame(
                "redirect",
                format!("it has an unknown placeholder; use one of: {}", names.join(", ")),
            );
        } else if origin(&fill("x")).is_none() || origin(&fill("x")) != origin(&fill("/")) {
            fields.blame("redirect", "write a whole address that begins with https://");
        }
    }
    Exit { code, redirect }
}

pub fn datapipe(fields: &mut Fields) -> DataPipe {
    let experiment = fields.required("experiment", "abc123").unwrap_or_default();
    let address =
        fields.checked("address", "an address that begins with https://", |it: &String| {
            origin(it).is_some()
        });
    DataPipe {
        experiment,
        address: address.as_deref().unwrap_or(DATAPIPE).trim_end_matches('/').to_owned(),
    }
}

/// The scheme, host and port of a web address.
pub fn origin(address: &str) -> Option<String> {
    let uri: Uri = address.parse().ok()?;
    let scheme = uri.scheme_str().filter(|it| ["http", "https"].contains(it))?;
    Some(format!("{scheme}://{}", uri.authority()?))
}
