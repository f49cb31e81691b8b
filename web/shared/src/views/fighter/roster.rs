//! The opponents that a player can pick. Each is a director, with a name and a look.
//!
//! The home page lists them, so nothing here may call on the game's code.

use super::costumes::{self, Costume};

pub struct Rival {
    pub director: &'static str,
    /// In the letters A to Z, which are all that the ring can write.
    pub name: &'static str,
    /// How much of a fight to expect, in a word or two.
    pub billing: &'static str,
    pub sentence: &'static str,
    pub(super) costume: &'static Costume,
}

/// The first also stands for every director that is not listed.
pub static ROSTER: [Rival; 9] = [
    Rival {
        director: "flow",
        name: "Ash",
        billing: "Start here",
        sentence: "Gets tougher when you win, and eases off when you lose.",
        costume: &costumes::WOLF,
    },
    Rival {
        director: "genetic",
        name: "Clover",
        billing: "Gentle",
        sentence: "Sends in a new cousin each time. The family learns what hurts.",
        costume: &costumes::HARE,
    },
    Rival {
        director: "challenge-sensitive",
        name: "Plum",
        billing: "Even",
        sentence: "Loves a close fight: goes easy when ahead, and digs in when behind.",
        costume: &costumes::PANDA,
    },
    Rival {
        director: "uct",
        name: "Sage",
        billing: "Thoughtful",
        sentence: "Thinks before every move, and thinks harder the more you win.",
        costume: &costumes::OWL,
    },
    Rival {
        director: "uct-ann",
        name: "Echo",
        billing: "Copycat",
        sentence: "Has watched Sage fight, and does the same without a thought.",
        costume: &costumes::PARROT,
    },
    Rival {
        director: "dynamic-scripting",
        name: "Rascal",
        billing: "Tricky",
        sentence: "Brings a fresh bag of tricks, and keeps the ones you fall for.",
        costume: &costumes::RACCOON,
    },
    Rival {
        director: "state-machine",
        name: "Cog",
        billing: "Tough",
        sentence: "Runs the same routine every time. Learn it, and you can beat it.",
        costume: &costumes::ROBOT,
    },
    Rival {
        director: "q-learning",
        name: "Tusk",
        billing: "Fierce",
        sentence: "Never forgets a blow, and never holds back.",
        costume: &costumes::ELEPHANT,
    },
    Rival {
        director: "evaluator",
        name: "Brisket",
        billing: "Champion",
        sentence: "Learns your habits, and hits harder than you do.",
        costume: &costumes::BULL,
    },
];

impl Rival {
    pub fn of(director: &str) -> &'static Self {
        ROSTER.iter().find(|rival| rival.director == director).unwrap_or(&ROSTER[0])
    }

    /// The name of its file in `web/pictures`, less the ending.
    pub fn picture(&self) -> String {
        format!("face-{}", self.name.to_ascii_lowercase())
    }
}

#[cfg(test)]
mod tests {
    use tightrope_games::{Game, fighter::Fighter};

    use super::*;

    #[test]
    fn the_usual_director_and_each_of_the_fighters_own_has_a_rival() {
        let mut directors = Vec::from_iter(Fighter::DIRECTORS.iter().map(|it| it.name));
        directors.push(Fighter::DEFAULT_DIRECTOR);
        assert_eq!(directors.len(), ROSTER.len());
        for director in directors {
            let rival = Rival::of(director);
            assert_eq!(rival.director, director);
            assert!(rival.name.chars().all(|it| it.is_ascii_alphabetic()));
        }
    }
}
