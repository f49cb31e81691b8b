//! A bot at the camp. It takes any relic, and buys what it can afford, potions first.

use tightrope_determinism::Stream;

use crate::{
    Buttons,
    roguelike::{Camp, Item, Pack, Page},
};

const WISHES: [Item; 4] = [Item::Potion, Item::Frost, Item::Lightning, Item::Bomb];

pub fn press(camp: &Camp, pack: &Pack, stream: &mut Stream) -> Buttons {
    match (camp.page, camp.cursor) {
        (Page::Relics, None) => Buttons::ITEMS[stream.index(camp.offer.len())],
        (Page::Relics, Some(_)) => Buttons::A,
        (Page::Pedlar, _) => {
            let wish = WISHES.into_iter().find(|item| camp.can_buy(*item, pack));
            wish.map_or(Camp::LEAVE, Item::button)
        }
    }
}
