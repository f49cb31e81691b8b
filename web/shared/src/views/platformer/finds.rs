//! What a journey is for: notes, instruments and medals.

use macroquad::math::{IVec2, ivec2};
use tightrope_games::platformer::{Award, End, Medal, Sight, Stage};

use super::{TILE, pixels};
use crate::scene::{Piece, Scene};

pub const NOTES: usize = 16;

/// The stages after the trail, each with its award if it has been won.
pub fn stages(awards: &[Award]) -> impl Iterator<Item = (Stage, Option<Award>)> + Clone {
    Stage::all().skip(1).map(|stage| (stage, awards.get(stage.number() - 1).copied()))
}

pub fn notes(awards: &[Award]) -> usize {
    stages(awards)
        .filter(|(stage, award)| stage.has_prize() && award.is_some_and(|it| it.prize))
        .count()
}

/// Without one, its empty place.
pub fn medal(medal: Option<Medal>, foot: IVec2, scene: &mut Scene) {
    scene.figure("found.medal", foot).skin(match medal {
        Some(Medal::Gold) => 0,
        Some(Medal::Bronze) => 1,
        Some(Medal::Silver) => 2,
        None => 3,
    });
}

/// A level's note or a set piece's instrument, or its shadow.
pub fn prize(stage: Stage, is_found: bool, foot: IVec2, scene: &mut Scene) -> &mut Piece {
    let sprite = if stage.is_set_piece() { "found.instrument" } else { "found.note" };
    scene.figure(sprite, foot).frame(stage.world() as u32).skin((!is_found).into())
}

/// Those in a level. At the flag, the fox holds up what it has earned.
pub fn draw(sight: &Sight, fox: IVec2, clock: u32, scene: &mut Scene) {
    let Some(stage) = sight.stage() else { return };
    let bob = ivec2(0, ((clock / 8 % 8) as i32 - 4).abs() - 3);
    let lying = match sight.prize() {
        Some((at, false)) => Some(pixels(at).as_ivec2()),
        _ if stage.is_set_piece() && sight.end() != Some(End::Finished) => {
            Some(pixels(sight.flag()).as_ivec2() - ivec2(12, 6))
        }
        _ => None,
    };
    if let Some(foot) = lying {
        for (glint, at) in (0..).zip([ivec2(-11, -12), ivec2(11, -6), ivec2(4, -17)]) {
            scene.figure("sparkle", foot + at).frame(clock / 9 + glint).tint('w');
        }
        prize(stage, true, foot + bob, scene);
        scene.keep_clear(foot - ivec2(1, 2) * TILE, IVec2::splat(2 * TILE));
    }
    if let Some(award) = sight.award() {
        let apart = ivec2(9 * i32::from(award.prize), 0);
        medal(Some(award.medal()), fox + bob - ivec2(0, 20) - apart, scene);
        if award.prize {
            prize(stage, true, fox + bob - ivec2(0, 20) + apart, scene);
        }
    } else if sight.prize().is_some_and(|(_, is_taken)| is_taken) && !sight.is_down() {
        scene.figure("found.note.small", fox + bob - ivec2(10, 17));
    }
}
