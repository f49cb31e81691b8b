//! A session in the browser: from an address to a game on the screen and a log in storage.

mod arcade;
mod crash_rescue;
#[cfg(test)]
mod flash_tests;
mod free_play_host;
mod host;
mod launch;
mod memory;
mod playable;
mod stage;
mod wiring;

pub use self::{
    crash_rescue::rescue,
    host::Host,
    launch::{Launch, launch},
    playable::Standing,
    stage::poster,
    wiring::{leave, next_round, resume, start},
};
