//! Picks whom to fight.

use maud::html;
use tightrope_games::{Game, fighter::Fighter};
use tightrope_shared::{
    address, dom,
    views::{fighter::ROSTER, title},
};

use crate::modules::address_of;

const FIGHTS: u32 = 10;

pub fn show() {
    let (game, seed) = (Fighter::NAME, address::fresh_seed());
    let page = html! {
        section.opponents {
            header {
                h1 { "Pick your rival" }
                a href="./" { "Back to the arcade" }
            }
            ul {
                @for (index, rival) in ROSTER.iter().enumerate() {
                    li {
                        a.rival href={ "./?game=" (game) "&director=" (rival.director) "&rounds=" (FIGHTS) "&seed=" (seed) } data-focus[index == 0] {
                            img src=(address_of(&format!("{}.png", rival.picture()))) alt="" width="48" height="48";
                            span.name { strong { (rival.name) } " " span.tag { (rival.billing) } } " "
                            span.sentence { (rival.sentence) }
                        }
                    }
                }
            }
        }
    };
    dom::document().set_title(&format!("{} · Tightrope", title(game)));
    dom::show("opponents", page);
}
