//! The lab's markup, and what its form says.

use std::cell::RefCell;

use maud::{Markup, html};
use tightrope_analysis::{results::Options, tables::FILES};
use tightrope_session::study::protocol::Exclusions;
use web_sys::{Blob, Url};

use super::{field, jobs::Digest, viewer};
use crate::dom;

/// Each rule's field, its words and its least value.
const RULES: [(&str, &str, u32); 4] = [
    ("failed-checks", "Failed attention checks, from", 1),
    ("same-answers", "Same answers in a row, from", 2),
    ("frame-rate", "Frames a second, under", 0),
    ("hidden-minutes", "Minutes away, over", 0),
];

thread_local! {
    /// The addresses of the results on show, whose memory is freed when they are replaced.
    static ADDRESSES: RefCell<Vec<String>> = RefCell::default();
}

pub fn show() {
    let page = html! {
        header.masthead {
            h1 data-focus tabindex="-1" { "The lab" }
            p { "From logs to results, plots and replays. Nothing that you add leaves this computer." }
        }
        section.card {
            h2 { "Logs" }
            div.drop {
                p { strong { "Drop logs, bundles or folders here" } }
                div.actions {
                    label.button.primary { "Choose files" input #files type="file" multiple data-change="files"; }
                    label.button { "Choose a folder" input #folder type="file" webkitdirectory data-change="files"; }
                    button data-action="stored" { "Use this browser's logs" }
                }
            }
            details #server { summary { "From the study's server" } (server()) }
            details #options { summary { "Options and exclusions" } (form()) }
            div.actions {
                p #status role="status" {}
                progress #progress aria-label="Progress" hidden {}
                button #clear data-action="clear" hidden { "Start again" }
            }
        }
        section #results.card hidden {}
        (viewer::markup())
        footer { a href="../" { "Back to the arcade" } }
    };
    dom::show("lab", page);
    show_nothing();
}

fn server() -> Markup {
    html! {
        form.actions {
            label { "Token" input #token type="password" autocomplete="off" required; }
            button { "Connect" }
            button #fetch.primary type="button" data-action="fetch" hidden { "Fetch the logs" }
        }
        small { "This works in the lab of " code { "tightrope serve --study" } ". The token is in the study's data folder." }
        div #counts aria-live="polite" {}
    }
}

fn form() -> Markup {
    html! {
        div.choices data-change="options" {
            label { input #replays type="checkbox" checked data-change="replays"; "Check each log by replay" }
            label { input #simulated type="checkbox"; "Where a study has both, analyse its bots and not its people" }
            label { input #identifiers type="checkbox"; "Put recruiters' ids, which identify people, in participants.csv" }
            label { input #own-rules type="checkbox"; "Exclude by other rules than the protocol's" }
            fieldset.rules {
                legend { "Leave out (an empty box leaves out nobody)" }
                label { input #unfinished type="checkbox" checked; "Those who did not finish" }
                @for (id, words, least) in RULES { label { input id=(id) type="number" min=(least); (words) } }
            }
        }
    }
}

pub fn replays() -> bool {
    field("replays").checked()
}

pub fn options() -> Options {
    let [checks, same, frame_rate_below, hidden_minutes_over] = RULES
        .map(|(id, _, least)| Some(field(id).value_as_number()).filter(|it| *it >= least.into()));
    let rules = Exclusions {
        unfinished: field("unfinished").checked(),
        failed_checks: checks.map(|it| it as u32),
        same_answers: same.map(|it| it as u32),
        frame_rate_below,
        hidden_minutes_over,
    };
    Options {
        simulated: field("simulated").checked(),
        identifiers: field("identifiers").checked(),
        exclude: field("own-rules").checked().then_some(rules),
    }
}

pub fn tell(message: &str) {
    if dom::element("status").text_content().is_none_or(|it| it != message) {
        dom::fill("status", html! { (message) });
    }
}

pub fn show_nothing() {
    show_stage("lab", "No logs yet.");
    replace_results(Vec::new(), html! {});
}

pub fn show_progress(done: usize, total: usize) {
    show_stage("working", "Reading and checking logs…");
    _ = dom::element("progress")
        .set_attribute("value", &(done as f64 / total.max(1) as f64).to_string());
}

pub fn show_reporting() {
    show_stage("working", "Writing the report…");
    _ = dom::element("progress").remove_attribute("value");
}

pub fn show_failure() {
    show_stage(
        "error",
        "The report could not be written here. Reload, or use `tightrope analyze`.",
    );
    replace_results(Vec::new(), html! {});
}

pub fn show_results(digest: &Digest, files: impl Iterator<Item = Blob>) {
    let Digest { included, simulated, problems, logs } = digest;
    let addresses =
        Vec::from_iter(files.map(|it| Url::create_object_url_with_blob(&it).unwrap_or_default()));
    let figures = [
        ("Logs", &logs.len()),
        ("Analysed", included),
        ("Simulated", simulated),
        ("Problems", problems),
    ];
    let results = html! {
        h2 { "Results" }
        dl.figures { @for (name, count) in figures { div { dt { (name) } dd { (count) } } } }
        div.actions {
            @for (at, ((name, _), address)) in FILES.iter().zip(&addresses).enumerate() {
                a.button.primary[at == 0] download=(name) href=(address) { (name) }
            }
            a href=(addresses[0]) target="_blank" { "Open the report in a tab, to print it" }
        }
        iframe title="The report" sandbox="allow-downloads allow-same-origin" src=(addresses[0]) {}
    };
    replace_results(addresses, results);
    show_stage(
        "report",
        if *problems > 0 {
            "The report is ready. It names the files with problems."
        } else {
            "The report is ready."
        },
    );
}

pub fn show_crash() {
    let page = html! {
        section.card.narrow {
            h1 data-focus tabindex="-1" { "The lab has stopped" }
            p { "Your logs are untouched. Add them again, or use " code { "tightrope analyze" } "." }
            a.button.primary href="./" { "Open the lab again" }
        }
    };
    dom::show("error", page);
}

fn show_stage(screen: &str, message: &str) {
    dom::mark_body("screen", screen);
    dom::element("progress").set_hidden(screen != "working");
    dom::element("clear").set_hidden(screen == "lab");
    tell(message);
}

fn replace_results(addresses: Vec<String>, results: Markup) {
    dom::element("results").set_hidden(addresses.is_empty());
    dom::fill("results", results);
    ADDRESSES.replace(addresses).iter().for_each(|it| _ = Url::revoke_object_url(it));
}
