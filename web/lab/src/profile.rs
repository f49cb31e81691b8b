//! Fits a profile to a table of attempts, or to the logs that are in the lab.

use std::cell::RefCell;

use js_sys::Array;
use maud::{Markup, html};
use serde::{Deserialize, Serialize};
use tightrope_analysis::calibration::{Choice, Columns, Findings, Gathered, LIMITS};
use tightrope_determinism::Seed;
use tightrope_shared::dom;
use tightrope_study::table::number::Mark;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Blob, Url};

use super::{
    fields::{chosen, field},
    jobs::{self, Job, UNREADABLE, blob},
    state, worker_pool,
};

const COLUMNS: [&str; 6] = ["player", "level", "won", "order", "margin", "difficulty"];
const SETTINGS: &str = "under “Columns and game”";

thread_local! {
    static STATE: RefCell<ProfileState> = RefCell::default();
}

#[derive(Default)]
struct ProfileState {
    source: Option<Source>,
    /// Counts fits, so that one that was overtaken is not shown.
    edition: u32,
    /// Of the files on show, whose memory is freed when they are replaced.
    addresses: Vec<String>,
}

#[derive(Clone)]
pub enum Source {
    Table { name: String, file: Blob },
    Logs,
}

/// What a worker needs to know besides the attempts.
#[derive(Serialize, Deserialize)]
pub struct Request {
    columns: Columns,
    decimal: String,
    choice: Choice,
}

pub fn markup() -> Markup {
    html! {
        section #profile.card {
            h2 { "Learn a game from its players" }
            p { "Drop a table with the columns " code { "player" } ", " code { "level" } " and " code { "won" } " on this page, or use the logs above. You get each level's difficulty, and a profile for " code { "flow" } "." }
            div.actions {
                label.button { "Choose a table" input #attempts type="file" data-change="attempts"; }
                button data-action="calibrate" { "Fit to the logs" }
            }
            details #profile-settings {
                summary { "Columns and game" }
                div.actions {
                    @for name in COLUMNS {
                        label { "Column of " (name) input id={ "column-" (name) } placeholder=(name) size="10" data-change="profile"; }
                    }
                    label { "Decimal mark" select #decimal data-change="profile" { @for it in ["detect", "point", "comma"] { option { (it) } } } }
                    label { "Game, if the logs have several" input #profile-game size="10" data-change="profile"; }
                }
            }
            p #profile-status role="status" {}
            div #profile-results {}
        }
    }
}

pub fn fit_to(source: Source) {
    STATE.with_borrow_mut(|state| state.source = Some(source));
    dom::element("profile").scroll_into_view();
    fit_again();
}

pub fn fit_again() {
    let Some(source) = STATE.with_borrow(|state| state.source.clone()) else { return };
    let edition = show("Fitting…", &Array::new());
    let (name, subject) = match source {
        Source::Table { name, file } if file.size() > LIMITS.bytes as f64 => {
            let limit = LIMITS.bytes >> 20;
            show(
                &format!("{name}: it is over the limit of {limit} MiB; use a sample"),
                &Array::new(),
            );
            return;
        }
        Source::Table { name, file } => (name, JsValue::from(file)),
        Source::Logs => match state::examined_if_ready() {
            Some(examined) => ("The logs".to_owned(), examined.into()),
            None => {
                show(
                    "The logs are still being read. Try again when the report is ready.",
                    &Array::new(),
                );
                return;
            }
        },
    };
    let job = Job::Calibrate(Box::new(request())).on(&subject);
    spawn_local(async move {
        let reply = worker_pool::ask(job).await;
        if STATE.with_borrow(|state| state.edition) != edition {
            return;
        }
        let failed = || "the lab could not finish with it; try `tightrope calibrate`".into();
        match reply.unwrap_or_else(failed).dyn_into::<Array>() {
            Ok(files) => show(&format!("{name}: the profile is ready."), &files),
            Err(problem) => {
                _ = dom::element("profile-settings").set_attribute("open", "");
                show(&format!("{name}: {}", problem.as_string().unwrap_or_default()), &Array::new())
            }
        };
    });
}

/// In a worker: from a table's file or a list of examined logs, to a list of the profile and its
/// report, or to what is wrong.
pub fn work(request: &Request, subject: &JsValue) -> JsValue {
    let gathered = match subject.dyn_ref::<Array>() {
        Some(examined) => {
            let cure = format!("name one {SETTINGS}");
            Gathered::from_logs(&jobs::collect(examined), &request.choice, &cure)
        }
        None => {
            let Some(bytes) = jobs::read(subject) else { return UNREADABLE.into() };
            let marks = [("point", Mark::Point), ("comma", Mark::Comma)];
            let decimal = marks.into_iter().find(|it| it.0 == request.decimal).map(|it| it.1);
            Gathered::from_table(&bytes, &request.columns, decimal, |_| {
                format!("name yours {SETTINGS}")
            })
        }
    };
    match gathered.and_then(|gathered| Findings::of(gathered, Seed::new(1))) {
        Ok(findings) => Array::of2(
            &blob(findings.fit.profile.to_json().as_bytes(), "application/json"),
            &blob(findings.report().as_bytes(), "text/html"),
        )
        .into(),
        Err(error) => format!("{error:#}").into(),
    }
}

fn request() -> Request {
    let typed = |id: &str| Some(field(id).value().trim().to_owned()).filter(|it| !it.is_empty());
    let [player, level, won, order, margin, difficulty] =
        COLUMNS.map(|name| typed(&format!("column-{name}")));
    Request {
        columns: Columns { player, level, won, order, margin, difficulty },
        decimal: chosen("decimal").unwrap_or_default(),
        choice: Choice {
            game: typed("profile-game").map(|it| it.to_lowercase()),
            simulated: false,
        },
    }
}

/// Replaces what is on show, and returns the new edition.
fn show(status: &str, files: &Array) -> u32 {
    let address = |file: JsValue| Url::create_object_url_with_blob(file.unchecked_ref()).ok();
    let addresses = Vec::from_iter(files.iter().filter_map(address));
    dom::fill("profile-status", html! { (status) });
    let results = html! {
        @if let [profile, report] = &addresses[..] {
            div.actions {
                a.button.primary download="profile.json" href=(profile) { "profile.json" }
                a.button download="profile.report.html" href=(report) { "profile.report.html" }
            }
            iframe title="The report on the profile" sandbox="allow-downloads allow-same-origin" src=(report) {}
        }
    };
    dom::fill("profile-results", results);
    STATE.with_borrow_mut(|state| {
        for old in std::mem::replace(&mut state.addresses, addresses) {
            _ = Url::revoke_object_url(&old);
        }
        state.edition += 1;
        state.edition
    })
}
