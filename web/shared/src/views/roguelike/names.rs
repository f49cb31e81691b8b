//! What things are called, and how a page pictures them.

use macroquad::math::{IVec2, ivec2};
use maud::Markup;
use tightrope_games::roguelike::{Item, Kind, Relic, Zone};

use crate::{messages::Message, pages::pictures::inline};

pub fn monster(kind: Kind) -> Message {
    Message::new(match kind {
        Kind::Goblin => "roguelike-goblin",
        Kind::Archer => "roguelike-archer",
        Kind::Ogre => "roguelike-ogre",
        Kind::Bat => "roguelike-bat",
        Kind::Witch => "roguelike-witch",
        Kind::Boar => "roguelike-boar",
        Kind::Spider => "roguelike-spider",
        Kind::Wraith => "roguelike-wraith",
        Kind::Warden => "roguelike-warden",
    })
}

pub fn trick(kind: Kind) -> Message {
    Message::new(format!("roguelike-trick-{}", kind.name()))
}

pub fn relic(relic: Relic) -> Message {
    Message::new(format!("roguelike-relic-{}", relic.name()))
}

pub fn power(relic: Relic) -> Message {
    Message::new(format!("roguelike-power-{}", relic.name()))
}

/// Its name and its power together.
pub fn reminder(of: Relic) -> Message {
    Message::new("roguelike-reminder").with("relic", relic(of)).with("power", power(of))
}

pub fn effect(item: Item) -> Message {
    Message::new(match item {
        Item::Lightning => "roguelike-effect-lightning",
        Item::Potion => "roguelike-effect-potion",
        Item::Frost => "roguelike-effect-frost",
        Item::Bomb => "roguelike-effect-bomb",
    })
}

pub fn zone(zone: Zone) -> Message {
    Message::new(match zone {
        Zone::Cellars => "roguelike-zone-cellars",
        Zone::Crypts => "roguelike-zone-crypts",
        Zone::Depths => "roguelike-zone-depths",
    })
}

pub fn place(depth: u32) -> Message {
    Message::new("roguelike-place").with("zone", zone(Zone::at(depth))).with("depth", depth)
}

/// A sprite's frame, standing at the foot of a square. A dim one stands for what is not yet known.
pub fn icon(sprite: &str, frame: u32, side: i32, is_dim: bool) -> Markup {
    inline(IVec2::splat(side), |scene| {
        let piece = scene.figure(sprite, ivec2(side / 2, side)).frame(frame);
        if is_dim {
            piece.skin(1).tint('3');
        }
    })
}

pub fn relic_icon(relic: Relic) -> Markup {
    icon("crypt.relic", relic as u32, 16, false)
}
