//! Our measures, agent and pairs against Biemer's published graphs.

use serde_json::Value;
use tightrope_levelgen::segments::{Corpus, Edge, Graph, Rules};

use super::classics::{Icarus, Mario};

fn check<R: Rules>(rules: R) {
    let folder = std::env::var("TIGHTROPE_REFERENCE").expect("TIGHTROPE_REFERENCE is set");
    let path = std::path::Path::new(&folder).join(format!("{}_graph.json", R::STYLE.name));
    let raw: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let graph: Graph = serde_json::from_value(raw.clone()).unwrap();
    let texts: Vec<_> =
        graph.nodes.iter().map(|node| (String::new(), node.rows.join("\n"))).collect();
    let corpus = Corpus::parse(&texts, &R::STYLE).unwrap();
    let read = |level: &Vec<u16>| {
        level.iter().map(|id| rules.read(&corpus.slices()[usize::from(*id)])).collect()
    };
    let segments: Vec<Vec<R::Slice>> = corpus.levels().iter().map(read).collect();

    let mismeasured = (0..).zip(&segments).filter(|(index, segment)| {
        let his = R::STYLE
            .axes
            .map(|axis| raw["nodes"][*index as usize]["raw"][axis.name].as_f64().unwrap());
        rules.measure(segment).iter().zip(his).any(|(ours, his)| (ours - his).abs() > 1e-5)
    });
    let finishes = |Edge(from, to, _): &Edge, between: &[String]| {
        let between: Vec<R::Slice> =
            between.iter().map(|tiles| rules.read(tiles.as_bytes())).collect();
        rules.progress(&[&segments[*from as usize][..], &between, &segments[*to as usize]].concat())
            == 1.0
    };
    let verdicts = graph.edges.iter().zip(raw["concat_ok"].as_str().unwrap().chars());
    let disagreements = [
        ("measures", mismeasured.count()),
        ("segments", segments.iter().filter(|segment| rules.progress(segment) < 1.0).count()),
        ("links", graph.edges.iter().filter(|edge| !finishes(edge, &edge.2)).count()),
        (
            "plain joins",
            verdicts.filter(|(edge, his)| finishes(edge, &[]) != (*his == '1')).count(),
        ),
    ];
    assert!(disagreements.iter().all(|(_, count)| *count == 0), "{disagreements:?}");
    assert_eq!(
        graph.neighbours().len(),
        graph.edges.len() + raw["unlinkable"].as_array().unwrap().len()
    );
}

#[test]
#[ignore = "needs TIGHTROPE_REFERENCE"]
fn mario_is_judged_as_he_judged_it() {
    check(Mario(14));
}

#[test]
#[ignore = "needs TIGHTROPE_REFERENCE"]
fn icarus_is_judged_as_he_judged_it() {
    check(Icarus(16));
}
