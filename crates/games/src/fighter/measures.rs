use serde::Serialize;
use tightrope_adapt::{Challenge, Margin, Outcome};
use tightrope_determinism::maths::pow;

use super::{
    Action, Event, Move, Side, Sight,
    opponent::{Mind, Opponent},
    situation::Tactic,
    tuning::*,
};
use crate::{Ending, Readings, fighter::Cause};

/// What the fighter measures in a round.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Measures {
    /// The player's life less the opponent's, at the end.
    pub life_difference: i32,
    /// The player's blows that got past the guard.
    pub hits_dealt: u32,
    /// The opponent's.
    pub hits_taken: u32,
    /// How long the fight was, leaving out hit-stop.
    pub fighting_ticks: u32,
    /// What the player did.
    pub player: Tally,
    /// What the opponent did.
    pub opponent: Tally,
    /// How often the opponent chose to advance, retreat, guard low, jab, kick, uppercut, sweep,
    /// throw a fireball, jump in, jump up, jump back and wait.
    pub tactics: [u32; Tactic::ALL.len()],
    /// The playouts that the opponent's search made, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub playouts: Option<u32>,
    /// Signs of skill.
    pub readings: Readings,
    /// The opponent's mind after the fight, for its director.
    #[serde(skip)]
    pub(super) mind: Mind,
}

/// What one fighter did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// The life that it took from its rival.
    pub damage: u32,
    /// Its jabs, kicks, uppercuts, sweeps, flying kicks and fireballs.
    pub thrown: [u32; Move::COUNT],
    /// Punches and kicks that began with the rival beyond their reach, and touched nothing.
    pub out_of_range: u32,
    /// Ticks spent free to act but still, other than in guarding against an attack.
    pub idle_ticks: u32,
}

#[derive(Default)]
pub struct Meter {
    tallies: [Tally; 2],
    hits: [u32; 2],
    /// The opponent's blows that the player guarded against.
    guards: u32,
    /// Whether each side's latest move has been counted as out of range.
    is_short: [bool; 2],
    /// The time of each exchange's last hit, and the player's gain in it.
    exchanges: Vec<(u32, i32)>,
}

impl Tally {
    /// The paper's efficiency: damage for each attack thrown, if any was.
    pub fn efficiency(&self) -> Option<f64> {
        let thrown: u32 = self.thrown.iter().sum();
        (thrown > 0).then(|| f64::from(self.damage) / f64::from(thrown))
    }
}

impl Meter {
    pub fn observe(&mut self, sight: &Sight, events: &[Event]) {
        for side in
            Side::BOTH.into_iter().filter(|_| !sight.is_frozen() && !sight.world.is_knockout())
        {
            let (own, rival) = (sight.body(side), sight.body(side.rival()));
            let is_attacked =
                matches!(rival.action, Action::Attack(_)) || sight.fireball(side.rival()).is_some();
            let is_guarding = own.action == Action::GuardLow && is_attacked;
            let is_idle = own.is_free() && own.speed[0] == 0 && !is_guarding;
            self.tallies[side as usize].idle_ticks += u32::from(is_idle);
        }
        for event in events {
            match *event {
                Event::Began(side, blow) => self.count_attack(sight, side, blow),
                Event::Struck(blow) => {
                    let (by, tally) = (blow.by as usize, &mut self.tallies[blow.by as usize]);
                    tally.damage += blow.damage as u32;
                    if blow.with != Move::Fireball {
                        tally.out_of_range -= u32::from(std::mem::take(&mut self.is_short[by]));
                    }
                    self.guards += u32::from(blow.is_blocked && blow.by != Side::Player);
                    if !blow.is_blocked {
                        self.hits[by] += 1;
                        let gain = if blow.by == Side::Player { blow.damage } else { -blow.damage };
                        let open = self.exchanges.pop_if(|it| sight.clock() - it.0 <= LULL_TICKS);
                        self.exchanges.push((sight.clock(), gain + open.map_or(0, |it| it.1)));
                    }
                }
                _ => {}
            }
        }
    }

    fn count_attack(&mut self, sight: &Sight, side: Side, blow: Move) {
        let gap = (sight.body(side).at[0] - sight.body(side.rival()).at[0]).abs();
        let is_short = blow != Move::Fireball && gap >= blow.frames().reach + HALF_WIDTH;
        let tally = &mut self.tallies[side as usize];
        tally.thrown[blow as usize] += 1;
        tally.out_of_range += u32::from(is_short);
        self.is_short[side as usize] = is_short;
    }

    fn readings(&self) -> Readings {
        let Tally { out_of_range, thrown, .. } = self.tallies[0];
        Readings::default().with("out_of_range", out_of_range, thrown.iter().sum()).with(
            "guards",
            self.guards,
            self.guards + self.hits[1],
        )
    }

    pub fn ending(&self, sight: &Sight, opponent: &Opponent) -> Ending<Measures, Cause> {
        let lead = sight.lead(Side::Player);
        // A draw is the narrowest of losses, since a margin of 0 would mean that there is none.
        let graded = if lead == 0 { -0.5 } else { f64::from(lead) };
        let most = f64::from(LIFE + 1);
        let odds = pow((most + graded) / (most - graded), MARGIN_STRETCH);
        let margin = Margin::nearest((odds - 1.0) / (odds + 1.0));
        let exchanges = self.exchanges.iter().map(|(_, gain)| Challenge::new(*gain > 0));
        Ending {
            outcome: Outcome::new(lead > 0, margin).with_challenges(exchanges),
            cause: match (lead, sight.world.is_knockout()) {
                (0, _) => Cause::Draw,
                (1.., true) => Cause::Knockout,
                (1.., false) => Cause::AheadOnTime,
                (_, true) => Cause::KnockedOut,
                (_, false) => Cause::BehindOnTime,
            },
            score: sight.score(),
            measures: Measures {
                life_difference: lead,
                hits_dealt: self.hits[0],
                hits_taken: self.hits[1],
                fighting_ticks: sight.clock(),
                player: self.tallies[0],
                opponent: self.tallies[1],
                tactics: opponent.choices,
                playouts: Some(opponent.playouts).filter(|it| *it > 0),
                readings: self.readings(),
                mind: opponent.mind.clone(),
            },
        }
    }
}
