//! What is seen and heard for each event.

use macroquad::math::{Vec2, vec2};
use tightrope_games::shooter::{End, Event, Gift, Sight, Species};

use super::{pixels, sounds};
use crate::views::Effects;

/// Animations stand on their place, so a large one is set lower to be centred.
const BOOM_DROP: Vec2 = vec2(0.0, 6.0);

pub fn answer(event: Event, sight: &Sight, effects: &mut Effects) {
    let owl = pixels(sight.owl().at);
    match event {
        Event::Warned(Species::General) => effects.sound(&sounds::SIREN),
        Event::Warned(_) => effects.sound(&sounds::WARNING),
        Event::Fired => effects.sound(&sounds::FIRE),
        Event::Volley(Species::Leader | Species::General, _) => effects.sound(&sounds::VOLLEY),
        Event::Dived => effects.sound(&sounds::DIVE),
        Event::Struck(at) => {
            effects.burst(pixels(at), "cw", 2, 1.3);
            effects.sound(&sounds::STRIKE);
        }
        Event::Beaten(species, at, points) => explode(species, pixels(at), points, sight, effects),
        Event::Hurt(..) => {
            effects.burst(owl, "twb", 22, 2.6);
            effects.shake(5.0);
            effects.flash('r', 0.2);
            effects.sound(&sounds::HURT);
        }
        Event::Grazed(at) => effects.burst(pixels(at), "wp", 3, 0.9),
        Event::Screeched => {
            effects.shake(3.0);
            effects.sound(&sounds::SCREECH);
        }
        Event::Recharged => {
            effects.animate("sparkle", owl, 'c', 6, 1.5);
            effects.sound(&sounds::READY);
        }
        Event::Dispelled(at) => effects.animate("sparkle", pixels(at), 'w', 1, 0.3),
        Event::Collected(Gift::Firefly) => {
            effects.animate("sparkle", owl, 'y', 1, 1.2);
            effects.sound(&sounds::FIREFLY);
        }
        Event::Collected(gift) => {
            effects.animate("sparkle", owl, if gift == Gift::Heart { 'g' } else { 'c' }, 12, 2.0);
            effects.sound(&sounds::GIFT);
        }
        Event::Ended(End::Cleared) => {
            effects.burst(owl, "ycgw", 60, 3.4);
            effects.sound(&sounds::CLEARED);
        }
        Event::Ended(End::Lost(_)) => {
            effects.burst(owl, "twb", 50, 3.0);
            effects.sound(&sounds::FALL);
        }
        _ => {}
    }
}

fn explode(species: Species, at: Vec2, points: u32, sight: &Sight, effects: &mut Effects) {
    let pops = [&sounds::LOW_POP, &sounds::MIDDLE_POP, &sounds::HIGH_POP];
    let pop = pops[(sight.chain().0 as usize - 1) / 3];
    let (colours, size, sound) = match species {
        Species::Moth => ("v5V", 1, pop),
        Species::Hornet => ("yY5", 1, pop),
        Species::Leader => ("gwG", 4, &sounds::BOOM),
        Species::General => ("vyoV", 14, &sounds::GREAT_BOOM),
    };
    effects.animate("sky.boom", at + BOOM_DROP, 'y', size, 0.5 * (size as f32 - 1.0).sqrt() + 0.1);
    effects.burst(at, colours, 6 + 5 * size, 1.6 + 0.15 * size as f32);
    if size > 1 {
        effects.points(at - vec2(0.0, 8.0), points, 'w');
        effects.shake(1.0 + 0.5 * size as f32);
    }
    effects.sound(sound);
}
