//! The pages before and after a protocol's steps.

mod after;
mod before;

pub use self::{after::*, before::*};
