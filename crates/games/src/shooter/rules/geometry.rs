//! Points and angles in whole numbers.

use std::ops::{Add, AddAssign, Sub};

use serde::Serialize;

use crate::shooter::tuning::{FIELD, PIXEL};

/// Angles go this many to a turn.
pub const TURN: i32 = 1024;
const ONE: i32 = 4096;

/// Bhaskara's approximation, which is within 0.002.
const SINES: [i16; TURN as usize] = {
    const HALF: i32 = TURN / 2;
    let (mut sines, mut angle) = ([0; TURN as usize], 0);
    while angle < HALF {
        let arch = angle * (HALF - angle);
        let sine = (4 * ONE * arch / (5 * HALF * HALF / 4 - arch)) as i16;
        (sines[angle as usize], sines[(angle + HALF) as usize]) = (sine, -sine);
        angle += 1;
    }
    sines
};

/// A place or a velocity, in 64ths of a pixel, rightwards and down from the field's top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Point {
    pub(in crate::shooter) x: i32,
    pub(in crate::shooter) y: i32,
}

pub fn sine(angle: i32, amplitude: i32) -> i32 {
    i32::from(SINES[(angle & (TURN - 1)) as usize]) * amplitude / ONE
}

impl Point {
    /// The same in pixels.
    pub fn in_pixels(self) -> [f32; 2] {
        [self.x, self.y].map(|it| it as f32 / PIXEL as f32)
    }

    pub(in crate::shooter) const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub(in crate::shooter) fn is_within(self, reach: i32, of: Self) -> bool {
        let Self { x, y } = self - of;
        x.abs() < reach && y.abs() < reach && x * x + y * y < reach * reach
    }

    /// Whether it is in the field, or no more than `margin` outside.
    pub(in crate::shooter) fn is_in_field(self, margin: i32) -> bool {
        let range = -margin..=FIELD + margin;
        range.contains(&self.x) && range.contains(&self.y)
    }

    /// The same direction at another length. No direction counts as down.
    pub(super) fn with_length(self, length: i32) -> Self {
        let [x, y] = [self.x, self.y].map(i64::from);
        match (x * x + y * y).isqrt() as i32 {
            0 => Self::new(0, length),
            own => Self::new(self.x * length / own, self.y * length / own),
        }
    }

    pub(super) fn turned(self, angle: i32) -> Self {
        let cosine = |amplitude| sine(angle + TURN / 4, amplitude);
        Self::new(cosine(self.x) - sine(angle, self.y), sine(angle, self.x) + cosine(self.y))
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Point {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}
