//! Plays the rounds from which `hazards.txt` is measured.

use tightrope_adapt::Difficulty;
use tightrope_determinism::Seed;

use super::{
    Delver, Plan, RoguelikeGame,
    dungeon::{Brief, Gauge, Part},
};
use crate::{
    Bot, Game,
    hazards::{Exposure, Survey, likely_skill},
};

pub const SURVEY: Survey = Survey { pieces: Gauge::pieces, play };

fn play(text: &str, difficulty: Difficulty, seed: Seed) -> Vec<Exposure> {
    let mut plan = Plan::at(difficulty);
    let layout = plan.layout(seed);
    let (mut brief, gauge) = (Brief::new(&plan, &layout, None), Gauge::new(text, difficulty));
    brief.gauge = gauge;
    let entries = brief.fill(&[], &mut seed.stream("rooms", 0));
    plan.rooms = entries.iter().map(|entry| entry.node).collect();

    let mut game = RoguelikeGame::start(&plan, seed);
    let (mut bot, mut events) = (Delver::new(likely_skill(gauge.skill, seed), seed, 0), Vec::new());
    while game.world.end.is_none() {
        game.step(bot.press(&game.sight()), &mut events);
    }

    let mut exposures = Vec::new();
    for &room in &game.world.entered {
        let stay = &game.world.stays[room];
        let faced = [0.25, 0.5, 1.0][usize::from(stay.is_crossed) + usize::from(stay.is_done)];
        let (parts, floor) =
            (|| gauge.parts(entries[room], &brief.open[room]), gauge.corrections.floor);
        // A room's harm is shared among its pieces as it is now expected to be.
        let due = |it: &Part| it.weight * (gauge.corrections.apply(it.piece, it.forged) + floor);
        let lost_per_due =
            f64::from(stay.visit.hearts_lost) / parts().map(|it| due(&it)).sum::<f64>();
        exposures.extend(parts().map(|it| Exposure {
            piece: it.piece,
            expected: faced * it.weight * (it.forged + floor),
            lost: lost_per_due * due(&it),
        }));
    }
    exposures
}
