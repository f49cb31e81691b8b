//! Scenes on a page, painted without WebGL.

use std::collections::BTreeMap;

use macroquad::math::IVec2;
use maud::{Markup, html};
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use crate::{art::Rgba, dom, scene::Scene};

/// A small picture that goes anywhere in a page, and stays sharp at any size that the styles give it.
pub fn inline(size: IVec2, draw: impl FnOnce(&mut Scene)) -> Markup {
    let mut scene = Scene { size, ..Scene::default() };
    draw(&mut scene);
    let mut paths: BTreeMap<Rgba, String> = BTreeMap::new();
    for (y, row) in scene.rasterise().chunks(size.x as usize).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(PartialEq::eq) {
            if run[0][3] > 0 {
                *paths.entry(run[0]).or_default() += &format!("M{x} {y}h{0}v1h-{0}z", run.len());
            }
            x += run.len();
        }
    }
    html! {
        svg.sprite viewBox={ "0 0 " (size.x) " " (size.y) } shape-rendering="crispEdges" aria-hidden="true" {
            @for (colour, path) in paths { path fill=(format!("#{:08x}", u32::from_be_bytes(colour))) d=(path) {} }
        }
    }
}

pub fn paint(id: &str, scene: &Scene) -> Option<()> {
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
