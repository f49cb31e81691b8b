//! Each monster's trick.

use super::{
    tests::{at_door, facing, foes, give_and_use, marks, moods, play},
    *,
};
use crate::roguelike::{Thing, tuning::OGRE_DAMAGE};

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
fn a_boar_charges_to_the_end_of_its_line_through_a_blow() {
    let mut world = facing("....r....");
    play(&mut world, "e");
    assert_eq!(marks(&world), [(-1, 0), (0, 0), (1, 0), (2, 0), (3, 0)]);
    play(&mut world, "n");
    assert_eq!((foes(&world), marks(&world), world.hero.hearts), (vec![(0, 1)], vec![], HEARTS));
    play(&mut world, ".s");
    assert_eq!(world.hero.hearts, HEARTS - 1);
}

#[test]
fn a_spider_webs_the_last_three_tiles_left_until_they_wear_away() {
    let mut world = at_door(["......s..", ".........", "........."]);
    play(&mut world, "eeee");
    assert_eq!(marks(&world), [(-3, 0), (-2, 0), (-1, 0)]);
    play(&mut world, "..");
    assert_eq!(marks(&world), [(-1, 0)]);
    assert!(play(&mut world, "w").contains(&Event::Hurt(Threat::Monster(Kind::Spider), 1)));
}

#[test]
fn a_wraith_comes_through_walls_cannot_be_struck_and_fades_once_it_has_hit() {
    let mut world = facing("..#h.....");
    play(&mut world, "e");
    assert_eq!((foes(&world), marks(&world)), (vec![(2, 0)], vec![(1, 0)]));
    play(&mut world, ".");
    assert_eq!(marks(&world), [(0, 0), (1, 0)]);
    let events = play(&mut world, "e");
    assert!(events.contains(&Event::Stepped(Direction::Right)) && world.hero.hearts == HEARTS - 1);
    assert_eq!([marks(&world), (play(&mut world, "."), marks(&world)).1], [[]; 2]);
}

#[test]
fn the_warden_shrugs_off_blows_and_items_and_falls_with_its_last_flame() {
    let mut world = at_door(["f........", "f#W......", "f........"]);
    assert_eq!(give_and_use(&mut world, Item::Lightning), [Event::Refused(Item::Lightning)]);
    let (stamina, flames) = (world.hero.stamina, |world: &World| {
        world.stays[0].garrison.living().map(|(_, warden)| warden.health).sum::<u8>()
    });
    play(&mut world, "en");
    assert_eq!((flames(&world), world.hero.stamina), (1, stamina));
    assert!(play(&mut world, "ss").contains(&Event::Ended(End::Triumphed)) && flames(&world) == 0);
}
