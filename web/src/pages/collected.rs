//! What a study's server holds, for the researcher with its token.

use std::{cell::RefCell, collections::BTreeMap};

use maud::{Markup, html};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlInputElement;

use crate::{
    dom,
    researcher::{Participant, Server},
};

thread_local! {
    static TOKEN: RefCell<String> = RefCell::default();
}

pub fn show() {
    ask_for_token(None);
    dom::listen(&dom::document(), "submit", |event| {
        event.prevent_default();
        TOKEN.set(dom::element("token").unchecked_into::<HtmlInputElement>().value());
        spawn_local(act("refresh".into(), String::new()));
    });
    dom::on_action(|action, number| spawn_local(act(action.to_owned(), number.to_owned())));
}

async fn act(action: String, number: String) {
    let confirms = || dom::confirms("Delete this log for good?");
    let server = Server { site: "", token: TOKEN.with_borrow(String::clone) };
    let done = async {
        match action.as_str() {
            "download" => dom::download_json(
                &format!("study-log-{number}.json"),
                &server.call("GET", &format!("logs/{number}")).await?,
            ),
            "download-all" => {
                dom::download_json("study-logs.json", &server.call("GET", "logs").await?)
            }
            "delete" if confirms() => _ = server.call("DELETE", &format!("logs/{number}")).await?,
            _ => {}
        }
        dom::show("collected", page(&server.participants().await?));
        Ok(())
    };
    done.await.unwrap_or_else(|problem| ask_for_token(Some(problem)));
}

fn ask_for_token(problem: Option<&str>) {
    let page = html! {
        form.card.narrow {
            h1 { "Collected logs" }
            @if let Some(problem) = problem { p.warning role="alert" { (problem) } }
            label for="token" { "The token, from the study's data folder" }
            input #token type="password" autocomplete="off" required data-focus;
            button.primary { "Open" }
        }
    };
    dom::show("token", page);
}

fn page(participants: &[Participant]) -> Markup {
    let mut counts: BTreeMap<&str, u32> = BTreeMap::new();
    for it in participants {
        *counts.entry(it.standing()).or_default() += 1;
    }
    html! {
        section.card {
            h1 data-focus tabindex="-1" { "Collected logs" }
            dl.figures { @for (status, count) in counts { div { dt { (status) } dd { (count) } } } }
            div.actions {
                button.primary data-action="download-all" { "Download all" }
                button data-action="refresh" { "Refresh" }
                a.button href="lab/" { "Analyse in the lab" }
            }
            @if participants.is_empty() { p.empty { "Nobody has taken part yet." } }
            table.collected hidden[participants.is_empty()] {
                thead { tr { th { "No." } th { "Person" } th { "Conditions" } th { "Status" } th { "Rounds" } td {} } }
                @for it in participants {
                    tr {
                        th { (it.number) }
                        td { (it.person.as_deref().unwrap_or("–")) @if it.simulated { " " span.tag { "simulated" } } }
                        td { (it.conditions.join(", ")) }
                        td { (it.status) }
                        td { (it.rounds) }
                        td {
                            button data-action="download" data-subject=(it.number) { "Download" } " "
                            button data-action="delete" data-subject=(it.number) { "Delete" }
                        }
                    }
                }
            }
        }
    }
}
