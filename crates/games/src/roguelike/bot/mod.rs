//! A simulated player. It ranks its moves by how they serve its errand, and takes the best that it
//! can see a safe future for. Less skill means less foresight, and more turns taken without looking.

mod errands;
mod habits;

use tightrope_adapt::Skill;
use tightrope_determinism::{Seed, Stream};

use self::{errands::Errands, habits::Habits};
use super::{
    Action, Item, RoguelikeGame, Room, Sight,
    rules::Skirmish,
    tuning::{HEARTS, POTION_HEARTS},
};
use crate::{Bot, Buttons};

/// How long a finger stays on a key.
const PRESS_TICKS: u32 = 4;
/// Chance reorders moves that are within this many steps of each other.
const WHIM: f64 = 0.4;

/// The roguelike's bot.
pub struct Delver {
    habits: Habits,
    stream: Stream,
    errands: Errands,
    pressing: Buttons,
    /// Ticks since its last press, and until it is ready for the next.
    ticks: u32,
    pause: u32,
}

impl Bot<RoguelikeGame> for Delver {
    fn new(skill: Skill, player: Seed, round: u32) -> Self {
        Self::of(skill, player, round)
    }

    fn press(&mut self, sight: &Sight) -> Buttons {
        self.ticks += 1;
        if self.ticks == PRESS_TICKS {
            let is_tense = sight.marks().next().is_some();
            let usual = if is_tense { self.habits.pondering } else { self.habits.stride };
            self.pause = (usual * self.stream.between(0.7, 1.3)) as u32;
            self.pressing = Buttons::NONE;
        } else if self.ticks >= self.pause.max(PRESS_TICKS + 1) {
            let item = self.useful_item(sight);
            self.pressing = item.map_or_else(|| self.next_move(sight), Action::Use).button();
            self.ticks = 0;
        }
        self.pressing
    }
}

impl Delver {
    pub(super) fn of(skill: Skill, player: Seed, round: u32) -> Self {
        Self {
            habits: Habits::new(skill, player),
            stream: player.stream("bot", round),
            errands: Errands::default(),
            pressing: Buttons::NONE,
            ticks: PRESS_TICKS,
            pause: 0,
        }
    }

    /// A step, a blow or a wait. It always takes a turn.
    pub(super) fn next_move(&mut self, sight: &Sight) -> Action {
        self.errands.update(sight);
        let ranked = self.ranked_moves(sight);
        let careful = sight.skirmish().filter(|_| !self.stream.chance(self.habits.lapse));
        let safest = careful.and_then(|(room, skirmish)| {
            let foresight = (self.habits.foresight + self.stream.between(0.0, 1.0)) as u32;
            (1..=foresight).rev().find_map(|turns| {
                ranked.iter().find(|action| is_safe(room, skirmish, **action, turns))
            })
        });
        safest.or(ranked.first()).copied().unwrap_or(Action::Wait)
    }

    fn ranked_moves(&mut self, sight: &Sight) -> Vec<Action> {
        let (here, foes) = (sight.hero().at, sight.foes().map(|foe| foe.at).collect::<Vec<_>>());
        let mut costed = Vec::with_capacity(Action::MOVES.len());
        for action in Action::MOVES {
            let target =
                if let Action::Move(direction) = action { here.step(direction) } else { here };
            let cost = match foes.contains(&target) {
                true => self.errands.remoteness(here).map(|it| it - self.habits.aggression),
                false => self.errands.remoteness(target),
            };
            costed.extend(cost.map(|cost| (cost + self.stream.between(0.0, WHIM), action)));
        }
        costed.sort_by(|a, b| a.0.total_cmp(&b.0));
        costed.into_iter().map(|(_, action)| action).collect()
    }

    fn useful_item(&mut self, sight: &Sight) -> Option<Item> {
        if !self.stream.chance(self.habits.resourcefulness) {
            return None;
        }
        let here = sight.hero().at;
        let pressure = sight.marks().filter(|mark| mark.at.manhattan(here) <= 1).count();
        let is_safe_here = || sight.marks().all(|mark| mark.at != here);
        Item::ALL.into_iter().find(|item| {
            let is_wanted = match item {
                Item::Potion => sight.hero().hearts + POTION_HEARTS <= HEARTS && is_safe_here(),
                Item::Lightning | Item::Frost => pressure >= 3,
                Item::Bomb => pressure >= 1 && sight.victims(*item).len() >= 2,
            };
            is_wanted && sight.can_use(*item)
        })
    }
}

/// Whether `action` can begin this many `turns` without a wound.
fn is_safe(room: &Room, mut skirmish: Skirmish, action: Action, turns: u32) -> bool {
    let Some(target) = skirmish.target(room, action) else {
        // Only a step out through a door leaves the room's tiles.
        return matches!(action, Action::Move(direction) if skirmish.hero.step(direction).is_none());
    };
    skirmish.play(room, target) == 0
        && (turns <= 1
            || Action::MOVES.iter().any(|next| is_safe(room, skirmish, *next, turns - 1)))
}
