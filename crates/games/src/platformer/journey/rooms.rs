//! The pieces that were drawn, not forged: lessons, prizes' routes, climbs and lairs.

use crate::platformer::rules::{column::columns_of, level::Piece};

/// A line with `@` and a name, then rows of tiles, where `*` is the prize.
const ROOMS: &str = include_str!("rooms.txt");

pub fn room(name: &str) -> Piece {
    let below_name = ROOMS.lines().skip_while(|line| line.strip_prefix("@ ") != Some(name)).skip(1);
    let rows = Vec::from_iter(below_name.take_while(|line| !line.is_empty()));
    assert!(!rows.is_empty(), "there is no room called {name}");
    Piece::Room(columns_of(&rows))
}
