//! Progress that also shows where standard error is no terminal, as in a notebook or a job's log.

use std::{
    io::{self, IsTerminal, Write},
    sync::Mutex,
    time::{Duration, Instant},
};

use tightrope_research::Progress;

use crate::output::Bar;

const FIRST_LINE: Duration = Duration::from_millis(500);
const LATER_LINES: Duration = Duration::from_secs(5);

pub struct TimedProgress {
    bar: Bar,
    /// There is none on a terminal, which has the bar.
    part: Option<Mutex<Part>>,
}

struct Part {
    label: &'static str,
    steps: usize,
    done: usize,
    began: Instant,
    next_line: Instant,
}

impl TimedProgress {
    pub fn new() -> Self {
        let part = (!io::stderr().is_terminal()).then(|| Mutex::new(Part::new("", 0)));
        Self { bar: Bar::new(), part }
    }

    fn with_part(&self, work: impl FnOnce(&mut Part)) {
        if let Some(part) = &self.part {
            work(&mut part.lock().expect("no holder of the lock panics"));
        }
    }
}

impl Progress for TimedProgress {
    fn begin(&self, label: &'static str, steps: usize) {
        self.bar.begin(label, steps);
        self.with_part(|part| *part = Part::new(label, steps));
    }

    fn advance(&self, steps: usize) {
        self.bar.advance(steps);
        self.with_part(|part| part.advance(steps));
    }
}

impl Part {
    fn new(label: &'static str, steps: usize) -> Self {
        let began = Instant::now();
        Self { label, steps, done: 0, began, next_line: began + FIRST_LINE }
    }

    fn advance(&mut self, steps: usize) {
        self.done += steps;
        if Instant::now() < self.next_line {
            return;
        }
        self.next_line = Instant::now() + LATER_LINES;
        let (share, spent) =
            (self.done as f64 / self.steps as f64, self.began.elapsed().as_secs_f64());
        let (label, percent, left) = (self.label, 100.0 * share, spent / share - spent);
        _ = writeln!(
            io::stderr(),
            "{label}: {percent:.0}% in {spent:.0} s, about {left:.0} s left"
        );
    }
}
