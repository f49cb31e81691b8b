//! How difficulty moved, and whether the adaptation worked.

use maud::{Markup, html};

use super::{FEWEST_IN_BIN, cell, figures, marked, means, phrases::number, table};
use crate::{
    plot::{self, Axis, NARROW, Plot, Point, Series, WIDE},
    results::{Cohort, Measure, Play, Run, Theme},
    statistics::Summary,
};

const CALIBRATION_BINS: usize = 10;

pub fn section(cohort: &Cohort, play: &Play) -> Markup {
    let of = |themes: &[Theme]| {
        Vec::from_iter(play.measures.iter().filter(|it| themes.contains(&it.0)).map(|it| &it.1))
    };
    let (adaptation, own) = (of(&[Theme::Adaptation, Theme::Diagnosis]), of(&[Theme::Game]));
    let boxes =
        |measure: &Measure, title: &str, span: [f64; 2], mark: &dyn Fn(usize) -> Option<f64>| {
            plot::boxes(&marked(cohort, title), &measure.conditions, &measure.groups(), span, mark)
        };
    let has_target = (0..play.runs.len()).any(|condition| play.target(condition).is_some());
    let title = if has_target { "Success rate, and the target (dotted)" } else { "Success rate" };
    let success = boxes(adaptation[0], title, [0.0, 1.0], &|condition| play.target(condition));
    let suffix = play.step.as_ref().map(|step| format!(": {step}")).unwrap_or_default();
    let bins = Vec::from_iter((0..play.runs.len()).map(|condition| bins(play, condition)));
    let predicts = bins.iter().any(|it| !it.is_empty());
    html! {
        h3 { "Difficulty" (suffix) }
        (figures([mean_course(cohort, play), extreme(cohort, play, 0), extreme(cohort, play, 1)]))
        p.note { "Players are ranked within each condition by the share of rounds that they won, plus their mean difficulty if the director responds to their play. Margin settles ties." }
        (means(&play.conditions, &of(&[Theme::Achievement])))
        h3 { "Did the adaptation work?" (suffix) }
        (figures([success].into_iter().chain(predicts.then(|| calibration(cohort, play, &bins)))))
        (means(&play.conditions, &adaptation))
        h4 { "Calibration" }
        @if predicts { (calibration_table(play, &bins)) } @else { p.undefined { "Undefined: none of these directors predicts the chance of a win." } }
        @if !own.is_empty() {
            h3 { "The game's own measures" (suffix) }
            (figures(own.iter().map(|it| boxes(it, &it.label, [0.0; 2], &|_| None))))
            (means(&play.conditions, &own))
        }
    }
}

fn by_round(title: &str, width: f64, series: &[Series]) -> Plot {
    let longest = series.iter().map(|it| it.points.len()).max().unwrap_or(1);
    let across = Axis { label: "Round", range: [1.0, longest as f64], least_step: 1.0 };
    plot::lines(title, width, [across, Axis::unit("Difficulty")], series, None)
}

fn mean_course(cohort: &Cohort, play: &Play) -> Plot {
    let series = |(style, runs): (usize, &Vec<Run>)| {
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
        let name = format!("{} (n = {})", play.conditions[style], runs.len());
        Series { name, style, points: (1..).zip(rounds).map(point).collect() }
    };
    let title = marked(cohort, "Mean difficulty by round, with 95% intervals");
    by_round(&title, WIDE, &Vec::from_iter(play.runs.iter().enumerate().map(series)))
}

/// `end` is 0 for the best player and 1 for the worst.
fn extreme(cohort: &Cohort, play: &Play, end: usize) -> Plot {
    let series = |(style, runs): (usize, [&Run; 2])| {
        let who = cohort.included[runs[end].participant].record.name();
        let rounds = (1..).zip(&runs[end].rounds);
        let points =
            rounds.map(|(at, (_, it))| Point { x: at.into(), y: it.difficulty, interval: None });
        Series {
            name: format!(
                "{}, {who:.8}, won {} of {}",
                play.conditions[style],
                runs[end].wins(),
                runs[end].rounds.len()
            ),
            style,
            points: points.collect(),
        }
    };
    let series = Vec::from_iter(play.extremes().into_iter().enumerate().map(series));
    by_round(&marked(cohort, ["The best player", "The worst player"][end]), NARROW, &series)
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

fn calibration(cohort: &Cohort, play: &Play, bins: &[Vec<[f64; 3]>]) -> Plot {
    let series = |(style, bins): (usize, &Vec<[f64; 3]>)| {
        let full = bins.iter().filter(|[count, ..]| *count >= FEWEST_IN_BIN);
        let points = full.map(|[_, x, y]| Point { x: *x, y: *y, interval: None }).collect();
        Series { name: play.conditions[style].to_owned(), style, points }
    };
    let series = Vec::from_iter(bins.iter().enumerate().filter(|it| !it.1.is_empty()).map(series));
    let axes = [Axis::unit("Predicted chance of a win"), Axis::unit("Share won")];
    plot::lines(&marked(cohort, "Calibration"), NARROW, axes, &series, Some([[0.0; 2], [1.0; 2]]))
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
        p.note { "Rounds are binned by tenths of predicted chance. The plot shows bins of five or more. A director that makes no prediction is left out." }
    }
}
