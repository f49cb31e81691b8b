//! From opening the link to having a run: a stored one, or a new one after consent.

use std::{cell::Cell, rc::Rc};

use js_sys::Promise;
use tightrope_adapt::Skill;
use tightrope_determinism::{Checksum, Seed};
use tightrope_session::study::{
    protocol::Site,
    run::{Arrival, Run},
};
use wasm_bindgen::prelude::wasm_bindgen;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::{
    collector::{Collector, Placement, fresh_secret},
    desk::Desk,
    link::{self, Link},
    pages,
};
use crate::{
    address, dom,
    pages::trouble,
    screen,
    storage::{Journal, Label, Local},
};

#[wasm_bindgen]
extern "C" {
    /// In `boot.js`.
    #[wasm_bindgen(js_name = claimTab)]
    fn claim_tab(name: &str) -> Promise;
}

struct Visit {
    site: Site,
    link: Link,
    bot: Option<Skill>,
    speed: f64,
    /// What the names of this study's runs begin with, for this person or for people with no id.
    family: String,
    /// Stays the same if joining has to be tried again.
    secret: String,
    is_busy: Cell<bool>,
}

pub async fn open(site: Site, query: &str) -> Result<(), String> {
    let (protocol, (bot, speed)) = (&site.protocol, address::bot(query)?);
    dom::mark_body("study", "");
    dom::use_words(&protocol.words);
    dom::document().set_title(&protocol.title);
    dom::document()
        .document_element()
        .inspect(|root| _ = root.set_attribute("lang", &protocol.language));
    for element in dom::find_all("#page, #overlay") {
        element.set_dir("auto");
    }
    let link = Link::read(query, &protocol.recruitment);
    let path = dom::window().location().pathname().unwrap_or_default();
    let family = Checksum::of(&(
        &protocol.name,
        path.trim_end_matches("index.html"),
        &link.person,
        bot.is_some(),
    ))
    .to_string();
    if link.is_preview {
        pages::consent(protocol, pages::Consent::Preview);
    } else if !screen::has_webgl() {
        trouble::show_no_webgl();
    } else if JsFuture::from(claim_tab(&family)).await.is_ok_and(|it| it.is_falsy()) {
        pages::other_tab();
    } else {
        greet(Rc::new(Visit {
            site,
            link,
            bot,
            speed,
            family,
            secret: fresh_secret(),
            is_busy: Cell::new(false),
        }));
    }
    Ok(())
}

fn greet(visit: Rc<Visit>) {
    let names = Journal::names(&Local, &visit.family);
    let own = dom::tab_mark();
    let is_theirs = |name: &&String| visit.link.person.is_some() || own.as_ref() == Some(name);
    if names.iter().filter(is_theirs).any(|name| visit.resume(name)) {
        return;
    }
    // With no id in the link, only the visitor can say whose an unfinished run is.
    let unfinished = names
        .into_iter()
        .filter(|_| visit.link.person.is_none())
        .filter(|name| is_unfinished(name))
        .max();
    match unfinished {
        Some(_) => pages::same_person(),
        None => pages::consent(&visit.site.protocol, pages::Consent::Asking),
    }
    dom::on_action(move |action, _| {
        let protocol = &visit.site.protocol;
        match action {
            "same-person" if unfinished.as_ref().is_some_and(|name| visit.resume(name)) => {}
            "same-person" | "someone-else" => pages::consent(protocol, pages::Consent::Asking),
            "agree" if !visit.is_busy.replace(true) => spawn_local(visit.clone().join()),
            "decline" if !visit.is_busy.get() => {
                let exit = &protocol.recruitment.declined;
                pages::declined(exit, link::redirect(exit, &visit.link.identifiers));
            }
            _ => {}
        }
    });
}

fn is_unfinished(name: &str) -> bool {
    Journal::new(Local, name).open().is_some_and(|(label, entries, _)| {
        let is_handed_in = label.is_downloaded || label.delivered == entries.len();
        label.is_withdrawn
            || Run::resume(entries).is_some_and(|run| run.log().finish.is_none() || !is_handed_in)
    })
}

impl Visit {
    /// Returns whether there was a run to carry on.
    fn resume(&self, name: &str) -> bool {
        let mut journal = Journal::new(Local, name);
        let Some((label, entries, draft)) = journal.open() else { return false };
        let run = Run::resume(entries);
        if run.is_none() && !label.is_withdrawn {
            return false;
        }
        let mut desk = self.desk(name, journal, label);
        (desk.run, desk.draft) = (run, draft);
        desk.note_reload();
        desk.open();
        true
    }

    async fn join(self: Rc<Self>) {
        let (protocol, simulated) = (&self.site.protocol, self.bot.is_some());
        let label = Label {
            secret: self.secret.clone(),
            person: self.link.person.clone(),
            ..Label::default()
        };
        pages::consent(protocol, pages::Consent::Joining);
        match Collector::of(&self.site).place(&label, simulated, protocol.places(), None).await {
            Placement::HasTakenPart => pages::has_taken_part(),
            Placement::Unreachable => {
                self.is_busy.set(false);
                pages::consent(protocol, pages::Consent::Unreachable);
            }
            Placement::Place(place, placed_by) => {
                let started_at = Some(dom::timestamp());
                let (seed, identifiers) =
                    (Seed::new(address::fresh_number()), self.link.identifiers.clone());
                let name = format!("{}-{}", self.family, js_sys::Date::now());
                let mut desk = self.desk(&name, Journal::new(Local, &name), label);
                let arrival =
                    Arrival { seed, place, placed_by, started_at, identifiers, simulated };
                desk.run = Some(Run::begin(protocol.clone(), arrival));
                desk.open();
            }
        }
    }

    fn desk(&self, name: &str, journal: Journal<Local>, label: Label) -> Desk {
        // This is how a reload finds a run that has no id.
        dom::mark_tab(name, None);
        Desk::new(Collector::of(&self.site), journal, label, (self.bot, self.speed))
    }
}
