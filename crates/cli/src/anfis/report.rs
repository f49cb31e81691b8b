//! What `anfis` prints.

use tightrope_research::anfis::{AnfisResults, Network, Pair, Row};

pub fn table(report: &AnfisResults) -> String {
    let mut lines = vec![
        format!("{:<18}{:>20}{:>20}", "Mean squared error", "near training", "held out"),
        format!("{:<10}{:<8}{}", "network", "level", "     ANFIS       ANN".repeat(2)),
    ];
    for Row { network, level, near, held_out } in &report.results {
        lines.push(format!("{network:<10}{level:<8}{}{}", cells(near), cells(held_out)));
    }
    lines.push(format!("{:<18}{}{}\n", "mean", cells(&report.near), cells(&report.held_out)));
    lines.push("Worst drop with more kills or less damage".into());
    for Network { network, source, training_rows, held_out_rows, worst_drop } in &report.networks {
        lines.push(format!(
            "{network:<18}{}   from {source}: {training_rows} rows, and {held_out_rows} held out",
            cells(worst_drop)
        ));
    }
    lines.join("\n")
}

fn cells(pair: &Pair) -> String {
    pair.both().map(|it| it.map_or(format!("{:>10}", "-"), |it| format!("{it:>10.4}"))).concat()
}
