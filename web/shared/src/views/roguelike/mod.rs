//! The roguelike, seen from above by lantern light. Figures catch up with the rules, which never
//! wait for them.

mod actors;
mod camp;
mod epilogue;
mod figure;
mod hud;
mod layout;
mod lessons;
mod light;
mod map;
mod marks;
mod names;
mod reactions;
mod record;
mod remarks;
mod sounds;
mod terrain;
#[cfg(test)]
mod tests;
mod travel;
mod zones;

use macroquad::math::{IVec2, Vec2};
use maud::Markup;
use serde_json::Value;
use tightrope_games::{
    Buttons,
    roguelike::{End, Event, Item, RoguelikeGame, Sight, Zone},
};
use tightrope_levelgen::grid::Tile;
use tightrope_log::RoundRecord;

use self::{
    actors::Actors,
    camp::Cards,
    layout::{Layout, RELIC, ROOM, covers},
    lessons::Lessons,
    light::Light,
    marks::Blows,
    remarks::Remarks,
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
    cards: Cards,
    /// Ticks since the Warden fell.
    triumph: u32,
}

impl View for RoguelikeView {
    type Game = RoguelikeGame;

    const BLURB: &str = "Nothing moves until you do, and every monster shows where it will strike. \
                         Sneak or fight down nine floors, gather relics, and steal back the fire.";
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
        (self.cards, self.triumph) = (Cards::new(sight), 0);
        self.remarks.begin(sight);
    }

    fn steer(&mut self, sight: &Sight, buttons: Buttons, pointer: Option<Pointer>) -> Buttons {
        let buttons = self.cards.filter(sight, buttons);
        let pointer = pointer.filter(|_| !self.cards.blocks_pointer(sight));
        let Some(Pointer { at, screen, is_click }) = pointer else {
            return self.travel.press(sight, buttons, None);
        };
        let (layout, mut relics) =
            (Layout::of(screen), sight.hero().pack.relics.iter().enumerate());
        if let Some((_, relic)) = relics.find(|it| covers(layout.relic(it.0), RELIC, at)) {
            self.remarks.say(vec![names::reminder(*relic)]);
            return self.travel.press(sight, buttons, None);
        }
        if let Some(item) = layout.item_at(at) {
            let pressed = if is_click { item.button() } else { Buttons::NONE };
            return self.travel.press(sight, buttons | pressed, None);
        }
        let in_world = (at + self.corner_of_view(1.0, screen)).div_euclid(IVec2::splat(TILE));
        let tile = map::tile_at(sight, layout, at).unwrap_or(Tile { x: in_world.x, y: in_world.y });
        if is_click && !self.travel.set_out(sight, tile) {
            self.remarks.say(vec!["roguelike-way-marked".into()]);
        }
        self.travel.press(sight, buttons, Some(tile))
    }

    fn tick(&mut self, sight: &Sight, events: &[Event], effects: &mut Effects) {
        self.clock = self.clock.wrapping_add(1);
        self.camera.ease_to(focus(sight), CAMERA_EASE);
        self.triumph += u32::from(sight.end() == Some(End::Triumphed));
        self.cards.tick(events);
        self.light.tick(sight);
        self.actors.tick(sight, events);
        self.blows.tick(sight, events);
        self.remarks.tick(sight, events);
        self.lessons.observe(sight, events);
        events.iter().for_each(|event| reactions::answer(*event, sight, effects));
    }

    fn draw(&self, sight: &Sight, fraction: f32, scene: &mut Scene) {
        if let Some(ticks) = self.epilogue() {
            return epilogue::draw(ticks, scene);
        }
        scene.camera = self.corner_of_view(fraction, scene.size);
        terrain::draw(sight, &self.light, &self.blows, self.clock, scene);
        let radius = (Sight::LIGHT_RADIUS + 2) * TILE + flicker(scene.scenery_clock(self.clock));
        scene.spotlight(self.actors.hero_at(fraction), radius, 0.3);
        zones::draw_motes(sight, self.clock, scene);
        marks::draw(sight, self.clock, scene);
        self.travel.draw(sight, self.clock, scene);
        self.actors.draw(sight, self.clock, fraction, scene);
        self.blows.draw(scene);
        scene.keep_clear(scene.camera + Layout::of(scene.size).centre() - ROOM / 2, ROOM);
        scene.keep_clear(corner(sight.hero().at) - TILE, IVec2::splat(3 * TILE));
    }

    fn draw_hud(&self, sight: &Sight, earlier_score: u64, scene: &mut Scene) {
        if self.epilogue().is_none() && sight.camp().is_none() {
            hud::draw(sight, earlier_score, self.clock, scene);
            map::draw(sight, self.clock, scene);
        }
    }

    fn music(sight: &Sight) -> &'static str {
        match sight.zone() {
            _ if sight.end() == Some(End::Triumphed) => "lamplight",
            _ if sight.is_in_lair() => "warden",
            Zone::Cellars => "cellars",
            Zone::Crypts => "crypts",
            Zone::Depths => "depths",
        }
    }

    fn hint(&self, sight: &Sight, device: Device) -> Option<Message> {
        self.lessons.hint(sight, device)
    }

    fn remarks(&self) -> Vec<Message> {
        self.remarks.line()
    }

    fn goal(sight: &Sight) -> Message {
        match sight.depth() {
            Some(1) => "roguelike-goal-first".into(),
            _ if sight.has_lair() => "roguelike-goal-lair".into(),
            _ => Message::new("roguelike-goal").with("count", sight.keys_needed()),
        }
    }

    fn place(sight: &Sight) -> Option<Message> {
        sight.depth().map(names::place)
    }

    fn card(&self, sight: &Sight, device: Device) -> Option<Markup> {
        self.epilogue().map(|_| epilogue::card()).or_else(|| self.cards.show(sight, device))
    }

    fn interlude_ticks(sight: &Sight) -> Option<u32> {
        (sight.end() == Some(End::Triumphed)).then_some(epilogue::DELAY + epilogue::TICKS)
    }

    fn tally(sight: &Sight) -> Vec<(Message, u32)> {
        record::tally(sight)
    }

    fn recap(round: &RoundRecord) -> Option<Message> {
        record::recap(round)
    }

    fn journey_record(rounds: &[RoundRecord]) -> Markup {
        record::journey(rounds)
    }

    /// In version 1, a floor's size was called its depth.
    fn describe(plan: &Value) -> Message {
        let message = match plan["descent"]["depth"].as_f64() {
            Some(depth) => Message::new("roguelike-plan").with("depth", depth),
            None => Message::new("roguelike-plan-alone")
                .with("size", plan["size"].as_f64().or(plan["depth"].as_f64()).unwrap_or_default()),
        };
        message.with("danger", format!("{:.1}", plan["danger"].as_f64().unwrap_or_default()))
    }
}

impl RoguelikeView {
    fn corner_of_view(&self, fraction: f32, screen: IVec2) -> IVec2 {
        self.camera.at(fraction).round().as_ivec2() - Layout::of(screen).centre()
    }

    /// How far into the ending's scene it is, once that has begun.
    fn epilogue(&self) -> Option<u32> {
        self.triumph.checked_sub(epilogue::DELAY)
    }
}

/// The camera holds still in a room, so that the whole of it shows and clicks land where aimed.
fn focus(sight: &Sight) -> Vec2 {
    middle(sight.room_centre().unwrap_or(sight.hero().at))
}

fn middle(tile: Tile) -> Vec2 {
    (corner(tile) + TILE / 2).as_vec2()
}
