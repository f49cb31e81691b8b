use tightrope_games::TICKS_PER_SECOND;

/// After a longer stall the game slows down, instead of leaping on while the player is blind.
const LONGEST_FRAME_MS: f64 = 125.0;

/// Turns the time between frames, at any rate, into whole ticks.
#[derive(Clone, Debug)]
pub struct Ticker {
    speed: f64,
    owed: f64,
}

impl Ticker {
    /// A ticker that runs `speed` times as fast as real time.
    pub fn new(speed: f64) -> Self {
        // Half a tick keeps a 60 Hz monitor's jitter away from the boundary between ticks.
        Self { speed, owed: 0.5 }
    }

    /// How many ticks fall due in `elapsed_ms`.
    pub fn advance(&mut self, elapsed_ms: f64) -> u32 {
        let seconds = elapsed_ms.clamp(0.0, LONGEST_FRAME_MS) / 1000.0;
        self.owed += seconds * f64::from(TICKS_PER_SECOND) * self.speed;
        let due = self.owed.floor();
        self.owed -= due;
        due as u32
    }

    /// How far time has run into the next tick, from 0 to 1, for drawing between ticks.
    pub fn fraction(&self) -> f64 {
        self.owed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minute_is_3600_ticks_on_any_monitor() {
        for hertz in [10, 30, 60, 75, 120, 144, 240] {
            let mut ticker = Ticker::new(1.0);
            let frames = (0..60 * hertz).map(|_| ticker.advance(1000.0 / f64::from(hertz)));
            assert_eq!(frames.sum::<u32>(), 3600, "{hertz} Hz");
        }
    }

    #[test]
    fn speed_multiplies_and_a_stall_is_not_made_up() {
        assert_eq!(Ticker::new(20.0).advance(50.0), 60);
        assert_eq!(Ticker::new(1.0).advance(60_000.0), 8);
    }
}
