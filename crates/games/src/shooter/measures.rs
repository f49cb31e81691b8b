use serde::Serialize;
use tightrope_adapt::{Challenge, Margin, Outcome, changes::Made};
use tightrope_determinism::maths::{exp, lerp, round_to};

use super::{End, Event, Gift, Harm, Knob, Species, directors::Handover, rules::World, tuning::*};
use crate::{Ending, Readings, game::seconds, shooter::Cause};

/// What the shooter measures in a stage.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Measures {
    /// Enemies defeated.
    pub kills: u32,
    /// Enemies that got away.
    pub escapes: u32,
    /// Damage taken, whatever was healed.
    pub damage: i32,
    /// Times hurt.
    pub hits: u32,
    /// Bullets that only just missed.
    pub near_misses: u32,
    /// The owl's health, averaged over the stage.
    pub mean_health: f64,
    /// How long the stage lasted.
    pub seconds: f64,
    /// Hearts collected.
    pub hearts: u32,
    /// Screeches made.
    pub screeches: u32,
    /// The longest chain of kills.
    pub best_chain: u32,
    /// Whether the General was defeated.
    pub beat_general: bool,
    /// Enemies' bullets in the air, averaged over the stage.
    pub mean_bullets: u32,
    /// Signs of skill.
    pub readings: Readings,
    /// Every change that was made to the knobs, with its tick and reason.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Made<Knob>>,
    /// Each reading of the player's body that the director took: its tick, and its value in thousandths.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub signal: Vec<(u32, i32)>,
    /// How often the player's body set off a change, under a director that listens to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub triggers: Option<u32>,
    /// The log has this in the next round's plan.
    #[serde(skip)]
    pub(super) handover: Option<Handover>,
}

#[derive(Default)]
pub struct Meter {
    measures: Measures,
    health_ticks: i32,
    bullet_ticks: u32,
    /// A wave is passed by taking no hit until the next arrives.
    waves: Vec<Challenge>,
    /// Each bullet that came near the owl, and whether it came close.
    approaches: Vec<(u32, bool)>,
}

impl Meter {
    pub fn observe(&mut self, world: &World, events: &[Event]) {
        self.watch_bullets(world);
        let measures = &mut self.measures;
        self.health_ticks += world.owl.health;
        self.bullet_ticks += world.bullets.len() as u32;
        for event in events {
            match event {
                Event::Launched(_) => self.waves.push(Challenge::new(true)),
                Event::Beaten(species, ..) => {
                    measures.kills += 1;
                    measures.beat_general |= *species == Species::General;
                    measures.best_chain = measures.best_chain.max(world.chain);
                }
                Event::Escaped(_) => measures.escapes += 1,
                Event::Hurt(_, damage) => {
                    measures.hits += 1;
                    measures.damage += damage;
                    self.waves.last_mut().into_iter().for_each(|wave| wave.won = false);
                }
                Event::Collected(Gift::Heart) => measures.hearts += 1,
                Event::Grazed(_) => measures.near_misses += 1,
                Event::Screeched => measures.screeches += 1,
                _ => {}
            }
        }
    }

    pub fn ending(&self, world: &World, end: End, score: u32) -> Ending<Measures, Cause> {
        let won = end == End::Cleared;
        let measures = Measures {
            mean_health: round_to(f64::from(self.health_ticks) / f64::from(world.tick), 1),
            seconds: round_to(seconds(world.tick), 1),
            mean_bullets: self.bullet_ticks / world.tick,
            readings: self.readings(),
            ..self.measures.clone()
        };
        Ending {
            outcome: Outcome::new(won, margin(world, measures.near_misses, won))
                .with_challenges(self.waves.clone()),
            cause: match end {
                End::Cleared => Cause::Cleared,
                End::Lost(Harm::Shot) => Cause::ShotDown,
                End::Lost(Harm::Rammed) => Cause::Rammed,
            },
            score,
            measures,
        }
    }

    fn watch_bullets(&mut self, world: &World) {
        let owl = &world.owl;
        let near = world.bullets.iter().filter(|it| it.at.is_within(NEAR_BULLET, owl.at));
        for bullet in near.filter(|_| owl.safety == 0) {
            let is_close = bullet.at.is_within(CLOSE_BULLET, owl.at);
            match self.approaches.iter_mut().rfind(|(id, _)| *id == bullet.id) {
                Some((_, came_close)) => *came_close |= is_close,
                None => self.approaches.push((bullet.id, is_close)),
            }
        }
    }

    fn readings(&self) -> Readings {
        let (near, close) = (&self.approaches, self.approaches.iter().filter(|it| it.1));
        Readings::default().with("close_bullets", close.count() as u32, near.len() as u32)
    }
}

/// Two readings of the log odds of winning, each for a whole stage at the pace that it went: the
/// health that it cost, and its near misses. Square roots even out the spread of such counts.
fn margin(world: &World, near_misses: u32, won: bool) -> Margin {
    let (had, left) = (f64::from(HEALTH), f64::from(world.owl.health));
    let (played, stretch) = match won {
        true => (1.0, HEALTH_STRETCH.0),
        false => (world.waves.progress().max(0.01), HEALTH_STRETCH.1),
    };
    // A stage with no hit still leaves some doubt.
    let by_health = stretch * (had.sqrt() - ((had - left).max(3.0) / played).sqrt());
    let by_misses =
        NEAR_MISS_STRETCH * (EVEN_NEAR_MISSES.sqrt() - (f64::from(near_misses) / played).sqrt());
    let log_odds = lerp(by_health, by_misses, NEAR_MISS_WEIGHT);
    let margin = 1.0 - 2.0 / (1.0 + exp(log_odds / 2.0));
    Margin::nearest(if won { margin.max(0.01) } else { margin.min(-0.01) })
}
