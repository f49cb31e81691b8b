//! A card over the game presses the game's own buttons, so that a log holds its choices as inputs.

use tightrope_games::Buttons;

use super::merged::Input;
use crate::dom;

pub fn attach(input: &Input) {
    let input = input.clone();
    dom::listen(&dom::element("card"), "click", move |event| {
        if let Some(bits) = dom::attribute_at(event, "data-press").and_then(|it| it.parse().ok()) {
            input.tap(Buttons::from_bits(bits));
        }
    });
}
