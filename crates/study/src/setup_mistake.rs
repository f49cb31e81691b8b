/// Why a game cannot be played so.
pub enum SetupMistake {
    Game(String),
    Director(String),
    Settings(String),
    Journey(String),
}

impl SetupMistake {
    /// The key to blame, and why.
    pub fn into_parts(self) -> (&'static str, String) {
        match self {
            Self::Game(how) => ("game", how),
            Self::Director(how) => ("director", how),
            Self::Settings(how) => ("settings", how),
            Self::Journey(how) => ("journey", how),
        }
    }
}
