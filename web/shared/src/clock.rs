//! Times in a log, which never run backwards or jump when the computer's clock is set.

use crate::dom;

#[derive(Clone, Copy, Default)]
pub struct LogClock {
    /// The log's start, on the clock of [`dom::now`].
    start: f64,
}

impl LogClock {
    /// The date is read once, for the time since the page was last open. `latest_ms` is the log's last time.
    pub fn resume(started_at: Option<&str>, latest_ms: u64) -> Self {
        let by_date = started_at.map_or(0.0, |at| js_sys::Date::now() - js_sys::Date::parse(at));
        Self { start: dom::now() - by_date.max(latest_ms as f64) }
    }

    pub fn elapsed_ms(self) -> u64 {
        (dom::now() - self.start).round() as u64
    }
}
