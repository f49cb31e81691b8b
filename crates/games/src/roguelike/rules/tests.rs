use proptest::prelude::*;
use tightrope_adapt::Difficulty;
use tightrope_determinism::Seed;
use tightrope_levelgen::{grid::Tile, layout::Layout};

use super::*;
use crate::{
    Buttons, Game,
    roguelike::{Descent, RoguelikeGame, Room, Thing, tuning::*},
};

/// The hero on the west door of a dead end, whose middle rows are these and the rest bare.
pub fn at_door(middle: [&str; 3]) -> World {
    let bare = ["........."; 3];
    let room = Room::parse(&[bare, middle, bare].concat()).unwrap();
    let mut world = World::new(
        Floor::lay_out(&Layout::winding([Direction::Right]), [(0, room)]),
        Pack::fresh(),
    );
    play(&mut world, "eeeeeeee");
    assert_eq!(world.room, Some(0));
    world
}

pub fn facing(row: &str) -> World {
    at_door([".........", row, "........."])
}

pub fn play(world: &mut World, moves: &str) -> Vec<Event> {
    let mut events = Vec::new();
    moves.chars().for_each(|it| world.play(Action::from_letter(it).unwrap(), &mut events));
    events
}

pub fn give_and_use(world: &mut World, item: Item) -> Vec<Event> {
    let mut events = Vec::new();
    world.hero.pack.items[item as usize] = 1;
    world.play(Action::Use(item), &mut events);
    events
}

pub fn moods(world: &World) -> Vec<Mood> {
    Sight::of(world).foes().map(|foe| foe.mood).collect()
}

/// The marked tiles, from the hero's point of view.
pub fn marks(world: &World) -> Vec<(i32, i32)> {
    let hero = world.hero.at;
    Sight::of(world).marks().map(|mark| (mark.at.x - hero.x, mark.at.y - hero.y)).collect()
}

/// The monsters in sight, from the hero's point of view.
pub fn foes(world: &World) -> Vec<(i32, i32)> {
    let hero = world.hero.at;
    Sight::of(world).foes().map(|foe| (foe.at.x - hero.x, foe.at.y - hero.y)).collect()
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
    let mut game = RoguelikeGame {
        judgement: Default::default(),
        world: facing("......g.."),
        camp: None,
        controls: Controls::default(),
        ticks: 0,
    };
    let before = game.world.turns;
    (0..5000).for_each(|_| game.step(Buttons::NONE, &mut Vec::new()));
    assert_eq!(game.world.turns, before);
    (0..5000).for_each(|_| game.step(Buttons::RIGHT, &mut Vec::new()));
    assert_eq!((game.world.turns - before, game.world.hero.hearts), (4, HEARTS));
}

#[test]
fn the_floor_is_given_up_only_after_twenty_minutes_with_no_press() {
    let mut game =
        RoguelikeGame::start(&RoguelikeGame::plan(Difficulty::nearest(0.0)), Seed::new(1));
    for _ in 0..2 {
        (1..IDLE_TICKS).for_each(|_| game.step(Buttons::NONE, &mut Vec::new()));
        game.step(Buttons::A, &mut Vec::new());
    }
    assert_eq!(game.world.end, None);
    (0..IDLE_TICKS).for_each(|_| game.step(Buttons::NONE, &mut Vec::new()));
    assert_eq!(game.world.end, Some(End::Abandoned));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn marks_are_the_whole_truth(seed: u64, difficulty in 0.0..=1.0, whim in 0.0..0.3) {
        let (mut stream, mut relics) = (Seed::new(seed).stream("whims", 0), Relic::ALL);
        stream.shuffle(&mut relics);
        let descent = Descent::at(1 + stream.below(9), Pack { relics: relics.into(), ..Pack::fresh() });
        let plan = descent.clone().plan(Difficulty::nearest(difficulty));
        let mut world = World::new(Floor::build(&plan, Seed::new(seed)), descent.pack);
        for planned in world.floor.route() {
            let action = stream.pick(&Action::MOVES).filter(|_| stream.chance(whim));
            let marked: Vec<Tile> = Sight::of(&world).marks().map(|mark| mark.at).collect();
            let (turn, mut events) = (world.turns, Vec::new());
            world.play(action.unwrap_or(planned), &mut events);
            let is_hit = |it: &Event| matches!(it, Event::Hurt(by, _) if *by != Threat::Hunger);
            let spoils = |it: &Event| {
                matches!(it, Event::Swung(_) | Event::Invoked(Relic::Cloak | Relic::Buckler) | Event::Ended(End::Triumphed))
            };
            let struck = events.iter().any(spoils);
            let is_on_mark = world.turns > turn && marked.contains(&world.hero.at);
            prop_assert!(events.iter().any(is_hit) == is_on_mark || (struck && is_on_mark));
            let solid = Sight::of(&world).foes().filter(|foe| foe.kind != Kind::Wraith);
            prop_assert!(solid.map(|foe| foe.at).all(|at| at != world.hero.at));
            prop_assert!(world.floor.ground.get(world.hero.at).is_some_and(Ground::is_walkable));
            if world.end.is_some() {
                break;
            }
        }
    }
}
