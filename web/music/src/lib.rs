//! The games' music. It is a module of its own, which is fetched once play has begun.

mod instruments;
mod recording;
mod score;
mod tracks;

pub use self::{
    instruments::SAMPLE_RATE,
    recording::Recording,
    score::Track,
    tracks::{TRACKS, find},
};
