//! Dresses a pose: a head from the atlas, on a body of limbs.

use macroquad::math::{Vec2, ivec2, vec2};

use super::{
    ZOOM,
    costumes::{Costume, Tail},
    limbs::{self, Coat, Limb},
    poses::{Pose, wave},
};
use crate::scene::Scene;

/// The length of each of an arm's two bones and of a leg's, in inches.
const ARM: f32 = 10.5;
const LEG: f32 = 13.5;

/// The frames of a head.
#[derive(Clone, Copy, Default)]
pub enum Face {
    #[default]
    Calm,
    Shouting,
    Hurt,
}

pub struct Puppet {
    pub costume: &'static Costume,
    pub pose: Pose,
    pub face: Face,
    pub feet: Vec2,
    /// 1 for right and -1 for left.
    pub facing: f32,
    pub is_flashing: bool,
}

impl Puppet {
    /// Where a point of the pose is in the scene.
    pub fn place(&self, point: Vec2) -> Vec2 {
        self.feet + point * vec2(self.facing, -1.0) * ZOOM
    }

    pub fn draw(&self, clock: u32, scene: &mut Scene) {
        let Pose([hip, chest, head, far_hand, near_hand, far_ankle, near_ankle]) = self.pose;
        let (costume, up) = (self.costume, (chest - hip).normalize_or(Vec2::Y));
        let (ahead, time) = (-up.perp(), (clock % 3600) as f32 / 60.0);
        let waist = hip + up * 3.0;
        let trunk = [
            self.limb((waist, 5.2), (chest - up * 1.5, 7.8), costume.trunk),
            self.limb(
                (waist + ahead * 2.0, 2.4),
                (chest + ahead * 2.6 - up * 2.0, 4.4),
                costume.chest,
            ),
            self.limb((hip - ahead, 5.0), (hip + ahead, 5.0), costume.trousers),
        ];
        let knot = waist + ahead * 3.0;
        let belt = [
            self.limb((waist - ahead * 4.6, 1.3), (waist + ahead * 4.6, 1.3), costume.belt),
            self.limb((knot, 1.0), (knot + vec2(2.0 + wave(time), -7.0), 1.2), costume.belt),
        ];
        let ribbons = costume.headband.into_iter().flat_map(|coat| {
            let (knot, flutter) = (head + vec2(-9.0, 3.0), |lag| 1.5 * wave(2.0 * time + lag));
            [vec2(-9.0, flutter(0.0)), vec2(-7.0, flutter(0.3) - 5.0)]
                .map(|end| self.limb((knot, 0.8), (knot + end, 1.3), coat))
        });
        let [far_arm, near_arm] = [(4.0, far_hand), (-4.5, near_hand)]
            .map(|(side, hand)| self.arm(chest + ahead * side + up * 0.5, hand));
        let behind: [&[Limb]; 7] = [
            &self.tail(hip - ahead * 4.0, time),
            &Vec::from_iter(ribbons),
            &far_arm,
            &self.leg(hip + ahead * 2.0, far_ankle),
            &trunk,
            &self.leg(hip - ahead * 1.5 - up, near_ankle),
            &belt,
        ];
        behind.iter().for_each(|shape| limbs::draw(shape, self.is_flashing, scene));
        let chin = self.place(head + Vec2::X).round().as_ivec2() + ivec2(0, 13);
        let piece = scene.figure(costume.head, chin).frame(self.face as u32);
        piece.skin(self.is_flashing.into()).flip(self.facing < 0.0);
        for shape in [&far_arm[2..], &near_arm] {
            limbs::draw(shape, self.is_flashing, scene);
        }
    }

    /// The last two limbs are the glove.
    fn arm(&self, shoulder: Vec2, hand: Vec2) -> [Limb; 4] {
        let elbow = bend(shoulder, hand, ARM, -1.0);
        let along = (hand - elbow).normalize_or_zero();
        [
            self.limb((shoulder, 3.8), (elbow, 2.7), self.costume.limbs),
            self.limb((elbow, 2.8), (hand, 2.4), self.costume.limbs),
            self.limb((hand - along * 3.2, 2.7), (hand, 2.7), "ww5"),
            self.limb((hand - along * 0.4, 3.7), (hand + along * 0.6, 3.8), self.costume.gloves),
        ]
    }

    fn leg(&self, hip: Vec2, ankle: Vec2) -> [Limb; 4] {
        let knee = bend(hip, ankle, LEG, 1.0);
        let shin = (ankle - knee).normalize_or_zero();
        let is_planted = ankle.y < 2.9;
        let toe = ankle + if is_planted { vec2(5.0, -0.4) } else { shin * 2.5 + shin.perp() * 3.5 };
        [
            self.limb((knee, 2.6), (ankle, 2.1), self.costume.limbs),
            self.limb((ankle, 2.3), (toe, 2.1), self.costume.chest),
            self.limb((knee, 3.9), (knee.lerp(ankle, 0.5), 3.5), self.costume.trousers),
            self.limb((hip, 4.6), (knee, 3.9), self.costume.trousers),
        ]
    }

    fn tail(&self, root: Vec2, time: f32) -> [Limb; 3] {
        let Tail { length, radii, coat, tip } = self.costume.tail;
        let curl = [Vec2::ZERO, vec2(-8.0, -2.0), vec2(-14.0, 2.0), vec2(-17.0, 9.0)];
        let joint = |at: usize| {
            let sway = at as f32 * wave(time * 0.75 - at as f32 / 8.0);
            (root + (curl[at] + vec2(0.7, 0.6) * sway) * length, radii[at])
        };
        [0, 1, 2].map(|at| self.limb(joint(at), joint(at + 1), if at == 2 { tip } else { coat }))
    }

    fn limb(&self, from: (Vec2, f32), to: (Vec2, f32), coat: Coat) -> Limb {
        let end = |(at, radius): (Vec2, f32)| (self.place(at), radius * self.costume.bulk * ZOOM);
        Limb([from, to].map(end), coat)
    }
}

/// The joint between two bones of one `length`, on one `side` of the line and above the floor.
/// They stretch if they must.
fn bend(root: Vec2, end: Vec2, length: f32, side: f32) -> Vec2 {
    let half = (end - root) / 2.0;
    let bulge = (length * length - half.length_squared()).max(0.0).sqrt();
    let joint = root + half + half.perp().normalize_or_zero() * side * bulge;
    joint.with_y(joint.y.max(3.0))
}
