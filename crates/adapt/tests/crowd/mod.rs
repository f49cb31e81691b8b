//! Simulated players of a game whose levels' true difficulties are known.

use tightrope_determinism::{
    Seed, Stream,
    maths::{cos, exp, ln},
};

pub const SPREAD: f64 = 1.5;
pub const LEARNING: f64 = 0.4;

#[derive(Clone, Copy)]
pub struct Crowd {
    pub players: u32,
    pub attempts: u32,
    pub levels: u32,
    /// Whether a player's next level follows their last margin. Otherwise it is drawn at random.
    pub is_adaptive: bool,
    /// Whether margins show only a habit of the player's. Otherwise they grade the round.
    pub shows_style: bool,
}

pub struct Row {
    pub player: u32,
    pub level: u32,
    pub margin: f64,
}

impl Crowd {
    /// It rises by 8 log odds, unevenly, and level 7 is far harder than its place says.
    pub fn difficulty(&self, level: u32) -> f64 {
        let bump = if level == 7 { 3.0 } else { 0.2 * cos(f64::from(level * level)) };
        8.0 * self.place(level) - 4.0 + bump
    }

    pub fn place(&self, level: u32) -> f64 {
        f64::from(level) / f64::from(self.levels - 1)
    }

    pub fn rows(self, seed: Seed) -> impl Iterator<Item = Row> {
        (0..self.players).flat_map(move |player| {
            let mut stream = seed.stream("crowd", player);
            let (skill, style) = (SPREAD * normal(&mut stream), stream.between(0.1, 0.8));
            let (mut place, top) = (0.3, f64::from(self.levels - 1));
            (0..self.attempts).map(move |earlier| {
                let level = match self.is_adaptive {
                    true => (place * top).round() as u32,
                    false => stream.below(self.levels),
                };
                let luck = stream.between(1e-9, 1.0);
                let lead = skill + LEARNING * ln(1.0 + f64::from(earlier)) - self.difficulty(level);
                let graded = 2.0 / (1.0 + exp(-(lead + ln(luck / (1.0 - luck))) / 2.0)) - 1.0;
                place = (place + 0.2 * (graded - 0.15)).clamp(0.0, 1.0);
                let habit = (style + stream.between(0.0, 0.1)).copysign(graded);
                Row { player, level, margin: if self.shows_style { habit } else { graded } }
            })
        })
    }
}

fn normal(stream: &mut Stream) -> f64 {
    let radius = (-2.0 * ln(stream.between(1e-12, 1.0))).sqrt();
    radius * cos(stream.between(0.0, std::f64::consts::TAU))
}
