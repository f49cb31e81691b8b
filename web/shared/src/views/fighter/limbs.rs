//! Turns tapered, round-ended limbs into shaded and outlined pixels.

use macroquad::math::{IVec2, Vec2, ivec2, vec2};

use crate::scene::Scene;

const LIGHT: Vec2 = vec2(0.35, -0.94);
const INK: char = 'k';
const STRIPE_PITCH: f32 = 6.0;

/// Palette letters: lit, plain and shaded, and then stripes if it has any.
pub type Coat = &'static str;

/// Two ends, each with its radius, in pixels.
#[derive(Clone, Copy)]
pub struct Limb(pub [(Vec2, f32); 2], pub Coat);

impl Limb {
    fn bounds(&self) -> [IVec2; 2] {
        let [(from, start), (to, end)] = self.0;
        let (low, high) = ((from - start).min(to - end), (from + start).max(to + end));
        [low.floor().as_ivec2() - 1, high.ceil().as_ivec2() + 1]
    }

    /// How far outside the limb a point is, and its colour if it were inside.
    fn sample(&self, point: Vec2) -> (f32, char) {
        let (Self([(from, start), (to, end)], coat), bone) = (*self, self.0[1].0 - self.0[0].0);
        let along = ((point - from).dot(bone) / bone.length_squared().max(0.01)).clamp(0.0, 1.0);
        let (offset, radius) = (point - from.lerp(to, along), start + (end - start) * along);
        let light = offset.dot(LIGHT) / radius;
        let stripe = (along * bone.length() + 3.0) % STRIPE_PITCH;
        let tone = match light {
            _ if coat.len() > 3 && stripe < 3.0 * offset.length() / radius - 0.5 => 3,
            0.62.. => 0,
            ..-0.22 => 2,
            _ => 1,
        };
        (offset.length() - radius, coat.as_bytes()[tone].into())
    }
}

/// Draws `limbs` as one shape with one outline, the later over the earlier.
pub fn draw(limbs: &[Limb], is_flashing: bool, scene: &mut Scene) {
    let widen =
        |[low, high]: [IVec2; 2], other: [IVec2; 2]| [low.min(other[0]), high.max(other[1])];
    let Some([corner, far]) = limbs.iter().map(Limb::bounds).reduce(widen) else { return };
    let size = far - corner;
    let mut letters = vec![None; size.element_product() as usize];
    for limb in limbs {
        let [low, high] = limb.bounds();
        for at in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| ivec2(x, y))) {
            let letter = &mut letters[(at - corner).dot(ivec2(1, size.x)) as usize];
            match limb.sample(at.as_vec2() + 0.5) {
                (..0.0, colour) => *letter = Some(if is_flashing { 'w' } else { colour }),
                (..1.0, _) if letter.is_none() => *letter = Some(INK),
                _ => {}
            }
        }
    }
    for (y, row) in (0..).zip(letters.chunks(size.x as usize)) {
        scene.row(corner + ivec2(0, y), 1, row);
    }
}
