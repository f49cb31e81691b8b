//! A researcher's own game as one block of a study. This file connects the browser's events to it.

mod frame;
mod host;

use std::cell::{Cell, RefCell};

use gloo_timers::callback::Interval;
use tightrope_log::Log;
use tightrope_session::{ReplayError, own_game::OwnGameSession};
use tightrope_shared::dom;
use tightrope_study::protocol::OwnGame;
use wasm_bindgen::JsCast;
use web_sys::{Event, KeyboardEvent};

use self::host::OwnGameHost;
use super::block_host::BlockHost;

const POLL_MS: u32 = 50;

thread_local! {
    static HOST: RefCell<Option<OwnGameHost>> = RefCell::default();
    static IS_WIRED: Cell<bool> = const { Cell::new(false) };
}

/// Plays on from `log`.
pub fn open(game: OwnGame, log: &Log, block: BlockHost) -> Result<(), ReplayError> {
    HOST.set(Some(OwnGameHost::new(game, OwnGameSession::resume(log)?, block)));
    if !IS_WIRED.replace(true) {
        wire();
    }
    next_round();
    Ok(())
}

pub fn is_open() -> bool {
    HOST.with_borrow(Option::is_some)
}

/// Goes back to the game after one of the study's pages.
pub fn next_round() {
    with_host(OwnGameHost::come_back);
}

pub fn leave() {
    HOST.set(None);
}

/// An event that the host itself set off finds it borrowed, and is passed over.
fn with_host(work: impl FnOnce(&mut OwnGameHost)) {
    HOST.with(|cell| {
        if let Ok(mut slot) = cell.try_borrow_mut()
            && let Some(host) = slot.as_mut()
        {
            work(host);
        }
    });
}

fn wire() {
    dom::listen(&dom::window(), "message", |event| {
        with_host(|host| host.hear(event.unchecked_ref()))
    });
    dom::listen(&dom::window(), "keydown", hear_escape);
    dom::on_action(|action, _| with_host(|host| host.act(action)));
    // A frame's `load` does not bubble, and each new page in it has a new window.
    dom::listen_first(&dom::document(), "load", |event| {
        with_host(|host| {
            if let Some(window) = host.take_loaded_window(event) {
                dom::listen(&window, "keydown", hear_escape);
            }
        });
    });
    Interval::new(POLL_MS, || with_host(OwnGameHost::poll)).forget();
}

/// A game that has a use for the key keeps it. The event may be of the frame's own `KeyboardEvent`.
fn hear_escape(event: &Event) {
    let key: &KeyboardEvent = event.unchecked_ref();
    if key.key() == "Escape" && !key.repeat() && !event.default_prevented() {
        with_host(OwnGameHost::toggle_pause);
    }
}
