//! Asks the player for a difficulty, and shows them what they would get.

use macroquad::math::{IVec2, ivec2};
use maud::{Markup, html};
use serde_json::{Value, json};
use tightrope_adapt::{Difficulty, Skill};
use tightrope_determinism::Seed;
use tightrope_games::{Bot, Game};
use tightrope_log::RoundRecord;
use tightrope_session::Round;
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, KeyboardEvent};

use super::{
    figures::{percent, verdict},
    pictures,
};
use crate::{
    dom,
    messages::{Message, say},
    presenter::Presenter,
    scene::Scene,
    views::{GameInfo, View},
};

const FIRST_OFFER: f64 = 0.3;
const PICTURE: IVec2 = ivec2(256, 176);
/// The word for each fifth of the scale.
const BANDS: [&str; 5] = [
    "page-band-gentle",
    "page-band-easy",
    "page-band-lively",
    "page-band-hard",
    "page-band-fierce",
];

/// A round at some difficulty, from another seed than the one that will be played.
pub struct Glimpse {
    plan: Value,
    picture: Scene,
}

impl Glimpse {
    /// A bot plays the round with this `number` for as long as it does for the game's poster.
    pub fn of<V: View>(difficulty: Difficulty, number: u32) -> Self {
        let (mut plan, seed) = (V::Game::plan_chosen(difficulty), Seed::new(V::POSTER.seed));
        V::Game::number_plan(&mut plan, number);
        // The smallest rounds are over by then, and are shown half-way.
        let (mut round, mut presenter) = play::<V>(&plan, seed, V::POSTER.ticks);
        if round.ending().is_some() {
            (round, presenter) = play::<V>(&plan, seed, round.ticks() / 2);
        }
        let mut picture = Scene { size: PICTURE, ..Scene::default() };
        presenter.draw_world(&round, 1.0, true, &mut picture);
        Self { plan: json!(plan), picture }
    }
}

fn play<V: View>(
    plan: &<V::Game as Game>::Plan,
    seed: Seed,
    ticks: u32,
) -> (Round<V::Game>, Presenter<V>) {
    let (mut round, mut presenter) = (Round::<V::Game>::new(plan, seed), Presenter::default());
    let mut bot = <V::Game as Game>::Bot::new(Skill::nearest(0.9), seed, 1);
    presenter.begin(&round, 0);
    while round.ticks() < ticks && round.ending().is_none() {
        let buttons = bot.press(&round.sight());
        round.tick(buttons);
        presenter.tick(&round, round.events());
    }
    (round, presenter)
}

/// A researcher's own game has no `game`, and so no picture.
pub fn show(game: Option<GameInfo>, rounds: &[RoundRecord], other_actions: Markup) {
    let (last, number) = (rounds.last(), rounds.len() as u32 + 1);
    let offer = (100.0 * last.map_or(FIRST_OFFER, |round| round.difficulty)).round();
    let page = html! {
        section.card.choose {
            @if game.is_some() { canvas #glimpse aria-hidden="true" {} }
            div {
                p.where { @if let Some(game) = game { (game.title()) " · " } (say(Message::new("page-round").with("round", number))) }
                h1 { label for="choice" { (say("page-how-hard")) } }
                output #preview for="choice" {}
                input #choice type="range" min="0" max="100" value=(offer) data-focus;
                @if let Some(last) = last {
                    p.last.won[last.won].lost[!last.won] style={ "--at: " (offer) } {
                        (say(Message::new("page-last-round").with("result", verdict(game, last))))
                    }
                }
                div.actions {
                    button.primary #go data-action="choose" { (say("page-play")) }
                    (other_actions)
                }
            }
        }
    };
    dom::show("choosing", page);
    preview(game, number);
    dom::listen(&dom::element("choice"), "input", move |_| preview(game, number));
    dom::listen(&dom::element("choice"), "keydown", |event| {
        if event.dyn_ref::<KeyboardEvent>().is_some_and(|key| key.key() == "Enter") {
            dom::element("go").click();
        }
    });
}

pub fn chosen() -> Option<Difficulty> {
    let slider: HtmlInputElement = dom::find("#choice")?.unchecked_into();
    Some(Difficulty::nearest(slider.value_as_number() / 100.0))
}

fn preview(game: Option<GameInfo>, number: u32) {
    let Some(difficulty) = chosen() else { return };
    let glimpse = game.map(|game| (game, (game.glimpse)(difficulty, number)));
    let band = BANDS[((difficulty.get() * BANDS.len() as f64) as usize).min(BANDS.len() - 1)];
    let words = html! {
        strong { (percent(difficulty.get())) " " (say(band)) } " "
        @if let Some((game, glimpse)) = &glimpse { small { (say((game.describe)(&glimpse.plan))) } }
    };
    dom::fill("preview", words);
    if let Some((_, glimpse)) = glimpse {
        pictures::paint("glimpse", &glimpse.picture);
    }
}
