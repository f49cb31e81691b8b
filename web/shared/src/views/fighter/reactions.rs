//! What is seen and heard for each event.

use macroquad::math::vec2;
use tightrope_games::fighter::{Action, Blow, Event, Move, Side, Sight};

use super::{pixels, sounds};
use crate::views::Effects;

/// The colour of a side's fire.
pub fn glow(side: Side) -> char {
    if side == Side::Player { 'c' } else { 'o' }
}

pub fn answer(event: Event, sight: &Sight, effects: &mut Effects) {
    let feet = |side: Side| pixels(sight.body(side).at);
    match event {
        Event::Jumped(side) => {
            effects.animate("puff", feet(side), 'w', 3, 0.7);
            effects.sound(&sounds::JUMP);
        }
        Event::Landed(side) if sight.body(side).action == Action::Down => {
            effects.animate("puff", feet(side), 'w', 9, 2.0);
            effects.shake(3.0);
            effects.sound(&sounds::THUD);
        }
        Event::Landed(side) => {
            effects.burst(feet(side), "ws", 6, 1.2);
            effects.sound(&sounds::LAND);
        }
        Event::Began(_, Move::Fireball) => effects.sound(&sounds::KINDLE),
        Event::Began(_, Move::Uppercut | Move::Sweep) => effects.sound(&sounds::WIND_UP),
        Event::Swung(_, Move::Fireball) => effects.sound(&sounds::FIRE),
        Event::Swung(..) => effects.sound(&sounds::SWISH),
        Event::Fizzled(side) => {
            effects.animate("puff", feet(side) - vec2(0.0, 50.0), '4', 4, 0.8);
            effects.sound(&sounds::FIZZLE);
        }
        Event::Struck(blow) => struck(blow, effects),
        Event::Cancelled(at) => {
            effects.animate("ring.impact", pixels(at) + vec2(0.0, 9.0), 'w', 1, 0.0);
            effects.burst(pixels(at), "cowy", 26, 2.8);
            effects.sound(&sounds::FIZZLE);
        }
        Event::KnockedOut => {
            if sight.lead(Side::Player) > 0 {
                effects.burst(feet(Side::Player) - vec2(0.0, 130.0), "yrcgwp", 120, 6.0);
            }
            effects.flash('w', 0.4);
            effects.shake(7.0);
            effects.sound(&sounds::BELL);
        }
        _ => {}
    }
}

fn struck(blow: Blow, effects: &mut Effects) {
    let (at, force) = (pixels(blow.at), blow.damage as f32);
    if blow.is_blocked {
        effects.burst(at, "cw", 7, 1.8);
        effects.sound(&sounds::BLOCK);
        return;
    }
    let (star, chips) = if blow.is_stale { ('4', "45") } else { ('w', "wyo") };
    effects.animate("ring.impact", at + vec2(0.0, 9.0), star, 1, 0.0);
    effects.burst(at, chips, 4 + 2 * blow.damage as usize, 1.8 + force / 4.0);
    effects.shake(force / 2.0);
    effects.sound(if blow.damage > 5 { &sounds::CRUNCH } else { &sounds::SMACK });
}
