//! The few things that the arcade does to the page.

use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use maud::Markup;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{
    Blob, BlobPropertyBag, Document, Element, Event, EventTarget, HtmlAnchorElement, HtmlElement,
    Url, Window,
};

pub fn window() -> Window {
    web_sys::window().expect("this runs in a page")
}

pub fn document() -> Document {
    window().document().expect("this runs in a page")
}

/// An element that is known to exist.
pub fn element(id: &str) -> HtmlElement {
    find(&format!("#{id}")).unwrap_or_else(|| panic!("the page has no #{id}"))
}

pub fn find(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok()?.map(JsCast::unchecked_into)
}

pub fn find_all(selector: &str) -> Vec<HtmlElement> {
    let Ok(list) = document().query_selector_all(selector) else { return Vec::new() };
    (0..list.length()).filter_map(|index| list.item(index)?.dyn_into().ok()).collect()
}

/// Markup is the only way into the page, so text is always escaped.
pub fn fill(id: &str, markup: Markup) {
    element(id).set_inner_html(&markup.0);
}

/// Asks in the browser's own dialog.
pub fn confirms(question: &str) -> bool {
    window().confirm_with_message(question) == Ok(true)
}

/// Sets `<body data-{name}>`.
pub fn mark_body(name: &str, value: &str) {
    if let Some(body) = document().body() {
        _ = body.set_attribute(&format!("data-{name}"), value);
    }
}

/// Names the screen, fills the page, and moves the keyboard to where it starts.
pub fn show(screen: &str, page: Markup) {
    mark_body("screen", screen);
    fill("page", page);
    element("page").set_scroll_top(0);
    if let Some(first) = find("#page [data-focus]") {
        _ = first.focus();
    }
}

pub fn is_showing(screen: &str) -> bool {
    document().body().and_then(|body| body.get_attribute("data-screen")).as_deref() == Some(screen)
}

pub fn matches_media(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

/// Listens for as long as the page lives.
pub fn listen(target: &EventTarget, kind: &'static str, handler: impl FnMut(&Event) + 'static) {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(target, kind, options, handler).forget();
}

/// The same, ahead of every ordinary listener.
pub fn listen_first(
    target: &EventTarget,
    kind: &'static str,
    handler: impl FnMut(&Event) + 'static,
) {
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    EventListener::new_with_options(target, kind, options, handler).forget();
}

/// The attribute's value on the event's target, or on the nearest element round it that has one.
pub fn attribute_at(event: &Event, name: &str) -> Option<String> {
    let target: Element = event.target()?.dyn_into().ok()?;
    target.closest(&format!("[{name}]")).ok()??.get_attribute(name)
}

/// Calls `handler` with the `data-action` of whatever is clicked, and its `data-subject` if any.
pub fn on_action(mut handler: impl FnMut(&str, &str) + 'static) {
    listen(&document(), "click", move |event| {
        if let Some(action) = attribute_at(event, "data-action") {
            handler(&action, &attribute_at(event, "data-subject").unwrap_or_default());
        }
    });
}

/// Milliseconds on a clock that never jumps.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

/// The date and time by the player's clock, as ISO 8601.
pub fn timestamp() -> String {
    js_sys::Date::new_0().to_iso_string().into()
}

pub fn is_framed() -> bool {
    window().top().ok().flatten().is_some_and(|top| top != window())
}

/// Leaves `name` in the tab's history, where a reload finds it, and changes the address if given one.
pub fn mark_tab(name: &str, address: Option<&str>) {
    if let Ok(history) = window().history() {
        _ = history.replace_state_with_url(&name.into(), "", address);
    }
}

pub fn tab_mark() -> Option<String> {
    window().history().ok()?.state().ok()?.as_string()
}

pub fn download_json(file_name: &str, json: &str) {
    let offer = || -> Result<(), JsValue> {
        let options = BlobPropertyBag::new();
        options.set_type("application/json");
        let parts = js_sys::Array::of1(&json.into());
        let blob = Blob::new_with_str_sequence_and_options(&parts, &options)?;
        let address = Url::create_object_url_with_blob(&blob)?;
        let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
        link.set_href(&address);
        link.set_download(file_name);
        link.click();
        // Some browsers fetch the address only after the user has chosen a folder.
        gloo_timers::callback::Timeout::new(600_000, move || _ = Url::revoke_object_url(&address))
            .forget();
        Ok(())
    };
    if let Err(error) = offer() {
        web_sys::console::error_1(&error);
    }
}
