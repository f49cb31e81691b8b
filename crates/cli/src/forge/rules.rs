//! What `--rules` names.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use tightrope_levelgen::segments::TileSet;

use crate::files;

const MAX_BYTES: usize = 64 << 10;

pub enum RulesChoice {
    Mario,
    Icarus,
    Platformer,
    PlatformerWorld,
    Roguelike,
    Own(Box<TileSet>),
}

impl RulesChoice {
    pub fn read(given: &Path) -> Result<Self> {
        Ok(match given.to_string_lossy().to_lowercase().as_str() {
            "mario" => Self::Mario,
            "icarus" => Self::Icarus,
            "platformer" => Self::Platformer,
            "platformer-world" => Self::PlatformerWorld,
            "roguelike" => Self::Roguelike,
            _ => Self::Own(read_set(given).with_context(|| given.display().to_string())?.into()),
        })
    }

    pub fn has_bots(&self) -> bool {
        matches!(self, Self::Platformer | Self::PlatformerWorld | Self::Roguelike)
    }

    /// For our games, as many as made the shipped graphs.
    pub fn usual_iterations(&self) -> u32 {
        match self {
            Self::Mario | Self::Icarus => 80_000,
            Self::Platformer => 2500,
            Self::PlatformerWorld => 500,
            Self::Roguelike => 7000,
            Self::Own(_) => 20_000,
        }
    }
}

fn read_set(path: &Path) -> Result<TileSet> {
    ensure!(
        path.exists(),
        "`--rules` is mario, icarus, platformer, platformer-world, roguelike, or a TOML file of your own; check its spelling"
    );
    let text = files::read_text(path, MAX_BYTES)?;
    toml::from_str(&text).map_err(|error| {
        let line = 1 + text[..error.span().unwrap_or_default().start].matches('\n').count();
        anyhow!(
            "line {line}: {}; the least that will do is four lines, such as empty = \"-\", solid = \"#\", jump_height = 3 and jump_width = 4",
            error.message().trim()
        )
    })
}
