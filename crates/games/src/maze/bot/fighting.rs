//! Deals with Pigs, on news that is a reaction time old.

use std::collections::{BTreeMap, VecDeque};

use tightrope_adapt::fla::Factor;
use tightrope_determinism::Stream;

use super::habits::{Habits, Urge};
use crate::maze::{
    Mood, Sight,
    tuning::{HAMMER_REACH, PIG_GIVE_UP_STEPS, SWING_WIND_UP, TILE},
};

// Each pair runs from novice to expert.
const REACTION_TICKS: (f64, f64) = (27.0, 13.0);
/// How much of its own lateness the player makes up for by leading a moving Pig.
const ANTICIPATION: (f64, f64) = (0.1, 0.95);
/// The error, in tiles, in judging when a Pig is in reach.
const RANGE_ERROR: (f64, f64) = (0.6, 0.16);
const AIM: i32 = HAMMER_REACH - TILE / 4;

pub enum Tactic {
    /// Nothing to do about Pigs, or the player means to barge past.
    CarryOn,
    StepBack,
    Wait,
    Swing,
}

#[derive(Clone, Copy)]
struct Threat {
    pig: u32,
    gap: i32,
    /// It will not come, so it must be gone to, and it will not let him barge past.
    is_wary: bool,
}

pub struct Fighting {
    /// One entry for each of the last few ticks, oldest first.
    news: VecDeque<Option<Threat>>,
    lead_ticks: f64,
    range_error: f64,
    misjudgement: f64,
    ticks_facing: u32,
    ticks_since_swing: usize,
    will_fight: BTreeMap<u32, bool>,
    effort: Urge,
    caution: Urge,
}

impl Fighting {
    pub fn new(habits: &Habits, stream: &mut Stream) -> Self {
        let reaction = habits.by_expertise(REACTION_TICKS).round();
        Self {
            news: vec![None; reaction as usize].into(),
            lead_ticks: (reaction + f64::from(SWING_WIND_UP)) * habits.by_expertise(ANTICIPATION),
            range_error: habits.by_expertise(RANGE_ERROR) * f64::from(TILE),
            misjudgement: 0.0,
            ticks_facing: 0,
            ticks_since_swing: 0,
            will_fight: BTreeMap::new(),
            effort: habits.urge(Factor::Effort, 1.0, stream),
            caution: habits.urge(Factor::Carefulness, 1.0, stream),
        }
    }

    /// Makes its judgement of distance worse than a novice's.
    pub fn misjudge_reach(&mut self) {
        self.range_error = 1.5 * RANGE_ERROR.0 * f64::from(TILE);
    }

    pub fn react(&mut self, sight: &Sight, stream: &mut Stream) -> Tactic {
        self.news.push_back(nearest_threat(sight));
        self.ticks_since_swing += 1;
        let Some(threat) = self.news.pop_front().flatten() else { return Tactic::CarryOn };
        let Some(&will_fight) = self.will_fight.get(&threat.pig) else {
            self.will_fight.insert(threat.pig, self.effort.fires(stream));
            return if self.caution.fires(stream) { Tactic::StepBack } else { Tactic::CarryOn };
        };
        if !will_fight && !threat.is_wary {
            return Tactic::CarryOn;
        }
        self.ticks_facing += 1;
        if self.ticks_facing.is_multiple_of(20) {
            self.misjudgement = self.range_error * stream.noise();
        }
        let next = self.news.front().copied().flatten().filter(|next| next.pig == threat.pig);
        let closing = next.map_or(0, |next| (threat.gap - next.gap).max(0));
        let expected_gap = f64::from(threat.gap) - f64::from(closing) * self.lead_ticks;
        // Until the news of the last swing arrives, the player waits to see what it did.
        let has_seen_result = self.ticks_since_swing > self.news.len() + 12;
        if has_seen_result && expected_gap + self.misjudgement <= f64::from(AIM) {
            self.ticks_since_swing = 0;
            return Tactic::Swing;
        }
        if threat.is_wary { Tactic::CarryOn } else { Tactic::Wait }
    }
}

fn nearest_threat(sight: &Sight) -> Option<Threat> {
    let king = sight.king().position();
    let threats = sight.pigs_nearby().filter(|pig| pig.is_hunting()).filter_map(|pig| {
        let steps = sight.route_to(pig.position().tile())?.steps;
        let gap = pig.position().gap(king).max((steps as i32 - 1) * TILE);
        (steps <= PIG_GIVE_UP_STEPS).then_some(Threat {
            pig: pig.id(),
            gap,
            is_wary: pig.mood() == Mood::Wary,
        })
    });
    threats.min_by_key(|threat| threat.gap)
}
