//! The arcade's own pages.

pub mod daily;
mod game_card;
pub mod home;
pub mod logs;
pub mod opponents;
pub mod summary;
