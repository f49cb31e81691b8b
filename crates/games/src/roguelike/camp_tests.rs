//! The camp's choices, by the buttons that make them.

use super::*;

fn camp_at(depth: u32, coins: u32) -> RoguelikeGame {
    let descent = Descent::at(depth, Pack { coins, ..Pack::fresh() });
    RoguelikeGame::start(&descent.plan(Difficulty::nearest(0.3)), Seed::new(1))
}

fn hold(game: &mut RoguelikeGame, buttons: Buttons) {
    (0..100).for_each(|_| game.step(buttons, &mut Vec::new()));
    game.step(Buttons::NONE, &mut Vec::new());
}

fn page(game: &RoguelikeGame) -> Option<Page> {
    game.sight().camp().map(|camp| camp.page)
}

#[test]
fn no_one_button_picks_a_relic_however_long_or_often_it_is_pressed() {
    for bit in 0..16 {
        let mut game = camp_at(2, 0);
        (0..5).for_each(|_| hold(&mut game, Buttons::from_bits(1 << bit)));
        assert_eq!((page(&game), game.sight().turns()), (Some(Page::Relics), 0));
    }
}

#[test]
fn a_relic_is_picked_and_then_each_item_is_sold_once_to_whoever_can_pay() {
    let mut game = camp_at(2, 25);
    let offer = game.sight().camp().unwrap().offer;
    [Buttons::RIGHT, Buttons::RIGHT, Buttons::A].into_iter().for_each(|it| hold(&mut game, it));
    assert!(page(&game) == Some(Page::Pedlar) && game.sight().hero().can_invoke(offer[1]));
    for item in [Item::Potion, Item::Potion, Item::Lightning, Item::Frost, Item::Bomb] {
        hold(&mut game, item.button());
    }
    hold(&mut game, Buttons::A);
    let pack = Pack { relics: vec![offer[1]], items: [2, 1, 1, 0], coins: 0 };
    assert_eq!((page(&game), &game.sight().hero().pack, game.sight().turns()), (None, &pack, 0));
}

#[test]
fn every_offer_has_three_relics_that_the_hero_lacks() {
    for seed in (0..50).map(Seed::new) {
        let mut pack = Pack::fresh();
        for depth in 2..=Descent::FLOORS {
            let [a, b, c] = camp::offer(&pack, seed.derive("floor", depth));
            assert!(
                a != b && b != c && a != c && ![a, b, c].iter().any(|it| pack.relics.contains(it))
            );
            pack.relics.push(a);
        }
    }
}

#[test]
fn a_floor_that_stands_alone_has_no_depth_camp_or_pack() {
    let mut game = RoguelikeGame::start(&Plan::at(Difficulty::nearest(1.0)), Seed::new(1));
    assert_eq!((game.sight().depth(), page(&game)), (None, None));
    game.world.finish(End::Abandoned, &mut Vec::new());
    assert_eq!(game.ending().unwrap().measures.pack, None);
}

#[test]
fn danger_is_the_directors_on_every_floor() {
    for depth in 1..=Descent::FLOORS {
        for difficulty in [0.0, 0.5, 1.0].map(Difficulty::nearest) {
            let plan = Descent::at(depth, Pack::fresh()).plan(difficulty);
            assert_eq!(plan.danger, Plan::at(difficulty).danger);
        }
    }
}
