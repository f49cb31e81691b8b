//! The logs in this browser.

use maud::{Markup, html};
use serde_json::json;
use tightrope_games::registry::NAMES;
use tightrope_log::{Log, Mode, Status, bundle};
use tightrope_shared::{
    dom,
    pages::duration,
    storage::{Head, Local, LogStore, Preferences, Store},
    views::title,
};

const LOG_STORE: LogStore<Local> = LogStore(Local);

pub fn show() {
    dom::on_action(act);
    // Another tab may be playing.
    dom::listen(&dom::window(), "focus", |_| refresh());
    dom::show("logs", page());
}

pub fn download(log: &Log) {
    dom::download_json(&format!("tightrope-{}-{}.json", log.setup.game, log.id), &log.to_json());
}

fn act(action: &str, name: &str) {
    match action {
        "download" => match LOG_STORE.open(name) {
            Some((head, _)) => download(&head.log),
            None => dom::download_json(
                "tightrope-damaged.json",
                &json!(LOG_STORE.raw(name)).to_string(),
            ),
        },
        "download-all" => {
            let logs: Vec<Log> =
                entries().into_iter().filter_map(|(_, head)| Some(head?.log)).collect();
            dom::download_json("tightrope-logs.json", &bundle(&logs));
        }
        "delete" if dom::confirms("Delete this log for good?") => LOG_STORE.delete(name),
        "reset-preferences" => Local.remove(Preferences::KEY),
        _ => {}
    }
    refresh();
}

/// Redraws only if something changed, so that a click in progress keeps its button.
fn refresh() {
    let (page, scratch) = (page(), dom::document().create_element("div"));
    let is_current = scratch.is_ok_and(|scratch| {
        scratch.set_inner_html(&page.0);
        scratch.inner_html() == dom::element("page").inner_html()
    });
    if !is_current {
        dom::show("logs", page);
    }
}

/// Damaged entries first, then the newest.
fn entries() -> Vec<(String, Option<Head>)> {
    let open = |name: String| (name.clone(), LOG_STORE.open(&name).map(|(head, _)| head));
    let mut entries: Vec<_> = LOG_STORE.names().into_iter().flatten().map(open).collect();
    entries.sort_by_key(|(_, head)| head.as_ref().map(|it| std::cmp::Reverse(it.recency())));
    entries
}

fn page() -> Markup {
    let (entries, mut continued) = (entries(), std::collections::BTreeSet::new());
    html! {
        section.card {
            h1 data-focus tabindex="-1" { "Your logs" }
            p {
                "They are kept in this browser only, and browsers can clear them without asking. "
                "Download any that matter."
            }
            div.actions {
                @if entries.iter().any(|(_, head)| head.is_some()) {
                    button.primary data-action="download-all" { "Download all" }
                }
                a.button href="./" { "Back to the arcade" }
            }
            @if LOG_STORE.names().is_err() {
                p.warning { "This browser blocks storage, so no logs can be kept. You can still play, and download each log as you finish." }
            } @else if entries.is_empty() {
                p.empty { "No logs yet. Play a round and it will appear here." }
            }
            @if Preferences::load(&Local).is_none() {
                p.warning {
                    "Your settings and best scores are damaged, or come from a newer release. They have been left as they are. "
                    button data-action="reset-preferences" { "Reset them" }
                }
            }
            ul.logs {
                @for (name, head) in &entries {
                    // An address carries on the first open log that has it.
                    @let open = head.as_ref().filter(|head| head.log.status == Status::Open);
                    (entry(name, head.as_ref(), open.map(|head| head.address.as_str()).filter(|it| continued.insert(*it))))
                }
            }
        }
    }
}

fn entry(name: &str, head: Option<&Head>, continues_at: Option<&str>) -> Markup {
    html! {
        li.damaged[head.is_none()] {
            @match head {
                Some(Head { log, .. }) => div {
                    strong { @if NAMES.contains(&&*log.setup.game) { (title(&log.setup.game)) } @else { (log.setup.game) } } " " code { (log.setup.director) }
                    @match log.setup.mode {
                        Mode::Rounds => {},
                        Mode::Journey => { " " span.tag { "journey" } },
                        Mode::Daily => { " " span.tag { "daily" } },
                    }
                    @if log.simulated { " " span.tag { "simulated" } }
                    @if name != log.id { " " span.tag { "copy" } }
                    small {
                        (local_time(log)) " · won " (log.rounds.iter().filter(|round| round.won).count())
                        " of " (log.rounds.len()) " · " (duration(log.ticks())) " played"
                    }
                },
                None => div {
                    strong { "Damaged log" } " " code { (name) }
                    small { "It cannot be read, or comes from a newer release. It is kept as it was found." }
                },
            }
            div.actions {
                @if let Some(query) = continues_at { a.button href={ "./" (query) } { "Continue" } }
                button data-action="download" data-subject=(name) { "Download" }
                button data-action="delete" data-subject=(name) { "Delete" }
            }
        }
    }
}

fn local_time(log: &Log) -> String {
    let date = js_sys::Date::new(&log.started_at.as_deref().into());
    date.to_locale_string("default", &wasm_bindgen::JsValue::UNDEFINED).into()
}
