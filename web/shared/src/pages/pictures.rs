//! Scenes on a page, painted without WebGL.

use macroquad::math::ivec2;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use crate::{dom, scene::Scene};

/// The name, under a King who walks a rope between two towers.
pub fn logo() -> Scene {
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
