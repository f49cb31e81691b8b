//! How difficulty moved, and whether the adaptation worked.

use maud::{Markup, html};

use super::{Chapter, FEWEST_IN_BIN, cell, counted, means, phrases::number, table};
use crate::{
    plot::{self, Axis, NARROW, Plot, Point, Series, WIDE},
    results::{Play, Run, Theme},
    statistics::Summary,
};

const CALIBRATION_BINS: usize = 10;

pub fn section(chapter: Chapter, play: &Play) -> Markup {
    let of = |themes: &[Theme]| {
        Vec::from_iter(play.measures.iter().filter(|it| themes.contains(&it.0)).map(|it| &it.1))
    };
    let (achievement, own) = (of(&[Theme::Achievement]), of(&[Theme::Game]));
    let adaptation = of(&[Theme::Adaptation, Theme::Diagnosis]);
    let mut success = chapter.boxes(adaptation[0], [0.0, 1.0], |condition| play.target(condition));
    if (0..play.runs.len()).any(|condition| play.target(condition).is_some()) {
        success.note += " The dotted line is the target.";
    }
    let peaks = achievement
        .iter()
        .filter(|it| it.id.ends_with("peak_level") || it.id.ends_with("rounds_to_peak"));
    let suffix = play.step.as_ref().map(|step| format!(": {step}")).unwrap_or_default();
    let bins = Vec::from_iter((0..play.runs.len()).map(|condition| bins(play, condition)));
    let predicts = bins.iter().any(|it| !it.is_empty());
    html! {
        h3 { "Difficulty" (suffix) }
        (chapter.show([mean_course(chapter, play), extreme(chapter, play, 0), extreme(chapter, play, 1)]))
        (chapter.show(peaks.map(|it| chapter.boxes(it, [0.0; 2], |_| None))))
        (means(&play.conditions, &achievement))
        h3 { "Did the adaptation work?" (suffix) }
        (chapter.show([success].into_iter().chain(predicts.then(|| calibration(chapter, play, &bins)))))
        (means(&play.conditions, &adaptation))
        h4 { "Calibration" }
        @if predicts { (calibration_table(play, &bins)) } @else { p.undefined { "Undefined: none of these directors predicts the chance of a win." } }
        @if !own.is_empty() {
            h3 { "The game's own measures" (suffix) }
            (chapter.show(own.iter().map(|it| chapter.boxes(it, [0.0; 2], |_| None))))
            (means(&play.conditions, &own))
        }
    }
}

fn by_round(title: &str, width: f64, series: &[Series]) -> Plot {
    let longest = series.iter().map(|it| it.points.len()).max().unwrap_or(1);
    let across = Axis { label: "Round (number)", range: [1.0, longest as f64], least_step: 1.0 };
    plot::lines(title, width, [across, Axis::unit("Difficulty (0 to 1)")], series, None)
}

fn mean_course(chapter: Chapter, play: &Play) -> Plot {
    let series = |(condition, runs): (usize, &Vec<Run>)| {
        let mut rounds: Vec<Vec<f64>> = Vec::new();
        for run in runs {
            rounds.resize(rounds.len().max(run.rounds.len()), Vec::new());
            rounds.iter_mut().zip(&run.rounds).for_each(|(all, (_, it))| all.push(it.difficulty));
        }
        let point = |(number, values): (u32, Vec<f64>)| {
            let summary = Summary::of(values);
            let interval = summary.estimate().ok().map(|it| [it.low.max(0.0), it.high.min(1.0)]);
            Point { x: number.into(), y: summary.mean, interval }
        };
        let name = counted(&play.conditions[condition], runs.len());
        Series {
            name,
            style: chapter.style(&play.conditions, condition),
            points: (1..).zip(rounds).map(point).collect(),
        }
    };
    by_round(
        "Mean difficulty by round",
        WIDE,
        &Vec::from_iter(play.runs.iter().enumerate().map(series)),
    )
    .noted("Bands are 95% intervals. Each round's mean is of those who played that far.")
}

/// `end` is 0 for the best player and 1 for the worst.
fn extreme(chapter: Chapter, play: &Play, end: usize) -> Plot {
    let series = |(condition, runs): (usize, [&Run; 2])| {
        let who = chapter.cohort.included[runs[end].participant].record.name();
        let rounds = (1..).zip(&runs[end].rounds);
        let points =
            rounds.map(|(at, (_, it))| Point { x: at.into(), y: it.difficulty, interval: None });
        Series {
            name: format!(
                "{}, {who:.8}, won {} of {}",
                play.conditions[condition],
                runs[end].wins(),
                runs[end].rounds.len()
            ),
            style: chapter.style(&play.conditions, condition),
            points: points.collect(),
        }
    };
    let series = Vec::from_iter(play.extremes().into_iter().enumerate().map(series));
    by_round(["The best player of each condition", "The worst player of each condition"][end], NARROW, &series)
        .noted("Players are ranked by the share of rounds that they won, plus their mean difficulty if the director responds to their play. Margin settles ties.")
}

/// The count, the mean prediction and the share won, for each range of predictions that was used.
fn bins(play: &Play, condition: usize) -> Vec<[f64; 3]> {
    let mut sums = [[0.0; 3]; CALIBRATION_BINS];
    for (_, round) in play.rounds(condition) {
        let Some(predicted) = round.predicted else { continue };
        let bin = ((predicted * CALIBRATION_BINS as f64) as usize).min(CALIBRATION_BINS - 1);
        sums[bin]
            .iter_mut()
            .zip([1.0, predicted, round.won.into()])
            .for_each(|(sum, it)| *sum += it);
    }
    let used = sums.into_iter().filter(|[count, ..]| *count > 0.0);
    used.map(|[count, predicted, won]| [count, predicted / count, won / count]).collect()
}

fn calibration(chapter: Chapter, play: &Play, bins: &[Vec<[f64; 3]>]) -> Plot {
    let series = |(condition, bins): (usize, &Vec<[f64; 3]>)| {
        let full = bins.iter().filter(|[count, ..]| *count >= FEWEST_IN_BIN);
        let points = full.map(|[_, x, y]| Point { x: *x, y: *y, interval: None }).collect();
        let name = counted(&play.conditions[condition], play.runs[condition].len());
        Series { name, style: chapter.style(&play.conditions, condition), points }
    };
    let series = Vec::from_iter(bins.iter().enumerate().filter(|it| !it.1.is_empty()).map(series));
    let axes = [
        Axis::unit("Predicted chance of a win (0 to 1)"),
        Axis::unit("Share of rounds won (0 to 1)"),
    ];
    plot::lines("Calibration", NARROW, axes, &series, Some([[0.0; 2], [1.0; 2]])).noted("Each point is a tenth of the predicted chances that has five rounds or more. The dotted line is a perfect prediction.")
}

fn calibration_table(play: &Play, bins: &[Vec<[f64; 3]>]) -> Markup {
    let row = |(name, bins): (&String, &Vec<[f64; 3]>)| {
        let rounds: f64 = bins.iter().map(|[count, ..]| count).sum();
        let mean = |value: fn(f64, f64) -> f64| {
            let sum: f64 = bins.iter().map(|[count, said, won]| count * value(*said, *won)).sum();
            cell(number(sum / rounds))
        };
        let gap = mean(|said, won| (said - won).abs());
        vec![cell(name), cell(rounds), mean(|said, _| said), mean(|_, won| won), gap]
    };
    let rows = play.conditions.iter().zip(bins).filter(|it| !it.1.is_empty()).map(row);
    html! {
        (table(["Condition", "Rounds", "Predicted", "Won", "Mean gap"], rows))
        p.note { "Rounds are binned by tenths of predicted chance. A director that makes no prediction is left out." }
    }
}
