//! A session in the browser: from an address to a game on the screen and a log in storage.

mod arcade;
mod black_box;
#[cfg(test)]
mod flash_tests;
mod host;
mod keeper;
mod launch;
mod memory;
mod playable;
mod stage;
mod wiring;

pub use self::{
    black_box::rescue,
    host::Host,
    launch::{Launch, launch},
    playable::Standing,
    stage::poster,
    wiring::{leave, next_round, resume, start},
};
