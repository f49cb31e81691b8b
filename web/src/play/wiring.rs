//! Connects the browser's events to an [`Arcade`].

use std::{cell::RefCell, rc::Rc};

use wasm_bindgen::JsCast;
use web_sys::{Event, EventTarget, KeyboardEvent};

use super::{Launch, arcade::Arcade, stage::Stage};
use crate::{dom, pages::notices, screen, views::View};

pub fn start<V: View>(launch: Launch) -> Result<(), String> {
    let speed = launch.speed;
    let (session, keeper) = launch.open::<V::Game>()?;
    let arcade = Rc::new(RefCell::new(Arcade::open(Stage::<V>::new(session), keeper, speed)));
    dom::document().set_title(&format!("{} · Tightrope", V::TITLE));

    let on = |target: &EventTarget, kind: &'static str, handler: fn(&mut Arcade<V>, &Event)| {
        let arcade = arcade.clone();
        dom::listen(target, kind, move |event| {
            // After a panic the arcade stays borrowed, and the crash page has taken over.
            if let Ok(mut arcade) = arcade.try_borrow_mut() {
                handler(&mut arcade, event);
            }
        });
    };
    let (window, document) = (dom::window(), dom::document());
    on(&window, "keydown", |arcade, event| {
        arcade.speaker.wake();
        let key = event.dyn_ref::<KeyboardEvent>();
        let key = key.filter(|it| !(it.repeat() || it.ctrl_key() || it.meta_key()));
        match key.map(KeyboardEvent::key).as_deref() {
            Some("Escape") => arcade.toggle_pause(),
            Some("y" | "Y") => arcade.act("like"),
            Some("n" | "N") => arcade.act("dislike"),
            _ => {}
        }
    });
    on(&window, "pointerup", |arcade, _| arcade.speaker.wake());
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
    notices::allow_dismissal();

    screen::run(move |scene, show| arcade.borrow_mut().frame(scene, show));
    Ok(())
}
