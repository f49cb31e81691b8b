//! What a participant took part on, and what a protocol asks of that.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What the browser said of its device at consent. Its name and version are not recorded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Device {
    /// What it appears to be.
    pub kind: DeviceKind,
    /// Width and height, in CSS pixels.
    pub screen: [u32; 2],
    /// The same of the page's window.
    pub window: [u32; 2],
    /// Device pixels to a CSS pixel.
    pub pixel_ratio: f64,
    /// What it could be played with. A session's `player_settings` say what it was played with.
    pub inputs: Vec<Input>,
}

/// A phone or a tablet is mainly used by touch, and a phone's screen is under 600 pixels on its shorter side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum DeviceKind {
    Computer,
    Tablet,
    Phone,
}

/// A way to press the buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Input {
    Keyboard,
    Touch,
    Gamepad,
}

/// An empty list allows anything, and otherwise any one of its members will do.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Requirements {
    pub devices: Vec<DeviceKind>,
    pub inputs: Vec<Input>,
    /// The least width and height of the window.
    pub window: [u32; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    Device,
    Input,
    Window,
}

impl DeviceKind {
    pub const ALL: [Self; 3] = [Self::Computer, Self::Tablet, Self::Phone];

    pub fn name(self) -> &'static str {
        ["computer", "tablet", "phone"][self as usize]
    }
}

impl Input {
    pub const ALL: [Self; 3] = [Self::Keyboard, Self::Touch, Self::Gamepad];

    pub fn name(self) -> &'static str {
        ["keyboard", "touch", "gamepad"][self as usize]
    }
}

impl Requirements {
    /// The first way in which `device` will not do.
    pub fn shortfall(&self, device: &Device) -> Option<Shortfall> {
        let has_input = self.inputs.iter().any(|it| device.inputs.contains(it));
        if !self.devices.is_empty() && !self.devices.contains(&device.kind) {
            Some(Shortfall::Device)
        } else if !self.inputs.is_empty() && !has_input {
            Some(Shortfall::Input)
        } else {
            let is_small = device.window.iter().zip(self.window).any(|(has, least)| *has < least);
            is_small.then_some(Shortfall::Window)
        }
    }
}
