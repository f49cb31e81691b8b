use maud::{Markup, html};
use tightrope_log::RoundRecord;

use super::figures::percent;
use crate::messages::{Message, explain, say};

/// Beyond this many rounds the markers would overlap, so only the line is drawn.
const MOST_MARKERS: usize = 120;
const MOST_LABELS: usize = 10;

/// Difficulty by round. Wins are discs, losses are crosses, and a band is the director's interval.
///
/// Positions are percentages, so the plot fills any box while its text keeps its size.
pub fn difficulty(rounds: &[RoundRecord]) -> Markup {
    let x = |index: usize| 100.0 * (index as f64 + 0.5) / rounds.len() as f64;
    let y = |difficulty: f64| 100.0 * (1.0 - difficulty);
    let share = |value: f64| format!("{value:.2}%");
    let point =
        |(index, difficulty): (usize, f64)| format!("{:.2},{:.2} ", x(index), y(difficulty));
    let line: String = rounds.iter().map(|round| round.difficulty).enumerate().map(point).collect();
    let edge = |side: usize| {
        let intervals = rounds.iter().map(|round| round.decision.interval).enumerate();
        intervals.filter_map(move |(index, interval)| Some((index, interval?[side].get())))
    };
    let band: String = edge(0).chain(edge(1).rev()).map(point).collect();
    html! {
        div.plot {
            svg role="img" aria-label=(say("page-by-round")) {
                @for level in [0.0, 0.25, 0.5, 0.75, 1.0] {
                    line.rule x1="0" x2="100%" y1=(share(y(level))) y2=(share(y(level))) {}
                    text.level x="-8" y=(share(y(level))) { (percent(level)) }
                }
                svg viewBox="0 0 100 100" preserveAspectRatio="none" {
                    polygon points=(band) {}
                    polyline points=(line) {}
                }
                @for (index, round) in rounds.iter().enumerate() {
                    @if index % rounds.len().div_ceil(MOST_LABELS) == 0 {
                        text.number x=(share(x(index))) y="100%" dy="22" { (round.number) }
                    }
                    @if rounds.len() <= MOST_MARKERS {
                        svg x=(share(x(index))) y=(share(y(round.difficulty))) {
                            g {
                                title { (say(Message::new("page-round").with("round", round.number))) ". " (explain(&round.decision)) }
                                @if round.won { circle.won r="6" {} } @else { path.lost d="M-5-5 5 5M5-5-5 5" {} }
                            }
                        }
                    }
                }
            }
        }
    }
}
