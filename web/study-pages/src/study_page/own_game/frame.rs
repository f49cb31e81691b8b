//! The frame that a researcher's game runs in, and the bar above it.

use js_sys::{JSON, Reflect};
use maud::html;
use serde_json::Value;
use tightrope_session::own_game::GameMessage;
use tightrope_shared::{dom, messages::say};
use tightrope_study::protocol::OwnGame;
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use web_sys::{HtmlElement, HtmlIFrameElement, MessageEvent, Window};

/// It may not send the participant elsewhere. It needs our origin to fetch its own files from a static host.
const SANDBOX: &str = "allow-scripts allow-same-origin allow-pointer-lock allow-orientation-lock allow-forms allow-modals allow-popups";
const FEATURES: &str = "fullscreen; autoplay; gamepad; accelerometer; gyroscope";

/// Dropping it takes the game off the page, which also ends its sound.
pub struct Frame {
    holder: HtmlElement,
    pub element: HtmlIFrameElement,
}

impl Frame {
    pub fn open(game: &OwnGame) -> Option<Self> {
        let holder: HtmlElement = dom::document().create_element("div").ok()?.unchecked_into();
        holder.set_id("own-game");
        holder.set_dir(&dom::element("page").dir());
        dom::document().body()?.append_child(&holder).ok()?;
        dom::fill("overlay", html! {});
        let contents = html! {
            header {
                div #own-status role="status" {}
                div #own-stop {}
                @if dom::document().fullscreen_enabled() { button data-action="fill-screen" { (say("page-full-screen")) } }
                button data-action="pause" { (say("page-pause")) }
            }
            iframe title=(game.title) src={ (game.folder()) "/index.html" } sandbox=(SANDBOX) allow=(FEATURES) allowfullscreen {}
        };
        dom::fill("own-game", contents);
        Some(Self { holder, element: dom::find("#own-game iframe")?.unchecked_into() })
    }

    pub fn window(&self) -> Option<Window> {
        self.element.content_window()
    }

    /// What the game says in `event`. Whatever comes from any other window is passed over.
    pub fn hear(&self, event: &MessageEvent) -> Result<GameMessage, String> {
        let data = event.data();
        if event.source().map(JsValue::from) != self.window().map(JsValue::from) {
            return Ok(GameMessage::Other);
        } else if let Some(text) = data.as_string() {
            // Some engines can only send text.
            return if text.trim_start().starts_with('{') {
                GameMessage::read(&text)
            } else {
                Ok(GameMessage::Other)
            };
        } else if !Reflect::has(data.unchecked_ref(), &"tightrope".into()).unwrap_or(false) {
            return Ok(GameMessage::Other);
        }
        // As `null`, NaN would pass for a value that was left out.
        let spell_out = Closure::<dyn Fn(JsValue, JsValue) -> JsValue>::new(|_, value: JsValue| {
            value.as_f64().filter(|it| !it.is_finite()).map_or(value, |it| it.to_string().into())
        });
        let text = JSON::stringify_with_replacer(&data, spell_out.as_ref());
        GameMessage::read(&String::from(text.map_err(|_| "a message cannot be written as JSON")?))
    }

    pub fn send(&self, message: &Value) {
        if let Some((window, message)) = self.window().zip(JSON::parse(&message.to_string()).ok()) {
            _ = window.post_message(&message, "*");
        }
    }

    /// Godot's and Unity's exports hear keys only on their canvas.
    pub fn focus(&self) {
        _ = self.element.focus();
        _ = self.window().map(|window| window.focus());
        let inside = self.element.content_document();
        let is_idle =
            inside.as_ref().is_some_and(|it| it.active_element() == it.body().map(Into::into));
        if let Some(canvas) =
            inside.filter(|_| is_idle).and_then(|it| it.query_selector("canvas").ok()?)
        {
            _ = canvas.unchecked_into::<HtmlElement>().focus();
        }
    }

    /// A game that fills the screen by itself would hide our pages.
    pub fn release_screen(&self) {
        if dom::document().fullscreen_element().is_some_and(|it| it.tag_name() == "IFRAME") {
            dom::document().exit_fullscreen();
        }
        if let Some(inside) = self.element.content_document() {
            inside.exit_pointer_lock();
        }
    }
}

impl Drop for Frame {
    fn drop(&mut self) {
        self.holder.remove();
    }
}
