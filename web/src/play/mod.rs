//! A session in the browser: from an address to a game on the screen and a log in storage.

mod arcade;
mod keeper;
mod launch;
mod memory;
mod stage;
mod wiring;

pub use self::{
    launch::{Launch, launch},
    stage::poster,
    wiring::start,
};
