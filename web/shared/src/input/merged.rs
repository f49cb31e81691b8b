//! What every device holds down, merged into the one pad that games read, and the pointer.

use std::{cell::RefCell, rc::Rc};

use macroquad::math::IVec2;
use tightrope_games::Buttons;
use web_sys::PointerEvent;

use super::{control::Control, device::Device};
use crate::{dom, screen};

/// Where the mouse is, or where a finger has just tapped. Lengths are in virtual pixels.
#[derive(Clone, Copy)]
pub struct Pointer {
    pub at: IVec2,
    pub screen: IVec2,
    pub is_click: bool,
}

/// One thing that can hold buttons down.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Source {
    Key(String),
    Finger(i32),
    Gamepad,
}

#[derive(Clone)]
pub struct Input(Rc<RefCell<State>>);

struct State {
    held: Vec<(Source, Buttons)>,
    /// Pressed since the last tick, so that a tap shorter than a tick still counts.
    tapped: Buttons,
    mouse: Option<Pointer>,
    click: Option<Pointer>,
    /// The game's action buttons. Any beyond A and B take over some of a gamepad's.
    controls: Buttons,
    device: Device,
    /// While a page is showing, keys belong to the page.
    listening: bool,
}

impl Input {
    pub(super) fn new(controls: &[Control]) -> Self {
        let device =
            if dom::matches_media("(pointer: coarse)") { Device::Touch } else { Device::Keyboard };
        dom::mark_body("device", device.name());
        let state = State {
            held: Vec::new(),
            tapped: Buttons::NONE,
            mouse: None,
            click: None,
            controls: controls.iter().fold(Buttons::NONE, |all, control| all | control.button),
            device,
            listening: false,
        };
        Self(Rc::new(RefCell::new(state)))
    }

    /// Turns listening on or off. Either way everything is let go, as its release may go unheard.
    pub fn set_listening(&self, listening: bool) {
        let mut state = self.0.borrow_mut();
        state.held.clear();
        (state.mouse, state.click) = (None, None);
        (state.tapped, state.listening) = (Buttons::NONE, listening);
    }

    /// The buttons for one tick.
    pub fn take(&self) -> Buttons {
        let mut state = self.0.borrow_mut();
        let tapped = std::mem::take(&mut state.tapped);
        state.held.iter().fold(tapped, |all, (_, buttons)| all | *buttons)
    }

    /// The click since the last tick if there was one, or else where the mouse is.
    pub fn take_pointer(&self) -> Option<Pointer> {
        let mut state = self.0.borrow_mut();
        state.click.take().or(state.mouse)
    }

    pub fn has_new_press(&self) -> bool {
        self.0.borrow().tapped != Buttons::NONE
    }

    pub fn device(&self) -> Device {
        self.0.borrow().device
    }

    /// Presses `buttons` for one tick.
    pub(super) fn tap(&self, buttons: Buttons) {
        let mut state = self.0.borrow_mut();
        if state.listening {
            state.tapped = state.tapped | buttons;
        }
    }

    pub(super) fn release_keys(&self) {
        self.0.borrow_mut().held.retain(|(source, _)| !matches!(source, Source::Key(_)));
    }

    pub(super) fn forget_mouse(&self) {
        self.0.borrow_mut().mouse = None;
    }

    pub(super) fn is_listening(&self) -> bool {
        self.0.borrow().listening
    }

    pub(super) fn controls(&self) -> Buttons {
        self.0.borrow().controls
    }

    pub(super) fn point(&self, event: &PointerEvent, is_click: bool) {
        let (at, screen) = screen::locate(event.client_x(), event.client_y());
        let (pointer, mut state) = (Pointer { at, screen, is_click }, self.0.borrow_mut());
        match is_click {
            _ if !state.listening => {}
            true if event.pointer_type() == "mouse" => state.click(pointer, Device::Keyboard),
            true => state.click(pointer, Device::Touch),
            false => state.mouse = Some(pointer),
        }
    }

    pub(super) fn hold(&self, source: Source, buttons: Buttons) {
        let mut state = self.0.borrow_mut();
        let at = state.held.iter().position(|(other, _)| *other == source);
        let before = at.map_or(Buttons::NONE, |at| state.held.swap_remove(at).1);
        if buttons == Buttons::NONE || !state.listening {
            return;
        }
        let device = match source {
            Source::Key(_) => Device::Keyboard,
            Source::Finger(_) => Device::Touch,
            Source::Gamepad => Device::Gamepad,
        };
        state.use_device(device);
        state.mouse = None;
        state.held.push((source, buttons));
        state.tapped = state.tapped | buttons.without(before);
    }
}

impl State {
    fn click(&mut self, pointer: Pointer, device: Device) {
        self.click = Some(pointer);
        self.use_device(device);
    }

    fn use_device(&mut self, device: Device) {
        if std::mem::replace(&mut self.device, device) != device {
            dom::mark_body("device", device.name());
        }
    }
}
