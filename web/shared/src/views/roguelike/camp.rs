//! The cards before a floor: three relics, and then the pedlar.

use std::cell::RefCell;

use maud::{Markup, html};
use tightrope_games::{
    Buttons,
    roguelike::{Camp, Craft, Event, Item, Pack, Page, Sight, Zone},
};

use super::{ITEMS, WAIT, names, record};
use crate::{
    input::Device,
    messages::{Message, say},
};

/// Longer than the gap in a double click, so that its second half never lands on what comes next.
const GUARD_TICKS: u32 = 32;

#[derive(Default)]
pub struct Cards {
    guard: u32,
    /// Buttons that went down too early. They count again once they have been let go.
    stale: Buttons,
    /// The page asks on every frame, and pictures are slow to make.
    drawn: RefCell<Option<(Camp, Device, Markup)>>,
}

impl Cards {
    pub fn new(sight: &Sight) -> Self {
        Self { guard: if sight.camp().is_some() { GUARD_TICKS } else { 0 }, ..Self::default() }
    }

    pub fn tick(&mut self, events: &[Event]) {
        let turns_page = events.iter().any(|it| matches!(it, Event::Picked(_) | Event::SetOut));
        self.guard = if turns_page { GUARD_TICKS } else { self.guard.saturating_sub(1) };
    }

    /// Whether a card is up, or has only just gone.
    pub fn blocks_pointer(&self, sight: &Sight) -> bool {
        self.guard > 0 || sight.camp().is_some()
    }

    /// The `buttons` that were meant for what is on show.
    pub fn filter(&mut self, sight: &Sight, buttons: Buttons) -> Buttons {
        let is_early = self.guard > 0 && sight.camp().is_some();
        let meant = if is_early { Buttons::NONE } else { buttons.without(self.stale) };
        self.stale = buttons.without(meant);
        meant
    }

    pub fn show(&self, sight: &Sight, device: Device) -> Option<Markup> {
        let (camp, mut drawn) = (*sight.camp()?, self.drawn.borrow_mut());
        drawn.take_if(|it| (it.0, it.1) != (camp, device));
        Some(drawn.get_or_insert_with(|| (camp, device, card(sight, &camp, device))).2.clone())
    }
}

fn card(sight: &Sight, camp: &Camp, device: Device) -> Markup {
    let (depth, pack) = (sight.depth().unwrap_or(1), &sight.hero().pack);
    let news = match camp.forfeit {
        Some(0) => "roguelike-fell-penniless".into(),
        Some(coins) => Message::new("roguelike-fell").with("count", coins),
        None if sight.has_lair() => "roguelike-story-lair".into(),
        None => Message::new(match sight.zone() {
            Zone::Cellars => "roguelike-story-cellars",
            Zone::Crypts => "roguelike-story-crypts",
            Zone::Depths => "roguelike-story-depths",
        }),
    };
    html! {
        section.camp data-zone=(sight.zone() as u8) {
            header { (record::track(depth)) p { b { (say(names::place(depth))) } " " (say(news)) } }
            @match camp.page {
                Page::Relics => (relics(camp, device)),
                Page::Pedlar => (pedlar(camp, pack, device)),
            }
        }
    }
}

fn relics(camp: &Camp, device: Device) -> Markup {
    let chosen = camp.cursor.map(|index| camp.offer[usize::from(index)]);
    let take = |relic| Message::new("roguelike-take").with("relic", names::relic(relic));
    html! {
        h2 { (say("roguelike-pick")) }
        div.wares {
            @for (relic, button) in camp.offer.into_iter().zip(Buttons::ITEMS) {
                button tabindex="-1" data-press=(button.bits()) aria-pressed=(chosen == Some(relic)) {
                    (names::relic_icon(relic))
                    strong { (say(names::relic(relic))) }
                    em data-craft=(relic.craft() as u8) {
                        (say(match relic.craft() {
                            Craft::Moving => "roguelike-craft-moving",
                            Craft::Sneaking => "roguelike-craft-sneaking",
                            Craft::Fighting => "roguelike-craft-fighting",
                        }))
                    }
                    span { (say(names::power(relic))) }
                }
            }
        }
        footer {
            button.primary tabindex="-1" data-press=(Buttons::A.bits()) disabled[chosen.is_none()] {
                (say(chosen.map_or("roguelike-take-none".into(), take)))
            }
            (help("roguelike-help-relics", device))
        }
    }
}

fn pedlar(camp: &Camp, pack: &Pack, device: Device) -> Markup {
    let coin = names::icon("crypt.coin", 0, 8, false);
    let stock = |item: Item| match item {
        _ if camp.sold[item as usize] => "roguelike-sold".into(),
        _ if !pack.has_space_for(item) => "roguelike-bag-full".into(),
        _ => Message::new("roguelike-held").with("count", u32::from(pack.items[item as usize])),
    };
    html! {
        h2 {
            (names::icon("crypt.pedlar", 0, 20, false)) (say("roguelike-pedlar"))
            span.purse { (coin) (say(Message::new("roguelike-coins").with("count", pack.coins))) }
        }
        div.wares.four {
            @for item in Item::ALL {
                button tabindex="-1" data-press=(item.button().bits())
                    aria-pressed=(camp.cursor == Some(item as u8)) aria-disabled=(!camp.can_buy(item, pack)) {
                    (names::icon("crypt.item", item as u32, 14, false))
                    strong { (say(ITEMS[item as usize].label)) }
                    em { (coin) (item.price()) }
                    span { (say(Message::new("roguelike-ware").with("effect", names::effect(item)))) small { (say(stock(item))) } }
                }
            }
        }
        footer {
            button.primary tabindex="-1" data-press=(Camp::LEAVE.bits()) aria-pressed=(camp.cursor.is_none()) {
                (say("roguelike-set-out"))
            }
            (help("roguelike-help-pedlar", device))
        }
    }
}

fn help(id: &str, device: Device) -> Markup {
    html! {
        @if device != Device::Touch {
            small { (say(device.pressing(id, &WAIT).with("steer", device.how_to_steer()))) }
        }
    }
}

#[cfg(test)]
mod tests {
    use tightrope_adapt::Difficulty;
    use tightrope_determinism::Seed;
    use tightrope_games::{
        Game,
        roguelike::{Descent, RoguelikeGame},
    };

    use super::*;

    #[test]
    fn a_key_that_is_held_or_pressed_twice_does_not_act_on_the_next_card() {
        let plan = Descent::at(2, Pack::default()).plan(Difficulty::nearest(0.0));
        let mut game = RoguelikeGame::start(&plan, Seed::new(1));
        let mut cards = Cards::new(&game.sight());
        let mut hold = |buttons: Buttons, ticks: u32| {
            for _ in 0..ticks {
                let (meant, mut events) = (cards.filter(&game.sight(), buttons), Vec::new());
                game.step(meant, &mut events);
                cards.tick(&events);
            }
            game.sight().camp().map(|camp| (camp.page, camp.cursor))
        };
        assert_eq!(hold(Buttons::RIGHT, 200), Some((Page::Relics, None)));
        for buttons in [Buttons::NONE, Buttons::RIGHT, Buttons::A, Buttons::NONE] {
            hold(buttons, 8);
        }
        assert_eq!(hold(Buttons::A, 200), Some((Page::Pedlar, None)));
        hold(Buttons::NONE, 1);
        assert_eq!(hold(Buttons::A, 1), None);
    }
}
