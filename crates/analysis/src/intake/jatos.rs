//! What a study leaves in JATOS before it ends: its entries, a batch at a time.
//!
//! Each load of the page begins again from entry 0, so each of JATOS's results stands alone.

use serde::Deserialize;
use tightrope_study::entry::Entry;

/// The field that marks a batch, and holds its log's id.
pub const MARK: &str = "tightrope_log";

#[derive(Deserialize)]
pub struct Batch {
    #[serde(rename = "tightrope_log")]
    id: String,
    from: usize,
    entries: Vec<Entry>,
}

impl Batch {
    pub fn is_first(&self) -> bool {
        self.from == 0
    }

    /// Adds what is new in `next`, which may have been sent twice. Returns whether it follows on.
    pub fn extend(&mut self, next: Self) -> bool {
        let known = self.entries.len().checked_sub(next.from).filter(|_| next.id == self.id);
        known.map(|known| self.entries.extend(next.entries.into_iter().skip(known))).is_some()
    }

    pub fn into_log(self) -> Option<String> {
        Entry::sum(self.entries).map(|log| log.to_json())
    }
}

/// Whether JATOS leaves such a file in an export when no participant's data is in it.
pub fn is_by_product(name: &str, is_empty: bool) -> bool {
    let name = name.replace('-', "_");
    if is_empty { name.contains("comp_result_") } else { name.ends_with("metadata.json") }
}
