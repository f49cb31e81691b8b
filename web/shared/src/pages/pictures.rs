//! Scenes on a page, painted without WebGL.

use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use crate::{dom, scene::Scene};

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
