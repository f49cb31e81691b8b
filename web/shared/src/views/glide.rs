use macroquad::math::Vec2;

/// A position at the last two ticks, so that it can be drawn between them.
#[derive(Clone, Copy, Default)]
pub struct Glide {
    before: Vec2,
    pub now: Vec2,
}

impl Glide {
    pub fn still(at: Vec2) -> Self {
        Self { before: at, now: at }
    }

    pub fn move_to(&mut self, to: Vec2) {
        *self = Self { before: self.now, now: to };
    }

    /// Covers a `share` of the way there.
    pub fn ease_to(&mut self, mark: Vec2, share: f32) {
        self.move_to(self.now.lerp(mark, share));
    }

    pub fn at(self, fraction: f32) -> Vec2 {
        self.before.lerp(self.now, fraction)
    }
}
