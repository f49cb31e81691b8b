//! What is seen and heard for each event.

use macroquad::math::{Vec2, vec2};
use tightrope_games::roguelike::{End, Event, Item, Kind, Mark, Relic, Sight, Thing, Threat};

use super::{actors::vector, middle, sounds};
use crate::views::Effects;

/// From the middle of a tile to where points appear.
const OVERHEAD: Vec2 = vec2(0.0, -12.0);

pub fn answer(event: Event, sight: &Sight, effects: &mut Effects) {
    let hero = middle(sight.hero().at);
    let sound = match event {
        Event::Stepped(direction) => {
            effects.burst(hero + vec2(0.0, 6.0) - 12.0 * vector(direction), "4", 1, 0.3);
            [&sounds::LEFT_FOOT, &sounds::RIGHT_FOOT][(sight.turns() % 2) as usize]
        }
        Event::Waited => &sounds::WAIT,
        Event::Bumped(_) | Event::Refused(_) => &sounds::BUMP,
        Event::Swung(direction) => {
            effects.animate("crypt.slash", hero + 14.0 * vector(direction), 'w', 1, 0.0);
            &sounds::SWISH
        }
        Event::Wounded(foe) => {
            effects.burst(middle(foe.at), gore(foe.kind), 7, 1.8);
            effects.shake(2.0);
            &sounds::HIT
        }
        Event::Slew(foe, points) => {
            effects.animate("puff", middle(foe.at), '5', 6, 1.0);
            effects.burst(middle(foe.at), gore(foe.kind), 16, 2.3);
            effects.points(middle(foe.at) + OVERHEAD, points, 'y');
            effects.shake(3.0);
            &sounds::SLAIN
        }
        Event::Woke(_) => &sounds::WOKE,
        Event::Landed(mark) => return land(mark, sight, effects),
        Event::Hurt(_, hearts) => {
            effects.burst(hero, "rRw", 10 * usize::from(hearts), 2.0);
            effects.shake(4.0 * f32::from(hearts));
            effects.flash('r', 0.2);
            &sounds::HURT
        }
        Event::Took(thing, points) => return take(thing, points, hero, effects),
        Event::Used(item) => return unleash(item, hero, effects),
        Event::Lightning(tile) => return effects.animate("sparkle", middle(tile), 'c', 10, 2.2),
        Event::Discovered => &sounds::DISCOVERY,
        Event::Sneaked(points) => {
            effects.animate("sparkle", hero, 'v', 5, 1.2);
            effects.points(hero + OVERHEAD, points, 'p');
            &sounds::SNEAKED
        }
        Event::Locked => {
            effects.shake(1.5);
            &sounds::RATTLE
        }
        Event::Unlocked => {
            effects.shake(3.0);
            &sounds::GATE
        }
        Event::Ended(End::Descended) => {
            effects.animate("sparkle", hero, 'y', 14, 2.4);
            effects.burst(hero, "yYcw", 50, 3.2);
            &sounds::DESCENT
        }
        Event::Ended(End::Triumphed) => {
            effects.animate("sparkle", hero, 'y', 30, 4.0);
            effects.burst(hero, "yow45", 90, 4.5);
            effects.shake(9.0);
            effects.flash('y', 0.4);
            &sounds::TRIUMPH
        }
        Event::Invoked(relic) => return invoke(relic, hero, effects),
        Event::Browsed => &sounds::WAIT,
        Event::Picked(_) => &sounds::KEY,
        Event::Bought(_) => &sounds::COIN,
        Event::SetOut => &sounds::DISCOVERY,
        Event::Ended(_) => {
            effects.animate("puff", hero, '3', 8, 1.2);
            &sounds::DIRGE
        }
        _ => return,
    };
    effects.sound(sound);
}

fn land(mark: Mark, sight: &Sight, effects: &mut Effects) {
    if mark.at.manhattan(sight.hero().at) > Sight::LIGHT_RADIUS as u32 {
        return;
    }
    let sound = match mark.threat {
        Threat::Monster(Kind::Archer) => &sounds::TWANG,
        Threat::Monster(Kind::Witch) => &sounds::FIRE,
        Threat::Monster(Kind::Bat) => &sounds::FLUTTER,
        Threat::Monster(Kind::Ogre) => {
            effects.animate("puff", middle(mark.at), 't', 2, 0.6);
            effects.shake(2.0);
            &sounds::STOMP
        }
        Threat::Monster(Kind::Boar) => {
            effects.animate("puff", middle(mark.at), 't', 1, 0.4);
            &sounds::GALLOP
        }
        Threat::Monster(Kind::Warden) => {
            effects.shake(1.5);
            &sounds::GLARE
        }
        Threat::Monster(Kind::Wraith) => &sounds::MOAN,
        Threat::Spikes => &sounds::SPIKES,
        Threat::Monster(Kind::Goblin | Kind::Spider) | Threat::Hunger => return,
    };
    effects.sound(sound);
}

fn take(thing: Thing, points: u32, hero: Vec2, effects: &mut Effects) {
    let (colour, sparks, sound) = match thing {
        Thing::Key => ('y', 14, &sounds::KEY),
        Thing::Flame => {
            effects.shake(6.0);
            effects.sound(&sounds::GATE);
            ('o', 20, &sounds::KEY)
        }
        Thing::Coin => ('y', 3, &sounds::COIN),
        Thing::Food => ('g', 6, &sounds::MUNCH),
        Thing::Item(_) => ('c', 8, &sounds::FIND),
    };
    effects.animate("sparkle", hero, colour, sparks, 1.6);
    effects.sound(sound);
    if points > 0 {
        effects.points(hero + OVERHEAD, points, colour);
    }
}

fn unleash(item: Item, hero: Vec2, effects: &mut Effects) {
    let (colour, reach, shake, sound) = match item {
        Item::Lightning => ('w', 1.0, 4.0, &sounds::THUNDER),
        Item::Potion => ('p', 1.2, 0.0, &sounds::GULP),
        Item::Frost => ('c', 5.5, 1.0, &sounds::FREEZE),
        Item::Bomb => ('o', 4.0, 7.0, &sounds::BOOM),
    };
    effects.animate("sparkle", hero, colour, 8 * reach as usize, reach);
    effects.flash(colour, 0.25);
    effects.shake(shake);
    effects.sound(sound);
}

fn invoke(relic: Relic, hero: Vec2, effects: &mut Effects) {
    let (sprite, colour, count, sound) = match relic {
        Relic::Cloak | Relic::Smoke => ("puff", '4', 14, &sounds::HUSH),
        Relic::Buckler => ("sparkle", 'c', 10, &sounds::CLANG),
        Relic::Candle => ("sparkle", 'r', 10, &sounds::GULP),
        Relic::Sickle => ("crypt.slash", 'w', 6, &sounds::SWISH),
        Relic::Drum => ("sparkle", 'o', 6, &sounds::STOMP),
        Relic::Hook => ("sparkle", 'y', 3, &sounds::SWISH),
        _ => ("puff", 'c', 5, &sounds::LEAP),
    };
    effects.animate(sprite, hero, colour, count, 1.8);
    effects.sound(sound);
}

fn gore(kind: Kind) -> &'static str {
    match kind {
        Kind::Goblin => "gGw",
        Kind::Archer => "w5R",
        Kind::Ogre => "SsV",
        Kind::Bat | Kind::Witch => "vVw",
        Kind::Boar => "btw",
        Kind::Spider | Kind::Warden => "34r",
        Kind::Wraith => "cCw",
    }
}
