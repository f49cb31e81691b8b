//! The lab's markup.

use std::cell::RefCell;

use maud::{Markup, html};
use tightrope_shared::dom;
use web_sys::{Blob, Url};

use super::{
    design,
    fields::field,
    jobs::{self, Digest},
    options, profile, viewer,
};

thread_local! {
    /// The addresses of the results on show, whose memory is freed when they are replaced.
    static ADDRESSES: RefCell<Vec<String>> = RefCell::default();
}

pub fn show() {
    let page = html! {
        header.masthead {
            h1 data-focus tabindex="-1" { "The lab" }
            p { "From an idea to a study, and from its logs to results, plots and replays. Nothing that you add leaves this computer." }
        }
        (design::markup())
        section.card {
            h2 { "Logs" }
            div.drop {
                p { strong { "Drop logs, bundles, JATOS's exports, folders or zips here" } }
                div.actions {
                    label.button.primary { "Choose files" input #files type="file" multiple data-change="files"; }
                    label.button { "Choose a folder" input #folder type="file" webkitdirectory data-change="files"; }
                    button data-action="stored" { "Use this browser's logs" }
                }
            }
            details #server { summary { "From the study's server" } (server()) }
            details #options { summary { "Options and exclusions" } (options::markup()) }
            div.actions {
                p #status role="status" {}
                progress #progress aria-label="Progress" hidden {}
                button #clear data-action="clear" hidden { "Start again" }
            }
        }
        section #results.card hidden {}
        (viewer::markup())
        (profile::markup())
        footer { a href="../" { "Back to the arcade" } }
    };
    dom::show("lab", page);
    if dom::window().location().hash().is_ok_and(|it| it == "#server") {
        _ = dom::element("server").set_attribute("open", "");
        _ = field("token").focus();
    }
    show_nothing();
}

fn server() -> Markup {
    html! {
        form.actions {
            label { "Token" input #token type="password" autocomplete="off" required; }
            button { "Connect" }
            button #fetch.primary type="button" data-action="fetch" hidden { "Fetch the logs" }
        }
        small { "This works in the lab of " code { "tightrope serve --study" } ". The token is in the study's data folder. " a href="../?page=collected" { "The page of collected logs" } " downloads and deletes logs." }
        div #server-problem role="alert" {}
        div #counts aria-live="polite" {}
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

pub fn show_bad_rules() {
    show_stage("bad-rules", "There is no report until the rules of exclusion are mended.");
    _ = dom::element("options").set_attribute("open", "");
    replace_results(Vec::new(), html! {});
}

pub fn show_failure() {
    show_stage(
        "error",
        "The report could not be written here. Reload, or use `tightrope analyze`.",
    );
    replace_results(Vec::new(), html! {});
}

pub fn show_results(digest: &Digest, files: impl Iterator<Item = Blob>) {
    let Digest { included, simulated, problems, logs, notes, .. } = digest;
    let left_out =
        Vec::from_iter(logs.iter().filter_map(|it| Some((&it.name, it.left_out.as_ref()?))));
    let addresses =
        Vec::from_iter(files.map(|it| Url::create_object_url_with_blob(&it).unwrap_or_default()));
    let figures = [
        ("Logs", &logs.len()),
        ("Analysed", included),
        ("Simulated", simulated),
        ("Problems", &problems.len()),
    ];
    let results = html! {
        h2 { "Results" }
        dl.figures { @for (name, count) in figures { div { dt { (name) } dd { (count) } } } }
        @for note in notes { p.warning { (note) } }
        @if !problems.is_empty() {
            details #problems open {
                summary { "Problems: " (problems.len()) }
                ul.listing tabindex="0" { @for it in problems { li { b { (it.source) } ": " (it.message) } } }
            }
        }
        @if !left_out.is_empty() {
            details #left-out open {
                summary { "Left out: " (left_out.len()) }
                ul.listing tabindex="0" { @for (name, why) in left_out { li { b { (name) } ": " (why) } } }
            }
        }
        div.actions {
            @for (at, (name, address)) in jobs::offered().zip(&addresses).enumerate() {
                a.button.primary[at < 2] download=(name) href=(address) { (name) }
            }
            a href=(addresses[0]) target="_blank" { "Open the report in a tab, to print it" }
        }
        iframe title="The report" sandbox="allow-downloads allow-same-origin" src=(addresses[0]) {}
    };
    replace_results(addresses, results);
    show_stage(
        "report",
        match (logs.len(), problems.len()) {
            (0, _) => "No log could be read. The problems are listed below.",
            (_, 0) => "The report is ready.",
            _ => {
                "The report lacks whatever could not be read or trusted. The problems are listed below."
            }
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
