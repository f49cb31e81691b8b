//! `power`: a sample size, and the curve that it lies on.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;
use tightrope_analysis::{
    plot::{self, Axis, NARROW, Point, Series},
    statistics::power::Plan,
};

use crate::{
    guard::{Force, OutFile},
    output::{Output, Verdict},
};

/// The curve has about this many points, and runs to twice the answer.
const POINTS: u32 = 20;
const BAR: f64 = 40.0;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// Whether each participant meets one condition or both
    #[arg(long, value_enum, ignore_case = true)]
    design: Design,
    /// Cohen's d, or within subjects d of the differences, from 0.01 to 10
    #[arg(long, value_name = "D")]
    effect: f64,
    /// The chance of finding such an effect
    #[arg(long, default_value_t = 0.8)]
    power: f64,
    /// The two-sided level of significance
    #[arg(long, default_value_t = 0.05)]
    alpha: f64,
    /// Draw the curve
    #[arg(long, value_name = "SVG")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Design {
    Between,
    Within,
}

pub fn run(
    Options { design, effect, power, alpha, plot, force }: Options,
    output: Output,
) -> Result<Verdict> {
    ensure!(
        (0.01..=10.0).contains(&effect.abs()),
        "--effect is {effect}; give a d from 0.01 to 10, such as 0.5"
    );
    ensure!(
        (1e-8..=0.5).contains(&alpha),
        "--alpha is {alpha}; give a chance from 0.00000001 to 0.5, such as 0.05"
    );
    ensure!(
        power > alpha && power <= 0.9999,
        "--power is {power}; give a chance above --alpha and at most 0.9999, such as 0.8"
    );
    let file = OutFile::claim_if_given(&plot, "power --plot", force, |_| false)?;
    let plan = Plan { is_within: design == Design::Within, effect: effect.abs(), alpha };
    let (participants, groups) = (plan.participants(power), plan.groups());
    let step = (2 * participants / groups).div_ceil(POINTS) * groups;
    let mut sizes = Vec::from_iter(
        (1..=POINTS)
            .map(|at| at * step)
            .filter(|it| (2 * groups..=2 * participants).contains(it))
            .chain([participants]),
    );
    sizes.sort_unstable();
    sizes.dedup();
    let curve = Vec::from_iter(sizes.into_iter().map(|size| (size, plan.power(size))));
    if let Some(file) = file {
        file.write(draw(&curve, plan, power))?;
    }

    let each = if plan.is_within {
        "who each meet both conditions".into()
    } else {
        format!("{} in each condition", participants / groups)
    };
    let mut lines = vec![
        format!(
            "{participants} participants, {each}, give a power of {:.3} for d = {} by a two-sided t-test at α = {alpha}.",
            plan.power(participants),
            plan.effect
        ),
        "Recruit more, for those whom you will exclude.\n\nParticipants  Power".into(),
    ];
    lines.extend(curve.iter().map(|(size, power)| {
        format!(
            "{size:>12}  {power:.3} {}{}",
            "█".repeat((BAR * power).round() as usize),
            if *size == participants { " ◀" } else { "" }
        )
    }));
    let curve = Vec::from_iter(
        curve.iter().map(|(size, power)| json!({"participants": size, "power": power})),
    );
    let json = json!({"participants": participants, "per_condition": participants / groups, "power": plan.power(participants), "curve": curve});
    output.print(&lines.join("\n"), &json).map(|()| Verdict::Passed)
}

fn draw(curve: &[(u32, f64)], plan: Plan, wanted: f64) -> String {
    let points =
        Vec::from_iter(curve.iter().map(|&(size, y)| Point { x: size.into(), y, interval: None }));
    let most = points.last().map_or(1.0, |it| it.x);
    let axes = [
        Axis { label: "Participants in all", range: [0.0, most], least_step: 1.0 },
        Axis::unit("Power (0 to 1)"),
    ];
    let series =
        [Series { name: format!("d = {}, α = {}", plan.effect, plan.alpha), style: 0, points }];
    plot::lines(
        "Power by sample size",
        NARROW,
        axes,
        &series,
        Some([[0.0, wanted], [most, wanted]]),
    )
    .svg(false)
}
