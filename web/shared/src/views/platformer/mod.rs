//! The platformer, seen from the side.

mod actors;
mod backdrop;
mod camera;
mod dance;
mod finds;
mod guardians;
mod hud;
mod lessons;
mod map;
mod pursuer;
mod reactions;
mod record;
mod sounds;
mod terrain;
#[cfg(test)]
mod tests;
mod words;

use macroquad::math::{IVec2, Vec2, ivec2, vec2};
use maud::{Markup, html};
use serde_json::Value;
use tightrope_games::{
    Buttons,
    platformer::{End, Event, Platformer, Point, Sight, Stage},
};
use tightrope_log::RoundRecord;

use self::{actors::Actors, camera::Camera, guardians::Guardians, lessons::Lessons};
use super::{Control, Effects, PosterShot, View, hud::Countdown, tiles::TILE};
use crate::{
    input::{Device, Pointer},
    messages::Message,
    scene::Scene,
};

const LEAST_BEHIND: i32 = 40;
const FADE_TICKS: u32 = 15;
/// After the last flag: when the dance begins, and when the summary takes over.
const DANCE_TICKS: (u32, u32) = (170, 900);

const JUMP: Control = Control { button: Buttons::A, label: "platformer-jump", key: "Space" };
const RETRY: Control = Control { button: Buttons::B, label: "platformer-retry", key: "KeyC" };

#[derive(Default)]
pub struct PlatformerView {
    clock: u32,
    /// Ticks since the map, the level or its end came up.
    age: u32,
    is_on_map: bool,
    /// The stage whose stop the fox has walked to, and whether it had to this time.
    stop: (Option<Stage>, bool),
    camera: Camera,
    actors: Actors,
    guardians: Guardians,
    lessons: Lessons,
    countdown: Countdown,
}

impl View for PlatformerView {
    type Game = Platformer;

    const BLURB: &str = "A drake has made off with the band's instruments. Run, leap and soar from \
                         the meadows to the volcano, and bring them home for the dance.";
    const ART: &[&str] = &[
        include_str!("../../../art/platformer-actors.txt"),
        include_str!("../../../art/platformer-terrain.txt"),
        include_str!("../../../art/platformer-worlds.txt"),
        include_str!("../../../art/platformer-guardians.txt"),
        include_str!("../../../art/platformer-map.txt"),
    ];
    const CONTROLS: &[Control] = &[JUMP, RETRY];
    const POSTER: PosterShot = PosterShot { seed: 3, difficulty: 0.15, ticks: 330 };
    const UP_KEY_IS_A: bool = true;
    const ASKS_RATING: bool = true;
    const UPRIGHT_WIDTH: Option<f64> = Some((Sight::AHEAD * TILE + LEAST_BEHIND) as f64);

    fn begin(&mut self, sight: &Sight) {
        (self.actors, self.camera) = (Actors::new(sight), Camera::new(sight));
        (self.guardians, self.is_on_map) = (Guardians::default(), sight.map_ticks() > 0);
        self.age = if self.is_on_map { 0 } else { FADE_TICKS };
        self.stop = (sight.stage(), self.stop.0 != sight.stage());
        self.lessons.begin();
    }

    fn steer(&mut self, _sight: &Sight, buttons: Buttons, _pointer: Option<Pointer>) -> Buttons {
        self.lessons.steer(buttons)
    }

    fn tick(&mut self, sight: &Sight, events: &[Event], effects: &mut Effects) {
        let was_on_map = std::mem::replace(&mut self.is_on_map, sight.map_ticks() > 0);
        let is_new_scene =
            was_on_map != self.is_on_map || events.iter().any(|it| matches!(it, Event::Ended(_)));
        (self.clock, self.age) =
            (self.clock.wrapping_add(1), if is_new_scene { 0 } else { self.age + 1 });
        if sight.awards().is_some() {
            map::prepare(self.clock);
        }
        self.actors.tick(sight, events);
        self.guardians.tick(sight, events);
        self.camera.tick(sight);
        self.lessons.observe(sight, events);
        events.iter().for_each(|event| reactions::answer(*event, sight, effects));
        reactions::accompany(sight, self.clock, effects);
        self.countdown.tick(sight.seconds_left(), effects);
    }

    fn draw(&self, sight: &Sight, fraction: f32, scene: &mut Scene) {
        if self.is_on_map {
            return map::draw(
                sight,
                if self.stop.1 { self.age } else { u32::MAX },
                self.clock,
                scene,
            );
        }
        let since_dark = if let Some(notes) = self.dance(sight) {
            dance::draw(notes, scene.size.y / 6, self.clock, scene);
            self.age - DANCE_TICKS.0
        } else {
            self.draw_level(sight, fraction, scene);
            if sight.end().is_some() { FADE_TICKS } else { self.age }
        };
        if since_dark < FADE_TICKS {
            scene.wash('k').fade(1.0 - since_dark as f32 / FADE_TICKS as f32);
        }
    }

    fn draw_hud(&self, sight: &Sight, earlier_score: u64, scene: &mut Scene) {
        if self.is_on_map {
            map::draw_hud(sight.awards().unwrap_or_default(), earlier_score, scene);
        } else if self.dance(sight).is_none() {
            hud::draw(sight, earlier_score, self.clock, scene);
        }
    }

    fn music(sight: &Sight) -> &'static str {
        let tracks = match sight.stage() {
            _ if sight.map_ticks() > 0 => return "island",
            _ if is_journeys_end(sight) => return "dance",
            Some(stage) if stage.is_set_piece() => ["guardian", "guardian", "avalanche", "drake"],
            _ => ["meadow", "canyon", "snowfield", "volcano"],
        };
        tracks[sight.scenery() as usize]
    }

    fn hint(&self, _sight: &Sight, device: Device) -> Option<Message> {
        self.lessons.hint(device)
    }

    fn goal(sight: &Sight) -> Message {
        words::goal(sight.stage())
    }

    fn place(sight: &Sight) -> Option<Message> {
        sight.stage().map(words::place)
    }

    fn card(&self, sight: &Sight, _device: Device) -> Option<Markup> {
        self.dance(sight)
            .map(|notes| html! { div.foxtrot-ending role="status" { (record::ending(notes)) } })
    }

    fn interlude_ticks(sight: &Sight) -> Option<u32> {
        is_journeys_end(sight).then_some(DANCE_TICKS.1)
    }

    fn tally(sight: &Sight) -> Vec<(Message, u32)> {
        words::tally(sight)
    }

    fn recap(round: &RoundRecord) -> Option<Message> {
        Some(words::recap(round))
    }

    fn journey_record(rounds: &[RoundRecord]) -> Markup {
        record::of_journey(rounds)
    }

    fn describe(plan: &Value) -> Message {
        words::describe(plan)
    }
}

impl PlatformerView {
    /// The notes that were found, once the dance has begun.
    fn dance(&self, sight: &Sight) -> Option<usize> {
        sight
            .awards()
            .filter(|_| is_journeys_end(sight) && self.age >= DANCE_TICKS.0)
            .map(finds::notes)
    }

    fn draw_level(&self, sight: &Sight, fraction: f32, scene: &mut Scene) {
        let fox = self.actors.fox_at(fraction);
        scene.camera = self.camera.corner(fox.x, fraction, scene.size);
        scene.scenery(|scene| {
            backdrop::draw(sight.scenery(), scene.scenery_clock(self.clock), scene)
        });
        self.actors.draw_behind_terrain(sight, self.clock, fraction, scene);
        self.guardians.draw_behind_terrain(sight, self.clock, fraction, scene);
        terrain::draw(sight, self.clock, self.actors.spring(), scene);
        self.guardians.draw(sight, self.clock, fraction, scene);
        self.actors.draw(sight, self.clock, fraction, scene);
        let fox = fox.round().as_ivec2();
        finds::draw(sight, fox, self.clock, scene);
        pursuer::draw(sight, self.clock, scene);

        scene.keep_clear(fox - ivec2(2, 3) * TILE, ivec2(4, 3) * TILE);
        // The way ahead. It does not follow a jump, or the page's words would too.
        scene.keep_clear(ivec2(fox.x - TILE, -9 * TILE), ivec2(Sight::AHEAD + 1, 7) * TILE);
    }
}

fn is_journeys_end(sight: &Sight) -> bool {
    (sight.stage(), sight.end()) == (Some(Stage::LAST), Some(End::Finished))
        && sight.awards().is_some()
}

/// The game's `y` runs up and the scene's runs down, so the level lies above the scene's origin.
fn pixels(point: Point) -> Vec2 {
    Vec2::from(point.in_tiles()) * vec2(1.0, -1.0) * TILE as f32
}

/// A tile's top left corner.
fn corner(column: i32, row: i32) -> IVec2 {
    ivec2(column, -row - 1) * TILE
}
