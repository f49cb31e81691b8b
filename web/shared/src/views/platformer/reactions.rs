//! What is seen and heard for each event.

use macroquad::math::vec2;
use tightrope_games::platformer::{End, Event, Guardian, Harm, Phase, Sight, Species};

use super::{pixels, sounds};
use crate::views::Effects;

const RUMBLE_PIXELS: f32 = 90.0;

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
        Event::Lifted => effects.sound(&sounds::GUST),
        Event::Cracked(foot) => {
            effects.burst(pixels(foot) + up(10.0), "tS", 3, 0.7);
            effects.sound(&sounds::CRACK);
        }
        Event::PrizeTaken(at) => {
            effects.burst(pixels(at) + up(8.0), "pwP", 30, 2.4);
            effects.animate("sparkle", pixels(at) + up(8.0), 'w', 10, 2.0);
            effects.sound(&sounds::NOTE);
        }
        Event::ShutIn => {
            effects.shake(3.0);
            effects.sound(&sounds::THUD);
        }
        Event::GuardianActed(_, Phase::Attack) => effects.sound(&sounds::ROAR),
        Event::GuardianActed(Guardian::BeetleKing | Guardian::Drake, Phase::Rest) => {
            for lair in sight.lairs().filter(|lair| lair.phase.is_some()) {
                effects.animate("puff", pixels(lair.at), 'w', 8, 1.8);
            }
            effects.shake(4.0);
            effects.sound(&sounds::THUD);
        }
        Event::GuardianStomped(_, at, points) => {
            effects.burst(pixels(at) + up(12.0), "ywo", 24, 2.8);
            effects.points(pixels(at) + up(30.0), points, 'y');
            effects.shake(5.0);
            effects.sound(&sounds::STOMP);
        }
        Event::LairOpened(guardian, at) => {
            let is_drake = guardian == Guardian::Drake;
            effects.animate(
                "puff",
                pixels(at) + up(10.0),
                'w',
                if is_drake { 40 } else { 12 },
                2.6,
            );
            effects.flash('w', if is_drake { 0.6 } else { 0.2 });
            effects.sound(&sounds::VICTORY);
        }
        _ => {}
    }
}

/// What goes on without an event: spray from ice, and a pursuer's rumble.
pub fn accompany(sight: &Sight, clock: u32, effects: &mut Effects) {
    if !sight.has_begun() || sight.end().is_some() || sight.is_down() {
        return;
    }
    let feet = pixels(sight.position());
    if sight.is_on_ice() && pixels(sight.speed()).x.abs() > 1.0 && clock.is_multiple_of(3) {
        effects.burst(feet, "w", 1, 0.6);
    }
    let lead = sight.pursuer().map(|(_, front)| feet.x - pixels(front).x);
    if lead.is_some_and(|lead| lead < RUMBLE_PIXELS) && clock.is_multiple_of(20) {
        effects.shake(1.5);
        effects.sound(&sounds::RUMBLE);
    }
}
