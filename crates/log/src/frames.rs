use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tightrope_determinism::maths::round_to;

/// The upper edge of each bucket but the last, which has none.
const EDGES_MS: [f64; 19] = [
    0.25, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0, 10.0, 14.0, 18.0, 22.0, 28.0, 35.0, 50.0, 70.0,
    100.0, 250.0,
];

/// How smoothly the browser ran during play. Paused time is left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Frames {
    /// The game's own work in a frame: rules, saving, and preparing the picture.
    pub cpu: Timing,
    /// From the start of one frame to the start of the next.
    pub interval: Timing,
}

/// Figures for a series of durations.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Timing {
    /// How many there were.
    pub count: u64,
    /// Their sum.
    pub total_ms: f64,
    /// Half were at most this long, to the edge of a bucket.
    pub p50_ms: f64,
    /// 99% were at most this long, to the edge of a bucket.
    pub p99_ms: f64,
    /// The longest.
    pub max_ms: f64,
    /// Counts up to 0.25, 0.5, 1, 1.5, 2, 3, 4, 6, 8, 10, 14, 18, 22, 28, 35, 50, 70, 100 and
    /// 250 ms, and beyond.
    pub buckets: [u32; 20],
}

impl Timing {
    /// Counts one more.
    pub fn record(&mut self, ms: f64) {
        let bucket = &mut self.buckets[EDGES_MS.partition_point(|edge| *edge < ms)];
        *bucket = bucket.saturating_add(1);
        self.count = self.buckets.iter().copied().map(u64::from).sum();
        self.total_ms = round_to(self.total_ms + ms, 2);
        self.max_ms = round_to(self.max_ms.max(ms), 2);
        (self.p50_ms, self.p99_ms) = (self.percentile(50), self.percentile(99));
    }

    fn percentile(&self, percent: u64) -> f64 {
        let mut below = 0;
        let edge = EDGES_MS.into_iter().zip(self.buckets).find(|(_, count)| {
            below += u64::from(*count);
            below * 100 >= self.count * percent
        });
        edge.map_or(self.max_ms, |(edge, _)| edge.min(self.max_ms))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rare_stalls_show_in_the_tail_and_not_the_median() {
        let mut timing = Timing::default();
        (0..99).for_each(|_| timing.record(16.7));
        timing.record(400.0);
        assert_eq!((timing.p50_ms, timing.p99_ms, timing.max_ms), (18.0, 18.0, 400.0));
        timing.record(300.0);
        assert_eq!((timing.count, timing.p50_ms, timing.p99_ms), (101, 18.0, 400.0));
    }
}
