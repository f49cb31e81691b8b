//! The platformer, seen from the side.

mod actors;
mod backdrop;
mod hud;
mod lessons;
mod reactions;
mod sounds;
mod terrain;

use macroquad::math::{IVec2, Vec2, ivec2, vec2};
use serde_json::Value;
use tightrope_games::{
    Buttons,
    platformer::{Event, Platformer, Point, Sight},
};

use self::{actors::Actors, lessons::Lessons};
use super::{Control, Effects, Glide, PosterShot, View, hud::Countdown, tiles::TILE};
use crate::{input::Device, messages::Message, scene::Scene};

/// The share of the way to its mark that the camera covers each tick.
const CAMERA_EASE: f32 = 0.2;
/// How far ahead of the fox it looks: at least, and at a run.
const LOOK_AHEAD: (f32, f32) = (30.0, 64.0);
const LOOK_EASE: f32 = 0.035;
const LEAST_BEHIND: i32 = 40;

const JUMP: Control = Control { button: Buttons::A, label: "platformer-jump", key: "Space" };
const RETRY: Control = Control { button: Buttons::B, label: "platformer-retry", key: "KeyC" };

#[derive(Default)]
pub struct PlatformerView {
    clock: u32,
    /// Where the camera thinks the fox is, and how far ahead of that it looks.
    follow: Glide,
    actors: Actors,
    lessons: Lessons,
    countdown: Countdown,
}

impl View for PlatformerView {
    type Game = Platformer;

    const BLURB: &str = "Run, leap and bounce from the meadows to the volcano. The trail is laid \
                         as you go, and there is always a way to the flag.";
    const ART: &[&str] = &[
        include_str!("../../../art/platformer-actors.txt"),
        include_str!("../../../art/platformer-terrain.txt"),
    ];
    const CONTROLS: &[Control] = &[JUMP, RETRY];
    const POSTER: PosterShot = PosterShot { seed: 3, difficulty: 0.15, ticks: 330 };
    const UP_KEY_IS_A: bool = true;
    const ASKS_RATING: bool = true;
    const UPRIGHT_WIDTH: Option<f64> = Some((Sight::AHEAD * TILE + LEAST_BEHIND) as f64);

    fn begin(&mut self, sight: &Sight) {
        self.actors = Actors::new(sight);
        self.follow = Glide::still(vec2(pixels(sight.position()).x, LOOK_AHEAD.0));
    }

    fn tick(&mut self, sight: &Sight, events: &[Event], effects: &mut Effects) {
        self.clock = self.clock.wrapping_add(1);
        self.actors.tick(sight, events);
        self.lessons.observe(sight, events);
        let look = match pixels(sight.speed()).x {
            1.0.. => LOOK_AHEAD.1,
            ..-1.0 => -LOOK_AHEAD.0,
            _ => self.follow.now.y.max(LOOK_AHEAD.0),
        };
        let Vec2 { x, y } = self.follow.now;
        let fox = pixels(sight.position()).x;
        self.follow.move_to(vec2(x + (fox - x) * CAMERA_EASE, y + (look - y) * LOOK_EASE));
        events.iter().for_each(|event| reactions::answer(*event, sight, effects));
        self.countdown.tick(sight.seconds_left(), effects);
    }

    fn draw(&self, sight: &Sight, fraction: f32, scene: &mut Scene) {
        let (fox, follow) = (self.actors.fox_at(fraction).x, self.follow.at(fraction));
        // A narrow screen gives up the view behind, so that everyone sees as far ahead.
        let behind = (scene.size.x as f32 / 2.0 - follow.y)
            .min((scene.size.x - Sight::AHEAD * TILE) as f32 - (fox - follow.x).max(0.0));
        // Rounding the gap and not the camera keeps the fox from trembling as the view scrolls.
        let left = (fox.round() + (follow.x - behind - fox).round()) as i32;
        let spare = (scene.size.y - (Sight::ROWS + 1) * TILE).max(-24);
        // An upright screen keeps the level clear of the hints and thumbs.
        let earth_below = if scene.size.y > scene.size.x { spare * 11 / 20 } else { spare / 3 };
        scene.camera = ivec2(left.max(0), earth_below - scene.size.y);

        scene.scenery(|scene| {
            backdrop::draw(sight.scenery(), scene.scenery_clock(self.clock), scene)
        });
        self.actors.draw_behind_terrain(sight, self.clock, fraction, scene);
        terrain::draw(sight, self.clock, self.actors.spring(), scene);
        self.actors.draw(sight, self.clock, fraction, scene);
    }

    fn draw_hud(&self, sight: &Sight, earlier_score: u64, scene: &mut Scene) {
        hud::draw(sight, earlier_score, self.clock, scene);
    }

    fn music(sight: &Sight) -> &'static str {
        ["meadow", "canyon", "snowfield", "volcano"][sight.scenery() as usize]
    }

    fn hint(&self, sight: &Sight, device: Device) -> Option<Message> {
        self.lessons.hint(sight, device)
    }

    fn describe(plan: &Value) -> Message {
        let difficulty = plan["difficulty"].as_f64().unwrap_or_default();
        let scenery = &backdrop::SCENERIES[Sight::scenery_at(difficulty) as usize];
        let hearts = plan["hearts"].as_u64().unwrap_or_default();
        Message::new("platformer-plan")
            .with("place", Message::new(scenery.name))
            .with("count", hearts)
    }
}

/// The game's `y` runs up and the scene's runs down, so the level lies above the scene's origin.
fn pixels(point: Point) -> Vec2 {
    Vec2::from(point.in_tiles()) * vec2(1.0, -1.0) * TILE as f32
}

/// A tile's top left corner.
fn corner(column: i32, row: i32) -> IVec2 {
    ivec2(column, -row - 1) * TILE
}
