//! The registry of games in the browser.

use tightrope_games::{Game, directors};
use tightrope_log::Log;

use crate::{
    play::{self, Host},
    scene::Scene,
    views::{Control, GameInfo, View},
};

/// Each game as a `$kind`. The lab makes a list of its own, so that the arcade carries none of it.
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

/// Plays on from a log, for a host, at a speed.
type Resume = fn(&Log, Box<dyn Host>, f64) -> Result<(), String>;

/// A game and its view, with their types hidden.
pub struct GameEntry {
    pub name: &'static str,
    pub title: &'static str,
    pub blurb: &'static str,
    pub controls: &'static [Control],
    pub default_director: &'static str,
    /// The name and summary of each.
    pub directors: fn() -> Vec<(&'static str, &'static str)>,
    pub info: fn() -> GameInfo,
    pub poster: fn() -> Scene,
    pub resume: Resume,
}

impl GameEntry {
    const fn of<V: View>() -> Self {
        Self {
            name: V::Game::NAME,
            title: V::TITLE,
            blurb: V::BLURB,
            controls: V::CONTROLS,
            default_director: V::Game::DEFAULT_DIRECTOR,
            directors: || directors::list::<V::Game>().collect(),
            info: GameInfo::of::<V>,
            poster: play::poster::<V>,
            resume: play::resume::<V>,
        }
    }
}

pub fn find(name: &str) -> Result<&'static GameEntry, String> {
    ALL.iter().find(|game_entry| game_entry.name == name).ok_or_else(|| {
        let names: Vec<&str> = ALL.iter().map(|game_entry| game_entry.name).collect();
        format!("there is no game called `{name:.60}`; use one of: {}", names.join(", "))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_game_has_a_view_that_draws() {
        for name in tightrope_games::registry::NAMES {
            let pixels = (find(name).unwrap().poster)().rasterise();
            assert!(pixels.iter().all(|pixel| pixel[3] == 255), "{name} leaves gaps");
            assert!(pixels.iter().collect::<std::collections::BTreeSet<_>>().len() > 16);
        }
    }
}
