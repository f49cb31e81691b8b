//! A session in the browser: from an address to a game on the screen and a log in storage.

mod arcade;
mod host;
mod keeper;
mod launch;
mod memory;
mod stage;
mod wiring;

pub use self::{
    host::{Block, Host},
    launch::{Launch, launch},
    stage::poster,
    wiring::{leave, next_round, resume, start},
};
