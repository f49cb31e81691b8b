//! Each relic, beside the same moves without it.

use super::{
    tests::{at_door, facing, foes, marks, moods, play},
    *,
};

/// The worlds that `moves` lead to, without the relic and with it.
fn both(relic: Relic, start: impl Fn() -> World, moves: &str) -> [World; 2] {
    [vec![], vec![relic]].map(|relics| {
        let mut world = start();
        world.hero.pack.relics = relics;
        world.put_relics_on();
        play(&mut world, moves);
        world
    })
}

/// Steps east of the door.
fn progress(world: &World) -> i32 {
    world.hero.at.x - facing(".........").hero.at.x
}

fn hearts(world: &World) -> u8 {
    world.hero.hearts
}

#[test]
fn the_pole_vaults_water() {
    assert_eq!(both(Relic::Pole, || facing(".~~~....."), "ee").each_ref().map(progress), [1, 5]);
    assert_eq!(both(Relic::Pole, || facing(".~~#....."), "ee").each_ref().map(progress), [1, 1]);
}

#[test]
fn the_chalk_passes_a_thin_wall_and_shows_what_is_behind_it() {
    assert_eq!(both(Relic::Chalk, || facing(".#......."), "ee").each_ref().map(progress), [1, 3]);
    assert_eq!(both(Relic::Chalk, || facing(".##......"), "ee").each_ref().map(progress), [1, 1]);
    let blocked = both(Relic::Chalk, || facing(".#a......"), "ee");
    assert_eq!(blocked.each_ref().map(|it| (progress(it), foes(it).len())), [(1, 0), (1, 1)]);
}

#[test]
fn the_clogs_tread_on_spikes() {
    assert_eq!(both(Relic::Clogs, || facing("^........"), "e...").each_ref().map(hearts), [3, 5]);
}

#[test]
fn the_sash_swaps_places_but_never_puts_a_monster_on_a_door() {
    let swapped = both(Relic::Sash, || facing("..g......"), "ee");
    assert_eq!(swapped.each_ref().map(foes), [[(1, 0)], [(-1, 0)]]);
    assert_eq!(both(Relic::Sash, || facing("g........"), "e").each_ref().map(progress), [0, 0]);
}

#[test]
fn the_cloak_hides_once_for_each_key() {
    let [bare, mut cloaked] = both(Relic::Cloak, || facing("....a...."), "n");
    assert!(!marks(&bare).is_empty() && marks(&cloaked).is_empty());
    play(&mut cloaked, "een");
    assert_eq!((hearts(&cloaked), cloaked.hero.can_invoke(Relic::Cloak)), (HEARTS, false));
    play(&mut cloaked, "eeeeees");
    assert_eq!((cloaked.hero.keys, cloaked.hero.can_invoke(Relic::Cloak)), (1, true));
}

#[test]
fn the_hook_lifts_a_key_from_two_steps_and_wakes_nothing() {
    let start = || at_door(["..o......", ".........", "........."]);
    let [bare, hooked] = both(Relic::Hook, start, "esseeeeeee");
    assert_eq!((bare.hero.keys, hooked.hero.keys, moods(&hooked)), (0, 1, vec![Mood::Asleep]));
    let coins = both(Relic::Hook, || facing("..$......"), "e").map(|it| it.hero.pack.coins);
    assert_eq!(coins, [0, 1]);
}

#[test]
fn the_glass_maps_the_floor_and_shows_monsters_behind_walls() {
    let seen = both(Relic::Glass, || facing(".#.....g."), "");
    assert_eq!(seen.each_ref().map(|it| foes(it).len()), [0, 1]);
    let is_mapped = |world: &World| world.mapped.tiles().all(|tile| world.mapped.has(tile));
    assert_eq!(seen.each_ref().map(is_mapped), [false, true]);
}

#[test]
fn the_candle_heals_whoever_slips_through() {
    let wounded = || {
        let mut world = facing(".........");
        world.hero.hearts = 2;
        world
    };
    assert_eq!(both(Relic::Candle, wounded, "eeeeeeeewwwwwwwww").each_ref().map(hearts), [2, 3]);
}

#[test]
fn the_smoke_gives_a_turn_to_get_away() {
    assert_eq!(both(Relic::Smoke, || facing("g........"), "..").each_ref().map(hearts), [3, 4]);
}

#[test]
fn the_sickle_hits_all_round() {
    let start = || at_door(["g........", "g........", "g........"]);
    let blows = both(Relic::Sickle, start, "e").map(|it| it.stays[0].visit.blows);
    assert_eq!(blows, [1, 3]);
}

#[test]
fn the_gauntlet_knocks_back_and_drowns() {
    let knocked = both(Relic::Gauntlet, || facing("g........"), "e");
    assert_eq!(knocked.each_ref().map(foes), [[(1, 0)], [(2, 0)]]);
    assert_eq!(both(Relic::Gauntlet, || facing("o~......."), "e").map(|it| it.slain), [0, 1]);
}

#[test]
fn the_cosh_stuns_even_an_ogre() {
    assert_eq!(both(Relic::Cosh, || facing("o........"), "e..").each_ref().map(hearts), [3, 5]);
}

#[test]
fn nothing_stuns_or_moves_a_boar() {
    for relic in [Relic::Cosh, Relic::Sash, Relic::Gauntlet] {
        let [bare, with] = both(relic, || facing("r........"), "e");
        assert_eq!((with.stays[0].visit.blows, hearts(&with)), (1, HEARTS - 1));
        assert_eq!(bare.stays[0].garrison, with.stays[0].garrison);
    }
}

#[test]
fn the_buckler_blocks_one_blow_for_whoever_stands_still() {
    assert_eq!(both(Relic::Buckler, || facing("g........"), "..").each_ref().map(hearts), [3, 4]);
    assert_eq!(both(Relic::Buckler, || facing("....a...."), "e").each_ref().map(hearts), [4, 4]);
}

#[test]
fn the_drum_makes_a_slaying_blow_free() {
    let drummed = both(Relic::Drum, || facing("g...a...."), "e.e");
    let [bare, with] = both(Relic::Drum, || facing("g...a...."), "e.");
    assert_eq!(hearts(&bare), hearts(&with));
    assert_eq!(drummed.each_ref().map(hearts), [hearts(&bare) - 1, hearts(&with)]);
}
