//! A simulated player. It thinks a few turns ahead, and takes the line that best serves its errand.
//! Less skill means less foresight, and more turns taken without looking.

mod errands;
mod habits;
mod shopping;

use tightrope_adapt::Skill;
use tightrope_determinism::{Seed, Stream};
use tightrope_levelgen::grid::{Direction, Tile};

use self::{errands::Errands, habits::Habits};
use super::{
    Action, Item, RoguelikeGame, Sight,
    room::{
        Spot,
        foresight::{Foresight, HEART, TURN, waste},
    },
    tuning::{HEARTS, POTION_HEARTS},
};
use crate::{Bot, Buttons, Quirk};

/// How long a finger stays on a key.
const PRESS_TICKS: u32 = 4;
/// How long it reads a page of the camp before each press.
const READING_TICKS: f64 = 80.0;
/// A tile from which it knows no way seems this many steps from its goal.
const ASTRAY: u32 = 500;
/// Chance reorders moves whose costs are within this much of each other.
const WHIM: u32 = 4;
/// What a heart is worth to a bot that is starving, or stuck.
const CHEAP_HEART: u32 = 4 * TURN;

/// The roguelike's bot. A collector is half as quick and fetches every coin that it sees, and its one
/// weakness is never to think past the next turn.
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

    fn take_on(&mut self, quirk: Quirk) {
        match quirk {
            Quirk::Collecting => {
                self.habits.stride *= 2.0;
                self.habits.pondering *= 2.0;
                self.errands.wants_every_coin = true;
            }
            Quirk::OneWeakness => self.habits.foresight = 1.0,
        }
    }

    fn press(&mut self, sight: &Sight) -> Buttons {
        self.ticks += 1;
        if self.ticks == PRESS_TICKS {
            let is_tense = sight.marks().next().is_some();
            let usual = if is_tense { self.habits.pondering } else { self.habits.stride };
            let usual = if sight.camp().is_some() { READING_TICKS } else { usual };
            self.pause = (usual * self.stream.between(0.7, 1.3)) as u32;
            self.pressing = Buttons::NONE;
        } else if self.ticks >= self.pause.max(PRESS_TICKS + 1) {
            self.pressing = match sight.camp() {
                Some(camp) => shopping::press(camp, &sight.hero().pack, &mut self.stream),
                None => self.next_action(sight).button(),
            };
            self.ticks = 0;
        }
        self.pressing
    }
}

impl Delver {
    /// One that never overlooks a mark or an item, and thinks exactly `turns` ahead.
    pub fn careful(turns: u32, player: Seed, round: u32) -> Self {
        let habits = Habits::careful(turns, player);
        Self { habits, ..Self::of(Skill::nearest(1.0), player, round) }
    }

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
        self.weigh_moves(sight).0
    }

    fn next_action(&mut self, sight: &Sight) -> Action {
        let (action, is_cornered) = self.weigh_moves(sight);
        self.useful_item(sight, is_cornered).map_or(action, Action::Use)
    }

    /// Its best move, and whether it sees a wound coming whatever it does.
    fn weigh_moves(&mut self, sight: &Sight) -> (Action, bool) {
        self.errands.update(sight);
        let whims = Action::MOVES.map(|_| self.stream.below(WHIM));
        let turns = match self.stream.chance(self.habits.lapse) {
            true => 0,
            false => (self.habits.foresight + self.stream.between(0.0, 1.0)) as u32,
        };
        let (here, bearings) = (sight.hero().at, |tile| self.errands.bearings(tile));
        let Some((room, skirmish)) = sight.skirmish() else {
            let steps = bearings(here).map_or(0, |it| it.0);
            let cost = |side: &Direction| {
                bearings(here.step(*side))
                    .map_or(u32::MAX, |it| waste(steps, it) + whims[*side as usize])
            };
            return (
                Direction::ALL.into_iter().min_by_key(cost).map_or(Action::Wait, Action::Move),
                false,
            );
        };
        let tile = |spot: Spot| {
            let (dx, dy) = skirmish.hero.gap(spot);
            Tile { x: here.x + dx, y: here.y + dy }
        };
        let steps = |tile: Tile| bearings(tile).map_or(ASTRAY, |it| it.0);
        let leads_out = |door: Spot| {
            let mut outwards = Direction::ALL.into_iter().filter(|side| door.step(*side).is_none());
            outwards.any(|side| steps(tile(door).step(side)) < steps(tile(door)))
        };
        let is_desperate = sight.hero().stamina == 0 || self.errands.is_stuck();
        let foresight = Foresight {
            room,
            bearings: &|spot| bearings(tile(spot)).unwrap_or((ASTRAY, 0)),
            leads_out: &leads_out,
            blow: self.habits.blow,
            heart: if is_desperate { CHEAP_HEART } else { HEART },
        };
        let (action, cost) = foresight.best(skirmish, turns, whims);
        (action, cost >= HEART)
    }

    /// One that overlooks nothing keeps its items until it is cornered.
    fn useful_item(&mut self, sight: &Sight, is_cornered: bool) -> Option<Item> {
        if !self.stream.chance(self.habits.resourcefulness) {
            return None;
        }
        let (here, is_jumpy) = (sight.hero().at, self.habits.lapse > 0.0);
        let pressure = sight.marks().filter(|mark| mark.at.manhattan(here) <= 1).count();
        let is_safe_here = || sight.marks().all(|mark| mark.at != here);
        Item::ALL.into_iter().find(|item| {
            let is_wanted = match item {
                Item::Potion => {
                    let is_calm = is_safe_here() && (is_jumpy || pressure == 0);
                    sight.hero().hearts + POTION_HEARTS <= HEARTS && is_calm
                }
                _ if is_cornered => *item == Item::Frost || sight.would_spare(*item),
                Item::Lightning | Item::Frost => is_jumpy && pressure >= 3,
                Item::Bomb => is_jumpy && pressure >= 1 && sight.victims(*item).len() >= 2,
            };
            is_wanted && sight.can_use(*item)
        })
    }
}
