//! One item of a form.

use maud::{Markup, html};
use tightrope_shared::messages::{Message, say};
use tightrope_study::protocol::{Item, Scale};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlInputElement};

/// More points than this are listed, as they would not fit in a row.
const POINTS_IN_A_ROW: usize = 11;

pub struct Question<'a> {
    /// Fields are named by their place, since a name such as `action` would hide the form's own.
    pub at: usize,
    pub item: &'a Item,
    /// Each one's value and label, in the order to show them.
    pub options: Vec<(String, String)>,
    pub answer: &'a str,
    pub complaint: Option<String>,
    pub has_focus: bool,
}

impl Question<'_> {
    pub fn markup(&self) -> Markup {
        match &self.item.scale {
            Scale::Slider { least, most, labels } => self.slider(*least, *most, labels),
            _ if self.options.is_empty() => self.typed(),
            _ => self.ticked(),
        }
    }

    fn typed(&self) -> Markup {
        let (Self { item, has_focus, .. }, name, field) = (self, self.name(), self.field());
        // An iPhone's keypad has no minus sign.
        let keypad = item.min.is_some_and(|min| min >= 0.0).then_some("decimal");
        html! {
            div.item id=(name) data-item=(item.id) {
                label for=(field) { (self.text()) }
                (self.complaint())
                @if item.scale == Scale::Number {
                    // A field of type `number` drops what it cannot read, and changes under the wheel.
                    input.number id=(field) name=(name) type="text" dir="ltr" inputmode=[keypad] data-focus[*has_focus]
                        aria-required=[self.is_needed()] aria-invalid=[self.is_wrong()] aria-describedby=[self.note()];
                } @else {
                    textarea id=(field) name=(name) rows="5" dir="auto" data-focus[*has_focus]
                        aria-required=[self.is_needed()] aria-invalid=[self.is_wrong()] aria-describedby=[self.note()] {}
                }
            }
        }
    }

    /// It shows no handle until it is touched, so that it suggests no answer.
    fn slider(&self, least: i32, most: i32, labels: &[String]) -> Markup {
        let (given, field) = (self.answer.parse::<i32>().ok(), self.field());
        html! {
            div.item.slider id=(self.name()) data-item=(self.item.id) data-untouched[given.is_none()] {
                // A `label` would pass a click on the question to the slider, as an answer.
                p.question id={ (field) "-question" } { (self.text()) }
                (self.complaint())
                input id=(field) name=(self.name()) type="range" aria-labelledby={ (field) "-question" } min=(least) max=(most) value=(given.unwrap_or(least.midpoint(most)))
                    data-focus[self.has_focus] aria-invalid=[self.is_wrong()] aria-describedby={ (field) "-ends " (self.note().unwrap_or_default()) };
                div.ends id={ (field) "-ends" } {
                    @for label in labels { span { (label) } }
                    @if labels.is_empty() { @for end in [least, most] { span dir="ltr" { (end) } } }
                }
                p.reading { small { (say("study-slide")) } output dir="ltr" aria-hidden="true" { @if let Some(given) = given { (given) } } }
            }
        }
    }

    fn ticked(&self) -> Markup {
        let (Self { item, options, answer, has_focus, .. }, name) = (self, self.name());
        let (has_points, is_multiple) =
            (matches!(item.scale, Scale::Points { .. }), matches!(item.scale, Scale::Multiple(_)));
        html! {
            fieldset.item id=(name) data-item=(item.id) role=[(!is_multiple).then_some("radiogroup")]
                aria-required=[self.is_needed().filter(|_| !is_multiple)] aria-invalid=[self.is_wrong()] aria-describedby=[self.note()] {
                legend { (self.text()) @if is_multiple { " " small { (say("study-tick-any")) } } }
                (self.complaint())
                div.options.points[has_points && options.len() <= POINTS_IN_A_ROW] {
                    @for (index, (value, label)) in options.iter().enumerate() {
                        label {
                            input type=(if is_multiple { "checkbox" } else { "radio" }) name=(name) value=(value)
                                checked[answer.split('|').any(|it| it == value)] data-focus[*has_focus && index == 0];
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

    fn text(&self) -> Markup {
        html! { span { (self.item.text) } @if self.item.optional { " " small { (say("study-optional")) } } }
    }

    fn complaint(&self) -> Markup {
        // The mark keeps a minus sign before its number in right-to-left text.
        html! { @if let Some(complaint) = &self.complaint { p.complaint id=[self.note()] { (complaint.replace(" -", " \u{200e}-")) } } }
    }

    fn name(&self) -> String {
        format!("item-{}", self.at)
    }

    fn field(&self) -> String {
        format!("item-{}-field", self.at)
    }

    /// The id of the complaint.
    fn note(&self) -> Option<String> {
        self.complaint.as_ref().map(|_| format!("item-{}-complaint", self.at))
    }

    fn is_wrong(&self) -> Option<&'static str> {
        self.complaint.as_ref().map(|_| "true")
    }

    fn is_needed(&self) -> Option<&'static str> {
        (!self.item.optional).then_some("true")
    }
}

/// Counts a slider as answered, and shows its value. Returns whether `event` was a slider's.
pub fn touch_slider(event: &Event) -> bool {
    let touch = || {
        let slider: HtmlInputElement = event.target()?.dyn_into().ok()?;
        let item = slider.closest(".slider").ok()??;
        item.query_selector("output").ok()??.set_text_content(Some(&slider.value()));
        item.remove_attribute("data-untouched").ok()
    };
    touch().is_some()
}
