use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Store;

const FORMAT: u32 = 1;

/// What is remembered from one visit to the next, other than logs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Preferences {
    format: u32,
    pub sound: bool,
    /// Whether the director's reasons show during play.
    pub live_panel: bool,
    /// The best score in one session of each game.
    pub best: BTreeMap<String, u64>,
    #[serde(default)]
    pub keys: Vec<Key>,
    /// In percent.
    #[serde(default = "full_volume")]
    pub volume: u8,
    #[serde(default = "usual_music")]
    pub music: u8,
    /// These two follow the system until the player says otherwise.
    pub reduced_motion: Option<bool>,
    pub high_contrast: Option<bool>,
    #[serde(default)]
    pub fullscreen: bool,
}

/// A key that the player has chosen for a button.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Key {
    pub button: u16,
    /// Its place on the keyboard, and what is printed on it.
    pub code: String,
    pub name: String,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            format: FORMAT,
            sound: true,
            live_panel: false,
            best: BTreeMap::new(),
            keys: Vec::new(),
            volume: full_volume(),
            music: usual_music(),
            reduced_motion: None,
            high_contrast: None,
            fullscreen: false,
        }
    }
}

fn full_volume() -> u8 {
    100
}

fn usual_music() -> u8 {
    80
}

impl Preferences {
    pub const KEY: &str = "tightrope:preferences";

    /// `None` if what is stored is damaged, or comes from a later release.
    pub fn load(store: &impl Store) -> Option<Self> {
        match store.get(Self::KEY) {
            Ok(Some(json)) => {
                serde_json::from_str(&json).ok().filter(|it: &Self| it.format == FORMAT)
            }
            _ => Some(Self::default()),
        }
    }

    /// Makes a change here, and to what is stored, which another tab may have changed too.
    /// Returns whether it was stored.
    pub fn change(&mut self, store: &impl Store, change: impl Fn(&mut Self)) -> bool {
        change(self);
        Self::load(store).is_some_and(|mut stored| {
            change(&mut stored);
            store.set(Self::KEY, &serde_json::json!(stored).to_string()).is_ok()
        })
    }
}
