//! The choices before a floor of a descent: one of three relics, and then the pedlar's items.
//!
//! Directions move a cursor, and A takes what it is on. An item's button points at a relic or buys
//! that item, so one press never picks a relic.

use serde::Serialize;
use tightrope_determinism::Seed;

use super::{Craft, Descent, Event, Item, Pack, Relic, tuning::MOST_OF_AN_ITEM};
use crate::Buttons;

/// What the hero is choosing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Page {
    /// A relic.
    Relics,
    /// Items to buy.
    Pedlar,
}

/// The state of the choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Camp {
    /// What is on show.
    pub page: Page,
    /// The relics to pick from.
    pub offer: [Relic; 3],
    /// The relic or item that A would take. On none, A leaves the pedlar.
    pub cursor: Option<u8>,
    /// The pedlar has one of each of [`Item::ALL`].
    pub sold: [bool; Item::ALL.len()],
    /// What falling on the floor before has cost, in coins, if the hero fell.
    pub forfeit: Option<u32>,
}

impl Camp {
    /// Leaves the pedlar, wherever the cursor is.
    pub const LEAVE: Buttons = Buttons::B;

    /// `None` at the top, where there is nothing to choose yet.
    pub(super) fn pitch(descent: &Descent, seed: Seed) -> Option<Self> {
        let is_owed_relic = descent.pack.relics.len() + 1 < descent.depth as usize;
        (!descent.is_first() || descent.forfeit.is_some()).then(|| Self {
            page: if is_owed_relic { Page::Relics } else { Page::Pedlar },
            offer: offer(&descent.pack, seed),
            cursor: None,
            sold: Default::default(),
            forfeit: descent.forfeit,
        })
    }

    /// Whether `item` is on sale, and the hero has the coins and the space.
    pub fn can_buy(&self, item: Item, pack: &Pack) -> bool {
        !self.sold[item as usize] && pack.coins >= item.price() && pack.has_space_for(item)
    }

    /// Answers the buttons that have just gone down. `None` once the hero sets out.
    pub(super) fn press(
        mut self,
        pressed: Buttons,
        pack: &mut Pack,
        events: &mut Vec<Event>,
    ) -> Option<Self> {
        let named = (0..).zip(Buttons::ITEMS).find(|it| pressed.has(it.1)).map(|it| it.0);
        let confirmed = self.cursor.filter(|_| pressed == Buttons::A);
        let before = self.cursor;
        match (self.page, confirmed) {
            (Page::Relics, Some(index)) => {
                let relic = self.offer[usize::from(index)];
                pack.relics.push(relic);
                events.push(Event::Picked(relic));
                return Some(Self { page: Page::Pedlar, cursor: None, ..self });
            }
            (Page::Relics, None) => {
                let named = named.filter(|it| usize::from(*it) < self.offer.len());
                self.cursor = named.or(self.moved(pressed, self.offer.len())).or(before);
            }
            (Page::Pedlar, _) => match confirmed.or(named) {
                Some(index) => self.buy(Item::ALL[usize::from(index)], pack, events),
                None if pressed.has(Buttons::A | Self::LEAVE) => {
                    events.push(Event::SetOut);
                    return None;
                }
                None => self.cursor = self.moved(pressed, Item::ALL.len()),
            },
        }
        events.extend((self.cursor != before).then_some(Event::Browsed));
        Some(self)
    }

    /// The cursor among `choices`. Past either end it is on none.
    fn moved(&self, pressed: Buttons, choices: usize) -> Option<u8> {
        let last = choices as u8 - 1;
        if pressed.has(Buttons::RIGHT | Buttons::DOWN) {
            self.cursor.map_or(Some(0), |at| (at < last).then_some(at + 1))
        } else if pressed.has(Buttons::LEFT | Buttons::UP) {
            self.cursor.map_or(Some(last), |at| at.checked_sub(1))
        } else {
            self.cursor
        }
    }

    fn buy(&mut self, item: Item, pack: &mut Pack, events: &mut Vec<Event>) {
        if !self.can_buy(item, pack) {
            return events.push(Event::Refused(item));
        }
        (self.sold[item as usize], self.cursor) = (true, None);
        pack.coins -= item.price();
        pack.items[item as usize] += 1;
        events.push(Event::Bought(item));
    }
}

impl Pack {
    /// Whether it could hold one more of `item`.
    pub fn has_space_for(&self, item: Item) -> bool {
        self.items[item as usize] < MOST_OF_AN_ITEM
    }
}

/// One for each craft, or any other where a craft has none left.
pub(super) fn offer(pack: &Pack, seed: Seed) -> [Relic; 3] {
    let mut left = Vec::from_iter(Relic::ALL.into_iter().filter(|it| !pack.relics.contains(it)));
    seed.stream("relics", 0).shuffle(&mut left);
    [Craft::Moving, Craft::Sneaking, Craft::Fighting]
        .map(|craft| left.remove(left.iter().position(|it| it.craft() == craft).unwrap_or(0)))
}
