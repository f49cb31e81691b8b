//! Counts how the hero meets danger, turn by turn. A turn is *tense* if some move would cost a heart.

use super::{Action, rules::World};
use crate::Readings;

#[derive(Default)]
pub struct Judgement {
    /// Turns taken in rooms.
    turns: u32,
    tense: u32,
    /// Harmful moves made when there was a safe one.
    blunders: u32,
    /// Turns in which every move was harmful.
    trapped: u32,
}

impl Judgement {
    /// Looks at `action` before it is played. Using an item, or leaving the room, is not judged.
    pub fn observe(&mut self, world: &World, action: Action) {
        let Some((room, skirmish)) = world.skirmish() else { return };
        let harms = |action: Action| {
            let mut imagined = skirmish;
            skirmish.deed(room, action).map(|deed| imagined.play(room, deed) > 0)
        };
        let Some(is_harmful) = harms(action).filter(|_| Action::MOVES.contains(&action)) else {
            return;
        };
        let options = Action::MOVES.map(harms);
        let had_a_way_out = options.contains(&Some(false));
        self.turns += 1;
        self.tense += u32::from(options.contains(&Some(true)));
        self.blunders += u32::from(is_harmful && had_a_way_out);
        self.trapped += u32::from(!had_a_way_out);
    }

    pub fn readings(&self, rooms_entered: u32) -> Readings {
        Readings::default()
            .with("blunders", self.blunders, self.tense)
            .with("trapped", self.trapped, self.tense)
            .with("tense_turns", self.tense, self.turns)
            .with("tense_rooms", self.tense, rooms_entered)
    }
}
