//! The shooter, seen from above. The field's top left corner is the scene's origin.

mod actors;
mod backdrop;
mod hud;
mod lessons;
mod reactions;
mod sounds;

use macroquad::math::{IVec2, Vec2, ivec2};
use maud::Markup;
use serde_json::Value;
use tightrope_games::{
    Buttons,
    shooter::{Event, Point, Points, Shooter, Sight},
};
use tightrope_log::RoundRecord;

use self::{actors::Actors, lessons::Lessons};
use super::{Control, Effects, PosterShot, View, fireworks::Fireworks, guide};
use crate::{
    input::Device,
    messages::Message,
    play::{BodySensor, Sensor},
    scene::Scene,
};

const FIELD: i32 = Sight::FIELD;

const SCREECH: Control = Control { button: Buttons::A, label: "shooter-screech", key: "Space" };
const GLIDE: Control = Control { button: Buttons::B, label: "shooter-glide", key: "KeyC" };

#[derive(Default)]
pub struct ShooterView {
    clock: u32,
    actors: Actors,
    lessons: Lessons,
    fireworks: Fireworks,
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
    const SENSOR: Option<&dyn Sensor> = Some(&BodySensor);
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
        self.fireworks.tick(sight.is_won(), Vec2::splat(FIELD as f32 / 2.0), effects);
    }

    fn draw(&self, sight: &Sight, fraction: f32, scene: &mut Scene) {
        scene.camera = -field_corner(scene.size);
        if scene.size.y < FIELD {
            // A poster is too short for the field, so it keeps the owl in view.
            let lowest = FIELD - scene.size.y;
            scene.camera.y = (pixels(sight.owl().at).y as i32 + 20 - scene.size.y).clamp(0, lowest);
        }
        let time = scene.scenery_clock(self.clock) as i32;
        scene.scenery(|scene| backdrop::draw_land(sight.scenery(), time, scene));
        self.actors.draw(sight, self.clock, if sight.is_over() { 1.0 } else { fraction }, scene);
        backdrop::draw_border(time, scene);
        actors::draw_warnings(sight, self.clock, scene);
        if !sight.is_over() {
            keep_play_clear(sight, scene);
        }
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

    fn goal(sight: &Sight) -> Message {
        let has_general = sight.waves().1 > Sight::GROUPS;
        Message::new(if has_general { "shooter-goal-general" } else { "shooter-goal" })
            .with("count", Sight::GROUPS)
    }

    fn tally(sight: &Sight) -> Vec<(Message, u32)> {
        let Points { hunting, health, clearing } = sight.points();
        vec![
            ("shooter-tally-hunting".into(), hunting),
            ("shooter-tally-health".into(), health),
            ("shooter-tally-clearing".into(), clearing),
        ]
    }

    fn recap(round: &RoundRecord) -> Option<Message> {
        let [kills, escapes, hits] =
            ["kills", "escapes", "hits"].map(|it| round.measures[it].as_u64());
        let recap = match (round.won, hits?) {
            (false, _) => Message::new("shooter-recap-fell")
                .with("seconds", round.measures["seconds"].as_f64()?.round()),
            (true, 0) => Message::new("shooter-recap-unhurt"),
            (true, hits) => Message::new("shooter-recap").with("count", hits),
        };
        Some(recap.with("beaten", kills?).with("all", kills?.checked_add(escapes?)?))
    }

    fn guide() -> Markup {
        let icons = [
            guide::icon("heart", None, "shooter-icon-health"),
            guide::icon("sky.note", Some('c'), "shooter-icon-screech"),
            guide::icon("sky.times", Some('g'), "shooter-icon-chain"),
            guide::icon("sky.pip", Some('y'), "shooter-icon-waves"),
            guide::icon("sky.feather", None, "shooter-icon-feather"),
            guide::icon("sky.firefly", None, "shooter-icon-firefly"),
        ];
        guide::list("page-icons", icons)
    }

    fn describe(plan: &Value) -> Message {
        let difficulty = plan["difficulty"].as_f64().unwrap_or_default();
        let scenery = &backdrop::SCENERIES[Sight::scenery_at(difficulty) as usize];
        let has_general = plan["stage"].as_u64() >= Some(Sight::GENERAL_FROM_STAGE.into());
        let enemies =
            plan["knobs"]["enemies"].as_u64().unwrap_or_default() + u64::from(has_general);
        Message::new(if plan["adjuster"].is_null() {
            "shooter-plan"
        } else {
            "shooter-plan-adjusted"
        })
        .with("place", Message::new(scenery.name))
        .with("count", enemies)
    }
}

/// Where the field lies on a screen. A tall one leaves more room below, for thumbs.
fn field_corner(screen: IVec2) -> IVec2 {
    let spare = screen - FIELD;
    ivec2(spare.x / 2, if spare.y > 120 { spare.y * 3 / 8 } else { spare.y / 2 })
}

/// Words keep off the field if they can, and otherwise off the owl most of all.
fn keep_play_clear(sight: &Sight, scene: &mut Scene) {
    scene.keep_clear(IVec2::ZERO, IVec2::splat(FIELD));
    let owl = [16, 20, 24, 32, 48].map(|reach| (sight.owl().at, reach));
    for (at, reach) in owl.into_iter().chain(sight.enemies().map(|enemy| (enemy.at, 10))) {
        scene.keep_clear(pixels(at).as_ivec2() - reach, IVec2::splat(2 * reach));
    }
}

fn pixels(point: Point) -> Vec2 {
    point.in_pixels().into()
}

/// Where something was `fraction` of the way through the last tick.
fn between(at: Point, velocity: Point, fraction: f32) -> IVec2 {
    (pixels(at) - pixels(velocity) * (1.0 - fraction)).round().as_ivec2()
}
