//! A step of the protocol as a page: its text, and its items or its game's controls.

use std::collections::BTreeMap;

use maud::{Markup, html};
use tightrope_shared::{
    dom,
    messages::{Message, say},
    pages::{controls, settings},
    registry::GameCode,
};
use tightrope_study::{
    position::{Stop, Task},
    protocol::{Item, Scale},
    run::{Complaints, Run},
};
use wasm_bindgen::JsCast;
use web_sys::{Event, FormData, HtmlFormElement, HtmlInputElement, KeyboardEvent};

use crate::layout::prose;

/// More points than this are listed, as they would not fit in a row.
const POINTS_IN_A_ROW: usize = 11;

pub fn show(
    run: &Run,
    stop: Stop,
    task: Task,
    given: &BTreeMap<String, String>,
    complaints: &Complaints,
) {
    let (step, conditions) = (stop.step, &run.log().assignment.conditions);
    let game = stop
        .spec
        .and_then(|it| GameCode::find(&it.game))
        .map(|it| (it.info)())
        .filter(|_| task == Task::Begin);
    let version = conditions
        .iter()
        .position(|it| Some(it) == stop.condition)
        .filter(|_| conditions.len() > 1);
    let title = match (task, game) {
        (Task::Rate, _) => say("study-about-round"),
        _ if !step.prose.title.is_empty() => step.prose.title.clone(),
        (_, Some(game)) => game.title(),
        _ => {
            let own_game = stop.spec.and_then(|it| it.own_game.as_ref());
            own_game.map_or(&run.log().protocol.title, |it| &it.title).clone()
        }
    };
    let items = if task == Task::Begin { &[][..] } else { &step.items };
    let first_complaint = items.iter().position(|item| complaints.contains_key(&item.id));
    let page = html! {
        section.card.study {
            (progress(stop))
            h1 data-focus[complaints.is_empty()] tabindex="-1" { (title) }
            @if let Some(at) = version { p { span.tag { (say(Message::new("study-version-of").with("version", at + 1).with("all", conditions.len()))) } } }
            @if task != Task::Rate && !step.prose.text.is_empty() { (prose(&step.prose.text)) }
            @if let Some(game) = game {
                (controls::table(game.controls))
                details { summary { (say("page-settings")) } (settings::switches()) (controls::rebinding(game.controls)) }
            }
            form novalidate autocomplete="off" {
                @for (at, item) in items.iter().enumerate() {
                    @let answer = given.get(&item.id).map_or("", String::as_str);
                    (question(at, item, conditions, answer, complaints.get(&item.id).map(|it| say(it.message())).as_deref(), first_complaint == Some(at)))
                }
                div.actions {
                    button.primary data-action="continue" { @if task == Task::Begin { (say("page-play")) } @else { (say("study-continue")) } }
                    button.quiet type="button" data-action="withdraw" { (say("study-withdraw")) }
                }
            }
        }
    };
    let screen = match task {
        Task::Begin => "ready",
        Task::Rate => "rating",
        _ if items.is_empty() => "instructions",
        _ => "questions",
    };
    dom::show(screen, page);
    fill_in(given);
}

/// Typed text never goes through markup, where it could lose characters.
pub fn fill_in(given: &BTreeMap<String, String>) {
    for field in dom::find_all("[data-item] :is(textarea, input[type=text])") {
        let item = field.parent_element().and_then(|it| it.get_attribute("data-item"));
        if let Some(text) = item.and_then(|id| given.get(&id)) {
            _ = js_sys::Reflect::set(&field, &"value".into(), &text.into());
        }
    }
}

/// Enter would send the page with other items unanswered. It may send one whose only item is ticked.
pub fn keep_enter_from_sending(event: &Event) {
    let is_enter = event.dyn_ref::<KeyboardEvent>().is_some_and(|key| key.key() == "Enter");
    let Some(input) = event.target().and_then(|it| it.dyn_into::<HtmlInputElement>().ok()) else {
        return;
    };
    if is_enter && (input.type_() != "radio" || dom::find_all("[data-item]").len() > 1) {
        event.prevent_default();
    }
}

/// What the form holds, by item id.
pub fn read() -> BTreeMap<String, String> {
    let form = dom::find("#page form").map(JsCast::unchecked_into::<HtmlFormElement>);
    let Some(data) = form.and_then(|form| FormData::new_with_form(&form).ok()) else {
        return BTreeMap::new();
    };
    let answer = |item: web_sys::HtmlElement| {
        Some((item.get_attribute("data-item")?, data.get(&item.id()).as_string()?))
    };
    dom::find_all("[data-item]").into_iter().filter_map(answer).collect()
}

pub fn progress(stop: Stop) -> Markup {
    let (done, all) = stop.progress;
    html! {
        div.progress { span #steps { (say(Message::new("study-step-of").with("step", done + 1).with("all", all))) } progress aria-labelledby="steps" value=(done) max=(all) {} }
    }
}

/// Fields are named by their place, since a name such as `action` would hide the form's own.
fn question(
    at: usize,
    item: &Item,
    conditions: &[String],
    answer: &str,
    complaint: Option<&str>,
    has_focus: bool,
) -> Markup {
    let (name, options) = (format!("item-{at}"), item.options(conditions));
    let (field, note) = (format!("{name}-field"), complaint.map(|_| format!("{name}-complaint")));
    let text =
        html! { span { (item.text) } @if item.optional { " " small { (say("study-optional")) } } };
    let (is_wrong, is_needed) = (complaint.map(|_| "true"), (!item.optional).then_some("true"));
    // The mark keeps a minus sign before its number in right-to-left text.
    let complaint = complaint.map(|it| it.replace(" -", " \u{200e}-"));
    let complaint =
        html! { @if let Some(complaint) = complaint { p.complaint id=[&note] { (complaint) } } };
    let has_points = matches!(item.scale, Scale::Points { .. });
    // An iPhone's keypad has no minus sign.
    let keypad = item.min.is_some_and(|min| min >= 0.0).then_some("decimal");
    html! {
        @if options.is_empty() {
            div.item id=(name) data-item=(item.id) {
                label for=(field) { (text) }
                (complaint)
                @if item.scale == Scale::Number {
                    // A field of type `number` drops what it cannot read, and changes under the wheel.
                    input.number id=(field) name=(name) type="text" dir="ltr" inputmode=[keypad] data-focus[has_focus]
                        aria-required=[is_needed] aria-invalid=[is_wrong] aria-describedby=[&note];
                } @else {
                    textarea id=(field) name=(name) rows="5" dir="auto" data-focus[has_focus]
                        aria-required=[is_needed] aria-invalid=[is_wrong] aria-describedby=[&note] {}
                }
            }
        } @else {
            fieldset.item id=(name) data-item=(item.id) role="radiogroup"
                aria-required=[is_needed] aria-invalid=[is_wrong] aria-describedby=[&note] {
                legend { (text) }
                (complaint)
                div.options.points[has_points && options.len() <= POINTS_IN_A_ROW] {
                    @for (index, (value, label)) in options.iter().enumerate() {
                        label {
                            input type="radio" name=(name) value=(value) checked[value == answer] data-focus[has_focus && index == 0];
                            @if has_points {
                                span dir="ltr" { (value) } " " small { (label) }
                            } @else if item.scale == Scale::Conditions {
                                span { (say(Message::new("study-version").with("version", index + 1))) }
                            } @else {
                                span { (label) }
                            }
                        }
                    }
                }
            }
        }
    }
}
