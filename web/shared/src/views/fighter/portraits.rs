//! Fighters standing for a picture: the list of moves, and the opponents' faces.

use macroquad::math::{IVec2, Vec2, ivec2, vec2};
use maud::{Markup, html};

use super::{
    FIRE, KICK, PUNCH,
    costumes::{Costume, TIGER},
    poses::{self, Pose},
    puppet::{Face, Puppet},
};
use crate::{messages::say, pages::pictures, scene::Scene, views::guide};

const SIZE: IVec2 = ivec2(100, 104);
const FEET: Vec2 = vec2(40.0, 102.0);

const DOWN: &str = "fighter-down";
const BACK: &str = "fighter-back";

/// Each one's name in its messages' ids, its buttons and its pose.
const MOVES: [(&str, &[&str], Pose); 8] = [
    ("jab", &[PUNCH.label], poses::JAB),
    ("kick", &[KICK.label], poses::KICK),
    ("uppercut", &[DOWN, PUNCH.label], poses::UPPERCUT),
    ("sweep", &[DOWN, KICK.label], poses::SWEEP),
    ("flying-kick", &["fighter-up", KICK.label], poses::DIVE),
    ("fireball", &[FIRE.label], poses::FIRE),
    ("high-block", &[BACK], poses::GUARD),
    ("low-block", &[DOWN, BACK], poses::GUARD_LOW),
];

pub fn move_list() -> Markup {
    let entry = |(name, buttons, pose): (&str, &[&str], Pose)| {
        let face = if buttons.contains(&BACK) { Face::Calm } else { Face::Shouting };
        let draw = |scene: &mut Scene| {
            draw(&TIGER, pose, face, FEET, scene);
            if buttons == [FIRE.label] {
                scene.figure("ring.fireball", ivec2(90, 61)).skin(1);
            }
        };
        html! {
            (pictures::inline(SIZE, draw))
            p {
                strong { (say(format!("fighter-move-{name}").as_str())) }
                @for button in buttons { " " kbd { (say(*button)) } }
                small { (say(format!("fighter-use-{name}").as_str())) }
            }
        }
    };
    guide::list("fighter-moves", MOVES.map(entry))
}

fn draw(costume: &'static Costume, pose: Pose, face: Face, feet: Vec2, scene: &mut Scene) {
    Puppet { costume, pose, face, feet, facing: 1.0, is_flashing: false }.draw(0, scene);
}

/// Its head and gloves, for the page that lists the opponents.
#[cfg(test)]
pub fn face(rival: &super::Rival) -> Scene {
    let mut scene = Scene { size: ivec2(48, 48), ..Scene::default() };
    draw(rival.costume, poses::JAB_READY, Face::Calm, vec2(21.0, 85.0), &mut scene);
    scene
}
