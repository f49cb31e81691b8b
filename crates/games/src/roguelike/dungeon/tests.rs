use std::collections::BTreeSet;

use tightrope_adapt::{Difficulty, Settings, Skill};
use tightrope_levelgen::segments::{Corpus, Rules};

use super::*;
use crate::{
    Bot, Buttons, Ending, Game, directors,
    roguelike::{
        Cause, Delver, Descent, Kind, Measures, Pack, Page, Relic, RoguelikeGame, Way,
        tuning::HEARTS,
    },
};

/// Presses the buttons of the floor's route, and checks that it wins cleanly.
fn follow_route(plan: &Plan, seed: Seed) -> Ending<Measures, Cause> {
    let mut game = RoguelikeGame::start(plan, seed);
    while let Some(camp) = game.sight().camp().copied() {
        let button = if camp.page == Page::Relics && camp.cursor.is_none() {
            Buttons::RIGHT
        } else {
            Buttons::A
        };
        [button, Buttons::NONE].into_iter().for_each(|it| game.step(it, &mut Vec::new()));
    }
    for action in game.route() {
        game.step(action.button(), &mut Vec::new());
        game.step(Buttons::NONE, &mut Vec::new());
        assert!(game.sight().hero().stamina > 0, "{plan:?}, seed {seed}");
    }
    let ending = game.ending().expect("the route ends the floor");
    let Measures { hearts, items_used, turns, route_turns, keys, ref rooms, .. } = ending.measures;
    assert!(ending.outcome.won && keys > 0, "{plan:?}, seed {seed}");
    assert_eq!((hearts, items_used, turns), (HEARTS, 0, route_turns), "{plan:?}, seed {seed}");
    assert!(rooms.iter().all(|room| room.blows == 0));
    assert_eq!(ending.outcome.challenges.len(), game.world.floor.sites.len());
    ending
}

#[test]
fn every_floor_on_the_scale_has_a_clean_route() {
    for floor in 0..=200_u32 {
        let plan = Plan::at(Difficulty::nearest(f64::from(floor) / 200.0));
        follow_route(&plan, Seed::new(floor.into()));
    }
}

#[test]
fn every_floor_of_a_descent_has_a_clean_route_with_any_relics() {
    for floor in 0..450_u32 {
        let (seed, depth, mut relics) = (Seed::new(floor.into()), 1 + floor % 9, Relic::ALL);
        seed.stream("relics", 1).shuffle(&mut relics);
        let descent = Descent::at(depth, Pack { relics: relics.into(), ..Pack::fresh() });
        let ending =
            follow_route(&descent.plan(Difficulty::nearest(f64::from(floor) / 440.0)), seed);
        assert_eq!(ending.cause == Cause::Triumphed, depth == Descent::FLOORS);
    }
}

#[test]
fn each_zone_brings_its_own_monster_and_the_first_floor_begins_with_a_lone_goblin() {
    let kinds = |depth: u32, seed: u64| -> Vec<Vec<Kind>> {
        let plan = Descent::at(depth, Pack::fresh()).plan(Difficulty::nearest(0.3));
        let sites = Floor::build(&plan, Seed::new(seed)).sites;
        sites.iter().map(|it| it.room.garrison.living().map(|it| it.1.kind).collect()).collect()
    };
    let floors_with = |kind: Kind, depth: u32| {
        (0..20).filter(|seed| kinds(depth, *seed).concat().contains(&kind)).count()
    };
    assert!((0..20).all(|seed| kinds(1, seed)[0] == [Kind::Goblin]));
    assert!(floors_with(Kind::Boar, 3) >= 10);
    assert!(floors_with(Kind::Spider, 2) <= 2 && floors_with(Kind::Spider, 5) >= 10);
    assert!(floors_with(Kind::Wraith, 5) <= 2 && floors_with(Kind::Wraith, 8) >= 15);
}

#[test]
fn directors_pick_rooms_that_fit_and_floors_grow_with_wins() {
    for kind in RoguelikeGame::DIRECTORS.iter().filter(|kind| kind.name != "mdp-flow") {
        let mut director =
            directors::build::<RoguelikeGame>(kind.name, &mut Settings::default()).unwrap();
        let mut sizes = Vec::new();
        for seed in (0..25).map(Seed::new) {
            let (_, plan) = director.decide(None, seed);
            let ending = follow_route(&plan, seed);
            let played: BTreeSet<u32> = ending.measures.rooms.iter().map(|it| it.node).collect();
            assert_eq!(played, plan.rooms.iter().copied().collect(), "{}", kind.name);
            sizes.push(played.len());
            director.observe(&ending);
        }
        let ends = if kind.name == "sample" { (1, 1) } else { (2, 6) };
        assert!(sizes.is_sorted() && (sizes[0], sizes[24]) == ends, "{sizes:?}");
    }
}

#[test]
fn a_loss_shrinks_the_next_floor() {
    let mut director = directors::build::<RoguelikeGame>("mdp", &mut Settings::default()).unwrap();
    let sizes = [true, true, true, false, false, true].map(|won| {
        let (_, plan) = director.decide(None, Seed::new(1));
        let mut ending = follow_route(&plan, Seed::new(1));
        ending.outcome.won = won;
        director.observe(&ending);
        plan.size
    });
    assert_eq!(sizes, [1, 2, 3, 4, 2, 1]);
}

#[test]
fn a_loss_reaches_the_director_even_if_no_room_was_entered() {
    let mut director = directors::build::<RoguelikeGame>("mdp", &mut Settings::default()).unwrap();
    let (first, plan) = director.decide(None, Seed::new(1));
    let mut game = RoguelikeGame::start(&plan, Seed::new(1));
    while game.ending().is_none() {
        game.step(Buttons::NONE, &mut Vec::new());
    }
    let ending = game.ending().unwrap();
    assert_eq!((ending.cause, ending.outcome.margin.get()), (Cause::Abandoned, -1.0));
    director.observe(&ending);
    assert_ne!(
        director.decide(None, Seed::new(1)).0.evidence["chances"],
        first.evidence["chances"]
    );
}

#[test]
fn a_nonsensical_plan_still_gives_a_sound_floor() {
    let pack = Pack { relics: Relic::ALL.repeat(3), items: [u8::MAX; 4], coins: u32::MAX };
    for (size, danger) in [(0, f64::NAN), (u32::MAX, f64::INFINITY), (3, -1.0)] {
        let descent = Descent { depth: size, pack: pack.clone(), forfeit: Some(size) };
        for descent in [None, Some(descent)] {
            follow_route(
                &Plan { size, danger, rooms: vec![u32::MAX, 0, 0], descent, own: None },
                Seed::new(1),
            );
        }
    }
}

#[test]
fn doors_reach_each_other_only_where_there_is_a_safe_way() {
    let corridor = |middle: &'static str| {
        let walls = ["#########"; 4];
        Room::parse(&[&walls[..], &[middle], &walls[..]].concat()).unwrap()
    };
    let ways = |room: Room| -> Vec<String> {
        Way::all().filter(|way| room.solve(*way).is_some()).map(|way| way.to_string()).collect()
    };
    assert_eq!(ways(corridor("....^....")), ["WW", "WE", "EW", "EE"]);
    assert_eq!(ways(corridor("....g....")), [""; 0]);
    assert_eq!(ways(corridor("......~..")), ["WW"]);
}

#[test]
fn no_corpus_makes_the_rules_panic() {
    let (tiles, mut stream) = (Forging::STYLE.tiles.as_bytes(), Seed::new(1).stream("noise", 0));
    let mut usable = 0;
    for clutter in (0..60).map(|step| f64::from(step) / 60.0) {
        let mut tile = || stream.pick(tiles).filter(|_| stream.chance(clutter)).unwrap_or(b'.');
        let rows = [(); 9].map(|()| (0..9).map(|_| char::from(tile())).collect::<String>());
        let corpus = Corpus::parse(&[(String::new(), rows.join("\n"))], &Forging::STYLE).unwrap();
        let read = |id: &u16| Forging.read(&corpus.slices()[usize::from(*id)]);
        let columns: Vec<_> = corpus.levels()[0].iter().map(read).collect();
        assert_eq!(Forging.progress(&columns[1..]), 0.0);
        usable += usize::from(Forging.progress(&columns) == 1.0);
    }
    assert!((1..60).contains(&usable));
}

#[test]
fn bots_press_keys_at_a_human_pace_and_margins_grade_wins() {
    let mut margins = BTreeSet::new();
    for seed in (0..20).map(Seed::new) {
        let mut game = RoguelikeGame::start(&Plan::at(Difficulty::nearest(0.5)), seed);
        let mut bot = Delver::new(Skill::nearest(1.0), seed, 1);
        while game.ending().is_none() {
            game.step(bot.press(&game.sight()), &mut Vec::new());
        }
        assert!((10..40).contains(&(game.ticks / game.world.turns)));
        margins.extend(game.ending().map(|it| (10.0 * it.outcome.margin.get()) as i32));
    }
    assert!(margins.range(1..).count() >= 3, "{margins:?}");
}
