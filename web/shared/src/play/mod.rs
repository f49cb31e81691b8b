//! A session in the browser: a game on the screen, played for a host.

mod arcade;
mod crash_rescue;
#[cfg(test)]
mod flash_tests;
mod host;
mod news;
mod playable;
#[cfg(test)]
mod poster_tests;
#[cfg(test)]
mod score_tests;
mod sensor;
mod stage;
mod wiring;

pub use self::{
    crash_rescue::rescue,
    host::Host,
    playable::Standing,
    sensor::{BodySensor, Sensor},
    wiring::{install, leave, next_round, resume},
};
