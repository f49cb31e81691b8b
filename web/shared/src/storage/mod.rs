//! What the arcade keeps in the browser. Storage may be blocked, full or damaged at any moment.

mod log_store;
mod packing;
mod preferences;
mod receipt;
mod run_store;
#[cfg(test)]
mod tests;

pub use self::{
    log_store::{Head, LogStore, Slot},
    preferences::{Key, Preferences},
    receipt::{Outcome, Receipt, Whereabouts},
    run_store::{Draft, Label, RunStore},
};
use crate::dom;

/// Storage would not do what was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unavailable;

/// Text kept under keys.
pub trait Store {
    fn get(&self, key: &str) -> Result<Option<String>, Unavailable>;
    fn set(&self, key: &str, value: &str) -> Result<(), Unavailable>;
    fn remove(&self, key: &str);
    fn keys(&self) -> Result<Vec<String>, Unavailable>;
}

/// The browser's `localStorage`.
pub struct Local;

impl Local {
    fn open() -> Result<web_sys::Storage, Unavailable> {
        dom::window().local_storage().ok().flatten().ok_or(Unavailable)
    }
}

impl Store for Local {
    fn get(&self, key: &str) -> Result<Option<String>, Unavailable> {
        Self::open()?.get_item(key).or(Err(Unavailable))
    }

    fn set(&self, key: &str, value: &str) -> Result<(), Unavailable> {
        Self::open()?.set_item(key, value).or(Err(Unavailable))
    }

    fn remove(&self, key: &str) {
        _ = Self::open().map(|storage| storage.remove_item(key));
    }

    fn keys(&self) -> Result<Vec<String>, Unavailable> {
        let storage = Self::open()?;
        let count = storage.length().or(Err(Unavailable))?;
        Ok((0..count).filter_map(|index| storage.key(index).ok()?).collect())
    }
}
