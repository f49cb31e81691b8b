//! Shows scenes with macroquad, on a small canvas that the page scales up.

use std::cell::Cell;

use js_sys::{Function, Reflect};
use macroquad::{miniquad::conf::Conf, prelude::*};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::HtmlCanvasElement;

use crate::{
    art::{ATLAS, Atlas, colour},
    dom,
    scene::{Piece, Scene},
};

/// The virtual screen's shorter side is at least this many pixels, and under twice as many.
const LEAST_SIDE: f64 = 240.0;
/// A screen whose shorter side is under this many CSS pixels is a phone's.
const PHONE_SIDE: f64 = 480.0;
/// Where a whole zoom would show more than this, a phone takes the zoom that the game fills.
const MOST_PHONE_SIDE: f64 = 264.0;
/// So that a side which the zoom divides exactly does not gain a pixel.
const ROUNDING: f64 = 1e-9;

thread_local! {
    static UPRIGHT_WIDTH: Cell<Option<f64>> = const { Cell::new(None) };
    static IS_LOST: Cell<bool> = const { Cell::new(false) };
}

/// Makes an upright screen exactly this many pixels wide, whole zoom or not.
pub fn set_upright_width(width: Option<f64>) {
    if UPRIGHT_WIDTH.replace(width) != width {
        _ = web_sys::Event::new("resize").map(|resize| dom::window().dispatch_event(&resize));
    }
}

/// Whether the browser has taken WebGL away.
pub fn is_lost() -> bool {
    IS_LOST.get()
}

/// Within the 5,000 indices that macroquad takes in one call.
const PIECES_A_MESH: usize = 800;

/// Asks a spare canvas, since miniquad cannot carry on without WebGL or its vertex arrays.
pub fn has_webgl() -> bool {
    let vertex_arrays = || -> Option<JsValue> {
        let canvas: HtmlCanvasElement =
            dom::document().create_element("canvas").ok()?.unchecked_into();
        let context = canvas.get_context("webgl").ok()??;
        let ask: Function = Reflect::get(&context, &"getExtension".into()).ok()?.dyn_into().ok()?;
        ask.call1(&context, &"OES_vertex_array_object".into()).ok()
    };
    vertex_arrays().is_some_and(|extension| extension.is_object())
}

/// Calls `frame` once for each frame of the monitor, with an empty scene and a way to show it.
pub fn run(mut frame: impl FnMut(&mut Scene, &dyn Fn(&Scene)) + 'static) {
    fit_to_window();
    // Added before miniquad's listener, which then reads the new size.
    dom::listen(&dom::window(), "resize", |_| fit_to_window());
    dom::listen(&dom::element("glcanvas"), "webglcontextlost", |_| IS_LOST.set(true));
    // miniquad puts in a panic hook of its own, which only writes to the console.
    let our_hook = std::panic::take_hook();
    macroquad::Window::from_config(Conf::default(), async move {
        let side = Atlas::SIZE as u16;
        let atlas = Texture2D::from_rgba8(side, side, ATLAS.pixels.as_flattened());
        atlas.set_filter(FilterMode::Nearest);
        let mut scene = Scene::default();
        loop {
            scene.restart(vec2(screen_width(), screen_height()).as_ivec2());
            frame(&mut scene, &|scene| show(scene, &atlas));
            next_frame().await;
        }
    });
    std::panic::set_hook(our_hook);
}

/// As meshes, since macroquad's own sprites each cost more than their four corners.
fn show(scene: &Scene, atlas: &Texture2D) {
    clear_background(colour('k').into());
    let mut mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: Some(atlas.clone()) };
    for pieces in scene.pieces.chunks(PIECES_A_MESH) {
        mesh.vertices.clear();
        mesh.indices.clear();
        for piece in pieces {
            let first = mesh.vertices.len() as u16;
            mesh.indices.extend_from_slice(&[
                first,
                first + 1,
                first + 2,
                first,
                first + 2,
                first + 3,
            ]);
            mesh.vertices.extend_from_slice(&corners(piece));
        }
        draw_mesh(&mesh);
    }
}

/// Clockwise from the top left.
fn corners(piece: &Piece) -> [Vertex; 4] {
    let (source, target) = (piece.source(), piece.target);
    let corner = |right: i32, down: i32| {
        let across = if piece.flipped { 1 - right } else { right };
        let (x, y) = (target.x + right * target.width, target.y + down * target.height);
        let (u, v) = (source.x + across * source.width, source.y + down * source.height);
        Vertex {
            position: vec3(x as f32, y as f32, 0.0),
            uv: vec2(u as f32 / Atlas::SIZE as f32, v as f32 / Atlas::SIZE as f32),
            color: piece.tint,
            normal: Vec4::ZERO,
        }
    };
    [corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)]
}

/// The virtual pixel under a point of the page, and the virtual screen's size.
pub fn locate(x: i32, y: i32) -> (IVec2, IVec2) {
    let (size, scale) = fit();
    ((dvec2(x.into(), y.into()) / scale).as_ivec2(), size.as_ivec2())
}

/// CSS pixels for each virtual pixel.
pub fn scale() -> f64 {
    fit().1
}

/// The virtual screen's size, and CSS pixels for each of its pixels.
fn fit() -> (DVec2, f64) {
    let (stage, ratio) = (dom::element("stage"), dom::window().device_pixel_ratio());
    let [width, height] =
        [stage.client_width(), stage.client_height()].map(|it| f64::from(it) * ratio);
    let side = width.min(height);
    let whole_zoom = (side / LEAST_SIDE).floor();
    let zoom = match UPRIGHT_WIDTH.get() {
        Some(upright_width) if 4.0 * width < 3.0 * height => width / upright_width,
        _ if side < PHONE_SIDE * ratio && side > MOST_PHONE_SIDE * whole_zoom => side / LEAST_SIDE,
        _ => whole_zoom,
    }
    .max(1.0);
    let [width, height] = [width, height].map(|it| (it / zoom - ROUNDING).ceil().max(1.0));
    (dvec2(width, height), zoom / ratio)
}

fn fit_to_window() {
    let (DVec2 { x: width, y: height }, scale) = fit();
    let style = format!("width:{width}px;height:{height}px;transform:scale({scale})");
    dom::element("glcanvas").style().set_css_text(&style);
}
