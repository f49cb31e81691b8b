//! The study's server, if this page came from one: live counts, and its logs.

use std::{
    cell::{Cell, RefCell},
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use gloo_timers::future::TimeoutFuture;
use maud::{Markup, html};
use tightrope_analysis::intake::Source;
use tightrope_shared::{
    dom,
    researcher::{Failure, List, Participant, Server},
};
use wasm_bindgen_futures::spawn_local;

use super::{fields::field, jobs::blob, state::Supplier};

const EVERY_MS: u32 = 3000;
const SOURCE: &str = "the server";
/// Logs are fetched this many at a time, so one that hangs does not hold up the rest.
const LANES: usize = 4;
/// After this many requests in a row have gone unanswered, the rest are not tried.
const MOST_SILENCES: usize = LANES;

thread_local! {
    /// Counts connections, so that only the latest keeps asking.
    static CONNECTION: Cell<u32> = const { Cell::new(0) };
    /// With the token that it last accepted, whatever has been typed since.
    static SERVER: RefCell<Option<Server>> = RefCell::default();
}

/// What the lanes of one fetch share.
struct Fetch {
    server: Server,
    supplier: Supplier,
    /// The numbers of the logs still to ask for, the next one last.
    waiting: RefCell<Vec<u64>>,
    silences: Cell<usize>,
}

pub async fn watch() {
    let server = Server { site: "../", token: field("token").value() };
    let connection = CONNECTION.get() + 1;
    CONNECTION.set(connection);
    let mut has_answered = false;
    loop {
        let reply = server.list().await;
        if CONNECTION.get() != connection {
            return;
        }
        show_failure(reply.as_ref().err());
        match reply {
            Ok(list) => {
                has_answered = true;
                show_connection(Some(server.clone()), counts(&list));
            }
            // A server that has answered once may only be restarting.
            Err(failure) if has_answered && !matches!(failure, Failure::WrongToken) => {}
            Err(_) => return show_connection(None, html! {}),
        }
        TimeoutFuture::new(EVERY_MS).await;
    }
}

pub async fn fetch_logs() {
    let Some(server) = SERVER.with_borrow(Clone::clone) else { return };
    let supplier = Supplier::instead_of_earlier(SOURCE);
    let list = match server.list().await {
        Ok(list) => list,
        Err(failure) => {
            let message = format!("its logs could not be fetched. {failure}");
            return supplier.add_problem(Source::file(SOURCE), &message);
        }
    };
    // Someone may have withdrawn since the last time.
    supplier.withdraw(SOURCE);
    for problem in &list.problems {
        supplier.add_problem(Source::file(SOURCE), &problem.to_string());
    }
    let numbers = list.participants.iter().rev().filter(|it| it.entries > 0).map(|it| it.number);
    let waiting = RefCell::new(numbers.collect());
    let fetch = Rc::new(Fetch { server, supplier, waiting, silences: Cell::new(0) });
    (0..LANES).for_each(|_| spawn_local(fetch.clone().run_lane()));
}

impl Fetch {
    async fn run_lane(self: Rc<Self>) {
        while let Some(number) = self.next() {
            let source = Source { log: Some(number), ..Source::file(SOURCE) };
            let reply = match self.silences.get() {
                MOST_SILENCES.. => Err(Failure::NoAnswer),
                _ => self.server.log(number).await,
            };
            let is_silence = matches!(reply, Err(Failure::NoAnswer));
            self.silences.set(if is_silence { self.silences.get() + 1 } else { 0 });
            match reply {
                Ok(text) => self.supplier.add_log(source, blob(text.as_bytes(), "")),
                // It was withdrawn or deleted just now.
                Err(Failure::Refused { status: 404 | 410, .. }) => {}
                Err(failure) => {
                    self.supplier
                        .add_problem(source, &format!("it could not be fetched. {failure}"));
                }
            }
        }
    }

    fn next(&self) -> Option<u64> {
        self.waiting.borrow_mut().pop().filter(|_| self.supplier.is_wanted())
    }
}

fn show_connection(server: Option<Server>, counts: Markup) {
    dom::element("fetch").set_hidden(server.is_none());
    SERVER.set(server);
    refill("counts", counts);
}

fn show_failure(failure: Option<&Failure>) {
    refill(
        "server-problem",
        html! { @if let Some(it) = failure { p.warning { (it.to_string()) } } },
    );
}

/// Leaves what has not changed, which a screen reader would read out again.
fn refill(id: &str, markup: Markup) {
    if dom::element(id).inner_html() != markup.0 {
        dom::fill(id, markup);
    }
}

fn counts(list: &List) -> Markup {
    let participants = &list.participants;
    let mut counts: BTreeMap<&str, BTreeMap<&str, u32>> = BTreeMap::new();
    for it in participants {
        let condition = it.conditions.first().map_or("everyone", String::as_str);
        *counts.entry(condition).or_default().entry(it.standing()).or_default() += 1;
    }
    let standings = BTreeSet::from_iter(participants.iter().map(Participant::standing));
    let is_ordered = participants.iter().any(|it| it.conditions.len() > 1);
    html! {
        (list.warnings())
        @if participants.is_empty() { p.empty { "Nobody has taken part yet." } } @else {
            table {
                thead { tr { th { @if is_ordered { "First condition" } @else { "Condition" } } @for it in &standings { th { (it) } } } }
                tbody {
                    @for (condition, counts) in counts {
                        tr { th { (condition) } @for it in &standings { td { (counts.get(it).unwrap_or(&0)) } } }
                    }
                }
            }
        }
    }
}
