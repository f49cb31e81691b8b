//! The report on a profile.

use maud::html;
use tightrope_adapt::{
    ProfileLevel,
    calibration::{Bin, HeldOut, LevelNotes},
};

use super::{FEWEST_IN_BIN, Figures, cell, page, table};
use crate::{
    calibration::Findings,
    plot::{Axis, NARROW, Plot, Point, Series, WIDE, lines},
    statistics::proportion,
};

pub(crate) fn calibration(findings: &Findings) -> String {
    let (held_out, figures) = (findings.fit.held_out.as_ref(), Figures::default());
    let is_simulated = findings.fit.profile.is_simulated();
    let row = |(at, (level, notes)): (usize, (&ProfileLevel, &LevelNotes))| {
        let [low, high] = level.interval;
        vec![
            cell(&level.id),
            cell(at),
            cell(level.scale.map_or("none".into(), |it| format!("{it:.2}"))),
            cell(format!("{:.2} [{low:.2}, {high:.2}]", level.difficulty)),
            cell(notes.attempts),
            cell(notes.wins),
        ]
    };
    let body = html! {
        @if is_simulated { p.warning { "This profile is fitted to bots. Replace it with one from people's play." } }
        @for line in findings.summary() { p { (line) } }
        @for note in &findings.notes { p.warning { (note) } }
        h2 { "Difficulty" }
        p.note { "A level's difficulty is the log odds that an average newcomer loses it. Bands and brackets hold 95% intervals." }
        (figures.show(is_simulated, [difficulty(findings)]))
        @for (title, names) in findings.lists() { p { b { (title) ": " } (names.join(", ")) } }
        @if let Some(held_out) = held_out {
            h2 { "How well it predicts" }
            p { (Findings::loss_title(held_out)) }
            (table(["Model", "Log loss"], findings.losses(held_out).map(|(name, loss)| vec![cell(name), cell(format!("{loss:.3}"))])))
            (figures.show(is_simulated, [predictions(held_out), learning(findings, held_out)]))
            p.note { "Both plots are of held-out players. Measured learning is the fitted curve, moved by how much more often they won than was predicted." }
        }
        h2 { "Levels" }
        (table(["Id", "Number", "Designer's scale", "Difficulty", "Attempts", "Won"], findings.levels().enumerate().map(row)))
    };
    page("Tightrope profile", body)
}

fn difficulty(findings: &Findings) -> Plot {
    let levels = findings.fit.profile.levels();
    let points = Vec::from_iter(levels.iter().enumerate().map(|(at, level)| Point {
        x: level.scale.unwrap_or(at as f64),
        y: level.difficulty,
        interval: Some(level.interval),
    }));
    let across = match findings.fit.profile.has_scale() {
        true => Axis::unit("The designer's scale"),
        false => {
            let range = [0.0, (levels.len() - 1) as f64];
            Axis { label: "Level's number, from easiest to hardest", range, least_step: 1.0 }
        }
    };
    let axes = [across, log_odds(&points)];
    let series = [Series { name: "Fitted".into(), style: 0, points }];
    lines("Each level's difficulty", WIDE, axes, &series, None)
}

fn predictions(held_out: &HeldOut) -> Plot {
    let point = |bin: &Bin| {
        let wins = (bin.won * f64::from(bin.attempts)).round();
        let share = proportion(wins as usize, bin.attempts as usize).ok();
        Point { x: bin.predicted, y: bin.won, interval: share.map(|it| [it.low, it.high]) }
    };
    let points = filled(&held_out.calibration).map(point).collect();
    let axes = [Axis::unit("Predicted chance"), Axis::unit("Share won")];
    let series = [Series { name: "Held-out attempts".into(), style: 0, points }];
    lines("Calibration", NARROW, axes, &series, Some([[0.0, 0.0], [1.0, 1.0]]))
}

fn learning(findings: &Findings, held_out: &HeldOut) -> Plot {
    let rate = findings.fit.profile.skill().learning;
    let point = |bin: &Bin| {
        let information = f64::from(bin.attempts) * bin.predicted * (1.0 - bin.predicted);
        let y =
            rate * bin.practice + f64::from(bin.attempts) * (bin.won - bin.predicted) / information;
        let reach = 1.96 / information.sqrt();
        Point { x: libm::exp(bin.practice), y, interval: Some([y - reach, y + reach]) }
    };
    let points = Vec::from_iter(filled(&held_out.by_practice).map(point));
    let last = points.last().map_or(0.0, |it| it.x).max(2.0);
    let curve = (0..=60).map(|step| libm::log(last) * f64::from(step) / 60.0);
    let curve = curve.map(|it| Point { x: libm::exp(it), y: rate * it, interval: None }).collect();
    let axes = [Axis { label: "Attempt", range: [1.0, last], least_step: 1.0 }, log_odds(&points)];
    let series = [
        Series { name: "Measured".into(), style: 0, points },
        Series { name: "Fitted".into(), style: 1, points: curve },
    ];
    lines("Learning: skill gained", NARROW, axes, &series, None)
}

fn filled(bins: &[Bin]) -> impl Iterator<Item = &Bin> {
    bins.iter().filter(|bin| f64::from(bin.attempts) >= FEWEST_IN_BIN)
}

fn log_odds(points: &[Point]) -> Axis<'static> {
    let ends = points.iter().filter_map(|it| it.interval).flatten();
    let range = [ends.clone().fold(-0.5, f64::min), ends.fold(0.5, f64::max)];
    Axis { label: "Log odds", range, least_step: 0.0 }
}
