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
    run::{Complaints, Run},
};
use wasm_bindgen::JsCast;
use web_sys::{Event, FormData, HtmlFormElement, HtmlInputElement, KeyboardEvent};

use crate::{item::Question, layout::prose};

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
        .filter(|_| conditions.len() > 1 && step.for_each_condition);
    let title = match (task, game) {
        (Task::Rate, _) if step.compares_pairs() => say("study-about-pair"),
        (Task::Rate, _) => say("study-about-round"),
        _ if !step.prose.title.is_empty() => step.prose.title.clone(),
        (_, Some(game)) => game.title(),
        _ => {
            let own_game = stop.spec.and_then(|it| it.own_game.as_ref());
            own_game.map_or(&run.log().protocol.title, |it| &it.title).clone()
        }
    };
    let items = if task == Task::Begin { Vec::new() } else { stop.shuffle.items(step) };
    let quit_after =
        step.play.as_ref().and_then(|play| play.quit_after).filter(|_| task == Task::Begin);
    let first_complaint = items.iter().position(|item| complaints.contains_key(&item.id));
    let page = html! {
        section.card.study {
            (progress(stop))
            h1 data-focus[complaints.is_empty()] tabindex="-1" { (title) }
            @if let Some(at) = version { p { span.tag { (say(Message::new("study-version-of").with("version", at + 1).with("all", conditions.len()))) } } }
            @if task != Task::Rate && !step.prose.text.is_empty() { (prose(&run.log().protocol, &step.prose.text)) }
            @if let Some(rounds) = quit_after {
                p { (say("study-free-choice")) @if rounds > 0 { " " (say(Message::new("study-free-choice-after").with("count", rounds))) } }
            }
            @if let Some(game) = game {
                (controls::table(game.controls))
                details { summary { (say("page-settings")) } (settings::switches()) (controls::rebinding(game.controls)) }
            }
            form novalidate autocomplete="off" {
                @for (at, item) in items.iter().enumerate() {
                    @let answer = given.get(&item.id).map_or("", String::as_str);
                    @let (options, complaint) = (stop.shuffle.options(item, conditions), complaints.get(&item.id).map(|it| say(it.message())));
                    (Question { at, item, options, answer, complaint, has_focus: first_complaint == Some(at) }.markup())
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

/// What the form holds, by item id. Several ticks have `|` between them.
pub fn read() -> BTreeMap<String, String> {
    let form = dom::find("#page form").map(JsCast::unchecked_into::<HtmlFormElement>);
    let Some(data) = form.and_then(|form| FormData::new_with_form(&form).ok()) else {
        return BTreeMap::new();
    };
    let answer = |item: web_sys::HtmlElement| {
        let values =
            Vec::from_iter(data.get_all(&item.id()).iter().filter_map(|it| it.as_string()));
        let is_answered = !values.is_empty() && !item.has_attribute("data-untouched");
        Some((item.get_attribute("data-item").filter(|_| is_answered)?, values.join("|")))
    };
    dom::find_all("[data-item]").into_iter().filter_map(answer).collect()
}

pub fn progress(stop: Stop) -> Markup {
    let (done, all) = stop.progress;
    html! {
        div.progress { span #steps { (say(Message::new("study-step-of").with("step", done + 1).with("all", all))) } progress aria-labelledby="steps" value=(done) max=(all) {} }
    }
}
