//! The ring: its mat, ropes, posts and apron.

use macroquad::math::{IVec2, ivec2};
use tightrope_games::fighter::Sight;

use super::ZOOM;
use crate::scene::Scene;

/// At the fighters' feet, with room for their backs.
pub const HALF_WIDTH: i32 = ((Sight::RING / Sight::INCH) as f32 * ZOOM) as i32 + 26;
/// The mat's far and near edges, and the apron's lower one.
const BACK: i32 = -22;
const FRONT: i32 = 16;
pub const HEM: i32 = FRONT + 34;
const ROPES: [(i32, char); 3] = [(19, 'n'), (33, '5'), (47, 'R')];

pub fn draw(scene: &mut Scene) {
    for y in BACK..FRONT {
        let half = half_width(y);
        scene.rectangle(ivec2(-half, y), ivec2(2 * half, 1), 't');
        scene
            .rectangle(ivec2(-half, y), ivec2(2 * half, 1), 'B')
            .fade(((BACK + 14 - y) / 3).max(0) as f32 / 8.0);
    }
    for (radii, colour) in [((132, 15), 'R'), ((124, 14), 't'), ((74, 9), 'R'), ((62, 7), 'Y')] {
        oval(ivec2(0, -2), radii.into(), (colour, 1.0), scene);
    }
    let (far, near) = (half_width(BACK), half_width(FRONT));

    apron(near, scene);
    for (height, colour) in ROPES {
        for x in (-far..far).step_by(8) {
            let sag = 3 - 3 * x * x / (far * far);
            scene.rectangle(ivec2(x, BACK - height + sag), ivec2(8, 3), 'k');
            scene.rectangle(ivec2(x, BACK - height + sag), ivec2(8, 2), colour);
        }
    }
    for (skin, side) in [(0, -1), (1, 1)] {
        scene.figure("ring.post", ivec2(side * far, BACK + 3)).skin(skin);
        for (y, (height, colour)) in (BACK..FRONT).flat_map(|y| ROPES.map(|rope| (y, rope))) {
            scene.rectangle(ivec2(side * half_width(y) - 1, y - height), ivec2(2, 2), colour);
        }
        scene.figure("ring.post", ivec2(side * (near - 2), FRONT + 2)).skin(skin);
    }
}

/// Fills an ellipse in a colour and an opacity.
pub fn oval(centre: IVec2, radii: IVec2, (colour, opacity): (char, f32), scene: &mut Scene) {
    for y in -radii.y..radii.y {
        let height = (y as f32 + 0.5) / radii.y as f32;
        let half = (radii.x as f32 * (1.0 - height * height).sqrt()).round() as i32;
        scene.rectangle(centre + ivec2(-half, y), ivec2(2 * half, 1), colour).fade(opacity);
    }
}

fn apron(half: i32, scene: &mut Scene) {
    for (top, bottom, colour) in [(0, HEM - FRONT, 'N'), (0, 1, 's'), (1, 3, 'b'), (3, 5, 'k')] {
        scene.rectangle(ivec2(-half, FRONT + top), ivec2(2 * half, bottom - top), colour);
    }
    scene.rectangle(ivec2(-half, HEM - 4), ivec2(2 * half, 1), 'Y');
    for x in (54..half - 8).step_by(28).flat_map(|x| [-x, x]) {
        scene.figure("star", ivec2(x, FRONT + 18)).fade(0.6);
        scene.rectangle(ivec2(x + 14 * x.signum(), FRONT + 5), ivec2(1, 25), '1');
    }
    scene.figure("logo", ivec2(0, FRONT + 19));
}

fn half_width(y: i32) -> i32 {
    HALF_WIDTH + y * 3 / 4
}
