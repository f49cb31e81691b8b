//! What the parts of a protocol share while it is read.

use std::cell::RefCell;

use anyhow::Result;
use tightrope_log::{Log, Setup};

use super::words::English;

/// Whatever lies outside a protocol: the files that it names, and the games.
pub trait Surroundings {
    /// The bytes of a file, of which there may be at most `limit`.
    fn read(&self, name: &str, limit: usize) -> Result<Vec<u8>>;

    /// What to call that file in a message.
    fn describe(&self, name: &str) -> String;

    fn check(&self, setup: Setup) -> Result<(), SetupMistake>;

    /// Every message that a participant may read, the games' included.
    fn english(&self) -> English;

    /// The logs in these files, sorted by whether the analysis would include them.
    fn wave(&self, names: &[String]) -> Result<Wave>;
}

/// Why a game cannot be played so.
pub enum SetupMistake {
    Game(String),
    Director(String),
    Settings(String),
    Journey(String),
}

/// The logs that a director may start from.
pub struct Wave {
    /// Each included participant's name and sessions, in the files' order.
    pub included: Vec<(String, Vec<Log>)>,
    /// Each other log, with the reason in brackets.
    pub left_out: Vec<String>,
}

pub struct Reading<'a> {
    pub surroundings: &'a dyn Surroundings,
    notes: RefCell<Vec<String>>,
}

impl<'a> Reading<'a> {
    pub fn new(surroundings: &'a dyn Surroundings) -> Self {
        Self { surroundings, notes: RefCell::default() }
    }

    /// Something that is no mistake, but that the researcher should know.
    pub fn note(&self, note: String) {
        self.notes.borrow_mut().push(note);
    }

    pub fn into_notes(self) -> Vec<String> {
        self.notes.into_inner()
    }
}
