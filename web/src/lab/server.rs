//! The study's server, if this page came from one: live counts, and its logs.

use std::{
    cell::Cell,
    collections::{BTreeMap, BTreeSet},
};

use gloo_timers::future::TimeoutFuture;
use maud::{Markup, html};

use super::{bench::Supplier, field, jobs::blob};
use crate::{
    dom,
    researcher::{Participant, Server},
};

const EVERY_MS: u32 = 3000;
const SOURCE: &str = "the server: ";

thread_local! {
    /// Counts connections, so that only the latest keeps asking.
    static CONNECTION: Cell<u32> = const { Cell::new(0) };
}

pub async fn watch() {
    let (server, connection) = (server(), CONNECTION.get() + 1);
    CONNECTION.set(connection);
    let mut shown = None;
    loop {
        let reply = server.participants().await;
        if CONNECTION.get() != connection {
            return;
        }
        let counts = reply.as_deref().map_or_else(|why| html! { p.warning { (why) } }, counts);
        // A screen reader would read it out again.
        if shown.replace(counts.0.clone()).is_none_or(|it| it != counts.0) {
            dom::fill("counts", counts);
        }
        // A server that has answered once may only be restarting.
        if reply.is_ok() {
            dom::element("fetch").set_hidden(false);
        } else if dom::element("fetch").hidden() {
            return;
        }
        TimeoutFuture::new(EVERY_MS).await;
    }
}

pub async fn fetch_logs() {
    let (server, supplier) = (server(), Supplier::new());
    let participants = match server.participants().await {
        Ok(participants) => participants,
        Err(why) => return dom::fill("counts", html! { p.warning { (why) } }),
    };
    // Someone may have withdrawn since the last time.
    supplier.withdraw(SOURCE);
    for Participant { number, .. } in participants.iter().filter(|it| it.entries > 0) {
        let source = format!("{SOURCE}log {number}");
        match server.call("GET", &format!("logs/{number}")).await {
            Ok(text) => supplier.add_log(source, blob(text.as_bytes(), "")),
            Err(_) => {
                supplier.add_problem(source, "the server did not send it; fetch the logs again")
            }
        }
    }
}

fn server() -> Server {
    Server { site: "../", token: field("token").value() }
}

fn counts(participants: &[Participant]) -> Markup {
    let mut counts: BTreeMap<&str, BTreeMap<&str, u32>> = BTreeMap::new();
    for it in participants {
        let condition = it.conditions.first().map_or("everyone", String::as_str);
        *counts.entry(condition).or_default().entry(it.standing()).or_default() += 1;
    }
    let standings = BTreeSet::from_iter(participants.iter().map(Participant::standing));
    let is_ordered = participants.iter().any(|it| it.conditions.len() > 1);
    html! {
        @if participants.is_empty() { p.empty { "Nobody has taken part yet." } } @else {
            table {
                thead { tr { th { @if is_ordered { "First condition" } @else { "Condition" } } @for it in &standings { th { (it) } } } }
                @for (condition, counts) in counts {
                    tr { th { (condition) } @for it in &standings { td { (counts.get(it).unwrap_or(&0)) } } }
                }
            }
        }
    }
}
