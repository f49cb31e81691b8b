//! What the browser says of its device.

use js_sys::Reflect;
use tightrope_shared::dom;
use tightrope_study::device::{Device, DeviceKind, Input};
use wasm_bindgen::JsValue;

/// A touch screen with a shorter side than this is a phone's.
const LEAST_TABLET: u32 = 600;

/// No browser says whether there is a keyboard, so a phone or a tablet has one only if it `has_typed`.
pub fn current(has_typed: bool) -> Device {
    let (window, navigator) = (dom::window(), dom::window().navigator());
    let pixels = |of: &JsValue, name: &str| {
        Reflect::get(of, &name.into()).ok().and_then(|it| it.as_f64()).unwrap_or(0.0) as u32
    };
    let screen = Reflect::get(&window, &"screen".into()).unwrap_or_default();
    let screen = ["width", "height"].map(|name| pixels(&screen, name));
    let kind = match dom::matches_media("(pointer: coarse)") {
        false => DeviceKind::Computer,
        true if screen[0].min(screen[1]) < LEAST_TABLET => DeviceKind::Phone,
        true => DeviceKind::Tablet,
    };
    let has = |input: &Input| match input {
        Input::Keyboard => kind == DeviceKind::Computer || has_typed,
        Input::Touch => navigator.max_touch_points() > 0,
        Input::Gamepad => {
            navigator.get_gamepads().is_ok_and(|all| all.iter().any(|it| it.is_truthy()))
        }
    };
    let inputs = Input::ALL.into_iter().filter(has).collect();
    Device {
        kind,
        screen,
        window: ["innerWidth", "innerHeight"].map(|name| pixels(&window, name)),
        pixel_ratio: window.device_pixel_ratio(),
        inputs,
    }
}
