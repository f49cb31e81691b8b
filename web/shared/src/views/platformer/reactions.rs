//! What is seen and heard for each event.

use macroquad::math::vec2;
use tightrope_games::platformer::{End, Event, Harm, Sight, Species};

use super::{pixels, sounds};
use crate::views::Effects;

pub fn answer(event: Event, sight: &Sight, effects: &mut Effects) {
    let (feet, up) = (pixels(sight.position()), |pixels: f32| vec2(0.0, -pixels));
    match event {
        Event::Jumped => {
            effects.animate("puff", feet, 'w', 2, 0.4);
            effects.sound(&sounds::JUMP);
        }
        Event::Landed => {
            effects.burst(feet, "w5", 5, 0.9);
            effects.sound(&sounds::LAND);
        }
        Event::Bumped => {
            effects.burst(feet + up(14.0), "5", 3, 0.8);
            effects.sound(&sounds::LAND);
        }
        Event::Sprang(foot) => {
            effects.animate("sparkle", pixels(foot) + up(8.0), 'w', 5, 1.3);
            effects.shake(1.5);
            effects.sound(&sounds::SPRING);
        }
        Event::Stomped(species, at, points) => {
            let colours = if species == Species::Wasp { "ykc" } else { "vpV" };
            effects.animate("puff", pixels(at) + up(4.0), 'w', 5, 1.0);
            effects.burst(pixels(at) + up(4.0), colours, 14, 2.2);
            effects.points(pixels(at) + up(16.0), points, 'w');
            effects.shake(2.5);
            effects.sound(&sounds::STOMP);
        }
        Event::CoinTaken(at, _) => {
            effects.animate("sparkle", pixels(at) + up(8.0), 'y', 4, 1.1);
            let chord = [&sounds::LOW_COIN, &sounds::MIDDLE_COIN, &sounds::HIGH_COIN];
            effects.sound(chord[sight.coins().0 as usize % chord.len()]);
        }
        Event::Pennant(foot) => {
            effects.burst(pixels(foot) + up(16.0), "cCw", 14, 1.6);
            effects.sound(&sounds::PENNANT);
        }
        Event::Hurt(Harm::Pit) => {
            let colours = if sight.scenery() == 3 { "yor" } else { "wcC" };
            effects.burst(vec2(feet.x, -12.0), colours, 30, 2.4);
            effects.shake(3.0);
            effects.sound(&sounds::SPLASH);
        }
        Event::Hurt(_) => {
            effects.burst(feet + up(8.0), "orw", 18, 2.4);
            effects.shake(5.0);
            effects.flash('r', 0.22);
            effects.sound(&sounds::YELP);
        }
        Event::Returned => effects.animate("sparkle", feet + up(8.0), 'c', 8, 1.3),
        Event::Ended(End::Finished) => {
            effects.burst(pixels(sight.flag()) + up(70.0), "yrcgwp", 80, 3.6);
            effects.animate("sparkle", feet + up(8.0), 'y', 12, 2.4);
            effects.flash('w', 0.3);
            effects.sound(&sounds::FLAG);
        }
        Event::Ended(_) => effects.sound(&sounds::GAME_OVER),
        _ => {}
    }
}
