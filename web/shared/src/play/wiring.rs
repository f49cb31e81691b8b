//! Connects the browser's events to whichever game is on the page.

use std::cell::{Cell, RefCell};

use tightrope_log::Log;
use tightrope_session::Session;
use wasm_bindgen::JsCast;
use web_sys::{Event, EventTarget, KeyboardEvent};

use super::{arcade::Arcade, crash_rescue, host::Host, stage::Stage};
use crate::{
    dom, screen, settings,
    views::{GameInfo, View},
};

thread_local! {
    /// A study changes games without leaving the page, since storage may be blocked.
    static ARCADE: RefCell<Option<Arcade>> = RefCell::default();
    static IS_WIRED: Cell<bool> = const { Cell::new(false) };
}

/// Plays on from `log`, for a study.
pub fn resume<V: View>(log: &Log, host: Box<dyn Host>, speed: f64) -> Result<(), String> {
    install::<V>(Session::resume(log).map_err(|error| error.to_string())?, host, speed);
    Ok(())
}

/// Goes back to the game after its host's page.
pub fn next_round() {
    with_arcade(|arcade| arcade.act("next-round"));
}

/// Takes the game off the page.
pub fn leave() {
    with_arcade(|arcade| arcade.act("pause"));
    ARCADE.set(None);
    crash_rescue::erase();
}

/// Puts a game on the page.
pub fn install<V: View>(mut session: Session<V::Game>, host: Box<dyn Host>, speed: f64) {
    if host.translates_reasons() {
        session.record_sentences();
    }
    screen::set_upright_width(V::UPRIGHT_WIDTH);
    let mut stage = Box::new(Stage::<V>::new(session));
    if host.reveals_director() {
        stage.reveal_director();
    }
    let play_on = crash_rescue::play_on::<V::Game>;
    ARCADE.set(Some(Arcade::open(stage, GameInfo::of::<V>(), play_on, host.into(), speed)));
    if !IS_WIRED.replace(true) {
        wire();
    }
}

/// An event that the arcade itself set off finds it borrowed, and is passed over.
fn with_arcade(work: impl FnOnce(&mut Arcade)) {
    if !crash_rescue::has_panicked() {
        ARCADE.with(|cell| {
            if let Ok(mut slot) = cell.try_borrow_mut()
                && let Some(arcade) = slot.as_mut()
            {
                work(arcade);
            }
        });
    }
}

fn wire() {
    let on = |target: &EventTarget, kind: &'static str, handler: fn(&mut Arcade, &Event)| {
        dom::listen(target, kind, move |event| with_arcade(|arcade| handler(arcade, event)));
    };
    let (window, document) = (dom::window(), dom::document());
    on(&window, "keydown", |arcade, event| {
        let key = event.dyn_ref::<KeyboardEvent>();
        let key = key.filter(|it| !(it.repeat() || it.ctrl_key() || it.meta_key()));
        match key.map(KeyboardEvent::key).as_deref() {
            // Browsers do not count it as a press.
            Some("Escape") => return arcade.toggle_pause(),
            Some("y" | "Y") if !event.default_prevented() => arcade.act("like"),
            Some("n" | "N") if !event.default_prevented() => arcade.act("dislike"),
            _ => {}
        }
        arcade.hear_press();
    });
    on(&window, "pointerup", |arcade, _| arcade.hear_press());
    on(&document, "click", |arcade, event| {
        if let Some(action) = dom::attribute_at(event, "data-action") {
            arcade.act(&action);
        }
        arcade.hear_press();
    });
    // Escape leaves the full screen without the page hearing the key.
    on(&document, "fullscreenchange", |arcade, _| {
        if !settings::is_fullscreen() {
            arcade.act("pause");
        }
    });
    on(&window, "blur", |arcade, _| arcade.set_focus(false));
    on(&window, "focus", |arcade, _| arcade.set_focus(true));
    on(&document, "visibilitychange", |arcade, _| arcade.set_focus(!dom::document().hidden()));
    on(&window, "pagehide", |arcade, _| _ = arcade.prepare_to_leave());
    on(&window, "beforeunload", |arcade, event| {
        if arcade.prepare_to_leave() {
            event.prevent_default();
        }
    });
    screen::run(|scene, show| with_arcade(|arcade| arcade.frame(scene, show)));
    on(&dom::element("glcanvas"), "webglcontextlost", |arcade, _| arcade.lose_picture());
}
