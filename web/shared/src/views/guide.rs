//! The list of moves or icons that a game puts on the pause screen.

use macroquad::math::IVec2;
use maud::{Markup, html};

use crate::{messages::say, pages::pictures, scene::Scene};

/// `title` is a message's id.
pub fn list(title: &str, entries: impl IntoIterator<Item = Markup>) -> Markup {
    html! {
        section.guide aria-labelledby="guide" {
            h2 #guide { (say(title)) }
            ul { @for entry in entries { li { (entry) } } }
        }
    }
}

/// A sprite in the middle of a small square, and what it means.
pub fn icon(sprite: &str, tint: Option<char>, meaning: &str) -> Markup {
    const SIDE: i32 = 14;
    let draw = |scene: &mut Scene| {
        let piece = scene.figure(sprite, IVec2::splat(SIDE / 2));
        piece.target.y += (piece.target.height + 1) / 2;
        if let Some(colour) = tint {
            piece.tint(colour);
        }
    };
    html! { (pictures::inline(IVec2::splat(SIDE), draw)) p { (say(meaning)) } }
}
