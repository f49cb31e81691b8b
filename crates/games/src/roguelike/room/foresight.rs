//! Thinking ahead in one room: of every line of so many turns, the one that wastes least.
//!
//! Costs are in tenths of a turn. A step towards the goal wastes nothing, a wait wastes a turn, and a
//! step away wastes two. Once the goal is reached, only wounds count.

use super::{Room, Spot};
use crate::roguelike::{
    Action,
    rules::{Deed, Skirmish},
};

pub const TURN: u32 = 10;
/// What each earlier stop on a tile adds to going there, so that dithering ends.
pub const STALENESS: u32 = 7;
/// A heart is worth more than any detour.
pub const HEART: u32 = 40 * TURN;
/// Using up a relic that works once for each key.
const LAST_RESORT: u32 = 8 * TURN;

pub struct Foresight<'a> {
    pub room: &'a Room,
    /// The steps from a spot to the goal, and the earlier stops on it.
    pub bearings: &'a dyn Fn(Spot) -> (u32, u32),
    /// Whether the way to the goal leads out through this door.
    pub leads_out: &'a dyn Fn(Spot) -> bool,
    /// What a blow and a lost heart cost.
    pub blow: u32,
    pub heart: u32,
}

/// A line of play so far.
#[derive(Clone, Copy)]
struct Line {
    skirmish: Skirmish,
    cost: u32,
    has_arrived: bool,
}

/// What a step wastes, given the steps to the goal before and after it, and the earlier stops there.
pub fn waste(before: u32, (after, stops): (u32, u32)) -> u32 {
    TURN * (after + 1).saturating_sub(before) + STALENESS * stops
}

impl Foresight<'_> {
    /// The first move of the best line of `turns`, and that line's cost. With 0 turns it does not
    /// look at the marks at all. Each of [`Action::MOVES`] has its one of `whims` added.
    pub fn best(&self, skirmish: Skirmish, turns: u32, whims: [u32; 5]) -> (Action, u32) {
        self.search(Line { skirmish, cost: 0, has_arrived: false }, turns, whims, u32::MAX)
    }

    /// Its cost is `bound` if no line is better than that.
    fn search(&self, line: Line, turns: u32, whims: [u32; 5], bound: u32) -> (Action, u32) {
        let mut options: [_; 5] = std::array::from_fn(|index| {
            let (action, cost) = (Action::MOVES[index], line.cost + whims[index]);
            let deed = line.skirmish.deed(self.room, action);
            let wasted = self.wasted(&line, action, deed, turns);
            (wasted.map_or(u32::MAX, |it| cost + it), action, deed)
        });
        let mut best = (Action::Wait, bound);
        loop {
            let Some(option) = options.iter_mut().min_by_key(|it| it.0) else { return best };
            let (cost, action, deed) =
                (std::mem::replace(&mut option.0, u32::MAX), option.1, option.2);
            if cost >= best.1 {
                return best;
            }
            let cost = match deed {
                Some(deed) if turns > 0 => self.follow(Line { cost, ..line }, deed, turns, best.1),
                _ => cost,
            };
            if cost < best.1 {
                best = (action, cost);
            }
        }
    }

    fn follow(&self, mut line: Line, deed: Deed, turns: u32, bound: u32) -> u32 {
        let relics = line.skirmish.relics;
        // A wound that is farther off may never come.
        line.cost += u32::from(line.skirmish.play(self.room, deed)) * (self.heart + turns);
        line.cost += if line.skirmish.relics == relics { 0 } else { LAST_RESORT };
        line.has_arrived |= (self.bearings)(line.skirmish.hero).0 == 0;
        if turns == 1 || line.cost >= bound {
            return line.cost;
        }
        self.search(line, turns - 1, [0; 5], bound).1
    }

    /// `None` if `action` does nothing.
    fn wasted(&self, line: &Line, action: Action, deed: Option<Deed>, turns: u32) -> Option<u32> {
        let hero = line.skirmish.hero;
        let (steps, stops) = (self.bearings)(hero);
        let wasted = match (deed, action) {
            (Some(Deed::Step(to) | Deed::Leap(to, _)), _) => waste(steps, (self.bearings)(to)),
            (Some(Deed::Strike(_)), _) => self.blow,
            (Some(Deed::Wait | Deed::Hide), _) => waste(steps, (steps, stops)),
            (None, Action::Move(side)) if hero.step(side).is_none() => {
                // Backing out of the room wastes the rest of the line too.
                let retreat = TURN * (1 + turns.max(1)) + STALENESS * stops * turns.max(1);
                if (self.leads_out)(hero) { 0 } else { retreat }
            }
            (None, _) => return None,
        };
        Some(if line.has_arrived { 0 } else { wasted })
    }
}
