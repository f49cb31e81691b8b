//! Asks a player for readings of their body, and takes them from a strap or a relay.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
};

use js_sys::{Promise, Uint8Array};
use maud::{Markup, html};
use serde_json::Value;
use tightrope_adapt::signal;
use tightrope_log::{Setup, SignalSource};
use wasm_bindgen::{JsCast, JsValue, prelude::*};
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::{dom, messages::say};

/// A reading is the mean of what came within this time. Straps send about once a second, unevenly.
const FRESH_MS: f64 = 2000.0;
/// A sensor that has been silent for this long is lost.
const LOST_MS: f64 = 10_000.0;
/// Of a relay: the values that are kept, and the length of a message.
const MOST_VALUES: usize = 4096;
const LONGEST_MESSAGE: usize = 1024;

thread_local! {
    static STATE: Cell<State> = const { Cell::new(State::Off) };
    /// Counts connections, so that an earlier one is no longer heard.
    static ATTEMPT: Cell<u32> = const { Cell::new(0) };
    /// Each with the time when it came.
    static VALUES: RefCell<VecDeque<(f64, f64)>> = const { RefCell::new(VecDeque::new()) };
}

#[wasm_bindgen]
extern "C" {
    /// `hear` gets a strap's bytes or a relay's text, and null if the connection ends.
    #[wasm_bindgen(js_name = connectSensor)]
    fn connect_sensor(relay: Option<&str>, hear: JsValue) -> Promise;

    #[wasm_bindgen(js_name = disconnectSensor)]
    fn disconnect_sensor();
}

/// What the arcade asks of a sensor. Only a game that names [`BodySensor`] carries its code.
pub trait Sensor {
    /// Whether this session would listen to it.
    fn is_wanted(&self, setup: &Setup) -> bool;
    fn is_on(&self) -> bool;
    /// Whether it has stopped of its own accord, and the player has yet to hear of it.
    fn is_lost(&self) -> bool;
    /// Shows the page that asks. Its way on is the action `sensor-done`.
    fn ask(&self, setup: &Setup, other_actions: Markup);
    /// Carries out one of that page's actions.
    fn act(&self, action: &str, setup: &Setup);
    /// For the pause screen. Its action is `sensor`.
    fn button(&self) -> Markup;
    fn reading(&self) -> Option<i32>;
}

pub struct BodySensor;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Off,
    Connecting,
    /// Connected, with no value yet.
    Waiting,
    On,
    Lost,
    /// With the id of what to say.
    Failed(&'static str),
}

impl Sensor for BodySensor {
    fn is_wanted(&self, setup: &Setup) -> bool {
        SignalSource::of(setup).is_some()
    }

    fn is_on(&self) -> bool {
        STATE.get() == State::On
    }

    fn is_lost(&self) -> bool {
        let latest = VALUES.with_borrow(|values| values.front().map(|it| it.0));
        STATE.get() == State::Lost || latest.is_some_and(|at| dom::now() - at > LOST_MS)
    }

    fn ask(&self, setup: &Setup, other_actions: Markup) {
        if self.is_lost() {
            disconnect(State::Lost);
        }
        let is_strap = SignalSource::of(setup) == Some(SignalSource::Strap);
        let page = html! {
            section.card.narrow {
                h1 data-focus tabindex="-1" { (say("shooter-sensor-title")) }
                p { (say(if is_strap { "shooter-sensor-strap" } else { "shooter-sensor-relay" })) }
                p { (say("shooter-sensor-logged")) }
                p #sensor-news role="status" {}
                div #sensor-actions .actions {}
                div.actions { (other_actions) }
            }
        };
        dom::show("sensor", page);
        change(STATE.get());
    }

    fn act(&self, action: &str, setup: &Setup) {
        match (action, STATE.get(), SignalSource::of(setup)) {
            ("sensor-agree", State::Off | State::Lost | State::Failed(_), Some(source)) => {
                connect(source)
            }
            ("sensor-done", State::On, _) => {}
            // Going on before it has a value is going without.
            ("sensor-stop" | "sensor-done", ..) => disconnect(State::Off),
            _ => {}
        }
    }

    fn button(&self) -> Markup {
        html! { button data-action="sensor" { (say(if self.is_on() { "shooter-sensor-on" } else { "shooter-sensor-off" })) } }
    }

    fn reading(&self) -> Option<i32> {
        let since = self.is_on().then(|| dom::now() - FRESH_MS)?;
        VALUES.with_borrow(|values| {
            let fresh = values.iter().filter(|it| it.0 >= since);
            signal::reading(fresh.clone().map(|it| it.1).sum::<f64>() / fresh.count() as f64)
        })
    }
}

fn connect(source: SignalSource) {
    let relay = if let SignalSource::Relay(address) = source { Some(address) } else { None };
    if relay.is_none()
        && js_sys::Reflect::has(&dom::window().navigator(), &"bluetooth".into()) != Ok(true)
    {
        return change(State::Failed("shooter-sensor-no-bluetooth"));
    }
    let failed = State::Failed(match relay {
        Some(_) => "shooter-sensor-no-relay",
        None => "shooter-sensor-no-strap",
    });
    let attempt = ATTEMPT.get();
    let is_current = move || ATTEMPT.get() == attempt;
    let hear = Closure::<dyn Fn(JsValue)>::new(move |message: JsValue| match is_current() {
        true if message.is_null() => {
            disconnect(if STATE.get() == State::On { State::Lost } else { failed })
        }
        true => value_in(&message).into_iter().for_each(keep),
        false => {}
    });
    let connected = JsFuture::from(connect_sensor(relay, hear.into_js_value()));
    change(State::Connecting);
    spawn_local(async move {
        match connected.await {
            _ if !is_current() => {}
            Ok(_) if STATE.get() == State::Connecting => change(State::Waiting),
            Ok(_) => {}
            Err(_) => disconnect(failed),
        }
    });
}

fn disconnect(state: State) {
    ATTEMPT.set(ATTEMPT.get() + 1);
    VALUES.take();
    disconnect_sensor();
    change(state);
}

/// A relay sends a number, or an object with a `value`. Sensors that have lost contact give 0.
fn value_in(message: &JsValue) -> Option<f64> {
    if let Some(packet) = message.dyn_ref::<Uint8Array>() {
        return signal::heart_rate(&packet.to_vec()).map(f64::from);
    }
    let json: Value =
        serde_json::from_str(&message.as_string().filter(|it| it.len() <= LONGEST_MESSAGE)?)
            .ok()?;
    json.as_f64().or(json["value"].as_f64()).filter(|it| *it != 0.0)
}

fn keep(value: f64) {
    VALUES.with_borrow_mut(|values| {
        values.truncate(MOST_VALUES - 1);
        values.push_front((dom::now(), value));
    });
    if STATE.get() != State::On {
        change(State::On);
    }
}

fn change(state: State) {
    STATE.set(state);
    if !dom::is_showing("sensor") {
        return;
    }
    let news = match state {
        State::Off => None,
        State::Connecting => Some("shooter-sensor-connecting"),
        State::Waiting => Some("shooter-sensor-waiting"),
        State::On => Some("shooter-sensor-connected"),
        State::Lost => Some("shooter-sensor-lost"),
        State::Failed(id) => Some(id),
    };
    dom::fill("sensor-news", html! { @if let Some(id) = news { (say(id)) } });
    let actions = html! {
        @if state == State::On {
            button.primary data-action="sensor-done" { (say("page-play")) }
            button data-action="sensor-stop" { (say("shooter-sensor-stop")) }
        } @else {
            button.primary data-action="sensor-agree" aria-disabled=(matches!(state, State::Connecting | State::Waiting)) { (say("shooter-sensor-agree")) }
            button data-action="sensor-done" { (say("shooter-sensor-without")) }
        }
    };
    let had_focus = dom::find("#sensor-actions :focus").is_some();
    dom::fill("sensor-actions", actions);
    if let Some(first) = dom::find("#sensor-actions button").filter(|_| had_focus) {
        _ = first.focus();
    }
}
