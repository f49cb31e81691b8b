//! Where participants come from, and where they and their logs go afterwards.

use http::Uri;

use super::{fields::Fields, reading::Reading};
use crate::protocol::{DataPipe, Exit, Protocol, Recruitment};
use crate::ready_made::PROTOCOLS;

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
        } else if let Some(pasted) = pasted_placeholder(redirect) {
            let cure = "put a code there, or a parameter in braces such as {sona}";
            fields.blame(
                "redirect",
                format!("`{pasted:.60}` is a placeholder that nothing fills in; {cure}"),
            );
        } else if origin(&fill("x")).is_none() || origin(&fill("x")) != origin(&fill("/")) {
            fields.blame("redirect", "write a whole address that begins with https://");
        }
    }
    Exit { code, redirect }
}

/// A part of the address that a recruiter's instructions told the researcher to replace.
fn pasted_placeholder(redirect: &str) -> Option<&str> {
    let is_between = |text: &str, start: &str, end: &str| {
        text.len() > 2 && text.starts_with(start) && text.ends_with(end)
    };
    let is_pasted = |part: &&str| {
        let part = part.to_ascii_lowercase();
        let (name, value) = part.split_once('=').unwrap_or(("", &part));
        value.len() >= 3 && value.chars().all(|it| it == 'x')
            || [("%", "%"), ("[", "]"), ("<", ">"), ("%5b", "%5d"), ("%7b", "%7d")]
                .into_iter()
                .any(|(start, end)| is_between(value, start, end))
            || name == "survey_code" && !value.contains('{')
            || name == "cc" && value.is_empty()
    };
    // The first three are the scheme and the host.
    redirect.split(['/', '?', '&', '#']).skip(3).find(is_pasted)
}

/// A recruiter needs a code or a redirect for each way in which the study can end.
pub fn note_missing_exits(protocol: &Protocol, reading: &Reading) {
    let Recruitment { finished, screened_out, .. } = &protocol.recruitment;
    let is_stock =
        |code: &String| PROTOCOLS.iter().any(|it| it.1.contains(&format!("code = \"{code}\"")));
    if finished.code.as_ref().is_some_and(is_stock) {
        reading.note("The completion code is a ready-made study's, which anyone can look up. Put in your own code and consent text before you recruit".into());
    }
    let mut plays = protocol.steps.iter().filter_map(|step| step.play.as_ref());
    let can_screen_out =
        protocol.design.screen_out_after.is_some() || plays.any(|play| play.screens_out());
    if can_screen_out && screened_out.is_empty() && !finished.is_empty() {
        reading.note(
            "People can be screened out, and will be told to ask you what to do. Give them a code under [recruitment.screened_out]".into(),
        );
    }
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
