use macroquad::math::{IVec2, ivec2};
use tightrope_games::roguelike::{Hero, Item, Sight};

use super::{
    LOW_STAMINA,
    layout::{Layout, RELIC, SLOT, STATUS},
};
use crate::{
    scene::Scene,
    views::hud::{self, ORIGIN},
};

const BAR: i32 = 37;

pub fn draw(sight: &Sight, earlier_score: u64, clock: u32, scene: &mut Scene) {
    let (hero, at) = (sight.hero(), |x: i32, y: i32| ORIGIN + ivec2(x, y));
    hud::panel(ORIGIN, STATUS, scene);
    scene.keep_clear(ORIGIN, STATUS);
    hud::hearts(at(3, 3), (hero.hearts.into(), Hero::HEARTS.into()), clock, scene);
    draw_stamina(hero.stamina, at(3, 13), clock, scene);

    let prize = if sight.has_lair() { "crypt.ember" } else { "crypt.key" };
    for key in 0..sight.keys_needed() {
        let foot = at(10 + 15 * key as i32, if sight.has_lair() { 36 } else { 33 });
        scene.figure(prize, foot).skin((key >= hero.keys).into());
    }
    hud::score(at(3, 36), earlier_score + u64::from(sight.score()), scene);
    if let Some(depth) = sight.depth() {
        scene.tile("crypt.ladder", at(49, 25));
        scene.number(&depth.to_string(), at(59, 25), 'w');
        scene.tile("crypt.coin", at(47, 36));
        scene.number(&hero.pack.coins.to_string(), at(56, 36), 'y');
    }

    let layout = Layout::of(scene.size);
    Item::ALL.into_iter().for_each(|item| draw_slot(sight, item, layout.slot(item), scene));
    for (index, relic) in hero.pack.relics.iter().enumerate() {
        let at = layout.relic(index);
        hud::panel(at, RELIC, scene);
        scene.keep_clear(at, RELIC);
        let is_spent = !hero.can_invoke(*relic);
        scene.tile("crypt.relic", at + 1).frame(*relic as u32).skin(is_spent.into());
    }
}

fn draw_stamina(stamina: u32, at: IVec2, clock: u32, scene: &mut Scene) {
    let is_low = stamina <= LOW_STAMINA;
    let filled = (stamina * BAR as u32).div_ceil(Hero::STAMINA) as i32;
    let [fill, shine] = if is_low { ['o', 'y'] } else { ['G', 'g'] };
    let (bar, rim) = (at + ivec2(12, 2), if is_low && clock % 30 < 15 { 'r' } else { 'k' });
    scene.tile("crypt.boot", at);
    scene.rectangle(bar - 1, ivec2(BAR + 2, 6), rim);
    scene.rectangle(bar, ivec2(BAR, 4), '2');
    scene.rectangle(bar, ivec2(filled, 4), fill);
    scene.rectangle(bar, ivec2(filled, 2), shine);
    scene.number(&stamina.to_string(), at + ivec2(52, 0), if is_low { 'o' } else { 'w' });
}

/// It shows as many of the item as the hero has.
fn draw_slot(sight: &Sight, item: Item, at: IVec2, scene: &mut Scene) {
    let count = i32::from(sight.hero().carries(item));
    hud::panel(at, SLOT, scene);
    scene.keep_clear(at, SLOT);
    if sight.can_use(item) {
        scene.rectangle(at + ivec2(2, SLOT.y - 3), ivec2(SLOT.x - 4, 1), 'y');
    }
    for copy in 0..count.max(1) {
        let shift = ivec2(8, 2) * copy - ivec2(4, 0) * (count - 1).max(0);
        let icon = scene.figure("crypt.item", at + ivec2(SLOT.x / 2 + 2, 21) + shift);
        icon.frame(item as u32).skin((count == 0).into()).fade(if count > 0 { 1.0 } else { 0.5 });
    }
    if !scene.rebound.has(item.button()) {
        scene.number(&(item as u8 + 1).to_string(), at + 2, if count > 0 { '5' } else { '3' });
    }
}
