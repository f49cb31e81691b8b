//! The roguelike, seen from above by lantern light. Figures catch up with the rules, which never
//! wait for them.

mod actors;
mod hud;
mod lessons;
mod map;
mod marks;
mod reactions;
mod remarks;
mod sounds;
mod terrain;
mod travel;

use macroquad::math::{IVec2, Vec2};
use serde_json::Value;
use tightrope_games::{
    Buttons,
    roguelike::{Event, Item, RoguelikeGame, Sight},
};
use tightrope_levelgen::grid::Tile;

use self::{
    actors::Actors, lessons::Lessons, marks::Blows, remarks::Remarks, terrain::Light,
    travel::Travel,
};
use super::{
    Control, Effects, Glide, PosterShot, View,
    tiles::{TILE, corner},
    variety::flicker,
};
use crate::{
    input::{Device, Pointer},
    messages::Message,
    scene::Scene,
};

/// The share of the way to its focus that the camera covers each tick.
const CAMERA_EASE: f32 = 0.11;
const LOW_STAMINA: u32 = 15;

const WAIT: Control = Control { button: Buttons::A, label: "roguelike-wait", key: "Space" };
/// In the order of [`Item::ALL`].
const ITEMS: [Control; 4] = [
    Control { button: Item::Lightning.button(), label: "roguelike-lightning", key: "Digit1" },
    Control { button: Item::Potion.button(), label: "roguelike-potion", key: "Digit2" },
    Control { button: Item::Frost.button(), label: "roguelike-frost", key: "Digit3" },
    Control { button: Item::Bomb.button(), label: "roguelike-bomb", key: "Digit4" },
];

#[derive(Default)]
pub struct RoguelikeView {
    clock: u32,
    camera: Glide,
    light: Light,
    actors: Actors,
    blows: Blows,
    travel: Travel,
    remarks: Remarks,
    lessons: Lessons,
}

impl View for RoguelikeView {
    type Game = RoguelikeGame;

    const BLURB: &str = "Nothing moves until you do, and every monster shows where it will strike. \
                         Sneak or fight your way to the keys, unlock the stairs, and go deeper.";
    const ART: &[&str] = &[
        include_str!("../../../art/roguelike-actors.txt"),
        include_str!("../../../art/roguelike-terrain.txt"),
    ];
    const CONTROLS: &[Control] = &{
        let [lightning, potion, frost, bomb] = ITEMS;
        [WAIT, lightning, potion, frost, bomb]
    };
    const POSTER: PosterShot = PosterShot { seed: 1, difficulty: 0.5, ticks: 330 };
    const IS_TURN_BASED: bool = true;
    const ASKS_RATING: bool = true;

    fn begin(&mut self, sight: &Sight) {
        (self.light, self.actors) = (Light::new(sight), Actors::new(sight));
        (self.blows, self.travel) = (Blows::default(), Travel::default());
        self.camera = Glide::still(focus(sight));
        self.remarks.begin(sight);
    }

    fn steer(&mut self, sight: &Sight, buttons: Buttons, pointer: Option<Pointer>) -> Buttons {
        let Some(Pointer { at, screen, is_click }) = pointer else {
            return self.travel.press(sight, buttons, None);
        };
        if let Some(item) = hud::item_at(at) {
            let pressed = if is_click { item.button() } else { Buttons::NONE };
            return self.travel.press(sight, buttons | pressed, None);
        }
        let in_world = (at + self.corner_of_view(1.0, screen)).div_euclid(IVec2::splat(TILE));
        let tile = map::tile_at(sight, at).unwrap_or(Tile { x: in_world.x, y: in_world.y });
        if is_click && !self.travel.set_out(sight, tile) {
            self.remarks.refuse_travel();
        }
        self.travel.press(sight, buttons, Some(tile))
    }

    fn tick(&mut self, sight: &Sight, events: &[Event], effects: &mut Effects) {
        self.clock = self.clock.wrapping_add(1);
        self.camera.ease_to(focus(sight), CAMERA_EASE);
        self.light.tick(sight);
        self.actors.tick(sight, events);
        self.blows.tick(sight, events);
        self.remarks.tick(sight, events);
        self.lessons.observe(sight, events);
        events.iter().for_each(|event| reactions::answer(*event, sight, effects));
    }

    fn draw(&self, sight: &Sight, fraction: f32, scene: &mut Scene) {
        scene.camera = self.corner_of_view(fraction, scene.size);
        terrain::draw(sight, &self.light, &self.blows, self.clock, scene);
        let radius = (Sight::LIGHT_RADIUS + 2) * TILE + flicker(scene.scenery_clock(self.clock));
        scene.spotlight(self.actors.hero_at(fraction), radius, 0.3);
        marks::draw(sight, self.clock, scene);
        self.travel.draw(sight, self.clock, scene);
        self.actors.draw(sight, self.clock, fraction, scene);
        self.blows.draw(scene);
    }

    fn draw_hud(&self, sight: &Sight, earlier_score: u64, scene: &mut Scene) {
        hud::draw(sight, earlier_score, self.clock, scene);
        map::draw(sight, self.clock, scene);
    }

    fn music(sight: &Sight) -> &'static str {
        ["cellars", "crypts", "depths"][terrain::theme(sight) as usize % 3]
    }

    fn hint(&self, sight: &Sight, device: Device) -> Option<Message> {
        self.lessons.hint(sight, device)
    }

    fn remarks(&self) -> Vec<Message> {
        self.remarks.line()
    }

    fn describe(plan: &Value) -> Message {
        let [depth, danger] = ["depth", "danger"].map(|it| plan[it].as_f64().unwrap_or_default());
        Message::new("roguelike-plan").with("depth", depth).with("danger", format!("{danger:.1}"))
    }
}

impl RoguelikeView {
    fn corner_of_view(&self, fraction: f32, screen: IVec2) -> IVec2 {
        self.camera.at(fraction).round().as_ivec2() - screen / 2
    }
}

/// The camera holds still in a room, so that the whole of it shows and clicks land where aimed.
fn focus(sight: &Sight) -> Vec2 {
    middle(sight.room_centre().unwrap_or(sight.hero().at))
}

fn middle(tile: Tile) -> Vec2 {
    (corner(tile) + TILE / 2).as_vec2()
}
