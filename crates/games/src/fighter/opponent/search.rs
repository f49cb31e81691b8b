//! An opponent that thinks ahead, by a search or by a network that imitates one.
//!
//! It thinks in the last few ticks before each choice, from what it believes of the fight. In its
//! playouts both fighters pick by chance among the tactics that make sense.

use serde::{Deserialize, Serialize};
use tightrope_adapt::uct::{Search, Simulation, believable_score};
use tightrope_determinism::Stream;

use crate::{
    Buttons,
    fighter::{
        Action, Move, Side, Sight,
        hands::Hands,
        pilot::{Pilot, situation},
        rules::World,
        situation::{Rival, Situation, Tactic, Threat},
        tuning::{ADVANCE_SPEED, FIREBALL_COST, INCH, search::*},
    },
};

/// The gaps, in inches, between which a network is told where the rival lies.
const GAPS: [i32; 10] = [26, 34, 40, 46, 52, 58, 66, 80, 104, 156];

/// What a playout is scored on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scoring {
    /// The lead that it gains.
    #[default]
    Strongest,
    /// Attacking when behind, and an even fight when ahead. It tries only tactics that make sense.
    Believable,
}

/// What has been worked out for the coming choice.
#[derive(Default)]
pub struct Thinking {
    search: Search,
    /// What a network is told of the fight.
    pub inputs: Vec<f64>,
}

#[derive(Clone)]
struct Playout {
    world: World,
    side: Side,
    /// Each side's.
    hands: [Hands; 2],
    scoring: Scoring,
    /// Its lead and its rival's life, at the start.
    start: (i32, i32),
    first_choice: u32,
}

impl Thinking {
    /// Call it after each of the pilot's presses, with the playouts that this choice may have. Returns
    /// how many it made.
    pub fn go_on(
        &mut self,
        (budget, scoring): (u32, Scoring),
        pilot: &Pilot,
        side: Side,
        sight: &Sight,
        stream: &mut Stream,
    ) -> u32 {
        let presses = pilot.hands().presses_to_choice(sight.body(side));
        let Some(ticks_left) = presses.filter(|it| *it < THINKING_TICKS) else {
            *self = Self::default();
            return 0;
        };
        let due = (budget * (THINKING_TICKS - ticks_left) / THINKING_TICKS)
            .saturating_sub(self.search.playouts());
        let count = due.min(budget.div_ceil(THINKING_TICKS));
        let (world, held) = pilot.belief(sight);
        self.inputs = inputs(&world, side);
        for _ in 0..count {
            let playout = Playout::to_first_choice(
                world.clone(),
                side,
                (pilot.hands(), held),
                scoring,
                stream,
            );
            self.search.play_out(playout, stream);
        }
        count
    }

    /// The search's tactic. If it has thought of nothing, it waits.
    pub fn best(&self, scoring: Scoring, situation: &Situation) -> Tactic {
        let options = options(scoring, situation);
        self.search
            .best(|action| options.contains(&action))
            .map_or(Tactic::Wait, |it| Tactic::ALL[it])
    }
}

fn options(scoring: Scoring, situation: &Situation) -> Vec<usize> {
    match scoring {
        Scoring::Strongest => (0..Tactic::ALL.len()).collect(),
        Scoring::Believable => situation.options().to_vec(),
    }
}

fn offset(world: &World, side: Side) -> i32 {
    world.bodies[side.rival() as usize].at[0] - world.bodies[side as usize].at[0]
}

fn situation_in(world: &World, side: Side) -> Situation {
    let rival = (world.bodies[side.rival() as usize], world.fireballs[side.rival() as usize]);
    situation(&world.bodies[side as usize], &rival, offset(world, side).abs(), 0)
}

fn inputs(world: &World, side: Side) -> Vec<f64> {
    let [own, rival] = [side, side.rival()].map(|it| &world.bodies[it as usize]);
    let (seen, gap) =
        (situation_in(world, side), f64::from(offset(world, side).abs()) / f64::from(INCH));
    let passed =
        |ends: &[i32]| ((gap - f64::from(ends[0])) / f64::from(ends[1] - ends[0])).clamp(0.0, 1.0);
    let attack = if let Action::Attack(blow) = rival.action { Some(blow) } else { None };
    let wind_up = attack.map_or(0, |blow| blow.frames().start_up.saturating_sub(rival.elapsed));
    let ball_gap =
        world.fireballs[side.rival() as usize].map(|ball| (own.at[0] - ball.at[0]) * ball.heading);
    let others = [
        f64::from(rival.left) / 20.0,
        f64::from(wind_up) / 8.0,
        f64::from(rival.airtime()) / 20.0,
        f64::from(rival.speed[0] * rival.facing) / f64::from(ADVANCE_SPEED),
        ball_gap
            .filter(|it| *it > 0)
            .map_or(0.0, |it| (2.0 - f64::from(it) / f64::from(60 * INCH)).max(0.0)),
        (seen.threat == Threat::Close).into(),
        seen.has_mana.into(),
        (rival.mana >= FIREBALL_COST).into(),
        (seen.stale == Some(Move::Kick)).into(),
    ];
    let moves = [Move::Jab, Move::Kick, Move::Uppercut, Move::FlyingKick, Move::Fireball];
    (GAPS.windows(2).map(passed))
        .chain(Rival::ALL.map(|it| f64::from(it == seen.rival)))
        .chain(moves.map(|it| f64::from(attack == Some(it))))
        .chain(others)
        .collect()
}

impl Playout {
    fn to_first_choice(
        world: World,
        side: Side,
        (own, held): (Hands, Buttons),
        scoring: Scoring,
        stream: &mut Stream,
    ) -> Self {
        let rival = &world.bodies[side.rival() as usize];
        let going_on = match rival.action {
            Action::Advance => Hands::begin(Tactic::Advance, rival),
            Action::Retreat | Action::BlockHigh => Hands::begin(Tactic::Retreat, rival),
            Action::GuardLow | Action::BlockLow => Hands::begin(Tactic::GuardLow, rival),
            _ => Hands::IDLE,
        };
        let hands = Side::BOTH.map(|it| if it == side { own } else { going_on });
        let (start, first_choice) = ((world.lead(side), rival.life), world.clock + THINKING_TICKS);
        let mut playout = Self { world, side, hands, scoring, start, first_choice };
        playout.tick(Some(held), stream);
        playout.run_to_choice(stream);
        playout.first_choice = playout.world.clock;
        playout
    }

    fn is_over(&self) -> bool {
        self.world.clock >= self.first_choice + PLAYOUT_TICKS
            || self.world.is_knockout()
            || self.world.is_over()
    }

    fn run_to_choice(&mut self, stream: &mut Stream) {
        let own = self.side as usize;
        while !self.is_over() && !self.hands[own].is_due(&self.world.bodies[own]) {
            self.tick(None, stream);
        }
    }

    /// Its own buttons may be `held` already.
    fn tick(&mut self, held: Option<Buttons>, stream: &mut Stream) {
        let buttons = Side::BOTH.map(|side| {
            let (hands, body) = (&mut self.hands[side as usize], &self.world.bodies[side as usize]);
            if side != self.side && hands.is_due(body) {
                let action = stream.pick(&situation_in(&self.world, side).options());
                *hands = Hands::begin(Tactic::ALL[action.unwrap_or_default()], body);
            }
            held.filter(|_| side == self.side)
                .unwrap_or_else(|| hands.press(body, offset(&self.world, side)))
        });
        self.world.step(buttons, &mut Vec::new());
        self.world.hit_stop = 0;
    }
}

impl Simulation for Playout {
    fn actions(&self) -> Vec<usize> {
        let is_first = self.world.clock == self.first_choice;
        let scoring = if is_first { self.scoring } else { Scoring::Believable };
        if self.is_over() {
            Vec::new()
        } else {
            options(scoring, &situation_in(&self.world, self.side))
        }
    }

    fn act(&mut self, action: usize, stream: &mut Stream) {
        let own = self.side as usize;
        self.hands[own] = Hands::begin(Tactic::ALL[action], &self.world.bodies[own]);
        self.run_to_choice(stream);
    }

    fn score(&self) -> f64 {
        let lead = self.world.lead(self.side);
        let dealt = self.start.1 - self.world.bodies[self.side.rival() as usize].life;
        match self.scoring {
            Scoring::Strongest => {
                (0.5 + f64::from(lead - self.start.0) / (2.0 * FULL_GAIN)).clamp(0.0, 1.0)
            }
            Scoring::Believable => believable_score(lead.into(), dealt.into(), BELIEVABLE_SCALE),
        }
    }
}
