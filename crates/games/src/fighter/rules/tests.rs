use proptest::prelude::*;

use super::*;

const NONE: Buttons = Buttons::NONE;
const GROUND_MOVES: [Move; 4] = [Move::Jab, Move::Kick, Move::Uppercut, Move::Sweep];

fn apart(inches: i32) -> World {
    let mut world = World::new(100);
    (world.bodies[0].at[0], world.bodies[1].at[0]) = (0, inches * INCH);
    world
}

fn buttons_for(blow: Move) -> Buttons {
    match blow {
        Move::Jab => Buttons::A,
        Move::Kick | Move::FlyingKick => Buttons::B,
        Move::Uppercut => Buttons::DOWN | Buttons::A,
        Move::Sweep => Buttons::DOWN | Buttons::B,
        Move::Fireball => Buttons::C,
    }
}

fn hold(world: &mut World, buttons: [Buttons; 2], ticks: u32) -> Vec<Event> {
    let mut events = Vec::new();
    (0..ticks).for_each(|_| world.step(buttons, &mut events));
    events
}

fn blows(world: &mut World, buttons: [Buttons; 2], ticks: u32) -> Vec<Blow> {
    let blow = |event| if let Event::Struck(blow) = event { Some(blow) } else { None };
    hold(world, buttons, ticks).into_iter().filter_map(blow).collect()
}

/// The player attacks an opponent who has its back to the ropes and holds `stance`.
fn against(stance: Buttons, blow: Move) -> Option<Blow> {
    let mut world = apart(0);
    let gap = if blow == Move::FlyingKick { 80 } else { 30 };
    (world.bodies[0].at[0], world.bodies[1].at[0]) = (RING - gap * INCH, RING);
    if blow == Move::FlyingKick {
        hold(&mut world, [Buttons::UP | Buttons::RIGHT, stance], 26);
    }
    blows(&mut world, [buttons_for(blow), stance], 60).pop()
}

#[test]
fn a_move_hits_once_after_its_start_up_and_only_within_its_reach() {
    for blow in GROUND_MOVES {
        let (frames, buttons) = (blow.frames(), [buttons_for(blow), NONE]);
        let reach = (frames.reach + HALF_WIDTH) / INCH;
        assert_eq!(blows(&mut apart(reach), buttons, 90), [], "{blow:?}");
        let mut world = apart(reach - 1);
        assert_eq!(blows(&mut world, buttons, frames.start_up - 1), [], "{blow:?}");
        assert_eq!(blows(&mut world, buttons, 1).len(), 1, "{blow:?}");
        assert_eq!(blows(&mut world, buttons, 90), [], "{blow:?}");
        assert_eq!(world.lead(Side::Player), frames.damage);
        assert!(world.bodies[1].at[0] > reach * INCH, "{blow:?} pushes back");
    }
}

#[test]
fn every_move_has_a_guard_that_stops_it_and_every_guard_a_move_that_beats_it() {
    let (high, low) = (Buttons::RIGHT, Buttons::RIGHT | Buttons::DOWN);
    for (blow, is_blocked) in [
        (Move::Jab, [Some(true), None]),
        (Move::Kick, [Some(true), Some(true)]),
        (Move::Uppercut, [Some(true), Some(false)]),
        (Move::Sweep, [Some(false), Some(true)]),
        (Move::FlyingKick, [Some(true), Some(false)]),
        (Move::Fireball, [Some(true), Some(true)]),
    ] {
        let results = [high, low].map(|stance| against(stance, blow).map(|it| it.is_blocked));
        assert_eq!(results, is_blocked, "{blow:?}");
    }
}

#[test]
fn an_uppercut_beats_a_flying_kick() {
    let mut world = apart(84);
    hold(&mut world, [Buttons::UP | Buttons::RIGHT, NONE], 16);
    hold(&mut world, [NONE, buttons_for(Move::Uppercut)], 9);
    let struck = blows(&mut world, [Buttons::B, NONE], 40);
    assert_eq!(Vec::from_iter(struck.iter().map(|it| it.with)), [Move::Uppercut]);
}

#[test]
fn a_hit_stops_both_fighters_and_the_clock() {
    let mut world = apart(30);
    hold(&mut world, [Buttons::B, NONE], Move::Kick.frames().start_up);
    let before = (world.bodies, world.clock);
    hold(&mut world, [Buttons::LEFT, Buttons::UP], Move::Kick.frames().hit_stop);
    assert_eq!((world.bodies, world.clock), before);
    hold(&mut world, [NONE; 2], 1);
    assert_eq!(world.clock, before.1 + 1);
}

#[test]
fn a_press_up_to_eight_ticks_early_is_kept() {
    for (early, is_kept) in [(BUFFER_TICKS, true), (BUFFER_TICKS + 1, false)] {
        let mut world = apart(100);
        hold(&mut world, [Buttons::A, NONE], Move::Jab.frames().total() - early);
        let events = hold(&mut world, [Buttons::B, NONE], 20);
        assert_eq!(events.contains(&Event::Began(Side::Player, Move::Kick)), is_kept);
    }
}

#[test]
fn the_third_of_a_kind_is_stale() {
    let mut world = apart(30);
    let damage = [Move::Kick, Move::Kick, Move::Kick, Move::Jab, Move::Kick].map(|blow| {
        hold(&mut world, [Buttons::RIGHT, NONE], 15);
        blows(&mut world, [buttons_for(blow), NONE], 50)[0].damage
    });
    assert_eq!(damage, [5, 5, 1, 3, 5]);
}

#[test]
fn fireballs_cost_mana_and_put_each_other_out() {
    let mut world = apart(140);
    let events = hold(&mut world, [Buttons::C; 2], 90);
    assert!(matches!(events.last(), Some(Event::Cancelled(_))), "{events:?}");
    hold(&mut world, [NONE; 2], 1);
    assert_eq!(hold(&mut world, [Buttons::C, NONE], 9), [Event::Fizzled(Side::Player)]);
    hold(&mut world, [NONE; 2], 200);
    assert_eq!(blows(&mut world, [Buttons::C, NONE], 90)[0].with, Move::Fireball);
}

#[test]
fn a_fight_ends_at_a_knockout_or_after_90_seconds() {
    let mut world = apart(30);
    hold(&mut world, [NONE; 2], 90 * 60 - 1);
    assert!(!world.is_over());
    hold(&mut world, [NONE; 2], 1);
    assert!(world.is_over() && !world.is_knockout());

    let mut world = apart(30);
    world.bodies[1].life = 2;
    assert!(hold(&mut world, [Buttons::A, NONE], 60).contains(&Event::KnockedOut));
    assert!(world.is_over() && world.bodies[1].life == 0);
}

fn mirrored(buttons: Buttons) -> Buttons {
    let swapped = |from, to| if buttons.has(from) { to } else { NONE };
    buttons.without(Buttons::LEFT | Buttons::RIGHT)
        | swapped(Buttons::LEFT, Buttons::RIGHT)
        | swapped(Buttons::RIGHT, Buttons::LEFT)
}

/// The same fight with the sides swapped, and left for right.
fn reflection(world: &World) -> World {
    let mut mirror = world.clone();
    mirror.bodies.reverse();
    for body in &mut mirror.bodies {
        (body.at[0], body.speed[0], body.facing) = (-body.at[0], -body.speed[0], -body.facing);
    }
    mirror
}

fn hold_mirrored(world: &mut World, mirror: &mut World, [one, other]: [Buttons; 2], ticks: u32) {
    hold(world, [one, other], ticks);
    hold(mirror, [other, one].map(mirrored), ticks);
    assert_eq!(reflection(world).bodies, mirror.bodies);
}

#[test]
fn a_trade_in_a_corner_favours_neither_side() {
    for blow in GROUND_MOVES {
        let mut world = apart(0);
        (world.bodies[0].at[0], world.bodies[1].at[0]) = (RING - 30 * INCH, RING);
        let (mut mirror, buttons) = (reflection(&world), [buttons_for(blow); 2]);
        assert_eq!(blows(&mut world.clone(), buttons, 60).len(), 2, "{blow:?}");
        hold_mirrored(&mut world, &mut mirror, buttons, 60);
    }
}

#[test]
fn two_in_one_spot_are_parted_without_favour() {
    for (height, facing) in [(0, 1), (0, -1), (20 * INCH, 1), (20 * INCH, -1)] {
        let mut world = apart(0);
        world.bodies[0].start(Action::Jump, 0);
        (world.bodies[0].at[1], world.bodies[0].speed[1]) = (height, -1);
        world.bodies.iter_mut().for_each(|body| body.facing = facing);
        let mut mirror = reflection(&world);
        hold_mirrored(&mut world, &mut mirror, [NONE; 2], 30);
        hold_mirrored(&mut world, &mut mirror, [Buttons::LEFT, NONE], 1);
        assert!((world.bodies[0].at[0] - world.bodies[1].at[0]).abs() >= NARROWEST_GAP);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_pressed_both_stay_in_view_and_neither_side_is_favoured(
        script in prop::collection::vec((any::<[u16; 4]>(), 1..40_u32), 1..120),
    ) {
        let (mut world, mut mirror) = (World::new(100), World::new(100));
        for ([a, b, c, d], ticks) in script {
            let buttons = [a & b, c & d].map(Buttons::from_bits);
            hold_mirrored(&mut world, &mut mirror, buttons, ticks);
            let [left, right] = world.bodies.map(|body| body.at[0]);
            prop_assert!(left.abs().max(right.abs()) <= RING && (left - right).abs() <= WIDEST_GAP);
        }
    }
}
