use macroquad::math::{IVec2, ivec2};
use tightrope_games::fighter::{Side, Sight};

use super::{actor::Actor, floor};
use crate::{scene::Scene, views::hud};

const WIDEST: i32 = 268;
/// A narrower screen has no room for it beside the page's own corner.
const ROOMY: i32 = 420;
/// The width of that corner, at the smallest zoom.
const CORNER: i32 = 132;
/// From the middle to where the bars start, and a portrait's width.
const INSET: i32 = 17;
const PORTRAIT: i32 = 29;
const HEIGHT: i32 = 38;
const LETTER: i32 = 6;
const LOW_LIFE: i32 = 25;

pub fn draw(sight: &Sight, actors: &[Actor; 2], earlier_score: u64, clock: u32, scene: &mut Scene) {
    let (top, half) = bounds(scene.size);
    let length = half - INSET - PORTRAIT;
    scene.keep_clear(top - ivec2(half, 0), ivec2(2 * half, HEIGHT));
    for (side, actor) in Side::BOTH.into_iter().zip(actors) {
        let (body, is_left) = (sight.body(side), side == Side::Player);
        // Both halves are laid out from the middle outwards.
        let corner = |x: i32, y: i32, width: i32| {
            top + ivec2(if is_left { -INSET - x - width } else { INSET + x }, y)
        };
        let mut bar = |[x, y, width, height]: [i32; 4], colour: char| {
            scene.rectangle(corner(x, y, width), ivec2(width, height), colour);
        };
        let [life, earlier] = [body.life as f32, actor.earlier_life]
            .map(|it| (it * (length - 4) as f32 / Sight::LIFE as f32).ceil() as i32);
        let [lit, plain, shaded] = match body.life {
            ..=LOW_LIFE if clock % 30 < 15 => ['s', 'o', 'r'],
            _ => ['w', 'y', 'Y'],
        };
        bar([-1, 1, length + 2, 14], 'k');
        bar([0, 2, length, 12], '5');
        bar([1, 3, length - 2, 10], 'k');
        bar([2, 4, length - 4, 8], '2');
        bar([2, 4, earlier, 8], 'r');
        bar([2, 4, life, 8], shaded);
        bar([2, 4, life, 6], plain);
        bar([2, 5, life, 1], lit);

        let cells = [0, 1].map(|cell| (length - 34 * (cell + 1), body.fireballs() - cell as f32));
        for (x, charge) in cells {
            let filled = (22.0 * charge.clamp(0.0, 1.0)) as i32;
            bar([x, 18, 24, 6], 'k');
            bar([x + 1, 19, 22, 4], '2');
            let colour = if charge < 1.0 { '4' } else { super::reactions::glow(side) };
            bar([x + 23 - filled, 19, filled, 4], colour);
        }
        bar([length + 1, 0, PORTRAIT - 1, 27], 'k');
        bar([length + 2, 1, PORTRAIT - 3, 25], if is_left { 'n' } else { 'R' });
        for (x, charge) in cells {
            let skin = if charge < 1.0 { 2 } else { is_left.into() };
            scene.tile("ring.flame", corner(x + 24, 16, 8)).skin(skin);
        }
        let chin = corner(length + PORTRAIT / 2 + 1, 27, 0);
        scene.figure(actor.costume().head, chin).frame(actor.face as u32).flip(!is_left);
    }
    timer(sight.seconds_left(), top, scene);
    let score = earlier_score + u64::from(sight.score());
    let width = 5 * score.to_string().len() as i32 + 19;
    hud::panel(top + ivec2(-width / 2, 23), ivec2(width, 14), scene);
    hud::score(top + ivec2(3 - width / 2, 26), score, scene);
}

/// Each goes under its portrait.
pub fn draw_names(names: [&str; 2], scene: &mut Scene) {
    let (top, half) = bounds(scene.size);
    for (name, is_left) in names.into_iter().zip([true, false]) {
        let width = (LETTER * name.len() as i32 + 5).max(PORTRAIT - 1);
        let corner = top + ivec2(if is_left { -half } else { half - width }, 27);
        scene.rectangle(corner, ivec2(width, 10), 'k');
        let mut at = corner + ivec2((width - LETTER * name.len() as i32) / 2, 1);
        for letter in name.bytes() {
            let piece = scene.tile("ring.letter", at).tint(if is_left { 'c' } else { 'p' });
            piece.frame((letter.to_ascii_uppercase() - b'A').into());
            at.x += LETTER;
        }
    }
}

/// The middle of its top edge, and half its width.
fn bounds(screen: IVec2) -> (IVec2, i32) {
    let half = (screen.x - 6).min(WIDEST) / 2;
    let (middle, highest) = match screen.x {
        ..ROOMY => (screen.x / 2, 40),
        _ => ((screen.x / 2).min(screen.x - CORNER - half), 5),
    };
    (ivec2(middle, (floor(screen) - 220).max(highest)), half)
}

fn timer(seconds: u32, top: IVec2, scene: &mut Scene) {
    for (inset, colour) in [(0, 'k'), (1, 'Y'), (2, '1')] {
        scene.rectangle(top + ivec2(-15, 0) + inset, ivec2(30, 22) - 2 * inset, colour);
    }
    for (x, digit) in [(-11, seconds / 10), (-1, seconds % 10)] {
        let piece = scene.tile("digit", top + ivec2(x, 3)).frame(digit).sized(ivec2(12, 16));
        piece.tint(hud::time_colour(seconds));
    }
}
