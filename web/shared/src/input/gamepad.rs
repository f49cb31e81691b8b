//! Gamepads, read in the standard layout.
//!
//! Browsers also list wheels, pedals, worn sticks and the odd mouse, whose axes and buttons rest
//! anywhere. So a device counts only once someone has used it, and each part once it has been at rest.

use std::cell::RefCell;

use js_sys::Reflect;
use tightrope_games::Buttons;
use wasm_bindgen::JsCast;
use web_sys::{Gamepad, GamepadButton};

use super::stick::tilt;
use crate::dom;

const DEAD_ZONE: f64 = 0.5;
/// From the middle. A stick does not drift this far.
const FIRM_PUSH: f64 = 0.85;
const BUTTON_COUNT: u32 = 16;
const LAYOUT: [(u32, Buttons); 8] = [
    (0, Buttons::A),
    (2, Buttons::A),
    (1, Buttons::B),
    (3, Buttons::B),
    (12, Buttons::UP),
    (13, Buttons::DOWN),
    (14, Buttons::LEFT),
    (15, Buttons::RIGHT),
];
/// For a game that has them: items on X, Y, B and the right trigger, and a third action on Y.
const EXTRAS: [(u32, Buttons); 5] = {
    let [first, second, third, fourth] = Buttons::ITEMS;
    [(2, first), (3, second), (1, third), (7, fourth), (3, Buttons::C)]
};

thread_local! {
    /// By their place in the browser's list.
    static DEVICES: RefCell<Vec<Device>> = RefCell::default();
}

/// A pad at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pad {
    stick: [f64; 2],
    /// A bit for each button.
    down: u32,
}

/// What has been seen of one device.
#[derive(Default)]
struct Device {
    is_in_use: bool,
    axes_rested: [bool; 2],
    buttons_rested: u32,
}

/// What people are doing with each pad.
pub fn poll() -> Vec<Pad> {
    let listed = dom::window().navigator().get_gamepads().into_iter().flatten();
    let (mut known, mut pads) = (DEVICES.take().into_iter(), Vec::new());
    for gamepad in listed {
        // An empty place forgets the device that was there.
        let mut device = known.next().filter(|_| gamepad.is_object()).unwrap_or_default();
        if gamepad.is_object() {
            let is_standard =
                Reflect::get(&gamepad, &"mapping".into()).is_ok_and(|it| it == "standard");
            pads.push(device.filter(Pad::of(gamepad.unchecked_ref()), is_standard));
        }
        DEVICES.with_borrow_mut(|devices| devices.push(device));
    }
    pads
}

/// What `pads` hold between them, in a game that has these `controls`.
pub fn read(pads: &[Pad], controls: Buttons) -> Buttons {
    pads.iter().fold(Buttons::NONE, |held, pad| {
        let [x, y] = pad.stick.map(|axis| axis / DEAD_ZONE);
        let extras = || EXTRAS.into_iter().filter(|(_, button)| controls.has(*button));
        let others = LAYOUT.into_iter().filter(|(index, _)| extras().all(|it| it.0 != *index));
        let down = extras().chain(others).filter(|(index, _)| pad.is_down(*index));
        down.fold(held | tilt(x, y), |all, (_, button)| all | button)
    })
}

impl Pad {
    pub fn is_down(self, index: u32) -> bool {
        self.down & 1 << index != 0
    }

    fn of(gamepad: &Gamepad) -> Self {
        let (axes, buttons) = (gamepad.axes(), gamepad.buttons());
        let is_pressed = |index: &u32| {
            let button = buttons.get(*index);
            button.is_object() && button.unchecked_ref::<GamepadButton>().pressed()
        };
        let axis = |index| axes.get(index).as_f64().filter(|it| it.is_finite()).unwrap_or_default();
        Self {
            stick: [0, 1].map(axis),
            down: (0..BUTTON_COUNT).filter(is_pressed).map(|index| 1 << index).sum(),
        }
    }
}

impl Device {
    /// The part of `raw` that is a person's doing.
    fn filter(&mut self, raw: Pad, is_standard: bool) -> Pad {
        self.buttons_rested |= !raw.down;
        let mut pad = Pad { down: raw.down & self.buttons_rested, ..Pad::default() };
        self.is_in_use |= pad.down != 0;
        // In an unknown layout the axes may be anything, so only a button shows that it is in use.
        if is_standard || self.is_in_use {
            for (axis, has_rested) in self.axes_rested.iter_mut().enumerate() {
                *has_rested |= raw.stick[axis].abs() < DEAD_ZONE;
                pad.stick[axis] = if *has_rested { raw.stick[axis] } else { 0.0 };
            }
        }
        let [x, y] = pad.stick;
        self.is_in_use |= x * x + y * y >= FIRM_PUSH * FIRM_PUSH;
        if self.is_in_use { pad } else { Pad::default() }
    }
}

#[cfg(test)]
mod tests {
    use tightrope_determinism::Seed;

    use super::*;

    /// What a game hears at each of these moments of x, y and buttons.
    fn heard(is_standard: bool, moments: &[(f64, f64, u32)]) -> Vec<Buttons> {
        let mut device = Device::default();
        let hear = |&(x, y, down): &(f64, f64, u32)| {
            read(&[device.filter(Pad { stick: [x, y], down }, is_standard)], Buttons::NONE)
        };
        moments.iter().map(hear).collect()
    }

    #[test]
    fn a_device_that_rests_anywhere_and_jitters_does_nothing() {
        for seed in 0..500 {
            let mut chance = Seed::new(seed).stream("rest", 0);
            let (x, y) = (chance.between(-1.0, 1.0), chance.between(-1.0, 1.0));
            let down = chance.below(1 << BUTTON_COUNT);
            let jitter =
                |_| (x + chance.between(-0.04, 0.04), y + chance.between(-0.04, 0.04), down);
            let moments = Vec::from_iter((0..50).map(jitter));
            assert_eq!(heard(seed % 2 == 0, &moments), [Buttons::NONE; 50], "seed {seed}");
        }
    }

    #[test]
    fn a_stick_counts_from_its_first_firm_push() {
        let moments = [(0.0, 0.0, 0), (0.0, 0.6, 0), (0.7, 0.7, 0), (0.0, 0.6, 0), (0.0, 0.45, 0)];
        let (none, down) = (Buttons::NONE, Buttons::DOWN);
        assert_eq!(heard(true, &moments), [none, none, down | Buttons::RIGHT, down, none]);
    }

    #[test]
    fn an_unknown_layout_counts_from_its_first_press_without_what_is_stuck() {
        let moments = [(0.0, 0.0, 2), (-1.0, -1.0, 2), (0.0, -1.0, 3), (1.0, -1.0, 2)];
        let none = Buttons::NONE;
        assert_eq!(heard(false, &moments), [none, none, Buttons::A, Buttons::RIGHT]);
    }
}
