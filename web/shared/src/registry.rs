//! The registry of games in the browser.
//!
//! A module carries only what it names. The home page names [`ALL`], which has no game's code. A
//! game's module names its own [`GameCode`], and a study and the lab name [`ALL_CODE`].

use tightrope_adapt::directors::ALL as GENERAL;
use tightrope_games::Game;
use tightrope_log::Log;

use crate::{
    art, messages,
    play::{self, Host},
    views::{Control, GameInfo, View},
};

/// Each game as a `$kind`, in the order of the home page.
#[macro_export]
macro_rules! each_game {
    ($kind:ident) => {
        &[
            $kind::of::<$crate::views::platformer::PlatformerView>(),
            $kind::of::<$crate::views::roguelike::RoguelikeView>(),
            $kind::of::<$crate::views::maze::MazeView>(),
            $kind::of::<$crate::views::shooter::ShooterView>(),
            $kind::of::<$crate::views::fighter::FighterView>(),
        ]
    };
}

pub const ALL: &[GameEntry] = each_game!(GameEntry);
pub const ALL_CODE: &[GameCode] = each_game!(GameCode);
const MOST_DIRECTORS: usize = 24;

/// Plays on from a log, for a host, at a speed.
type Resume = fn(&Log, Box<dyn Host>, f64) -> Result<(), String>;

/// What pages say of a game.
pub struct GameEntry {
    pub name: &'static str,
    pub blurb: &'static str,
    pub controls: &'static [Control],
    pub default_director: &'static str,
    pub has_journey: bool,
    pub start_page: Option<&'static str>,
    pub messages: &'static [&'static str],
    directors: [Option<DirectorEntry>; MOST_DIRECTORS],
}

#[derive(Clone, Copy)]
pub struct DirectorEntry {
    pub name: &'static str,
    pub summary: &'static str,
}

/// A game and its view, with their types hidden.
pub struct GameCode {
    pub name: &'static str,
    pub art: &'static [&'static str],
    messages: &'static [&'static str],
    pub info: fn() -> GameInfo,
    pub resume: Resume,
}

impl GameEntry {
    /// It copies the directors' words while compiling, so that their code is left behind.
    const fn of<V: View>() -> Self {
        let (own, mut directors, mut at) = (V::Game::DIRECTORS, [None; MOST_DIRECTORS], 0);
        while at < GENERAL.len() + own.len() {
            directors[at] = Some(match at.checked_sub(GENERAL.len()) {
                None => DirectorEntry { name: GENERAL[at].name, summary: GENERAL[at].summary },
                Some(at) => DirectorEntry { name: own[at].name, summary: own[at].summary },
            });
            at += 1;
        }
        Self {
            name: V::Game::NAME,
            blurb: V::BLURB,
            controls: V::CONTROLS,
            default_director: V::Game::DEFAULT_DIRECTOR,
            has_journey: V::Game::JOURNEY.is_some(),
            start_page: V::START_PAGE,
            messages: V::Game::MESSAGES,
            directors,
        }
    }

    /// A game's own takes the place of a general one with its name.
    pub fn directors(&self) -> impl Iterator<Item = &DirectorEntry> {
        let all = Vec::from_iter(self.directors.iter().flatten());
        let is_last = |at: &usize| all[at + 1..].iter().all(|it| it.name != all[*at].name);
        Vec::from_iter((0..all.len()).filter(is_last).map(|at| all[at])).into_iter()
    }
}

impl GameCode {
    pub const fn of<V: View>() -> Self {
        Self {
            name: V::Game::NAME,
            art: V::ART,
            messages: V::Game::MESSAGES,
            info: GameInfo::of::<V>,
            resume: play::resume::<V>,
        }
    }

    pub fn find(name: &str) -> Option<&'static Self> {
        ALL_CODE.iter().find(|game| game.name == name)
    }
}

/// Readies the art and the words of the games that this page can show.
pub fn load(games: &[GameCode]) {
    art::choose(games.iter().flat_map(|game| game.art).copied().collect());
    messages::learn(&[tightrope_adapt::directors::MESSAGES]);
    games.iter().for_each(|game| messages::learn(game.messages));
}

pub fn unknown_game(name: &str) -> String {
    let names = Vec::from_iter(ALL.iter().map(|game| game.name));
    format!("there is no game called `{name:.60}`; use one of: {}", names.join(", "))
}

#[cfg(test)]
mod tests {
    use std::{collections::BTreeSet, path::Path};

    use tightrope_games::{
        directors,
        registry::{NAMES, Visitor, visit},
    };

    use super::*;

    struct Directors;

    impl Visitor for Directors {
        type Output = Vec<(&'static str, &'static str)>;

        fn visit<G: Game>(self) -> Self::Output {
            directors::list::<G>().collect()
        }
    }

    #[test]
    fn every_game_has_a_view_a_module_and_its_directors_listed() {
        assert_eq!(BTreeSet::from_iter(ALL.iter().map(|it| &it.name)), BTreeSet::from_iter(NAMES));
        for game in ALL {
            let module = format!("../arcade/src/bin/{}.rs", game.name);
            assert!(Path::new(env!("CARGO_MANIFEST_DIR")).join(&module).exists(), "add {module}");
            let listed = Vec::from_iter(game.directors().map(|it| (it.name, it.summary)));
            assert_eq!(Ok(listed), visit(game.name, Directors));
        }
    }
}
