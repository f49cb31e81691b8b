//! Moves the overlay's panels of words out of the way, as the play and the words change.

use macroquad::math::{Rect, Vec2, vec2};
use web_sys::HtmlElement;

use super::placement::{Obstacle, Room, Spot};
use crate::{art::Area, dom, screen};

const RATING: &str = "rating";
/// Each panel's id, and where it likes to be. The earlier ones choose first.
const HOMES: [(&str, Vec2); 5] = [
    (RATING, vec2(0.5, 1.0)),
    ("words", vec2(0.5, 1.0)),
    ("banner", vec2(0.5, 0.2)),
    ("intro", vec2(0.5, 0.2)),
    ("live", vec2(1.0, 0.2)),
];
/// The values of `data-shape` that the styles know.
const SHAPES: [&str; 2] = ["wide", "narrow"];
/// A stick that is under a thumb has a style, and is not chased.
const CONTROLS: &str = "#corner, .pad, #stick:not([style*=left])";
/// Covering a button or other words is this many times worse than covering play.
const CONTROL_WEIGHT: f32 = 8.0;
const GAP: f32 = 4.0;
/// Unless its words change, a panel is looked at once in this many frames.
const FRAMES_BETWEEN_LOOKS: u32 = 20;

pub struct Panels {
    panels: Vec<Panel>,
    bounds: Rect,
    frames: u32,
}

struct Panel {
    element: HtmlElement,
    home: Vec2,
    has_buttons: bool,
    shapes: [Vec2; 2],
    /// An empty panel has none.
    spot: Option<Spot>,
}

impl Panels {
    /// The overlay must be in the page.
    pub fn find() -> Self {
        let panel = |(id, home)| Panel {
            element: dom::element(id),
            home,
            has_buttons: id == RATING,
            shapes: [Vec2::ZERO; 2],
            spot: None,
        };
        Self { panels: HOMES.map(panel).into(), bounds: Rect::default(), frames: 0 }
    }

    /// Call it once a frame. `play` is in virtual pixels.
    pub fn keep_off(&mut self, play: &[Area]) {
        self.frames += 1;
        let have_words_changed = self.panels.iter().any(Panel::has_changed);
        if !have_words_changed && !self.frames.is_multiple_of(FRAMES_BETWEEN_LOOKS) {
            return;
        }
        let bounds = area_of(&dom::element("safe-area"));
        let is_resized = std::mem::replace(&mut self.bounds, bounds) != bounds;
        let scale = screen::scale() as f32;
        let on_page = |it: &Area| {
            let [x, y, w, h] = [it.x, it.y, it.width, it.height].map(|it| it as f32 * scale);
            Obstacle { area: Rect { x, y, w, h }, weight: 1.0 }
        };
        let mut obstacles = Vec::from_iter(play.iter().map(on_page));
        obstacles.extend(dom::find_all(CONTROLS).iter().map(area_of).map(control));
        for panel in &mut self.panels {
            if is_resized || panel.has_changed() {
                panel.measure();
            }
            // What drove it from home may have gone. A button must not move from under a finger.
            panel.settle(
                &Room { bounds, obstacles: &obstacles },
                have_words_changed && !panel.has_buttons,
            );
            obstacles.extend(panel.spot.map(|spot| control(spot.area)));
        }
    }
}

impl Panel {
    fn has_changed(&self) -> bool {
        let size = size_of(&self.element);
        self.spot.map_or(size.y > 0.0, |spot| spot.area.size() != size)
    }

    fn measure(&mut self) {
        self.spot = None;
        self.shapes = SHAPES.map(|shape| {
            _ = self.element.set_attribute("data-shape", shape);
            size_of(&self.element)
        });
    }

    fn settle(&mut self, room: &Room, is_afresh: bool) {
        let now = self.spot.filter(|_| !is_afresh);
        let is_empty = self.shapes[0].y == 0.0;
        let spot = if is_empty { None } else { room.place(&self.shapes, self.home, now) };
        if let Some(Spot { area, shape }) = spot.filter(|_| spot != self.spot) {
            _ = self.element.set_attribute("data-shape", SHAPES[shape]);
            let style = format!("transform:translate({}px,{}px)", area.x as i32, area.y as i32);
            self.element.style().set_css_text(&style);
        }
        self.spot = spot;
    }
}

fn control(Rect { x, y, w, h }: Rect) -> Obstacle {
    Obstacle {
        area: Rect::new(x - GAP, y - GAP, w + 2.0 * GAP, h + 2.0 * GAP),
        weight: CONTROL_WEIGHT,
    }
}

fn size_of(element: &HtmlElement) -> Vec2 {
    vec2(element.offset_width() as f32, element.offset_height() as f32)
}

fn area_of(element: &HtmlElement) -> Rect {
    let Vec2 { x: w, y: h } = size_of(element);
    Rect { x: element.offset_left() as f32, y: element.offset_top() as f32, w, h }
}
