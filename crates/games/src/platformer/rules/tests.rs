use proptest::{prelude::*, test_runner::RngSeed};

use super::{column::columns_of, course::Course, level::Piece, *};

const RUN: Buttons = Buttons::RIGHT;
const LEAP: Buttons = Buttons::from_bits(Buttons::RIGHT.bits() | Buttons::A.bits());

fn columns(rows: &[&str]) -> Vec<column::Column> {
    columns_of(&rows.iter().map(|row| row.to_string()).collect::<Vec<_>>())
}

/// A runner on the second row, and every place that it has been.
struct Trial {
    course: Course,
    runner: Runner,
    events: Vec<Event>,
    highest: i32,
}

impl Trial {
    fn new(rows: &[&str], x: i32) -> Self {
        let runner = Runner::standing(Point { x, y: TILE }, 0);
        Self { course: Course::new(columns(rows)), runner, events: Vec::new(), highest: 0 }
    }

    fn hold(&mut self, buttons: Buttons, ticks: u8) -> Result<(), Harm> {
        (0..ticks).try_for_each(|_| {
            self.runner.step(&self.course, buttons, &mut |event| self.events.push(event))?;
            self.highest = self.highest.max(self.runner.at.y - TILE);
            Ok(())
        })
    }

    fn jumps(&self) -> usize {
        self.events.iter().filter(|event| **event == Event::Jumped).count()
    }
}

#[test]
fn a_tap_hops_and_a_hold_clears_three_tiles_once() {
    let height = |held: u8| {
        let mut trial = Trial::new(&["###"], TILE);
        trial.hold(Buttons::A, held).and(trial.hold(Buttons::NONE, 60)).unwrap();
        assert_eq!(trial.jumps(), 1);
        trial.highest / TILE
    };
    assert_eq!([1, 7, 120].map(height), [1, 2, 3]);
}

#[test]
fn a_jump_works_six_ticks_after_a_ledge_and_not_seven() {
    let jumps = |late: u8| {
        let mut trial = Trial::new(&["##----"], TILE);
        while trial.runner.is_grounded {
            trial.hold(RUN, 1).unwrap();
        }
        trial.hold(RUN, late - 1).and(trial.hold(LEAP, 1)).unwrap();
        trial.jumps()
    };
    assert_eq!([6, 7].map(jumps), [1, 0]);
}

#[test]
fn a_press_five_ticks_before_landing_is_kept_and_six_is_not() {
    let hop = |wait: u8| {
        let mut trial = Trial::new(&["###"], TILE);
        trial.hold(Buttons::A, 1).and(trial.hold(Buttons::NONE, wait)).unwrap();
        trial
    };
    let flight = (1..).find(|wait| hop(*wait).runner.is_grounded).unwrap();
    let jumps = |early: u8| {
        let mut trial = hop(flight - early);
        trial.hold(Buttons::A, 12).unwrap();
        trial.jumps()
    };
    assert_eq!([5, 6].map(jumps), [2, 1]);
}

#[test]
fn a_head_slides_round_a_corner_of_half_a_tile() {
    let bumps = |overlap: i32| {
        let mut trial = Trial::new(&["#--", "---", "---", "###"], TILE + HALF_WIDTH - overlap);
        trial.hold(Buttons::A, 20).unwrap();
        trial.events.contains(&Event::Bumped)
    };
    assert_eq!([8 * PIXEL, 9 * PIXEL].map(bumps), [false, true]);
}

#[test]
fn a_plank_holds_only_from_above_and_a_spring_clears_six_tiles() {
    let mut trial = Trial::new(&["===", "---", "###"], TILE);
    trial.hold(Buttons::A, 60).unwrap();
    assert_eq!((trial.runner.at.y, trial.runner.is_grounded), (3 * TILE, true));
    let mut trial = Trial::new(&["-S-", "###"], TILE);
    trial.hold(Buttons::NONE, 40).unwrap();
    assert_eq!(trial.highest / TILE, 6);
}

#[test]
fn only_soft_enemies_can_be_landed_on_and_all_hurt_from_the_side() {
    for (row, species, from_above) in
        [("-b-", Species::Beetle, true), ("-h-", Species::Hedgehog, false)]
    {
        let mut trial = Trial::new(&[row, "-#-"], TILE * 3 / 2);
        trial.runner.at.y = 3 * TILE;
        assert_eq!(trial.hold(Buttons::NONE, 90).is_ok(), from_above);
        assert_eq!(trial.runner.has_stomped(0), from_above);
        assert_eq!(Trial::new(&[row, "###"], HALF_WIDTH).hold(RUN, 30), Err(Harm::Enemy(species)));
    }
}

#[test]
fn the_body_can_overlap_spikes_unhurt() {
    let stand = |x: i32| Trial::new(&["-^-", "###"], x).hold(Buttons::NONE, 1);
    assert_eq!([TILE - 2 * PIXEL, TILE].map(stand), [Ok(()), Err(Harm::Spikes)]);
}

#[test]
fn a_fall_costs_a_heart_and_returns_to_the_pennant_within_a_second() {
    let pit = columns(&["-o----------------", "########-------###"]);
    let (mut world, mut events) = (World::new(Level::new(&[Piece::Segment(pit)]), 2), Vec::new());
    while world.down == 0 {
        world.step(RUN, &mut events);
    }
    (0..59).for_each(|_| world.step(Buttons::NONE, &mut events));
    assert_eq!((world.hearts, world.score), (1, COIN_POINTS));
    assert_eq!(world.runner.at, world.level.perches[1]);
    (0..GIVE_UP_HOLD).for_each(|_| world.step(Buttons::B, &mut events));
    assert_eq!(events.last(), Some(&Event::Ended(End::Lost(Harm::GaveUp))));
}

#[test]
fn a_tower_that_the_level_cuts_is_finished() {
    let level = Level::new(&[Piece::Segment(columns(&["]--[|", "#####"]))]);
    let row: String = level.course.columns().iter().map(|it| char::from(it.letters[1])).collect();
    assert_eq!(row.matches("[|]").count(), 2, "{row}");
}

#[test]
fn a_raft_and_a_lift_carry_whoever_stands_on_them() {
    for (post, travel) in [("m", (4, 0)), ("l", (0, 3))] {
        let mut trial = Trial::new(&[&format!("----{post}----")], 0);
        trial.runner.at = trial.course.rafts[0].position(0);
        let step = |_| trial.hold(Buttons::NONE, 1).map(|()| trial.runner.at).unwrap();
        let places = Vec::from_iter((0..PERIOD).map(step));
        let span = |along: fn(&Point) -> i32| {
            (places.iter().map(along).max().unwrap() - places.iter().map(along).min().unwrap())
                / TILE
        };
        assert_eq!((span(|it| it.x), span(|it| it.y)), travel);
    }
}

#[test]
fn an_updraught_lifts_faster_while_jump_is_held() {
    let height = |buttons| {
        let mut trial = Trial::new(&[["u"; 12].as_slice(), &["#"]].concat(), TILE / 2);
        trial.hold(buttons, 32).unwrap();
        trial.highest / TILE
    };
    assert_eq!([Buttons::NONE, Buttons::A].map(height), [3, 8]);
}

#[test]
fn ice_makes_a_longer_jump_and_a_longer_stop() {
    let distances = |floor: &str| {
        [(LEAP, 40), (Buttons::NONE, 60)].map(|(buttons, ticks)| {
            let mut trial = Trial::new(&[&floor.repeat(30)], TILE);
            trial.hold(RUN, 30).unwrap();
            let from = trial.runner.at.x;
            trial.hold(buttons, ticks).unwrap();
            (trial.runner.at.x - from) / TILE
        })
    };
    assert_eq!(["#", "I"].map(distances), [[5, 0], [8, 5]]);
}

#[test]
fn a_ledge_bears_a_runner_drops_a_dawdler_and_comes_back() {
    assert_eq!(Trial::new(&[&format!("#{}#", "%".repeat(30))], TILE / 2).hold(RUN, 250), Ok(()));
    let mut trial = Trial::new(&["%"], TILE / 2);
    trial.hold(Buttons::NONE, ledge::FALLS_AFTER as u8).unwrap();
    assert!(trial.runner.is_grounded);
    assert_eq!(trial.hold(Buttons::NONE, 30), Err(Harm::Pit));
    let age = |clock| trial.runner.contact.cracks.age(0, 0, clock);
    assert!(age(ledge::RETURNS_AFTER).is_some() && age(ledge::RETURNS_AFTER + 1).is_none());
}

#[test]
fn every_guardian_that_wakes_hits_whoever_stands_still_anywhere_in_its_lair() {
    for guardian in [Guardian::BeetleKing, Guardian::Condor, Guardian::Drake] {
        for x in (TILE..14 * TILE).step_by(TILE as usize / 2) {
            let mut trial = Trial::new(&[&"#".repeat(14)], x);
            let (middle, tempo) = (Point { x: 7 * TILE, y: TILE }, set_piece::TEMPO.0);
            trial.course.lairs.push(lair::Lair { guardian, middle, hits: 1, tempo });
            assert_eq!(trial.hold(Buttons::NONE, 250), Err(Harm::Guardian(guardian)), "{x}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn in_any_terrain_the_body_stays_out_of_solids_and_enemies_keep_their_rounds(
        rows in prop::collection::vec("(-|-|-|-|[#XC=^vSobhwfmluI%]){16}", ROWS),
        presses in prop::collection::vec((0..32_u16, 1..25_u8), 60),
    ) {
        let level = Level::new(&[Piece::Segment(columns_of(&rows))]);
        for (enemy, clock) in level.course.enemies.iter().zip((0..).step_by(37)) {
            let at = enemy.position(clock);
            prop_assert_eq!(at, enemy.position(clock + PERIOD));
            prop_assert!(at.is_none_or(|at| enemy.haunt().contains(&(at.x / TILE))));
        }
        let mut world = World::new(level, u8::MAX);
        for (bits, ticks) in presses {
            for _ in 0..ticks {
                let leftwards = if bits % 3 == 0 { Buttons::NONE } else { Buttons::LEFT };
                world.step((Buttons::from_bits(bits) | RUN).without(leftwards), &mut Vec::new());
                let Point { x, y } = world.runner.at;
                let body = bit(y.div_euclid(TILE)) | bit((y + HEIGHT - 1).div_euclid(TILE));
                for edge in [x - HALF_WIDTH, x + HALF_WIDTH - 1] {
                    prop_assert_eq!(world.level.course.at(edge).solid & body, 0);
                }
                prop_assert_eq!(x % ACCELERATION, 0);
            }
        }
    }
}
