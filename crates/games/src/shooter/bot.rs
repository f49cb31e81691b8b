//! A simulated player. Every so often it glances at the sky and picks a short move. It sees new
//! bullets late, overlooks some altogether, misjudges where the rest are, and aims loosely.

use tightrope_adapt::Skill;
use tightrope_determinism::{Seed, Stream, maths::lerp};

use super::{Gift, Owl, Point, Shape, Shooter, Sight, tuning::*};
use crate::{Bot, Buttons, Quirk};

/// At skill 0 and at skill 1: times in ticks, lengths in pixels, and shares.
const GLANCE_EVERY: (f64, f64) = (15.0, 10.0);
const REACTION: (f64, f64) = (24.0, 13.0);
const OVERLOOKED: (f64, f64) = (0.5, 0.1);
const MISJUDGEMENT: (f64, f64) = (4.0, 1.8);
const AIM_ERROR: (f64, f64) = (16.0, 7.0);
const LEAD: (f64, f64) = (0.2, 0.8);
const SCREECH_CHANCE: (f64, f64) = (0.15, 0.4);

const NEAR: i32 = 72 * PIXEL;
const LOOK_AHEAD: f32 = 26.0;
/// The gap that it likes to leave, in pixels.
const BERTH: f32 = 8.0;
const HOME_ROW: f32 = 196.0;
/// What being a pixel from its goal costs, where a certain hit costs about 1.
const PULL: f32 = 0.002;
/// With this many threats near, it may screech.
const CROWD: usize = 6;

const MOVES: [u16; 8] = [1, 2, 4, 8, 5, 6, 9, 10];

type Pixels = [f32; 2];

/// The shooter's bot. A collector chases every firefly, and its one weakness is to overlook hornets' stings.
pub struct Pilot {
    skill: f64,
    quirk: Option<Quirk>,
    stream: Stream,
    /// Which bullets it overlooks.
    blind_spot: u32,
    held: Buttons,
    hold_for: u32,
    next_glance: u32,
    threats: Vec<Threat>,
}

/// Where it seems to be, from the owl.
struct Threat {
    at: Pixels,
    velocity: Pixels,
    reach: f32,
}

impl Bot<Shooter> for Pilot {
    fn new(skill: Skill, player: Seed, round: u32) -> Self {
        let mut stream = player.stream("pilot", round);
        Self {
            skill: skill.get(),
            quirk: None,
            blind_spot: stream.below(u32::MAX),
            stream,
            held: Buttons::NONE,
            hold_for: 0,
            next_glance: 0,
            threats: Vec::new(),
        }
    }

    fn take_on(&mut self, quirk: Quirk) {
        self.quirk = Some(quirk);
    }

    fn press(&mut self, sight: &Sight) -> Buttons {
        if sight.tick() >= self.next_glance {
            let period = (self.habit(GLANCE_EVERY) * self.stream.between(0.8, 1.3)) as u32;
            self.next_glance = sight.tick() + period;
            self.glance(*sight, period);
        }
        let buttons = if self.hold_for > 0 { self.held } else { Buttons::NONE };
        self.hold_for = self.hold_for.saturating_sub(1);
        buttons
    }
}

impl Pilot {
    fn habit(&self, (novice, expert): (f64, f64)) -> f64 {
        lerp(novice, expert, self.skill)
    }

    fn glance(&mut self, sight: Sight, period: u32) {
        self.notice(sight);
        let (owl, goal) = (sight.owl().at.in_pixels(), self.goal(sight));
        let towards = if goal[0] < owl[0] { Buttons::LEFT } else { Buttons::RIGHT };
        let nudge = ((goal[0] - owl[0]).abs() * PIXEL as f32 / SPEED as f32) as u32;
        let moves = MOVES.map(|bits| (Buttons::from_bits(bits), period)).into_iter();
        let moves =
            [(Buttons::NONE, period), (towards, nudge.min(period))].into_iter().chain(moves);
        let costed = moves.map(|it| (self.cost(owl, goal, it), it));
        if let Some((_, best)) = costed.min_by(|a, b| a.0.total_cmp(&b.0)) {
            (self.held, self.hold_for) = best;
        }
        let is_crowded = self.threats.len() >= CROWD && sight.owl().recharge == 0;
        if is_crowded && self.stream.chance(self.habit(SCREECH_CHANCE)) {
            self.held = self.held | Buttons::A;
        }
    }

    fn notice(&mut self, sight: Sight) {
        let (owl, reaction) = (sight.owl().at, self.habit(REACTION) as u32);
        let overlooked = (self.habit(OVERLOOKED) * f64::from(u32::MAX)) as u32;
        let (blind_spot, error) = (self.blind_spot, self.habit(MISJUDGEMENT));
        let unseen = (self.quirk == Some(Quirk::OneWeakness)).then_some(Shape::Sting);
        let bullets = sight.bullets().iter().filter(|bullet| {
            bullet.fired + reaction <= sight.tick()
                && Some(bullet.shape) != unseen
                && bullet.id.wrapping_mul(0x9E37_79B9).wrapping_add(blind_spot) >= overlooked
        });
        let bullets = bullets.map(|it| (it.at, it.velocity, it.shape.radius() + OWL_RADIUS));
        let bodies = sight.enemies().map(|it| (it.at, it.velocity, it.species.radius()));
        let near = bullets.chain(bodies).filter(|(at, ..)| at.is_within(NEAR, owl));
        self.threats.clear();
        self.threats.extend(near.map(|(at, velocity, radius): (Point, Point, i32)| Threat {
            at: (at - owl).in_pixels().map(|it| it + (error * self.stream.noise()) as f32),
            velocity: velocity.in_pixels(),
            reach: (radius / PIXEL) as f32 + BERTH,
        }));
    }

    /// Under a heart or a feather if one is coming, or else under the nearest enemy.
    fn goal(&mut self, sight: Sight) -> Pixels {
        let (owl, lead) = (sight.owl().at, self.habit(LEAD) as f32);
        let wants_all = self.quirk == Some(Quirk::Collecting);
        let mut prizes = sight.pickups().iter().filter(|it| wants_all || it.gift != Gift::Firefly);
        let x = match prizes.find(|it| it.at.y > FIELD / 2) {
            Some(prize) => prize.at.in_pixels()[0],
            None => {
                let above = sight.enemies().filter(|it| it.at.y < owl.y && !it.is_diving);
                above.min_by_key(|it| (it.at.x - owl.x).abs()).map_or(120.0, |enemy| {
                    let flight = ((owl.y - enemy.at.y) / SHOT_SPEED) as f32;
                    enemy.at.in_pixels()[0] + lead * flight * enemy.velocity.in_pixels()[0]
                })
            }
        };
        [x + (self.habit(AIM_ERROR) * self.stream.noise()) as f32, HOME_ROW]
    }

    /// The danger of making a move and then keeping still, and how far from its goal that leaves it.
    fn cost(&self, owl: Pixels, goal: Pixels, (buttons, ticks): (Buttons, u32)) -> f32 {
        let (stride, ticks) = (Owl::stride(buttons).in_pixels(), ticks.max(1) as f32);
        let [least, most] = Point::new(OWL_MARGIN, FIELD - OWL_MARGIN).in_pixels();
        let end = [0, 1].map(|it| (owl[it] + stride[it] * ticks).clamp(least, most));
        let stride = [0, 1].map(|it| (end[it] - owl[it]) / ticks);
        let danger = |Threat { at, velocity, reach }: &Threat| {
            let closing = [0, 1].map(|it| velocity[it] - stride[it]);
            let later = [0, 1].map(|it| at[it] + closing[it] * ticks);
            let closeness = |gap: f32| (1.0 - gap / (reach * reach)).max(0.0);
            let moving = closeness(least_gap_squared(*at, closing, ticks));
            moving.max(0.7 * closeness(least_gap_squared(later, *velocity, LOOK_AHEAD - ticks)))
        };
        let astray = (end[0] - goal[0]).abs() + 0.7 * (end[1] - goal[1]).abs();
        self.threats.iter().map(danger).sum::<f32>() + PULL * astray
    }
}

/// How near to the origin something comes within `ticks`.
fn least_gap_squared([x, y]: Pixels, [across, down]: Pixels, ticks: f32) -> f32 {
    let when = (-(x * across + y * down) / (across * across + down * down + 1e-6)).min(ticks);
    let [x, y] = [x + across * when.max(0.0), y + down * when.max(0.0)];
    x * x + y * y
}
