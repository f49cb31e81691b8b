//! What a study's server holds, for the researcher with its token.

use std::{cell::RefCell, collections::BTreeMap};

use maud::{Markup, html};
use tightrope_shared::{
    dom,
    researcher::{self, Deletion, Failure, List, Participant, Server},
};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlInputElement;

thread_local! {
    static TOKEN: RefCell<String> = RefCell::default();
    /// Who is on show.
    static LISTED: RefCell<Vec<Participant>> = RefCell::default();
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
    let server = Server { site: "", token: TOKEN.with_borrow(String::clone) };
    let outcome = match (action.as_str(), number.parse()) {
        ("download", Ok(number)) => download(&server, number).await,
        ("download-all", _) => download_all(&server).await,
        ("delete", Ok(number)) if confirms_deletion(number) => delete(&server, number).await,
        ("refresh", _) => Ok(html! {}),
        _ => return,
    };
    let news = outcome.unwrap_or_else(|failure| warning(&failure));
    match server.list().await {
        Ok(list) => {
            dom::show("collected", page(&list));
            LISTED.set(list.participants);
            tell(news);
        }
        Err(failure) if matches!(failure, Failure::WrongToken) || dom::is_showing("token") => {
            ask_for_token(Some(&failure.to_string()));
        }
        Err(failure) => {
            let stale = warning(&failure);
            tell(
                html! { @if news.0 != stale.0 { (news) } (stale) p { "The list below may be out of date." } },
            );
        }
    }
}

async fn download(server: &Server, number: u64) -> Result<Markup, Failure> {
    dom::download_json(&format!("study-log-{number}.json"), &server.log(number).await?);
    Ok(html! {})
}

async fn download_all(server: &Server) -> Result<Markup, Failure> {
    tell(html! { p { "Fetching the logs…" } });
    let (bundle, problems) = server.bundle().await?;
    dom::download_json("study-logs.json", &bundle);
    Ok(
        html! { @if !problems.is_empty() { p { "The download is not whole." } (researcher::warnings(&problems)) } },
    )
}

fn confirms_deletion(number: u64) -> bool {
    let whose =
        LISTED.with_borrow(|all| Some(all.iter().find(|it| it.number == number)?.describe()));
    whose.is_some_and(|it| dom::confirms(&format!("Delete {it} for good?")))
}

async fn delete(server: &Server, number: u64) -> Result<Markup, Failure> {
    Ok(match server.delete(number).await? {
        Deletion::Erased => html! { p { "Log " (number) " is deleted." } },
        Deletion::Pending(reason) => {
            html! { p.warning { "Log " (number) " is hidden, but not yet erased: " (reason) } }
        }
    })
}

fn warning(failure: &Failure) -> Markup {
    html! { p.warning { (failure.to_string()) } }
}

fn tell(news: Markup) {
    if let Some(place) = dom::find("#news") {
        dom::fill("news", news);
        place.scroll_into_view_with_bool(false);
    }
}

fn ask_for_token(problem: Option<&str>) {
    let page = html! {
        form.card.narrow {
            h1 { "Collected logs" }
            @if let Some(problem) = problem { p.warning role="alert" { (problem) } }
            label for="token" { "The token, from the study's data folder" }
            input #token type="password" autocomplete="off" required data-focus;
            button.primary { "Open" }
            a href="lab/" { "Analyse downloaded logs in the lab" }
        }
    };
    dom::show("token", page);
}

fn page(list: &List) -> Markup {
    let participants = &list.participants;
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
                a.button href="lab/#server" { "Analyse in the lab" }
            }
            div #news role="status" {}
            (list.warnings())
            @if participants.is_empty() && list.problems.is_empty() { p.empty { "Nobody has taken part yet." } }
            table.collected hidden[participants.is_empty()] {
                thead { tr { th { "No." } th { "Person" } th { "Conditions" } th { "Status" } th { "Rounds" } td {} } }
                @for it in participants {
                    tr {
                        th { (it.number) }
                        td.person { (it.person.as_deref().unwrap_or("–")) @if it.simulated { " " span.tag { "simulated" } } }
                        td data-label="Conditions" { (it.conditions.join(", ")) }
                        td data-label="Status" { (it.status) }
                        td data-label="Rounds" { (it.rounds) }
                        td {
                            @if it.entries > 0 { button data-action="download" data-subject=(it.number) { "Download" } } @else { small { "No log yet" } } " "
                            button data-action="delete" data-subject=(it.number) { "Delete" }
                        }
                    }
                }
            }
        }
    }
}
