//! What is seen and heard for each event.

use macroquad::math::vec2;
use tightrope_games::maze::{End, Event, Point, Sight};

use super::{pixels, sounds};
use crate::views::Effects;

pub fn answer(event: Event, sight: &Sight, effects: &mut Effects) {
    let king = pixels(sight.king().position());
    match event {
        Event::Stepped(tile) => {
            effects.burst(king + vec2(0.0, 5.0), "t", 1, 0.3);
            let is_left = (tile.x + tile.y) % 2 == 0;
            effects.sound(if is_left { &sounds::LEFT_FOOT } else { &sounds::RIGHT_FOOT });
        }
        Event::DiamondTaken(tile, points) => {
            let (at, (taken, all)) = (pixels(Point::centre(tile)), sight.haul());
            effects.animate("sparkle", at, 'c', 6, 1.4);
            effects.burst(at, "cwC", 9, 1.5);
            effects.points(at - vec2(0.0, 10.0), points, 'c');
            effects.sound(if taken == all { &sounds::LAST_DIAMOND } else { &sounds::DIAMOND });
        }
        Event::MapOpened => effects.sound(&sounds::MAP),
        Event::Swung => effects.sound(&sounds::SWING),
        Event::Missed => {
            effects.animate("puff", king + vec2(0.0, 5.0), '5', 2, 1.2);
            effects.shake(1.0);
        }
        Event::PigHit(point) => {
            effects.burst(pixels(point), "wy", 8, 2.2);
            effects.shake(2.5);
            effects.sound(&sounds::THUMP);
        }
        Event::Bounced(point) => {
            effects.burst(pixels(point), "45", 5, 1.2);
            effects.sound(&sounds::CLANK);
        }
        Event::PigBeaten(point, points) => {
            effects.animate("puff", pixels(point), 'w', 7, 1.1);
            effects.burst(pixels(point), "pP4", 14, 2.4);
            effects.points(pixels(point) - vec2(0.0, 10.0), points, 'y');
            effects.sound(&sounds::SQUEAL);
        }
        Event::PigNoticed(_) => effects.sound(&sounds::OINK),
        Event::PigWoundUp => effects.sound(&sounds::GROWL),
        Event::KingHit(_) => {
            effects.burst(king, "rw", 10, 2.0);
            effects.shake(4.0);
            effects.flash('r', 0.22);
            effects.sound(&sounds::OUCH);
        }
        Event::LifeLost => {
            effects.burst(king - vec2(0.0, 8.0), "yY", 24, 3.0);
            effects.shake(7.0);
            effects.sound(&sounds::LIFE_LOST);
        }
        Event::Ended(End::Escaped) => {
            effects.burst(king, "yrcgwp", 70, 3.6);
            effects.animate("sparkle", king, 'y', 12, 2.6);
            effects.flash('y', 0.3);
            effects.sound(&sounds::FANFARE);
        }
        Event::Ended(_) => {
            effects.animate("puff", king, '4', 8, 1.2);
            effects.shake(6.0);
            effects.sound(&sounds::LAMENT);
        }
        _ => {}
    }
}
