//! The shooter, seen from above. The field's top left corner is the scene's origin.

mod actors;
mod backdrop;
mod hud;
mod lessons;
mod reactions;
mod sounds;

use macroquad::math::{IVec2, Vec2, ivec2};
use serde_json::Value;
use tightrope_games::{
    Buttons,
    shooter::{Event, Point, Shooter, Sight},
};

use self::{actors::Actors, lessons::Lessons};
use super::{Control, Effects, PosterShot, View};
use crate::{input::Device, messages::Message, scene::Scene};

const FIELD: i32 = Sight::FIELD;

const SCREECH: Control = Control { button: Buttons::A, label: "shooter-screech", key: "Space" };
const GLIDE: Control = Control { button: Buttons::B, label: "shooter-glide", key: "KeyC" };

#[derive(Default)]
pub struct ShooterView {
    clock: u32,
    actors: Actors,
    lessons: Lessons,
}

impl View for ShooterView {
    type Game = Shooter;

    const BLURB: &str = "The moths are marching on the moon. Weave through their fire, chain your \
                         kills, and bring down their General.";
    const ART: &[&str] = &[
        include_str!("../../../art/shooter-actors.txt"),
        include_str!("../../../art/shooter-terrain.txt"),
    ];
    const CONTROLS: &[Control] = &[SCREECH, GLIDE];
    const POSTER: PosterShot = PosterShot { seed: 2, difficulty: 0.45, ticks: 470 };

    fn begin(&mut self, _sight: &Sight) {
        self.actors = Actors::default();
    }

    fn tick(&mut self, sight: &Sight, events: &[Event], effects: &mut Effects) {
        // Three days pass before the land jumps back.
        self.clock = (self.clock + 1) % (1 << 24);
        self.actors.tick(sight, events);
        self.lessons.observe(sight, events);
        events.iter().for_each(|event| reactions::answer(*event, sight, effects));
    }

    fn draw(&self, sight: &Sight, fraction: f32, scene: &mut Scene) {
        let spare = scene.size - FIELD;
        let above = match spare.y {
            // A poster is too short for the field, so it keeps the owl in view.
            ..0 => (scene.size.y - 20 - pixels(sight.owl().at).y as i32).clamp(spare.y, 0),
            0..=120 => spare.y / 2,
            // A tall screen leaves more room below, for thumbs.
            _ => spare.y * 3 / 8,
        };
        scene.camera = -ivec2(spare.x / 2, above);
        let time = scene.scenery_clock(self.clock) as i32;
        scene.scenery(|scene| backdrop::draw_land(sight.scenery(), time, scene));
        self.actors.draw(sight, self.clock, if sight.is_over() { 1.0 } else { fraction }, scene);
        backdrop::draw_border(time, scene);
        actors::draw_warnings(sight, self.clock, scene);
    }

    fn draw_hud(&self, sight: &Sight, earlier_score: u64, scene: &mut Scene) {
        hud::draw(sight, earlier_score, self.actors.shown_health(), self.clock, scene);
    }

    fn music(_sight: &Sight) -> &'static str {
        "moonlight"
    }

    fn hint(&self, sight: &Sight, device: Device) -> Option<Message> {
        self.lessons.hint(sight, device)
    }

    fn describe(plan: &Value) -> Message {
        let difficulty = plan["difficulty"].as_f64().unwrap_or_default();
        let scenery = &backdrop::SCENERIES[Sight::scenery_at(difficulty) as usize];
        let enemies = plan["knobs"]["enemies"].as_u64().unwrap_or_default();
        Message::new("shooter-plan")
            .with("place", Message::new(scenery.name))
            .with("count", enemies)
    }
}

fn pixels(point: Point) -> Vec2 {
    point.in_pixels().into()
}

/// Where something was `fraction` of the way through the last tick.
fn between(at: Point, velocity: Point, fraction: f32) -> IVec2 {
    (pixels(at) - pixels(velocity) * (1.0 - fraction)).round().as_ivec2()
}
