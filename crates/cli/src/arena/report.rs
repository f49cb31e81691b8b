//! What `arena` prints.

use std::fmt::Write;

use tightrope_session::arena::ArenaResults;

/// Fewer rounds than this say little about calibration.
const WELL_FILLED: usize = 100;

pub fn table(report: &ArenaResults) -> String {
    let mut text = format!(
        "The {}: {} simulated players a skill, with 95% intervals\n{:<20}{:>6}{:>14}{:>16}{:>13}{:>7}{:>9}",
        report.game,
        report.players,
        "director",
        "skill",
        "won, %",
        "error, points",
        "rounds 1-10",
        "11-30",
        "seconds"
    );
    let cell = |value: f64, margin: Option<f64>, scale: f64| {
        let margin = margin.map_or(String::new(), |it| format!(" ± {:4.1}", scale * it));
        format!("{:.1}{margin}", scale * value)
    };
    for whole in &report.overall {
        for row in report.results.iter().filter(|row| row.director == whole.director).chain([whole])
        {
            let skill = row.skill.map_or("all".to_owned(), |it| it.to_string());
            let won = cell(row.win_rate, row.win_rate_margin, 100.0);
            let error = cell(row.error, row.error_margin, 1.0);
            let [early, late] = [row.error_early, row.error_late]
                .map(|error| error.map_or("-".to_owned(), |it| cell(it, None, 1.0)));
            _ = write!(
                text,
                "\n{:<20}{skill:>6}{won:>14}{error:>16}{early:>13}{late:>7}{:>9.0}",
                row.director, row.seconds
            );
        }
        let lost = whole.lost_after_switch.unwrap_or_default();
        _ = write!(text, "\n  Median rounds lost after a switch from skill 0.9 to 0.1: {lost}");
        let bins = report
            .calibration
            .iter()
            .filter(|it| it.director == whole.director && it.rounds >= WELL_FILLED);
        if let Some(worst) = bins.map(|it| (it.predicted - it.observed).abs()).reduce(f64::max) {
            _ = write!(
                text,
                "\n  Predictions are within {:.1} points in bins of {WELL_FILLED} rounds or more",
                100.0 * worst
            );
        }
    }
    text
}
