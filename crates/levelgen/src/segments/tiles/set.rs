//! A game's tiles and how far its player jumps, as a file gives them.

use serde::Deserialize;

/// What [`TileRules`](super::TileRules) are made from. Each kind of tile is a string of characters.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TileSet {
    /// What the graph calls its game.
    #[serde(default = "usual_name")]
    pub name: String,
    /// Whether levels run upwards, and not to the right.
    #[serde(default)]
    pub vertical: bool,
    /// Tiles that the player passes through. The first is plain air.
    pub empty: String,
    /// Tiles that block every way.
    pub solid: String,
    /// Tiles that are solid only from above.
    #[serde(default)]
    pub platforms: String,
    /// Tiles that must not be touched.
    #[serde(default)]
    pub deadly: String,
    /// Tiles that count as threats, and are taken to be passable.
    #[serde(default)]
    pub enemies: String,
    /// Tiles that come side by side, such as `[]` for a pipe.
    #[serde(default)]
    pub pairs: Vec<String>,
    /// The highest ledge that a jump reaches, in tiles.
    pub jump_height: u32,
    /// The widest gap that a jump clears between level ledges, in tiles.
    pub jump_width: u32,
    /// In tiles.
    #[serde(default = "one")]
    pub player_height: u32,
    /// In columns, or in rows if it is vertical.
    #[serde(default = "usual_length")]
    pub segment_length: u32,
    /// How many slices in a row must occur in the examples.
    #[serde(default = "usual_ngram")]
    pub ngram: u32,
}

/// Why a [`TileSet`] cannot be used. Its message names the field and the cure.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{field}`: {cure}")]
pub struct TileSetError {
    field: &'static str,
    cure: String,
}

impl TileSet {
    /// A game that runs to the right, with these `empty` and `solid` tiles and no others yet.
    pub fn new(empty: &str, solid: &str, jump_height: u32, jump_width: u32) -> Self {
        Self {
            name: usual_name(),
            vertical: false,
            empty: empty.to_owned(),
            solid: solid.to_owned(),
            platforms: String::new(),
            deadly: String::new(),
            enemies: String::new(),
            pairs: Vec::new(),
            jump_height,
            jump_width,
            player_height: one(),
            segment_length: usual_length(),
            ngram: usual_ngram(),
        }
    }

    /// Every tile, if all is well.
    pub(super) fn check(&self) -> Result<String, TileSetError> {
        let refuse = |field, cure: String| Err(TileSetError { field, cure });
        let mut all = String::new();
        for (field, tiles) in [
            ("empty", &self.empty),
            ("solid", &self.solid),
            ("platforms", &self.platforms),
            ("deadly", &self.deadly),
            ("enemies", &self.enemies),
        ] {
            if tiles.is_empty() && ["empty", "solid"].contains(&field) {
                return refuse(field, "give at least one tile".into());
            }
            for tile in tiles.chars() {
                if !tile.is_ascii_graphic() {
                    let cure =
                        "is no tile; use ASCII letters, digits and signs, with no spaces between";
                    return refuse(field, format!("{tile:?} {cure}"));
                } else if all.contains(tile) {
                    return refuse(
                        field,
                        format!("{tile:?} is listed twice; give each tile one kind"),
                    );
                }
                all.push(tile);
            }
        }
        let is_pair = |it: &String| it.len() == 2 && it.chars().all(|tile| all.contains(tile));
        if !self.pairs.iter().all(is_pair) {
            return refuse("pairs", "write each as two of the listed tiles, such as \"[]\"".into());
        }
        for (field, value, least, most) in [
            ("jump_height", self.jump_height, 1, 12),
            ("jump_width", self.jump_width, 1, 20),
            ("player_height", self.player_height, 1, 4),
            ("ngram", self.ngram, 2, 4),
            ("segment_length", self.segment_length, 2 * self.ngram.min(4) + 2, 100),
        ] {
            if !(least..=most).contains(&value) {
                return refuse(field, format!("use a whole number from {least} to {most}"));
            }
        }
        Ok(all)
    }
}

fn usual_name() -> String {
    "your game".to_owned()
}

fn one() -> u32 {
    1
}

fn usual_length() -> u32 {
    20
}

fn usual_ngram() -> u32 {
    3
}
