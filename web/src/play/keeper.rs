use maud::{Markup, html};
use tightrope_session::Log;

use super::host::Host;
use crate::{
    dom,
    pages::notices::Notice,
    storage::{Local, Shelf, Slot},
};

/// Saves one session's log, and tells the player when it can't.
pub struct Keeper {
    slot: Slot,
    address: String,
    /// The session's start, on the clock of [`dom::now`].
    started: f64,
    is_stored: bool,
    /// The log's ticks when it was last downloaded.
    downloaded_ticks: u64,
}

impl Keeper {
    pub fn new(slot: Slot, address: String, log: &Log) -> Self {
        let age = log
            .started_at
            .as_deref()
            .map_or(0.0, |at| js_sys::Date::now() - js_sys::Date::parse(at));
        let keeper =
            Self { slot, address, started: dom::now() - age, is_stored: true, downloaded_ticks: 0 };
        keeper.remember_slot();
        keeper
    }

    /// The slot that this tab was saving in before a reload.
    pub fn remembered_slot() -> Option<String> {
        dom::window().history().ok()?.state().ok()?.as_string()
    }

    /// Puts the slot in the tab's history, and the seed in the address, where a reload finds them.
    fn remember_slot(&self) {
        if let Ok(history) = dom::window().history() {
            _ = history.replace_state_with_url(&self.slot.name().into(), "", Some(&self.address));
        }
    }
}

impl Host for Keeper {
    fn address(&self) -> &str {
        &self.address
    }

    fn elapsed_ms(&self) -> u64 {
        (dom::now() - self.started) as u64
    }

    fn save(&mut self, log: &Log) {
        // A visit with no play leaves nothing behind.
        if log.ticks() == 0 {
            return;
        }
        let name = self.slot.name().to_owned();
        let is_stored = Shelf(Local).save(&mut self.slot, &self.address, log).is_ok();
        if self.slot.name() != name {
            self.remember_slot();
            Notice::Moved.show();
        }
        match (std::mem::replace(&mut self.is_stored, is_stored), is_stored) {
            (true, false) => Notice::NotSaved.show(),
            (false, true) => Notice::NotSaved.hide(),
            _ => {}
        }
    }

    fn download(&mut self, log: &Log) {
        self.downloaded_ticks = log.ticks();
        crate::pages::logs::download(log);
    }

    fn is_superseded(&self, log: &Log) -> bool {
        Shelf(Local).is_superseded(&self.slot, log)
    }

    fn is_at_risk(&self, log: &Log) -> bool {
        !self.is_stored && log.ticks() > self.downloaded_ticks
    }

    fn pause_actions(&self) -> Markup {
        html! {
            button data-action="finish" { "Finish and see the summary" }
            button data-action="download" { "Download log" }
            a.button href="./" { "Back to the arcade" }
        }
    }
}
