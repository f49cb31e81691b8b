use macroquad::math::ivec2;
use tightrope_adapt::{Difficulty, Skill};
use tightrope_determinism::Seed;
use tightrope_games::{
    Bot, Game,
    roguelike::{Delver, Descent, Kind, Pack, Relic},
};

use super::*;

/// Has a bot play the floor at `depth`, and calls `watch` after each tick.
fn play(depth: u32, mut watch: impl FnMut(&RoguelikeView, &Sight)) -> RoguelikeGame {
    let (seed, mut view) = (Seed::new(depth.into()), RoguelikeView::default());
    let plan = Descent::at(depth, Pack::default()).plan(Difficulty::nearest(0.2));
    let (mut game, mut bot) =
        (RoguelikeGame::start(&plan, seed), Delver::new(Skill::nearest(1.0), seed, 1));
    view.begin(&game.sight());
    while game.ending().is_none() {
        let mut events = Vec::new();
        game.step(bot.press(&game.sight()), &mut events);
        if !events.is_empty() {
            view.tick(&game.sight(), &events, &mut Effects::default());
            watch(&view, &game.sight());
        }
    }
    game
}

#[test]
fn every_zone_is_drawn_to_its_own_music_and_tallies_add_up() {
    let mut tracks = Vec::new();
    for depth in [1, 5, 8, 9] {
        let game = play(depth, |view, sight| {
            let mut scene = Scene::default();
            scene.restart(ivec2(320, 240));
            view.draw(sight, 1.0, &mut scene);
            view.draw_hud(sight, 0, &mut scene);
            tracks.push(RoguelikeView::music(sight));
        });
        let tally = RoguelikeView::tally(&game.sight());
        assert_eq!(tally.iter().map(|it| it.1).sum::<u32>(), game.ending().unwrap().score);
    }
    tracks.dedup();
    tracks.drain(4..tracks.len() - 1);
    assert_eq!(tracks, ["cellars", "crypts", "depths", "warden", "lamplight"]);
    assert!(tracks.iter().all(|name| tightrope_music::find(name).is_some()));
}

#[test]
fn a_hint_speaks_of_these_stairs_only_where_they_are_in_sight() {
    for depth in [1, 9] {
        play(depth, |_, sight| {
            let mut newcomer = Lessons::default();
            newcomer.observe(sight, &[]);
            if newcomer.hint(sight, Device::Touch).unwrap().id == "roguelike-hint-move" {
                assert!(depth == 1 && sight.is_lit(sight.stairs()));
            }
        });
    }
}

#[test]
fn every_monster_and_relic_has_its_words() {
    let kinds = Kind::ALL.into_iter().flat_map(|it| [names::monster(it), names::trick(it)]);
    let relics = Relic::ALL.into_iter().flat_map(|it| [names::relic(it), names::power(it)]);
    for message in kinds.chain(relics) {
        assert!(message.in_english(RoguelikeGame::MESSAGES).is_some(), "{}", message.id);
    }
}
