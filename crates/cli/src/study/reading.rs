//! What the parts of a protocol share while it is read.

use std::{
    cell::RefCell,
    path::{Path, PathBuf},
};

pub struct Reading {
    folder: PathBuf,
    notes: RefCell<Vec<String>>,
}

impl Reading {
    pub fn of(protocol: &Path) -> Self {
        Self {
            folder: protocol.parent().unwrap_or(Path::new("")).into(),
            notes: RefCell::default(),
        }
    }

    /// A file that the protocol names.
    pub fn beside(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// Something that is no mistake, but that the researcher should know.
    pub fn note(&self, note: String) {
        self.notes.borrow_mut().push(note);
    }

    pub fn into_notes(self) -> Vec<String> {
        self.notes.into_inner()
    }
}
