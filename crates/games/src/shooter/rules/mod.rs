//! The rules.
//!
//! A stage is eight groups, each with a leader. Hornets join them from stage 2, and the General
//! follows them from stage 3. Each wave is announced, flies its formation, and leaves if it is not
//! beaten. The owl wins by outlasting them all.
//!
//! The owl fires by itself. B slows it and draws its fire in. A screeches, which clears the bullets
//! round it, hurts the enemies there, and takes a while to come back. A hit costs health and the
//! chain, and gives a second of safety. Kills in quick succession build the chain, which
//! multiplies points.

pub mod enemy;
pub mod events;
mod formation;
pub mod geometry;
pub mod missiles;
pub mod owl;
#[cfg(test)]
mod tests;
mod waves;

use serde::Serialize;
use tightrope_determinism::{Seed, Stream};

use self::{
    enemy::Enemy,
    events::{End, Event, Harm},
    missiles::{Bullet, Gift, Pickup, Shot},
    owl::Owl,
    waves::Waves,
};
use super::{Knobs, tuning::*};
use crate::Buttons;

#[derive(Clone, Debug, Serialize)]
pub struct World {
    pub tick: u32,
    pub knobs: Knobs,
    pub waves: Waves,
    pub owl: Owl,
    pub enemies: Vec<Enemy>,
    pub bullets: Vec<Bullet>,
    pub shots: Vec<Shot>,
    pub pickups: Vec<Pickup>,
    pub score: u32,
    pub chain: u32,
    pub chain_ticks: u32,
    pub hearts_dropped: i32,
    pub end: Option<End>,
    bullets_fired: u32,
    #[serde(skip)]
    stream: Stream,
}

impl World {
    pub fn new(stage: u32, knobs: Knobs, seed: Seed) -> Self {
        Self {
            tick: 0,
            knobs,
            waves: Waves::new(stage, &mut seed.stream("waves", 0)),
            owl: Owl::new(),
            enemies: Vec::new(),
            bullets: Vec::new(),
            shots: Vec::new(),
            pickups: Vec::new(),
            score: 0,
            chain: 0,
            chain_ticks: 0,
            hearts_dropped: 0,
            end: None,
            bullets_fired: 0,
            stream: seed.stream("enemies", 0),
        }
    }

    pub fn multiplier(&self) -> u32 {
        (1 + self.chain / KILLS_PER_MULTIPLIER).min(MOST_MULTIPLIER)
    }

    pub fn step(&mut self, buttons: Buttons, events: &mut Vec<Event>) {
        self.tick += 1;
        self.chain_ticks = self.chain_ticks.saturating_sub(1);
        if self.chain_ticks == 0 {
            self.chain = 0;
        }
        self.owl.fly(buttons, &mut self.shots, events);
        if buttons.has(Buttons::A) && self.owl.recharge == 0 && self.waves.launched > 0 {
            self.screech(events);
        }
        self.waves.tick(self.knobs, &mut self.enemies, &mut self.stream, events);
        self.move_enemies(events);
        self.move_shots(events);
        self.clear_the_beaten(events);
        self.move_pickups(events);
        let harm = self.move_bullets(events).or_else(|| self.ramming());
        if let Some((harm, damage)) = harm {
            self.hurt(harm, damage, events);
        }
        if self.end.is_none() && self.waves.are_all_out() && self.enemies.is_empty() {
            events.extend(self.bullets.drain(..).map(|bullet| Event::Dispelled(bullet.at)));
            self.end = Some(End::Cleared);
        }
        events.extend(self.end.map(Event::Ended));
    }

    fn screech(&mut self, events: &mut Vec<Event>) {
        let owl = self.owl.at;
        self.owl.recharge = SCREECH_RECHARGE;
        events.push(Event::Screeched);
        let near = self.bullets.extract_if(.., |it| it.at.is_within(SCREECH_RADIUS, owl));
        events.extend(near.map(|bullet| Event::Dispelled(bullet.at)));
        for enemy in self.enemies.iter_mut().filter(|it| it.at.is_within(SCREECH_RADIUS, owl)) {
            enemy.health -= SCREECH_DAMAGE;
        }
    }

    fn move_enemies(&mut self, events: &mut Vec<Event>) {
        self.enemies.retain_mut(|enemy| {
            if !enemy.fly(self.owl.at, events) {
                events.push(Event::Escaped(enemy.species));
                return false;
            }
            let (at, shape, before) = (enemy.at, enemy.species.bullet(), self.bullets.len());
            let damage = shape.damage() * enemy.knobs.damage / 100;
            enemy.shoot(self.owl.at, &mut self.stream, |velocity| {
                if self.bullets.len() < MOST_BULLETS {
                    self.bullets_fired += 1;
                    let (id, fired) = (self.bullets_fired, self.tick);
                    self.bullets.push(Bullet {
                        at,
                        velocity,
                        shape,
                        id,
                        fired,
                        damage,
                        is_grazing: false,
                    });
                }
            });
            if self.bullets.len() > before {
                events.push(Event::Volley(enemy.species, at));
            }
            true
        });
    }

    fn move_shots(&mut self, events: &mut Vec<Event>) {
        self.shots.retain_mut(|shot| {
            shot.at += shot.velocity;
            let is_struck = |enemy: &&mut Enemy| {
                shot.at.is_within(enemy.species.radius() + SHOT_RADIUS, enemy.at)
                    && enemy.health > 0
                    && enemy.at.is_in_field(0)
            };
            let Some(enemy) = self.enemies.iter_mut().find(is_struck) else {
                return shot.at.is_in_field(8 * PIXEL);
            };
            enemy.health -= 1;
            events.push(Event::Struck(shot.at));
            false
        });
    }

    fn clear_the_beaten(&mut self, events: &mut Vec<Event>) {
        while let Some(index) = self.enemies.iter().position(|enemy| enemy.health <= 0) {
            let Enemy { species, at, carries, .. } = self.enemies.remove(index);
            let points = species.points() * self.multiplier();
            self.score += points;
            (self.chain, self.chain_ticks) = (self.chain + 1, CHAIN_TICKS);
            let gift = carries.unwrap_or_else(|| {
                let is_owed = self.hearts_dropped < self.knobs.health_drops;
                self.hearts_dropped += i32::from(is_owed);
                if is_owed { Gift::Heart } else { Gift::Firefly }
            });
            self.pickups.push(Pickup::new(gift, at));
            events.push(Event::Beaten(species, at, points));
        }
    }

    fn move_pickups(&mut self, events: &mut Vec<Event>) {
        let (owl, multiplier) = (self.owl.at, self.multiplier());
        self.pickups.retain_mut(|pickup| {
            pickup.drift(owl);
            if !pickup.at.is_within(PICKUP_REACH, owl) {
                return pickup.at.is_in_field(8 * PIXEL);
            }
            match pickup.gift {
                Gift::Firefly => {
                    self.score += FIREFLY_POINTS * multiplier;
                    self.chain_ticks = CHAIN_TICKS;
                }
                Gift::Feather => self.owl.power = (self.owl.power + 1).min(MOST_POWER),
                Gift::Heart => self.owl.health = (self.owl.health + HEART_HEALS).min(HEALTH),
            }
            events.push(Event::Collected(pickup.gift));
            false
        });
    }

    /// Returns the harm from the first to strike the owl.
    fn move_bullets(&mut self, events: &mut Vec<Event>) -> Option<(Harm, i32)> {
        let (owl, mut harm) = (self.owl, None);
        self.bullets.retain_mut(|bullet| {
            bullet.at += bullet.velocity;
            let reach = bullet.shape.radius() + OWL_RADIUS;
            if owl.safety == 0 && harm.is_none() && bullet.at.is_within(reach + GRAZE, owl.at) {
                if bullet.at.is_within(reach, owl.at) {
                    harm = Some((Harm::Shot, bullet.damage));
                    return false;
                }
                bullet.is_grazing = true;
            } else if std::mem::take(&mut bullet.is_grazing) {
                events.push(Event::Grazed(bullet.at));
            }
            bullet.at.is_in_field(6 * PIXEL)
        });
        harm
    }

    fn ramming(&self) -> Option<(Harm, i32)> {
        let touches = |it: &&Enemy| it.at.is_within(it.species.radius(), self.owl.at);
        let enemy = self.enemies.iter().find(touches).filter(|_| self.owl.safety == 0)?;
        Some((Harm::Rammed, RAM_DAMAGE * enemy.knobs.damage / 100))
    }

    fn hurt(&mut self, harm: Harm, damage: i32, events: &mut Vec<Event>) {
        self.owl.health = (self.owl.health - damage).max(0);
        (self.owl.safety, self.chain) = (SAFETY, 0);
        events.push(Event::Hurt(harm, damage));
        if self.owl.health == 0 {
            self.end = Some(End::Lost(harm));
        }
    }
}
