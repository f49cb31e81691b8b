//! How the sending of a log stands, and how long to wait before trying again.

const FIRST_WAIT_MS: u32 = 500;
const LONGEST_WAIT_MS: u32 = 15_000;
/// After this many failures in a row, the participant is offered their file.
const PATIENCE: u32 = 4;

#[derive(Default)]
pub struct Uploader {
    /// Whether it is sending, or waiting to try again.
    pub is_busy: bool,
    /// In a row.
    pub failures: u32,
    pub is_refused: bool,
    /// What the collector called the last failure.
    pub problem: Option<String>,
    /// The last page has waited long enough.
    pub is_late: bool,
}

impl Uploader {
    pub fn is_in_trouble(&self) -> bool {
        self.is_refused || self.is_late || self.failures >= PATIENCE
    }
}

/// It doubles, and is spread out so that a crowd does not come back at once.
pub fn wait_after(failures: u32) -> u32 {
    let longest = (FIRST_WAIT_MS << (failures - 1).min(8)).min(LONGEST_WAIT_MS);
    longest / 2 + tightrope_shared::address::fresh_number() as u32 % (longest / 2)
}
