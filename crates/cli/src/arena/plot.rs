//! Win rate and error against skill, with a line for each director.

use maud::{Markup, html};
use tightrope_analysis::plot::{INK, colour, dashes};
use tightrope_session::arena::{ArenaResults, Row, SKILLS};

use crate::picture;

const SIZE: [f64; 2] = [320.0, 240.0];
const MARGIN: f64 = 56.0;

pub fn draw(report: &ArenaResults) -> String {
    let [width, height] = SIZE;
    let legend = 2.0 * (width + MARGIN) + 24.0;
    let tall = (height + 2.0 * MARGIN).max(MARGIN + 20.0 * report.overall.len() as f64);
    let won = |row: &Row| (100.0 * row.win_rate, row.win_rate_margin.map(|it| 100.0 * it));
    let body = html! {
        text x=(MARGIN) y="22" font-size="16" font-weight="bold" {
            "The " (report.game) ": simulated players, with 95% intervals"
        }
        (panel(report, MARGIN, "Rounds won, %", 100.0, Some(100.0 * report.target), won))
        (panel(report, width + 2.0 * MARGIN, "Error, points", 80.0, None, |row| (row.error, row.error_margin)))
        @for (index, whole) in report.overall.iter().enumerate() {
            @let y = MARGIN + 20.0 * index as f64;
            path d={ "M" (legend) " " (y) "h28" } stroke=(colour(index)) stroke-dasharray=(dashes(index)) stroke-width="2.5" {}
            text x=(legend + 34.0) y=(y + 4.0) { (whole.director) }
        }
    };
    picture::svg([legend + 170.0, tall].map(|it| it as u32), body)
}

fn panel(
    report: &ArenaResults,
    left: f64,
    title: &str,
    top: f64,
    target: Option<f64>,
    value: fn(&Row) -> (f64, Option<f64>),
) -> Markup {
    let [width, height] = SIZE;
    let y = |value: f64| (height * (1.0 - value / top)).clamp(0.0, height).round();
    html! {
        g transform={ "translate(" (left) " " (MARGIN) ")" } {
            text y="-10" font-weight="bold" { (title) }
            @for level in (0..=top as u32).step_by(20).map(f64::from) {
                path d={ "M0 " (y(level)) "h" (width) } stroke="#ddd" {}
                text x="-6" y=(y(level) + 4.0) text-anchor="end" { (level) }
            }
            @if let Some(target) = target { path d={ "M0 " (y(target)) "h" (width) } stroke=(INK) {} }
            @for skill in SKILLS { text x=(skill * width) y=(height + 18.0) text-anchor="middle" { (skill) } }
            text x=(width / 2.0) y=(height + 38.0) text-anchor="middle" { "Skill" }
            @for (index, rows) in report.results.chunks(SKILLS.len()).enumerate() {
                @let nudge = 3.0 * index as f64 - 1.5 * report.overall.len() as f64;
                @let x = |row: &Row| (row.skill.unwrap_or_default() * width + nudge).round();
                g stroke=(colour(index)) fill="none" {
                    polyline points={ @for row in rows { (x(row)) "," (y(value(row).0)) " " } } stroke-dasharray=(dashes(index)) stroke-width="2.5" {}
                    @for row in rows {
                        @if let (mean, Some(margin)) = value(row) { path d={ "M" (x(row)) " " (y(mean - margin)) "V" (y(mean + margin)) } {} }
                    }
                }
            }
        }
    }
}
