//! What a player has shown of their taste in segments: what they liked, and what they have had.

use std::collections::VecDeque;

/// Likes count for half once the rated levels' squared leanings add up to this.
const DOUBT: f64 = 0.02;
/// Each thumb makes the earlier ones count this much less, since tastes change.
const FADING: f64 = 0.95;
/// A segment is new again after this many others.
const REMEMBERED: usize = 60;
/// Another from its cell makes a segment stale by this share of what it does itself.
const OF_A_CELL_MATE: f64 = 0.3;

#[derive(Clone, Debug, Default)]
pub struct Taste {
    /// Over rated levels, the sums of their leanings times their thumbs, and of their squares.
    liked: [f64; 2],
    rated: f64,
    /// The latest segments that were played, and their traits.
    played: VecDeque<(u32, [f64; 2])>,
}

impl Taste {
    /// A *leaning* is how far some traits lie from those of other segments that are as hard.
    pub fn rate(&mut self, leaning: [f64; 2], is_liked: bool) {
        let thumb = if is_liked { 1.0 } else { -1.0 };
        self.liked = [0, 1].map(|axis| FADING * self.liked[axis] + thumb * leaning[axis]);
        self.rated = FADING * self.rated + leaning[0] * leaning[0] + leaning[1] * leaning[1];
    }

    /// The thumb, from -1 to 1, that a ridge regression expects for this leaning.
    pub fn liking(&self, leaning: [f64; 2]) -> f64 {
        let agreement = self.liked[0] * leaning[0] + self.liked[1] * leaning[1];
        (agreement / (self.rated + DOUBT)).clamp(-1.0, 1.0)
    }

    pub fn note(&mut self, segment: u32, traits: [f64; 2]) {
        self.played.truncate(REMEMBERED - 1);
        self.played.push_front((segment, traits));
    }

    /// From 1, if nothing like it has been played lately, down towards 0.
    pub fn novelty(&self, segment: u32, traits: [f64; 2]) -> f64 {
        let alike = self.played.iter().filter(|it| it.1 == traits);
        1.0 / (1.0
            + alike.map(|it| if it.0 == segment { 1.0 } else { OF_A_CELL_MATE }).sum::<f64>())
    }
}
