use macroquad::math::{IVec2, ivec2};
use tightrope_games::roguelike::{Hero, Item, Sight};

use super::LOW_STAMINA;
use crate::{
    scene::Scene,
    views::hud::{self, ORIGIN},
};

const SIZE: IVec2 = ivec2(70, 48);
const BAR: i32 = 37;
const SLOTS: IVec2 = ivec2(4, 54);
/// Large enough for a thumb.
const SLOT: IVec2 = ivec2(34, 28);

pub fn draw(sight: &Sight, earlier_score: u64, clock: u32, scene: &mut Scene) {
    let (hero, at) = (sight.hero(), |x: i32, y: i32| ORIGIN + ivec2(x, y));
    hud::panel(ORIGIN, SIZE, scene);
    hud::hearts(at(3, 3), (hero.hearts.into(), Hero::HEARTS.into()), clock, scene);

    let is_low = hero.stamina <= LOW_STAMINA;
    let filled = (hero.stamina as i32 * BAR + Hero::STAMINA as i32 - 1) / Hero::STAMINA as i32;
    let [fill, shine] = if is_low { ['o', 'y'] } else { ['G', 'g'] };
    scene.tile("crypt.boot", at(3, 13));
    scene.rectangle(
        at(14, 14),
        ivec2(BAR + 2, 6),
        if is_low && clock % 30 < 15 { 'r' } else { 'k' },
    );
    scene.rectangle(at(15, 15), ivec2(BAR, 4), '2');
    scene.rectangle(at(15, 15), ivec2(filled, 4), fill);
    scene.rectangle(at(15, 15), ivec2(filled, 2), shine);
    scene.number(&hero.stamina.to_string(), at(55, 13), if is_low { 'o' } else { 'w' });

    for key in 0..sight.keys_needed() {
        scene.tile("crypt.key", at(3 + 15 * key as i32, 25)).skin((key >= hero.keys).into());
    }
    scene.tile("crypt.ladder", at(49, 25));
    scene.number(&sight.depth().min(99).to_string(), at(58, 25), 'w');
    hud::score(at(3, 36), earlier_score + u64::from(sight.score()), scene);

    for (number, item) in (1..).zip(Item::ALL) {
        let (at, is_carried) = (slot(item), hero.carries(item) > 0);
        hud::panel(at, SLOT, scene);
        if sight.can_use(item) {
            scene.rectangle(at + ivec2(2, SLOT.y - 3), ivec2(SLOT.x - 4, 1), 'y');
        }
        let icon = scene.figure("crypt.item", at + ivec2(SLOT.x / 2 + 2, 21)).frame(item as u32);
        icon.skin((!is_carried).into()).fade(if is_carried { 1.0 } else { 0.5 });
        if !scene.rebound.has(item.button()) {
            scene.number(&number.to_string(), at + 2, if is_carried { '5' } else { '3' });
        }
    }
}

/// The item whose slot covers this point of the screen.
pub fn item_at(point: IVec2) -> Option<Item> {
    Item::ALL.into_iter().find(|item| covers(slot(*item), SLOT, point))
}

pub fn covers(corner: IVec2, size: IVec2, point: IVec2) -> bool {
    point.cmpge(corner).all() && point.cmplt(corner + size).all()
}

fn slot(item: Item) -> IVec2 {
    SLOTS + ivec2(item as i32 % 2, item as i32 / 2) * (SLOT + 2)
}
