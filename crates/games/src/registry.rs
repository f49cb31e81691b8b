//! The list of games, and the only place that turns a game's name into its type.

use tightrope_log::Declaration;

use crate::{
    Game, fighter::Fighter, maze::MazeGame, platformer::Platformer, roguelike::RoguelikeGame,
    shooter::Shooter,
};

/// Some work that can be done with any game.
pub trait Visitor {
    /// The result of the work.
    type Output;

    /// Does the work for `G`.
    fn visit<G: Game>(self) -> Self::Output;
}

/// A name that no game has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no game called `{0}`; use one of: {names}", names = NAMES.join(", "))]
pub struct UnknownGame(String);

macro_rules! games {
    ($($game:ty),+ $(,)?) => {
        /// Every game's name.
        pub const NAMES: &[&str] = &[$(<$game>::NAME),+];

        /// What each game's logs hold.
        pub const DECLARATIONS: &[Declaration] = &[$(<$game>::DECLARATION),+];

        /// Each game's messages.
        pub const MESSAGES: &[&[&str]] = &[$(<$game>::MESSAGES),+];

        /// Runs `visitor` on the game called `name`.
        pub fn visit<V: Visitor>(name: &str, visitor: V) -> Result<V::Output, UnknownGame> {
            $(if name == <$game>::NAME {
                return Ok(visitor.visit::<$game>());
            })+
            Err(UnknownGame(name.to_owned()))
        }
    };
}

games![MazeGame, Platformer, RoguelikeGame, Shooter, Fighter];
