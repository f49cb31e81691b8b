//! Particles, floating points, flashes, shake and sound: the answers to events that games share.

use macroquad::math::{IVec2, Vec2, ivec2, vec2};
use tightrope_determinism::{Seed, Stream};

use super::Flash;
use crate::{scene::Scene, sound::Sound};

const MAX_PARTICLES: usize = 400;
const GRAVITY: f32 = 0.09;
const DRAG: f32 = 0.93;
const SHAKE_DECAY: f32 = 0.82;
const FLASH_DECAY: f32 = 0.85;

pub struct Effects {
    /// A stream of its own, so that looks never disturb the game.
    stream: Stream,
    particles: Vec<Particle>,
    shake: f32,
    jolt: IVec2,
    flash: Flash,
    /// The colour and opacity of the last flash, as it fades.
    glare: (char, f32),
    sounds: Vec<&'static Sound>,
}

struct Particle {
    look: Look,
    colour: char,
    at: Vec2,
    velocity: Vec2,
    age: u32,
    life: u32,
}

enum Look {
    Chip,
    /// A sprite of four frames, played once.
    Animation(&'static str),
    Points(u32),
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            stream: Seed::new(0).stream("cosmetics", 0),
            particles: Vec::new(),
            shake: 0.0,
            jolt: IVec2::ZERO,
            flash: Flash::default(),
            glare: ('k', 0.0),
            sounds: Vec::new(),
        }
    }
}

impl Effects {
    /// Throws chips in each of `colours`, which then fall.
    pub fn burst(&mut self, at: Vec2, colours: &str, count: usize, speed: f32) {
        for colour in colours.chars().cycle().take(count) {
            let (velocity, life) =
                (self.scatter(speed) - vec2(0.0, 0.9), 18 + self.stream.below(18));
            self.add(Particle { look: Look::Chip, colour, at, velocity, age: 0, life });
        }
    }

    /// Sets off copies of an animation, drifting apart.
    pub fn animate(
        &mut self,
        sprite: &'static str,
        at: Vec2,
        colour: char,
        count: usize,
        speed: f32,
    ) {
        for _ in 0..count {
            let (velocity, life) = (self.scatter(speed), 16 + self.stream.below(10));
            self.add(Particle {
                look: Look::Animation(sprite),
                colour,
                at,
                velocity,
                age: 0,
                life,
            });
        }
    }

    pub fn points(&mut self, at: Vec2, points: u32, colour: char) {
        let velocity = vec2(0.0, -1.1);
        self.add(Particle { look: Look::Points(points), colour, at, velocity, age: 0, life: 45 });
    }

    pub fn shake(&mut self, pixels: f32) {
        self.shake = self.shake.max(pixels);
    }

    pub fn flash(&mut self, colour: char, opacity: f32) {
        if self.flash.start() {
            self.glare = (colour, opacity);
        }
    }

    pub fn sound(&mut self, sound: &'static Sound) {
        if !self.sounds.iter().any(|queued| std::ptr::eq(*queued, sound)) {
            self.sounds.push(sound);
        }
    }

    pub fn take_sounds(&mut self) -> Vec<&'static Sound> {
        std::mem::take(&mut self.sounds)
    }

    /// Clears the last round away, and fades the new one in.
    pub fn begin_round(&mut self) {
        self.particles.clear();
        self.flash('k', 1.0);
    }

    pub fn tick(&mut self) {
        for particle in &mut self.particles {
            particle.age += 1;
            particle.at += particle.velocity;
            particle.velocity *= DRAG;
            if matches!(particle.look, Look::Chip) {
                particle.velocity.y += GRAVITY;
            }
        }
        self.particles.retain(|particle| particle.age < particle.life);
        self.jolt = self.scatter(self.shake).round().as_ivec2();
        self.shake *= SHAKE_DECAY;
        self.glare.1 *= FLASH_DECAY;
        self.flash.tick();
    }

    /// Draws over the world. A `calm` picture has no shake or flash.
    pub fn draw(&self, scene: &mut Scene, calm: bool) {
        for Particle { look, colour, at, age, life, .. } in &self.particles {
            let at = at.round().as_ivec2();
            match look {
                Look::Chip => {
                    _ = scene.rectangle(
                        at,
                        IVec2::splat(if 2 * age < *life { 2 } else { 1 }),
                        *colour,
                    )
                }
                Look::Animation(sprite) => {
                    scene.figure(sprite, at + ivec2(0, 3)).frame(4 * age / life).tint(*colour);
                }
                Look::Points(points) => {
                    scene.number(&format!("+{points}"), at - ivec2(10, 4), *colour)
                }
            }
        }
        if calm {
            return;
        }
        for piece in &mut scene.pieces {
            piece.target.x += self.jolt.x;
            piece.target.y += self.jolt.y;
        }
        if self.glare.1 > 0.02 {
            scene.wash(self.glare.0).fade(self.glare.1);
        }
    }

    fn scatter(&mut self, reach: f32) -> Vec2 {
        Vec2::from([(); 2].map(|()| self.stream.between(-1.0, 1.0) as f32)) * reach
    }

    fn add(&mut self, particle: Particle) {
        if self.particles.len() < MAX_PARTICLES {
            self.particles.push(particle);
        }
    }
}
