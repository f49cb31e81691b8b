//! Connects the browser's events to whichever game is on the page.

use std::cell::{Cell, RefCell};

use tightrope_session::{Log, Session};
use wasm_bindgen::JsCast;
use web_sys::{Event, EventTarget, KeyboardEvent};

use super::{Host, Launch, arcade::Arcade, stage::Stage};
use crate::{dom, scene::Scene, screen, views::View};

/// An [`Arcade`] with its game's type hidden.
pub trait Machine {
    fn frame(&mut self, scene: &mut Scene, show: &dyn Fn(&Scene));
    /// Carries out a `data-action`.
    fn act(&mut self, action: &str);
    fn toggle_pause(&mut self);
    fn set_focus(&mut self, has_focus: bool);
    fn lose_picture(&mut self);
    /// Saves, and returns whether leaving the page would lose some play even so.
    fn prepare_to_leave(&mut self) -> bool;
    fn wake_speaker(&mut self);
}

thread_local! {
    /// A study changes games without leaving the page, since storage may be blocked.
    static MACHINE: RefCell<Option<Box<dyn Machine>>> = RefCell::default();
    static IS_WIRED: Cell<bool> = const { Cell::new(false) };
}

pub fn start<V: View>(launch: Launch) -> Result<(), String> {
    let speed = launch.speed;
    let (session, keeper) = launch.open::<V::Game>()?;
    dom::document().set_title(&format!("{} · Tightrope", V::TITLE));
    install::<V>(session, Box::new(keeper), speed);
    Ok(())
}

/// Plays on from `log`, for a study.
pub fn resume<V: View>(log: &Log, host: Box<dyn Host>, speed: f64) -> Result<(), String> {
    install::<V>(Session::resume(log).map_err(|error| error.to_string())?, host, speed);
    Ok(())
}

/// Goes back to the game after its host's page.
pub fn next_round() {
    with_machine(|machine| machine.act("next-round"));
}

/// Takes the game off the page.
pub fn leave() {
    with_machine(|machine| machine.act("pause"));
    MACHINE.set(None);
}

fn install<V: View>(session: Session<V::Game>, host: Box<dyn Host>, speed: f64) {
    MACHINE.set(Some(Box::new(Arcade::open(Stage::<V>::new(session), host, speed))));
    if !IS_WIRED.replace(true) {
        wire();
    }
}

/// After a panic the machine stays borrowed, and the crash page has taken over.
fn with_machine(work: impl FnOnce(&mut dyn Machine)) {
    MACHINE
        .with(|cell| _ = cell.try_borrow_mut().map(|mut it| it.as_mut().map(|it| work(&mut **it))));
}

fn wire() {
    let on = |target: &EventTarget, kind: &'static str, handler: fn(&mut dyn Machine, &Event)| {
        dom::listen(target, kind, move |event| with_machine(|machine| handler(machine, event)));
    };
    let (window, document) = (dom::window(), dom::document());
    on(&window, "keydown", |arcade, event| {
        arcade.wake_speaker();
        let key = event.dyn_ref::<KeyboardEvent>();
        let key = key.filter(|it| !(it.repeat() || it.ctrl_key() || it.meta_key()));
        match key.map(KeyboardEvent::key).as_deref() {
            Some("Escape") => arcade.toggle_pause(),
            Some("y" | "Y") if !event.default_prevented() => arcade.act("like"),
            Some("n" | "N") if !event.default_prevented() => arcade.act("dislike"),
            _ => {}
        }
    });
    on(&window, "pointerup", |arcade, _| arcade.wake_speaker());
    on(&document, "click", |arcade, event| {
        dom::attribute_at(event, "data-action").inspect(|action| arcade.act(action));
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
    on(&dom::element("glcanvas"), "webglcontextlost", |arcade, _| arcade.lose_picture());
    screen::run(|scene, show| with_machine(|machine| machine.frame(scene, show)));
}
