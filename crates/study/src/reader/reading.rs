//! What the parts of a protocol share while it is read.

use std::{cell::RefCell, collections::BTreeMap};

use anyhow::Result;
use tightrope_log::{Log, Setup};

use super::words::English;
use crate::{
    protocol::{OwnGame, Protocol, Script},
    setup_mistake::SetupMistake,
};

/// Whatever lies outside a protocol: the files that it names, and the games.
pub trait Surroundings {
    /// The bytes of a file, of which there may be at most `limit`.
    fn read(&self, name: &str, limit: usize) -> Result<Vec<u8>>;

    /// The files in a folder at any depth, with `/` between the parts of their names, or `None` if it
    /// is no folder. Hidden files and `node_modules` are left out.
    fn list(&self, folder: &str) -> Result<Option<Vec<String>>>;

    /// What to call that file in a message.
    fn describe(&self, name: &str) -> String;

    fn check(&self, setup: Setup) -> Result<(), SetupMistake>;

    /// Plays a few rounds under a director of the researcher's. The error says how it failed.
    fn try_script(&self, script: &Script, setup: Setup) -> Result<(), String>;

    /// Proves the levels in these files, each with its name and text, and packs them for a setup.
    fn levels(&self, game: &str, files: &[(String, String)]) -> Result<String, Vec<String>>;

    /// Every message that a participant may read, the games' included.
    fn english(&self) -> English;

    /// The ids of the measures that an analysis of this protocol may have.
    fn measures(&self, protocol: &Protocol) -> Vec<String>;

    /// The logs in these files, sorted by whether the analysis would include them.
    fn wave(&self, names: &[String]) -> Result<Wave>;
}

/// The researcher's files that a study's site holds: each one's path there, and its bytes.
pub type Assets = BTreeMap<String, Vec<u8>>;

/// The logs that a director may start from.
pub struct Wave {
    /// Each included participant's name and sessions, in the files' order.
    pub included: Vec<(String, Vec<Log>)>,
    /// Each other log, with the reason in brackets.
    pub left_out: Vec<String>,
}

pub struct Reading<'a> {
    pub surroundings: &'a dyn Surroundings,
    /// By name. One with a mistake is `None`.
    pub own_games: RefCell<BTreeMap<String, Option<OwnGame>>>,
    /// By game and files, since proving them takes seconds.
    pub levels: RefCell<BTreeMap<Vec<String>, Option<String>>>,
    pub assets: RefCell<Assets>,
    /// As [`Protocol::pictures`].
    pub pictures: RefCell<BTreeMap<String, String>>,
    notes: RefCell<Vec<String>>,
}

impl<'a> Reading<'a> {
    pub fn new(surroundings: &'a dyn Surroundings) -> Self {
        let (own_games, levels, assets, pictures, notes) = Default::default();
        Self { surroundings, own_games, levels, assets, pictures, notes }
    }

    /// Something that is no mistake, but that the researcher should know.
    pub fn note(&self, note: String) {
        let mut notes = self.notes.borrow_mut();
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    pub fn into_notes(self) -> Vec<String> {
        self.notes.into_inner()
    }
}
