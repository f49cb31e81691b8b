//! Simulated players. No opponent is trained against them.
//!
//! Skill shortens a bot's reaction, and makes it dither and flail less. Style sets what it does
//! when nothing calls for an answer.

use tightrope_adapt::Skill;
use tightrope_determinism::{Seed, Stream, maths::lerp};

use super::{
    Fighter, Side, Sight,
    pilot::Pilot,
    situation::{Felt, Range, Rival, Situation, Tactic, Threat},
};
use crate::{Bot, Buttons, Quirk};

/// At skill 0 and at skill 1: the reaction, and the chances of dithering and of flailing.
const REACTION: (f64, f64) = (30.0, 15.0);
const DITHER: (f64, f64) = (0.45, 0.05);
const FLAIL: (f64, f64) = (0.5, 0.05);
/// A learner's liking for a tactic grows by this share for each point of life that it gains.
const LEARNING_RATE: f64 = 0.08;
/// How often a collector waits when it would have closed in.
const HANGING_BACK: f64 = 0.7;

/// A liking for each tactic when in reach, a step or a leap away, and far off.
type Habits = [[f64; Tactic::ALL.len()]; 3];

/// For each style. The columns are the tactics: advance, retreat, guard low, jab, kick, uppercut,
/// sweep, fireball, jump in, jump up, jump back and wait.
#[rustfmt::skip]
const HABITS: [[[u8; Tactic::ALL.len()]; 3]; 4] = [
    [[1, 1, 1, 8, 8, 3, 2, 0, 1, 0, 0, 0], [9, 1, 0, 0, 4, 0, 1, 1, 2, 0, 0, 0], [9, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0]],
    [[0, 4, 1, 4, 9, 1, 2, 0, 0, 0, 1, 0], [2, 4, 0, 0, 6, 0, 2, 7, 0, 0, 0, 1], [2, 1, 0, 0, 0, 0, 0, 9, 0, 0, 0, 2]],
    [[0, 6, 6, 5, 6, 1, 1, 0, 0, 0, 0, 0], [3, 3, 4, 0, 4, 0, 1, 2, 0, 0, 0, 0], [4, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 3]],
    [[1, 3, 3, 5, 5, 2, 2, 1, 1, 0, 0, 0], [5, 2, 2, 0, 4, 0, 2, 2, 1, 0, 0, 0], [6, 1, 0, 0, 0, 0, 0, 3, 1, 0, 0, 0]],
];

/// How a bot likes to fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// It gets close and keeps attacking.
    Rushing,
    /// It keeps its distance, with kicks and fireballs.
    Zoning,
    /// It guards, and answers.
    Turtling,
    /// In each fight, it does more of whatever has worked.
    Learning,
}

/// The fighter's simulated player. There is nothing to collect, so a collector just hangs back. Its one
/// weakness is never to guard low.
pub struct Brawler {
    pilot: Pilot,
    instinct: Instinct,
}

struct Instinct {
    style: Style,
    skill: f64,
    habits: Habits,
    quirk: Option<Quirk>,
    /// The last habit followed: its row, its column and the lead at the time.
    last: Option<(usize, usize, i32)>,
    stream: Stream,
}

impl Style {
    /// Every style.
    pub const ALL: [Self; 4] = [Self::Rushing, Self::Zoning, Self::Turtling, Self::Learning];

    /// The style of the bot with this seed.
    pub fn of(player: Seed) -> Self {
        Self::ALL[player.stream("style", 0).index(Self::ALL.len())]
    }
}

impl Bot<Fighter> for Brawler {
    fn new(skill: Skill, player: Seed, round: u32) -> Self {
        let (style, skill, mut quirks) =
            (Style::of(player), skill.get(), player.stream("quirks", 0));
        let habits = HABITS[style as usize]
            .map(|row| row.map(|liking| f64::from(liking) * quirks.between(0.7, 1.3)));
        Self {
            pilot: Pilot::new(Side::Player, lerp(REACTION.0, REACTION.1, skill).round() as u32),
            instinct: Instinct {
                style,
                skill,
                habits,
                quirk: None,
                last: None,
                stream: player.stream("bot", round),
            },
        }
    }

    fn take_on(&mut self, quirk: Quirk) {
        self.instinct.quirk = Some(quirk);
    }

    fn press(&mut self, sight: &Sight) -> Buttons {
        let instinct = &mut self.instinct;
        self.pilot.press(sight, |situation| match (instinct.choose(situation), instinct.quirk) {
            (Tactic::Advance | Tactic::JumpIn, Some(Quirk::Collecting))
                if instinct.stream.chance(HANGING_BACK) =>
            {
                Tactic::Wait
            }
            (Tactic::GuardLow, Some(Quirk::OneWeakness)) => Tactic::Retreat,
            (tactic, _) => tactic,
        })
    }
}

impl Instinct {
    fn choose(&mut self, situation: &Situation) -> Tactic {
        if let Some((row, column, lead)) =
            self.last.take().filter(|_| self.style == Style::Learning)
        {
            let (liking, gain) = (&mut self.habits[row][column], f64::from(situation.lead - lead));
            *liking = (*liking * (1.0 + LEARNING_RATE * gain)).clamp(0.3, 30.0);
        }
        if self.stream.chance(lerp(DITHER.0, DITHER.1, self.skill)) {
            Tactic::Wait
        } else if self.stream.chance(lerp(FLAIL.0, FLAIL.1, self.skill)) {
            Tactic::ALL[self.stream.index(Tactic::ALL.len())]
        } else {
            self.answer(situation).unwrap_or_else(|| self.habit(situation))
        }
    }

    fn answer(&self, situation: &Situation) -> Option<Tactic> {
        let first_of = |tactics: &[Tactic]| {
            tactics.iter().copied().find(|tactic| situation.makes_sense_of(*tactic))
        };
        match (situation.threat, situation.rival) {
            (Threat::Coming, _) if self.style == Style::Rushing => Some(Tactic::JumpIn),
            (Threat::Coming | Threat::Close, _) => Some(Tactic::Retreat),
            _ if situation.range > Range::Step => None,
            (_, Rival::Airborne) => first_of(&[Tactic::Uppercut, Tactic::Retreat]),
            (_, Rival::Striking) => Some(Tactic::Retreat),
            (_, Rival::Sweeping) => Some(Tactic::GuardLow),
            (_, Rival::Open) => first_of(&[Tactic::Kick, Tactic::Jab]),
            _ if situation.felt == Felt::Blocked => first_of(&[Tactic::Kick, Tactic::Jab]),
            _ => None,
        }
    }

    fn habit(&mut self, situation: &Situation) -> Tactic {
        let row =
            usize::from(situation.range > Range::Kick) + usize::from(situation.range > Range::Leap);
        let likings = Tactic::ALL.map(|tactic| {
            let is_futile = tactic.attack().is_some() && !situation.makes_sense_of(tactic);
            if is_futile { 0.0 } else { self.habits[row][tactic as usize] }
        });
        let mut mark = self.stream.between(0.0, likings.iter().sum());
        let passes_mark = |liking: &f64| {
            mark -= liking;
            mark < 0.0
        };
        let column = likings.iter().position(passes_mark).unwrap_or_default();
        self.last = Some((row, column, situation.lead));
        Tactic::ALL[column]
    }
}
