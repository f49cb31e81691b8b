//! The order of a stage's waves, and when each arrives.

use serde::Serialize;
use tightrope_determinism::Stream;

use super::{
    enemy::{Enemy, Species},
    events::Event,
    formation::{Formation, Post},
    missiles::Gift,
};
use crate::shooter::{Knobs, tuning::*};

#[derive(Clone, Debug, Serialize)]
pub struct Waves {
    pub stage: u32,
    /// Each wave's formation and side.
    script: Vec<(Formation, i32)>,
    pub launched: u32,
    /// Ticks until the next, or what is left of the last one's usual time.
    countdown: u32,
}

impl Waves {
    pub fn new(stage: u32, stream: &mut Stream) -> Self {
        let mut formations = Formation::STAGE.to_vec();
        // Some leaders are far easier to beat, so those with gifts always fly the same formation.
        let free = Vec::from_iter((0..GROUPS as usize).filter(|it| gift(*it as u32).is_none()));
        let mut order = free.clone();
        stream.shuffle(&mut order);
        free.into_iter().zip(order).for_each(|(to, from)| formations[to] = Formation::STAGE[from]);
        formations.extend((stage >= GENERAL_FROM_STAGE).then_some(Formation::General));
        let script = formations.into_iter().map(|it| (it, 2 * stream.below(2) as i32 - 1));
        Self { stage, script: script.collect(), launched: 0, countdown: WARNING + 40 }
    }

    pub fn count(&self) -> u32 {
        self.script.len() as u32
    }

    pub fn are_all_out(&self) -> bool {
        self.launched == self.count()
    }

    /// Whether the next wave has been announced and has not arrived.
    pub fn is_warning(&self) -> bool {
        !self.are_all_out() && self.countdown <= WARNING
    }

    /// The most that the waves still to come and the present one can take.
    pub fn ticks_left(&self) -> u32 {
        self.countdown + self.ticks_from(self.launched)
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        (1.0 - f64::from(self.ticks_left()) / f64::from(self.ticks_from(0))).max(0.0)
    }

    /// The places in the next wave. The enemies are shared out, with any over in the later groups.
    pub fn next(&self, knobs: Knobs) -> impl Iterator<Item = Post> + use<> {
        let size = match self.launched {
            GROUPS => 1,
            group => (knobs.enemies + group as i32) / GROUPS as i32,
        };
        let posts = move |(formation, side)| {
            (0..size).map(move |rank| Post { formation, side, rank, size })
        };
        self.script.get(self.launched as usize).copied().into_iter().flat_map(posts)
    }

    pub fn tick(
        &mut self,
        mut knobs: Knobs,
        enemies: &mut Vec<Enemy>,
        stream: &mut Stream,
        events: &mut Vec<Event>,
    ) {
        if enemies.is_empty() && self.launched > 0 {
            self.countdown = self.countdown.min(WARNING + 1);
        }
        self.countdown = self.countdown.saturating_sub(1);
        if self.are_all_out() {
            return;
        }
        if self.countdown == WARNING {
            let leader = if self.launched == GROUPS { Species::General } else { Species::Leader };
            events.push(Event::Warned(leader));
        }
        if self.countdown > 0 {
            return;
        }
        if self.stage < GENERAL_FROM_STAGE {
            for rate in [&mut knobs.fire_rate, &mut knobs.leader_rate] {
                *rate = *rate * EARLY_STAGE_FIRE / 100;
            }
        }
        let before = enemies.len();
        for post in self.next(knobs) {
            let enemy = Enemy::new(post, self.stage >= HORNETS_FROM_STAGE, knobs, stream);
            enemies.push_mut(enemy).carries = gift(self.launched).filter(|_| post.rank == 0);
        }
        events.push(Event::Launched((enemies.len() - before) as u32));
        self.countdown = length(self.launched);
        self.launched += 1;
    }

    fn ticks_from(&self, wave: u32) -> u32 {
        (wave..self.count()).map(length).sum()
    }
}

fn length(wave: u32) -> u32 {
    if wave == GROUPS { GENERAL_TICKS } else { WAVE_TICKS }
}

/// What a group's leader carries.
fn gift(group: u32) -> Option<Gift> {
    match group {
        HEART_GROUP => Some(Gift::Heart),
        _ => FEATHER_GROUPS.contains(&group).then_some(Gift::Feather),
    }
}
