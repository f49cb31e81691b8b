use maud::Markup;
use tightrope_adapt::Decision;
use tightrope_log::{Log, RoundRecord};

use super::playable::Standing;
use crate::views::GameInfo;

/// Whoever a session is played for: free play, or a study.
///
/// It is never borrowed mutably, so that it can still save after a panic.
pub trait Host {
    /// Since the log's `started_at`.
    fn elapsed_ms(&self) -> u64;

    /// Hears of every round as it ends. A save follows within the frame.
    fn note_round(&self, log: &Log);

    fn save(&self, log: &Log);

    fn download(&self, log: &Log);

    /// Whether leaving the page now would lose some play.
    fn is_at_risk(&self, log: &Log) -> bool;

    /// Whether another tab has carried the session on.
    fn is_superseded(&self, log: &Log) -> bool;

    /// Tells the player as much as they may know of how the session stands.
    fn show_status(&self, standing: Standing);

    /// Whether it will show past rounds' reasons in a language of its own.
    fn translates_reasons(&self) -> bool;

    /// Whether the game may show who directs it.
    fn reveals_director(&self) -> bool {
        false
    }

    /// Whether the player may be told between rounds how the game adapts.
    fn shows_adaptation(&self) -> bool;

    /// Whether the player may rate the last round.
    fn offers_thumbs(&self, standing: &Standing) -> bool;

    /// Is asked between rounds whether it has put up a page of its own.
    fn takes_over(&self, log: &Log, game: GameInfo) -> bool;

    /// The decision after these `rounds`, where the director is the researcher's own.
    fn own_decision(&self, _rounds: &[RoundRecord]) -> Option<Decision> {
        None
    }

    /// What the pause screen offers, besides carrying on.
    fn pause_actions(&self, log: &Log) -> Markup;

    /// What the choice of a difficulty offers, besides playing.
    fn choice_actions(&self, rounds_played: usize) -> Markup;
}
