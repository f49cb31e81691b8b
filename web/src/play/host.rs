use tightrope_session::Log;

/// Whoever a session is played for: free play's [`Keeper`](super::keeper::Keeper), or a study.
pub trait Host {
    /// Since the log's `started_at`.
    fn elapsed_ms(&self) -> u64;

    fn save(&mut self, log: &Log);

    fn download(&mut self, log: &Log);

    /// Whether leaving the page now would lose some play.
    fn is_at_risk(&self, log: &Log) -> bool;

    /// Whether another tab has carried the session on.
    fn is_superseded(&self, _log: &Log) -> bool {
        false
    }

    /// The address that plays the same again.
    fn address(&self) -> &str {
        ""
    }

    /// Only a study has one. It keeps the director, and past scores, out of sight.
    fn block(&self) -> Option<Block> {
        None
    }

    /// Is asked between rounds whether it has put up a page of its own.
    fn takes_over(&mut self) -> bool {
        false
    }

    /// What the pause screen offers, besides carrying on.
    fn pause_actions(&self) -> maud::Markup;
}

/// The part of a session that a study's block takes up.
#[derive(Clone, Copy)]
pub struct Block {
    pub earlier_rounds: usize,
    pub rounds: Option<u32>,
    pub has_thumbs: bool,
}
