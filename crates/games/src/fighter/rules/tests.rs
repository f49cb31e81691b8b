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

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_pressed_both_stay_in_view_and_neither_side_is_favoured(
        script in prop::collection::vec((any::<[u16; 4]>(), 1..40_u32), 1..120),
    ) {
        let (mut world, mut mirror) = (World::new(100), World::new(100));
        let mut was_tied = false;
        for ([a, b, c, d], ticks) in script {
            let [one, other] = [a & b, c & d].map(Buttons::from_bits);
            for _ in 0..ticks {
                // Two ties go by side: which way two in one spot are parted, and whose recoil
                // counts when blows are traded in a corner.
                let [player, opponent] = world.bodies.map(|body| (body.at[0], body.facing));
                let is_trade = blows(&mut world, [one, other], 1).len() == 2;
                let is_cornered = world.bodies.iter().any(|it| it.at[0].abs() > RING - HALF_WIDTH);
                was_tied |= player == opponent || is_trade && is_cornered;
                hold(&mut mirror, [other, one].map(mirrored), 1);
            }
            let [left, right] = world.bodies.map(|body| body.at[0]);
            prop_assert!(left.abs().max(right.abs()) <= RING && (left - right).abs() <= WIDEST_GAP);
            if !was_tied {
                prop_assert_eq!([-right, -left], mirror.bodies.map(|body| body.at[0]));
                prop_assert_eq!(world.lead(Side::Player), mirror.lead(Side::Opponent));
            }
        }
    }
}
