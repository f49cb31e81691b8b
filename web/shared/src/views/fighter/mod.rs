//! The fighter, seen from ringside.

mod actor;
mod big_top;
mod hud;
mod lessons;
mod limbs;
mod poses;
mod puppet;
mod reactions;
mod ring;
mod sounds;

use macroquad::math::{IVec2, Vec2, ivec2, vec2};
use serde_json::Value;
use tightrope_games::{
    Buttons, TICKS_PER_SECOND,
    fighter::{Event, Fighter, Side, Sight},
};

use self::{actor::Actor, lessons::Lessons};
use super::{Control, Effects, Glide, PosterShot, View, hud::Countdown};
use crate::{input::Device, messages::Message, scene::Scene};

/// Pixels in one of the game's inches.
const ZOOM: f32 = 4.0 / 3.0;
/// The share of the way to its mark that the camera covers each tick.
const CAMERA_EASE: f32 = 0.25;

const PUNCH: Control = Control { button: Buttons::A, label: "fighter-punch", key: "KeyX" };
const KICK: Control = Control { button: Buttons::B, label: "fighter-kick", key: "KeyC" };
const FIRE: Control = Control { button: Buttons::C, label: "fighter-fire", key: "KeyV" };

#[derive(Default)]
pub struct FighterView {
    clock: u32,
    actors: [Actor; 2],
    follow: Glide,
    /// The share of the crowd that is on its feet.
    excitement: f32,
    lessons: Lessons,
    countdown: Countdown,
}

impl View for FighterView {
    type Game = Fighter;

    const BLURB: &str = "Punch, kick and throw fire at a wolf who learns your habits. Hold back to \
                         block, and down for the strong blows.";
    const ART: &[&str] = &[include_str!("../../../art/fighter.txt")];
    const CONTROLS: &[Control] = &[PUNCH, KICK, FIRE];
    const POSTER: PosterShot = PosterShot { seed: 1, difficulty: 0.5, ticks: 170 };

    fn begin(&mut self, sight: &Sight) {
        self.actors = Side::BOTH.map(|side| Actor::new(sight, side));
        self.follow = Glide::still(middle(sight));
    }

    fn tick(&mut self, sight: &Sight, events: &[Event], effects: &mut Effects) {
        self.clock = self.clock.wrapping_add(1);
        for (actor, side) in self.actors.iter_mut().zip(Side::BOTH) {
            actor.tick(sight, side, events, self.clock);
        }
        self.follow.ease_to(middle(sight), CAMERA_EASE);
        self.lessons.observe(sight, events);
        self.excitement = if sight.is_over() { 1.0 } else { self.excitement * 0.98 };
        for event in events {
            reactions::answer(*event, sight, effects);
            if let Event::Struck(blow) = event {
                self.excitement += blow.damage as f32 / 16.0;
            }
        }
        for ball in Side::BOTH.into_iter().filter_map(|side| Some((side, sight.fireball(side)?))) {
            if self.clock.is_multiple_of(3) && !sight.is_over() {
                effects.animate("sparkle", pixels(ball.1.at), reactions::glow(ball.0), 1, 0.5);
            }
        }
        self.countdown.tick(sight.seconds_left(), effects);
    }

    fn draw(&self, sight: &Sight, fraction: f32, scene: &mut Scene) {
        let slack = (ring::HALF_WIDTH + 14 - scene.size.x / 2).max(0);
        let centre = (self.follow.at(fraction).x.round() as i32).clamp(-slack, slack);
        scene.camera = ivec2(centre - scene.size.x / 2, -floor(scene.size));

        let time = scene.scenery_clock(self.clock);
        scene.scenery(|scene| big_top::draw_behind(time, self.excitement, scene));
        scene.scenery(ring::draw);
        self.actors.iter().for_each(|actor| actor.draw_light(fraction, scene));
        // Whoever struck last is in front, so that the blow can be seen.
        let mut order = self.actors.each_ref();
        order.sort_by_key(|actor| actor.last_attack);
        order.iter().for_each(|actor| actor.draw(self.clock, fraction, scene));
        for side in Side::BOTH.into_iter().filter(|_| !sight.is_over()) {
            if let Some(ball) = sight.fireball(side) {
                let at = pixels(ball.at).as_ivec2() + ivec2(-3 * ball.heading, 7);
                let piece = scene.figure("ring.fireball", at).frame(self.clock / 4);
                piece.skin((side == Side::Player).into()).flip(ball.heading < 0);
            }
        }
        scene.scenery(|scene| big_top::draw_in_front(time, self.excitement, scene));
    }

    fn draw_hud(&self, sight: &Sight, earlier_score: u64, scene: &mut Scene) {
        hud::draw(sight, &self.actors, earlier_score, self.clock, scene);
    }

    fn music(_sight: &Sight) -> &'static str {
        "big-top"
    }

    fn hint(&self, _sight: &Sight, device: Device) -> Option<Message> {
        self.lessons.hint(device)
    }

    fn remarks(&self) -> Vec<Message> {
        Vec::from_iter(self.lessons.remark().map(Message::new))
    }

    fn describe(plan: &Value) -> Message {
        let seconds = plan["reaction"].as_f64().unwrap_or_default() / f64::from(TICKS_PER_SECOND);
        let id =
            if plan["character"] == "bull" { "fighter-plan-bull" } else { "fighter-plan-wolf" };
        Message::new(id).with("seconds", format!("{seconds:.2}"))
    }
}

/// The game's `y` runs up and the scene's runs down, so the fight lies above the scene's origin.
fn pixels(place: [i32; 2]) -> Vec2 {
    IVec2::from(place).as_vec2() * vec2(ZOOM, -ZOOM) / Sight::INCH as f32
}

fn middle(sight: &Sight) -> Vec2 {
    Side::BOTH.map(|side| pixels(sight.body(side).at)).iter().sum::<Vec2>() / 2.0
}

/// How far down the screen the fighters stand. A tall one keeps room below for thumbs.
fn floor(screen: IVec2) -> i32 {
    (screen.y - 40).min(screen.y / 2 + 90)
}
