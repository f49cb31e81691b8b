//! The maze, seen from above by torchlight or daylight.

mod actors;
mod hud;
mod lessons;
mod map;
mod reactions;
mod sounds;
mod terrain;

use macroquad::math::{BVec2, IVec2, Vec2};
use maud::Markup;
use serde_json::Value;
use tightrope_games::{
    Buttons,
    maze::{Event, MazeGame, Point, Points, Sight},
};
use tightrope_log::RoundRecord;

use self::{actors::Actors, lessons::Lessons};
use super::{
    Control, Effects, Glide, PosterShot, View,
    fireworks::Fireworks,
    guide,
    hud::{Countdown, LOW_SECONDS, ORIGIN},
    tiles::{TILE, corner},
    variety::flicker,
};
use crate::{input::Device, messages::Message, scene::Scene};

/// The share of the way to the King that the camera covers each tick.
const CAMERA_EASE: f32 = 0.16;
/// How far past the outer wall the camera may look.
const CAMERA_MARGIN: f32 = 4.5 * TILE as f32;
/// What the pads take at the foot of an upright screen.
const THUMB_ROOM: i32 = 80;

const HAMMER: Control = Control { button: Buttons::A, label: "maze-hammer", key: "Space" };
const MAP: Control = Control { button: Buttons::B, label: "maze-map", key: "KeyM" };

#[derive(Default)]
pub struct MazeView {
    clock: u32,
    camera: Glide,
    actors: Actors,
    lessons: Lessons,
    countdown: Countdown,
    fireworks: Fireworks,
}

impl View for MazeView {
    type Game = MazeGame;

    const BLURB: &str = "The Pigs have the crown jewels. Take a torch and a hammer, win back what \
                         you can, and find the golden door before the light dies.";
    const ART: &[&str] = &[
        include_str!("../../../art/maze-actors.txt"),
        include_str!("../../../art/maze-terrain.txt"),
    ];
    const CONTROLS: &[Control] = &[HAMMER, MAP];
    const POSTER: PosterShot = PosterShot { seed: 4, difficulty: 0.42, ticks: 500 };

    fn begin(&mut self, sight: &Sight) {
        self.actors = Actors::new(sight);
        self.camera = Glide::still(pixels(sight.king().position()));
    }

    fn tick(&mut self, sight: &Sight, events: &[Event], effects: &mut Effects) {
        self.clock = self.clock.wrapping_add(1);
        self.actors.tick(sight, events);
        self.lessons.observe(sight, events);
        self.camera.ease_to(pixels(sight.king().position()), CAMERA_EASE);
        events.iter().for_each(|event| reactions::answer(*event, sight, effects));
        self.countdown.tick(sight.seconds_left(), effects);
        self.fireworks.tick(sight.is_won(), pixels(sight.king().position()), effects);
    }

    fn draw(&self, sight: &Sight, fraction: f32, scene: &mut Scene) {
        let king = self.actors.king_at(fraction);
        let (focus, place) = (self.camera.at(fraction), map::place_of_king(sight, scene.size));
        let camera = place.map_or_else(|| frame_maze(focus, sight.grid(), scene.size), |_| focus);
        // Rounding the gap and not the camera keeps the King from trembling as the view scrolls.
        let follows = camera.cmpeq(focus);
        let centre = Vec2::select(follows, king.round() + (camera - king).round(), camera.round());
        scene.camera = centre.as_ivec2() - place.unwrap_or(scene.size / 2);

        terrain::draw(sight, self.clock, scene);
        self.actors.draw(sight, self.clock, fraction, scene);
        let dying = LOW_SECONDS.saturating_sub(sight.seconds_left()) as i32;
        let radius =
            (Sight::LIGHT_RADIUS + 1) * TILE + flicker(scene.scenery_clock(self.clock)) - 5 * dying;
        // A win floods the maze with light.
        let darkness = 0.5 * 30_u32.saturating_sub(self.fireworks.ticks) as f32 / 30.0;
        // By daylight, night falls only as the torch dies.
        if !sight.is_daylit() || dying > 0 {
            scene.spotlight(king.round().as_ivec2(), radius, darkness);
        }
        if !sight.map_is_open() {
            keep_play_clear(sight, scene);
        }
    }

    fn draw_hud(&self, sight: &Sight, earlier_score: u64, scene: &mut Scene) {
        hud::draw(sight, earlier_score, self.clock, scene);
        if sight.map_is_open() {
            map::draw(sight, self.clock, scene);
        } else {
            map::draw_overview(sight, self.clock, scene);
        }
    }

    fn music(_sight: &Sight) -> &'static str {
        "castle"
    }

    fn hint(&self, sight: &Sight, device: Device) -> Option<Message> {
        self.lessons.hint(sight, device)
    }

    fn tally(sight: &Sight) -> Vec<(Message, u32)> {
        let Points { diamonds, pigs, door, time } = sight.points();
        vec![
            ("maze-tally-diamonds".into(), diamonds),
            ("maze-tally-pigs".into(), pigs),
            ("maze-tally-door".into(), door),
            ("maze-tally-time".into(), time),
        ]
    }

    fn recap(round: &RoundRecord) -> Option<Message> {
        let [missed, all, hits] = ["o", "prizes", "hits"].map(|it| round.measures[it].as_u64());
        let recap = Message::new(if hits? == 0 { "maze-recap-unhurt" } else { "maze-recap" });
        Some(recap.with("taken", all?.checked_sub(missed?)?).with("all", all).with("count", hits))
    }

    fn guide() -> Markup {
        let icons = [
            ("heart", "maze-icon-health"),
            ("crown", "maze-icon-lives"),
            ("gem", "maze-icon-diamonds"),
            ("torch", "maze-icon-torch"),
        ];
        guide::list("page-icons", icons.map(|(sprite, meaning)| guide::icon(sprite, None, meaning)))
    }

    fn describe(plan: &Value) -> Message {
        let side = plan["grid"].as_u64().unwrap_or_default();
        let pigs = plan["pigs"].as_u64().unwrap_or_default();
        Message::new("maze-plan").with("width", side).with("height", side).with("count", pigs)
    }
}

/// The King counts thrice and his next few steps twice, beside all that his torch lights nearby.
fn keep_play_clear(sight: &Sight, scene: &mut Scene) {
    if sight.is_daylit() {
        scene.keep_clear(IVec2::ZERO, IVec2::splat(i32::from(sight.grid()) * TILE));
    }
    let king = sight.king().position();
    let door = sight.target().map(|tile| (Point::centre(tile), 2));
    let pigs = sight.pigs_nearby().map(|pig| (pig.position(), 1));
    for (point, tiles) in [(king, 1), (king, 2), (king, 4)].into_iter().chain(door).chain(pigs) {
        let reach = IVec2::splat(tiles * TILE);
        scene.keep_clear(pixels(point).as_ivec2() - reach, 2 * reach);
    }
}

/// Where to look: the middle of a maze that fits the screen, or else at `focus`, within bounds.
fn frame_maze(focus: Vec2, grid: u16, screen: IVec2) -> Vec2 {
    let side = i32::from(grid) * TILE;
    let (spare, hud) = ((screen - side) / 2, ORIGIN + hud::SIZE);
    let needed = match () {
        () if screen.y > screen.x => THUMB_ROOM,
        () if spare.x + TILE < hud.x => hud.y - TILE,
        () => 0,
    };
    // The ends of a long screen lie under the HUD and the player's thumbs.
    let screen = screen.min(IVec2::splat(screen.min_element() * 4 / 3)).as_vec2();
    let middle = Vec2::splat(side as f32 / 2.0);
    let fits = BVec2::new(screen.x >= side as f32, spare.y >= needed);
    let slack = (middle - screen / 2.0 + CAMERA_MARGIN).max(Vec2::ZERO);
    let slack = Vec2::select(fits, Vec2::ZERO, slack);
    focus.clamp(middle - slack, middle + slack)
}

fn pixels(point: Point) -> Vec2 {
    (Vec2::from(point.in_tiles()) + 0.5) * TILE as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_king_never_starts_under_the_hud() {
        let king = Vec2::splat(1.5 * TILE as f32);
        for screen in [(320, 240), (341, 256), (484, 240), (683, 321), (240, 354), (260, 563)] {
            for grid in (5..=117).step_by(2) {
                let screen = IVec2::from(screen);
                let seen_at = (king - frame_maze(king, grid, screen)).as_ivec2() + screen / 2;
                let is_clear = (seen_at - TILE / 2).cmpge(ORIGIN + hud::SIZE).any();
                assert!(is_clear, "a maze {grid} wide on {screen}");
            }
        }
    }
}
