//! The fight as opponents and bots think of it, and the tactics that they choose between.

use super::Move;

/// How far off the rival seems.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Range {
    Uppercut,
    Jab,
    Kick,
    /// A step from being in reach.
    Step,
    Leap,
    Far,
}

/// What the rival seems to be doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rival {
    Ready,
    Advancing,
    Retreating,
    Crouching,
    Airborne,
    Striking,
    Sweeping,
    /// Unable to guard for a while yet.
    Open,
    Down,
}

/// The rival's fireball.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threat {
    None,
    /// There is time to jump it.
    Coming,
    Close,
}

/// What the fighter has felt since its last choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Felt {
    Nothing,
    Blocked,
    Hurt,
    Connected,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Situation {
    pub range: Range,
    pub rival: Rival,
    pub threat: Threat,
    pub felt: Felt,
    pub has_mana: bool,
    /// The move that would be stale if it were made again.
    pub stale: Option<Move>,
    /// The fighter's life less its rival's.
    pub lead: i32,
}

/// A few ticks of movement, or one whole move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    Advance,
    /// Which is also the high guard.
    Retreat,
    GuardLow,
    Jab,
    Kick,
    Uppercut,
    Sweep,
    Fireball,
    /// Every jump ends in a flying kick if the rival seems to be in reach.
    JumpIn,
    JumpUp,
    JumpBack,
    Wait,
}

/// Some tactics, by their numbers.
pub struct Options([usize; Tactic::ALL.len()], usize);

impl Range {
    pub const ALL: [Self; 6] =
        [Self::Uppercut, Self::Jab, Self::Kick, Self::Step, Self::Leap, Self::Far];
}

impl Rival {
    pub const ALL: [Self; 9] = {
        use Rival::*;
        [Ready, Advancing, Retreating, Crouching, Airborne, Striking, Sweeping, Open, Down]
    };
}

impl Tactic {
    #[rustfmt::skip]
    pub const ALL: [Self; 12] = {
        use Tactic::*;
        [Advance, Retreat, GuardLow, Jab, Kick, Uppercut, Sweep, Fireball, JumpIn, JumpUp, JumpBack, Wait]
    };

    pub fn attack(self) -> Option<Move> {
        Some(match self {
            Self::Jab => Move::Jab,
            Self::Kick => Move::Kick,
            Self::Uppercut => Move::Uppercut,
            Self::Sweep => Move::Sweep,
            Self::Fireball => Move::Fireball,
            _ => return None,
        })
    }
}

impl Situation {
    pub const POSTURES: usize = Range::ALL.len() * Rival::ALL.len();
    /// Each posture, with each threat, feeling and state of mana.
    pub const STATES: usize = Self::POSTURES * 3 * 4 * 2;

    /// Every posture, in an even fight with mana to spend and nothing else going on.
    pub fn plain() -> impl Iterator<Item = Self> {
        let at = |range| {
            let (threat, felt) = (Threat::None, Felt::Nothing);
            Rival::ALL.map(|rival| Self {
                range,
                rival,
                threat,
                felt,
                has_mana: true,
                stale: None,
                lead: 0,
            })
        };
        Range::ALL.into_iter().flat_map(at)
    }

    /// A number for the range and what the rival is doing.
    pub fn posture(&self) -> usize {
        self.range as usize * Rival::ALL.len() + self.rival as usize
    }

    /// Its row in a Q table.
    pub fn state(&self) -> usize {
        let rest = (self.threat as usize * 4 + self.felt as usize) * 2 + usize::from(self.has_mana);
        rest * Self::POSTURES + self.posture()
    }

    /// What a learner chooses from. However badly it means to play, it does not stand idle, strike
    /// at empty air, run from nothing or repeat itself.
    pub fn options(&self) -> Options {
        let mut options = Options([0; Tactic::ALL.len()], 0);
        for tactic in Tactic::ALL.into_iter().filter(|tactic| self.makes_sense_of(*tactic)) {
            options.0[options.1] = tactic as usize;
            options.1 += 1;
        }
        options
    }

    pub fn makes_sense_of(&self, tactic: Tactic) -> bool {
        let is_closing = matches!(self.rival, Rival::Advancing | Rival::Airborne | Rival::Open);
        let reaches = |range: Range| {
            self.rival != Rival::Down && self.range as u8 <= range as u8 + u8::from(is_closing)
        };
        let is_in_danger = self.range <= Range::Step || self.threat != Threat::None;
        match tactic {
            _ if self.stale.is_some() && tactic.attack() == self.stale => false,
            Tactic::Advance | Tactic::JumpIn => true,
            Tactic::Retreat => self.range < Range::Far || is_in_danger,
            Tactic::GuardLow | Tactic::JumpUp | Tactic::JumpBack => is_in_danger,
            Tactic::Jab => reaches(Range::Jab),
            Tactic::Kick | Tactic::Sweep => reaches(Range::Kick),
            Tactic::Uppercut if self.rival == Rival::Airborne => self.range <= Range::Step,
            Tactic::Uppercut => reaches(Range::Uppercut),
            Tactic::Fireball => self.has_mana,
            Tactic::Wait => false,
        }
    }
}

impl std::ops::Deref for Options {
    type Target = [usize];

    fn deref(&self) -> &[usize] {
        &self.0[..self.1]
    }
}
