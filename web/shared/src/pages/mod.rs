//! Everything that is HTML: menus, results, warnings, and the words over the game.

pub mod choose;
pub mod controls;
mod figures;
pub mod notices;
pub mod overlay;
pub mod pause;
pub mod pictures;
mod plot;
pub mod settings;
pub mod summary;
pub mod trouble;

pub use self::figures::duration;
