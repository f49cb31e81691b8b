//! What a journey has found, and its ending, for a page.

use macroquad::math::ivec2;
use maud::{Markup, html};
use tightrope_games::platformer::{Award, Stage, awards_after};
use tightrope_log::RoundRecord;

use super::{
    backdrop::SCENERIES,
    dance,
    finds::{self, NOTES},
    words,
};
use crate::{
    messages::{Message, say},
    pages::pictures,
};

pub fn of_journey(rounds: &[RoundRecord]) -> Markup {
    let awards = rounds.last().map(awards_after).unwrap_or_default();
    let stages = Vec::from_iter(finds::stages(&awards));
    let notes = finds::notes(&awards);
    html! {
        div.foxtrot-record {
            @if awards.len() == stages.len() {
                div.dance { (pictures::inline(ivec2(240, 112), |scene| dance::draw(notes, 10, 12, scene))) }
                (ending(notes))
            } @else {
                p { (say(Message::new("platformer-found").with("notes", notes).with("all", NOTES).with("instruments", awards.len() / Stage::IN_A_WORLD))) }
            }
            table {
                @for (world, stages) in SCENERIES.iter().zip(stages.chunks(Stage::IN_A_WORLD)) {
                    tr {
                        th scope="row" { (say(world.name)) }
                        @for (stage, award) in stages { td { (cell(*stage, *award)) } }
                    }
                }
            }
            p.key { (say("platformer-medals")) }
        }
    }
}

pub fn ending(notes: usize) -> Markup {
    let tune =
        if notes == NOTES { "platformer-ending-all-notes" } else { "platformer-ending-notes" };
    html! {
        h2 { (say("platformer-ending-title")) }
        p { (say("platformer-ending")) }
        p { (say(Message::new(tune).with("notes", notes).with("all", NOTES))) }
    }
}

fn cell(stage: Stage, award: Option<Award>) -> Markup {
    let label = award.map_or("platformer-not-reached".into(), |it| words::award(stage, it));
    let picture = pictures::inline(ivec2(26, 16), |scene| {
        finds::medal(award.map(Award::medal), ivec2(5, 14), scene);
        finds::prize(stage, award.is_some_and(|it| it.prize), ivec2(18, 16), scene);
    });
    html! { span role="img" aria-label=(say(label.clone())) title=(say(label)) { (picture) } }
}
