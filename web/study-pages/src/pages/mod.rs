//! The pages before and after a protocol's steps.

mod after;
mod before;
mod own_game;

pub use self::{after::*, before::*, own_game::*};
