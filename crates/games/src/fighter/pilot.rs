//! The eyes of an opponent or a bot.
//!
//! It knows its own body and both life bars at once, but sees its rival late. Like a person, it
//! carries on what it last saw: a jump along its arc, a move towards its end.

use super::{
    Action, Body, Fireball, Move, Side, Sight,
    hands::Hands,
    rules::World,
    situation::{Felt, Range, Rival, Situation, Tactic, Threat},
    tuning::*,
};
use crate::Buttons;

const MEMORY: usize = REACTION.1 as usize + 1;
/// The greatest gap of each range but the last, in inches.
const RANGES: [i32; 5] = [39, 46, 54, 72, 108];
/// A rival is open if it stays helpless for long enough to be jabbed.
const OPENING: u32 = Move::Jab.frames().start_up;
/// A fireball within these gaps is close, and coming.
const THREATS: [i32; 2] = [44 * INCH, 100 * INCH];

pub struct Pilot {
    side: Side,
    reaction: u32,
    /// The rival and its fireball at each of the latest ticks.
    seen: Vec<(Body, Option<Fireball>)>,
    felt: Felt,
    hands: Hands,
    held: Buttons,
}

impl Pilot {
    /// `reaction` is how many ticks late it sees.
    pub fn new(side: Side, reaction: u32) -> Self {
        let (reaction, seen) = (reaction.clamp(REACTION.0, REACTION.1), Vec::new());
        Self { side, reaction, seen, felt: Felt::Nothing, hands: Hands::IDLE, held: Buttons::NONE }
    }

    /// The buttons for the next tick. It calls `choose` when it is free and has nothing to finish.
    pub fn press(&mut self, sight: &Sight, choose: impl FnOnce(&Situation) -> Tactic) -> Buttons {
        if sight.is_frozen() {
            return self.held;
        }
        let (own, rival) = (sight.body(self.side), self.side.rival());
        let now = (*sight.body(rival), sight.fireball(rival));
        self.seen.resize(MEMORY, now);
        self.seen[sight.clock() as usize % MEMORY] = now;
        self.feel(own);
        if self.hands.is_due(own) {
            (self.hands, self.felt) =
                (Hands::begin(choose(&self.situation(sight)), own), Felt::Nothing);
        }
        self.held = self.hands.press(own, self.offset(sight));
        self.held
    }

    /// What it is doing, once it has pressed.
    pub fn hands(&self) -> Hands {
        self.hands
    }

    /// The fight as it believes it to be, with the buttons that it has just pressed.
    pub fn belief(&self, sight: &Sight) -> (World, Buttons) {
        (sight.world.believed_by(self.side, *self.last_seen(sight), self.reaction), self.held)
    }

    fn feel(&mut self, own: &Body) {
        self.felt = match own.action {
            Action::BlockHigh | Action::BlockLow => Felt::Blocked,
            Action::Reel | Action::Fall => Felt::Hurt,
            Action::Attack(_) if own.has_connected => Felt::Connected,
            _ => self.felt,
        };
    }

    fn last_seen(&self, sight: &Sight) -> &(Body, Option<Fireball>) {
        &self.seen[(sight.clock() as usize + MEMORY - self.reaction as usize) % MEMORY]
    }

    /// How far to the right the rival should be by now. A walk may stop, so it counts for less.
    fn offset(&self, sight: &Sight) -> i32 {
        let (rival, own) = (&self.last_seen(sight).0, sight.body(self.side));
        let ticks = match rival.at[1] > 0 {
            true => self.reaction.min(rival.airtime()),
            false => REACTION.0 / 2,
        };
        (rival.at[0] + rival.speed[0] * ticks as i32).clamp(-RING, RING) - own.at[0]
    }

    fn situation(&self, sight: &Sight) -> Situation {
        let (own, gap) = (sight.body(self.side), self.offset(sight).abs());
        let seen = situation(own, self.last_seen(sight), gap, self.reaction);
        Situation { felt: self.felt, lead: sight.lead(self.side), ..seen }
    }
}

/// How things look to `own`, who saw its rival and its rival's fireball `late` ticks ago.
pub fn situation(
    own: &Body,
    (rival, fireball): &(Body, Option<Fireball>),
    gap: i32,
    late: u32,
) -> Situation {
    let to_go =
        |ball: Fireball| (own.at[0] - ball.at[0]) * ball.heading - FIREBALL_SPEED * late as i32;
    Situation {
        range: Range::ALL[RANGES.partition_point(|most| most * INCH < gap)],
        rival: guess(rival, late),
        threat: match fireball.map(to_go) {
            Some(gap) if (0..THREATS[0]).contains(&gap) => Threat::Close,
            Some(gap) if (0..THREATS[1]).contains(&gap) => Threat::Coming,
            _ => Threat::None,
        },
        felt: Felt::Nothing,
        has_mana: own.mana >= FIREBALL_COST,
        stale: (own.streak.1 >= FRESH_REPEATS).then_some(own.streak.0),
        lead: own.life - rival.life,
    }
}

/// What a rival who was seen like this is doing `late` ticks afterwards.
fn guess(rival: &Body, late: u32) -> Rival {
    let is_over =
        |blow: Move| rival.elapsed + late >= blow.frames().start_up + blow.frames().active;
    match rival.action {
        Action::Fall => Rival::Down,
        Action::Down if rival.left > late + OPENING => Rival::Down,
        _ if rival.at[1] > 0 && rival.airtime() > late => Rival::Airborne,
        _ if rival.at[1] > 0 => Rival::Ready,
        Action::Advance => Rival::Advancing,
        Action::Retreat | Action::BlockHigh => Rival::Retreating,
        Action::Crouch | Action::GuardLow | Action::BlockLow => Rival::Crouching,
        Action::Attack(Move::Sweep) if !is_over(Move::Sweep) => Rival::Sweeping,
        Action::Attack(blow) if !is_over(blow) => Rival::Striking,
        Action::Attack(_) | Action::Reel if rival.left >= late + OPENING => Rival::Open,
        _ => Rival::Ready,
    }
}
