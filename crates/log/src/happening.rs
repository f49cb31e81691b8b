use std::borrow::Cow;

/// One event in a round. A log holds none of our games', since replay gives them.
#[derive(Clone, Debug, PartialEq)]
pub struct Happening {
    /// The round's number in its session.
    pub round: u32,
    /// Ticks into the round.
    pub tick: Option<u32>,
    /// One of the game's declared events, or `segment`.
    pub event: Cow<'static, str>,
    /// Where the player was, in the game's own unit.
    pub x: Option<f64>,
    /// Likewise.
    pub y: Option<f64>,
    /// What hurt, what was taken, or who acted.
    pub detail: Option<String>,
}
