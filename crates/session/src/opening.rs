//! Opens a session of any game, ours or the researcher's.

use tightrope_games::{
    Game,
    registry::{self, Visitor},
};
use tightrope_log::{Log, Setup};

use crate::{Session, SetupError, own_game::OwnGameSession};

/// The log of a session that has not begun, with its settings checked and filled in.
pub fn empty_log(setup: Setup) -> Result<Log, SetupError> {
    struct Open(Setup);

    impl Visitor for Open {
        type Output = Result<Log, SetupError>;

        fn visit<G: Game>(self) -> Self::Output {
            Ok(Session::<G>::new(self.0)?.log)
        }
    }

    if setup.game_hash.is_some() {
        return Ok(OwnGameSession::new(setup)?.log().clone());
    }
    registry::visit(&setup.game.clone(), Open(setup))?
}
