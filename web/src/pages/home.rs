use macroquad::math::ivec2;
use maud::{Markup, html};
use tightrope_session::Status;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use super::{
    controls,
    notices::{self, Notice},
};
use crate::{
    address,
    cabinets::{self, Cabinet},
    dom,
    scene::Scene,
    storage::{Head, Local, Preferences, Shelf},
};

pub fn show() {
    let shelf = Shelf(Local);
    let heads: Vec<Option<Head>> =
        shelf.names().iter().flatten().map(|name| shelf.head(name)).collect();
    let preferences = Preferences::load(&Local).unwrap_or_default();
    let page = html! {
        header.masthead {
            h1 { canvas #logo role="img" aria-label="Tightrope" {} }
            p { "Games that watch how you play, and keep you between boredom and frustration." }
        }
        @for cabinet in cabinets::ALL {
            (card(cabinet, preferences.best.get(cabinet.name), left_open(cabinet, &heads)))
        }
        footer {
            a href="?page=logs" { "Your logs (" (heads.len()) ")" }
            p { "Every game is logged in this browser. Nothing is sent anywhere." }
        }
    };
    dom::show("menu", page);
    paint("logo", &logo());
    for cabinet in cabinets::ALL {
        paint(&format!("poster-{}", cabinet.name), &(cabinet.poster)());
    }
    notices::allow_dismissal();
    if heads.iter().any(Option::is_none) {
        Notice::Damaged.show();
    }
}

/// The address of the player's latest session of this game, if it can be carried on.
fn left_open<'a>(cabinet: &Cabinet, heads: &'a [Option<Head>]) -> Option<&'a str> {
    let own =
        heads.iter().flatten().filter(|it| it.log.setup.game == cabinet.name && !it.log.simulated);
    let latest = own.max_by_key(|head| head.recency())?;
    (latest.log.status == Status::Open).then_some(&latest.address)
}

fn card(cabinet: &Cabinet, best: Option<&u64>, left_open: Option<&str>) -> Markup {
    html! {
        form.card.cabinet method="get" {
            canvas id={ "poster-" (cabinet.name) } role="img" aria-label={ "A moment from " (cabinet.title) } {}
            div.pitch {
                h2 { (cabinet.title) }
                p { (cabinet.blurb) }
                input type="hidden" name="game" value=(cabinet.name);
                input type="hidden" name="seed" value=(address::fresh_seed());
                div.actions {
                    button.primary { "Play" }
                    @if let Some(query) = left_open { a.button href={ "./" (query) } { "Continue" } }
                    @if let Some(best) = best { span.best { "Best " strong { (best) } } }
                }
                (controls::table(cabinet.controls))
            }
            details {
                summary { "Choose how it adapts, and for how long" }
                fieldset.directors {
                    legend { "Director" }
                    @for (name, summary) in (cabinet.directors)() {
                        label {
                            input type="radio" name="director" value=(name) checked[name == cabinet.default_director];
                            span { code { (name) } (summary) }
                        }
                    }
                }
                fieldset.lengths {
                    legend { "Rounds" }
                    @for (value, label) in [("3", "3"), ("10", "10"), ("", "Until I finish")] {
                        label { input type="radio" name="rounds" value=(value) checked[value == "10"]; (label) }
                    }
                }
            }
        }
    }
}

/// The name, under a King who walks a rope between two towers.
fn logo() -> Scene {
    let mut scene = Scene::default();
    scene.restart(ivec2(164, 44));
    for x in 14..150 {
        let sag = 6 - (x - 82_i32).pow(2) * 6 / 4400;
        scene.rectangle(ivec2(x, 14 + sag), ivec2(1, 1), if x % 3 == 0 { 'b' } else { 't' });
    }
    for x in [0, 148] {
        scene.tile("wall.top", ivec2(x, 13));
        for row in 0..3 {
            scene.tile("wall.face", ivec2(x, 20 + 8 * row)).frame(row as u32);
        }
        scene.tile("banner", ivec2(x + 5, 22));
    }
    scene.figure("pig.walk", ivec2(8, 17));
    scene.figure("diamond", ivec2(156, 16));
    scene.figure("king.run", ivec2(82, 21));
    scene.tile("logo", ivec2(21, 25)).sized(ivec2(122, 18));
    scene
}

fn paint(id: &str, scene: &Scene) -> Option<()> {
    let (canvas, size) =
        (dom::element(id).unchecked_into::<HtmlCanvasElement>(), scene.size.as_uvec2());
    canvas.set_width(size.x);
    canvas.set_height(size.y);
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    let pixels = scene.rasterise();
    let image =
        ImageData::new_with_u8_clamped_array(Clamped(pixels.as_flattened()), size.x).ok()?;
    context.put_image_data(&image, 0.0, 0.0).ok()
}
