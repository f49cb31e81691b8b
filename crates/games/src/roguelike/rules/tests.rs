use proptest::prelude::*;
use tightrope_adapt::Difficulty;
use tightrope_determinism::Seed;
use tightrope_levelgen::layout::Layout;

use super::*;
use crate::{
    Buttons, Game,
    roguelike::{RoguelikeGame, Room, tuning::*},
};

/// The hero on the west door of a dead end, whose middle rows are these and the rest bare.
fn at_door(middle: [&str; 3]) -> World {
    let bare = ["........."; 3];
    let room = Room::parse(&[bare, middle, bare].concat()).unwrap();
    let mut world = World::new(Floor::lay_out(&Layout::winding([Direction::Right]), [(0, room)]));
    play(&mut world, "eeeeeeee");
    assert_eq!(world.room, Some(0));
    world
}

fn facing(row: &str) -> World {
    at_door([".........", row, "........."])
}

fn play(world: &mut World, moves: &str) -> Vec<Event> {
    let mut events = Vec::new();
    moves.chars().for_each(|it| world.play(Action::from_letter(it).unwrap(), &mut events));
    events
}

fn give_and_use(world: &mut World, item: Item) -> Vec<Event> {
    let mut events = Vec::new();
    world.hero.items[item as usize] = 1;
    world.play(Action::Use(item), &mut events);
    events
}

fn moods(world: &World) -> Vec<Mood> {
    Sight::of(world).foes().map(|foe| foe.mood).collect()
}

/// The marked tiles, from the hero's point of view.
fn marks(world: &World) -> Vec<(i32, i32)> {
    let hero = world.hero.at;
    Sight::of(world).marks().map(|mark| (mark.at.x - hero.x, mark.at.y - hero.y)).collect()
}

#[test]
fn a_goblin_wakes_chases_and_falls_to_two_blows() {
    let mut world = facing("...g.....");
    assert_eq!(moods(&world), [Mood::Asleep]);
    assert!(play(&mut world, "e").iter().any(|event| matches!(event, Event::Woke(_))));
    assert_eq!(marks(&world), [(2, 0)]);
    play(&mut world, "..");
    assert_eq!(marks(&world), [(0, 0)]);
    play(&mut world, "ee");
    assert_eq!((world.slain, world.hero.hearts, moods(&world)), (1, HEARTS, vec![]));
}

#[test]
fn an_archer_shoots_over_water_but_not_through_walls() {
    let mut world = facing("..~.a....");
    assert_eq!(marks(&world).len(), 5);
    assert!(play(&mut world, "e").contains(&Event::Hurt(Threat::Monster(Kind::Archer), 1)));
    assert_eq!(marks(&world), []);
    assert_eq!(marks(&facing("..#.a....")), []);
}

#[test]
fn an_ogre_smashes_through_a_blow_and_leaves_food() {
    let mut world = facing(".o.......");
    assert_eq!(marks(&world), [(1, 0)]);
    play(&mut world, ".");
    assert_eq!(marks(&world).len(), 6, "the other two are wall");
    play(&mut world, "eee");
    assert_eq!((world.hero.hearts, world.slain), (HEARTS - OGRE_DAMAGE, 1));
    assert_eq!(Sight::of(&world).thing(world.hero.at.step(Direction::Right)), Some(Thing::Food));
}

#[test]
fn a_witch_burns_all_round_the_hero_and_a_bat_flies_on_the_slant() {
    let mut world = facing(".....w...");
    play(&mut world, "e");
    assert_eq!(marks(&world), [(0, -1), (-1, 0), (1, 0), (0, 1)]);
    play(&mut world, ".");
    assert_eq!(world.hero.hearts, HEARTS);
    assert_eq!(marks(&facing("b~.......")), [(2, 1), (3, 2)]);
}

#[test]
fn spikes_hurt_on_one_turn_in_three() {
    let mut world = facing("^........");
    play(&mut world, "e.....");
    assert_eq!(world.hero.hearts, HEARTS - 2);
}

#[test]
fn monsters_keep_to_their_room_and_go_back_to_sleep_healed() {
    let mut world = facing("..g......");
    play(&mut world, "..e");
    assert_ne!(world.stays[0].garrison, world.floor.sites[0].room.garrison);
    play(&mut world, "w..");
    assert_eq!(world.stays[0].garrison, world.floor.sites[0].room.garrison);
    assert_eq!(world.hero.hearts, HEARTS);
}

#[test]
fn lightning_slays_only_the_nearest_monster_in_sight() {
    let mut world = at_door(["...o.....", "..#g.....", "....g...."]);
    let events = give_and_use(&mut world, Item::Lightning);
    assert!(events.iter().any(|it| matches!(it, Event::Slew(foe, _) if foe.kind == Kind::Ogre)));
    assert_eq!((world.slain, world.hero.carries(Item::Lightning)), (1, 0));
}

#[test]
fn the_other_items_work_and_none_is_wasted() {
    let mut empty = facing(".........");
    for item in Item::ALL {
        assert_eq!(give_and_use(&mut empty, item), [Event::Refused(item)]);
    }
    empty.hero.hearts = 1;
    give_and_use(&mut empty, Item::Potion);
    assert_eq!(empty.hero.hearts, 1 + POTION_HEARTS);

    let mut world = facing("g.a..a...");
    give_and_use(&mut world, Item::Frost);
    play(&mut world, &".".repeat(usize::from(FROST_TURNS) - 2));
    assert_eq!((world.hero.hearts, moods(&world)), (HEARTS, vec![Mood::Frozen; 3]));
    give_and_use(&mut world, Item::Bomb);
    assert_eq!(world.slain, 2);
}

#[test]
fn the_stairs_need_the_key() {
    let mut world = facing(".........");
    assert!(play(&mut world, "wwwwwwwww").contains(&Event::Locked));
    assert!(play(&mut world, &"e".repeat(17)).contains(&Event::Unlocked));
    let events = play(&mut world, &"w".repeat(17));
    assert!(events.contains(&Event::Sneaked(0)) && world.end == Some(End::Descended));
}

#[test]
fn taking_the_key_wakes_the_room() {
    let mut world = at_door(["..o......", ".........", "........."]);
    play(&mut world, "esseeeeeenn");
    assert_eq!(moods(&world), [Mood::Asleep]);
    assert!(play(&mut world, "e").contains(&Event::Unlocked));
    assert_eq!(moods(&world), [Mood::Attacking]);
}

#[test]
fn food_waits_until_it_is_needed_and_hunger_kills() {
    let mut world = facing("%........");
    play(&mut world, "e");
    assert_eq!(Sight::of(&world).thing(world.hero.at), Some(Thing::Food));
    while world.end.is_none() {
        play(&mut world, ".");
    }
    assert_eq!(world.turns, STAMINA + FOOD + u32::from(HEARTS) * TURNS_PER_HUNGER_PANG);
    assert_eq!(world.end, Some(End::Fell(Threat::Hunger)));
}

#[test]
fn time_alone_changes_nothing_and_a_held_key_stops_short_of_danger() {
    let mut game =
        RoguelikeGame { world: facing("......g.."), controls: Controls::default(), ticks: 0 };
    let before = game.world.turns;
    (0..5000).for_each(|_| game.step(Buttons::NONE, &mut Vec::new()));
    assert_eq!(game.world.turns, before);
    (0..5000).for_each(|_| game.step(Buttons::RIGHT, &mut Vec::new()));
    assert_eq!((game.world.turns - before, game.world.hero.hearts), (4, HEARTS));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn marks_are_the_whole_truth(seed: u64, difficulty in 0.0..=1.0, whim in 0.0..0.3) {
        let plan = RoguelikeGame::plan(Difficulty::nearest(difficulty));
        let mut world = World::new(Floor::build(&plan, Seed::new(seed)));
        let mut stream = Seed::new(seed).stream("whims", 0);
        for planned in world.floor.route.clone() {
            let action = stream.pick(&Action::MOVES).filter(|_| stream.chance(whim));
            let marked: Vec<Tile> = Sight::of(&world).marks().map(|mark| mark.at).collect();
            let (turn, mut events) = (world.turns, Vec::new());
            world.play(action.unwrap_or(planned), &mut events);
            let is_hit = |it: &Event| matches!(it, Event::Hurt(by, _) if *by != Threat::Hunger);
            let struck = events.iter().any(|event| matches!(event, Event::Swung(_)));
            let is_on_mark = world.turns > turn && marked.contains(&world.hero.at);
            prop_assert!(events.iter().any(is_hit) == is_on_mark || (struck && is_on_mark));
            prop_assert!(Sight::of(&world).foes().all(|foe| foe.at != world.hero.at));
            if world.end.is_some() {
                break;
            }
        }
    }
}
