//! Methods by which an opponent learns, and holds itself back.
//!
//! States, actions, genes and rules are numbers here. The game says what they mean.

pub mod challenge;
pub mod genetic;
pub mod q;
pub mod scripting;
