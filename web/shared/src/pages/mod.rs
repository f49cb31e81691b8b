//! Everything that is HTML: menus, results, warnings, and the words over the game.

pub mod adaptation;
pub mod choose;
pub mod controls;
mod figures;
pub mod notices;
pub mod overlay;
mod panels;
pub mod pause;
pub mod pictures;
mod placement;
mod plot;
pub mod settings;
pub mod trouble;

pub use self::figures::{duration, percent};
