//! Holds the shipped files to the rules and to each other.

use std::{env, fs, path::Path};

use tightrope_determinism::Seed;
use tightrope_levelgen::segments::{Node, Rules};

use super::{CATALOGUE, Forging, MAP, catalogue::line, graph, proofs::SET_PIECES};
use crate::{assembly::map_of, roguelike::Room};

const REPACK: &str = "TIGHTROPE_REPACK";

fn appraised(index: u32, node: &Node) -> Node {
    let mut again = node.clone();
    again.ways.clear();
    Forging.appraise(&mut again, Seed::new(1).derive("appraisal", index));
    again
}

#[test]
fn the_catalogue_is_the_graph_and_the_set_pieces_in_short() {
    let pieces = Vec::from_iter((0..).zip(&*SET_PIECES).map(|(at, node)| appraised(at, node)));
    let lessons = pieces.partition_point(|it| !Room::parse(&it.rows).unwrap().is_lair());
    let paragraphs = [&graph().nodes[..], &pieces[..lessons], &pieces[lessons..]];
    let catalogue = paragraphs
        .map(|nodes| nodes.iter().map(|it| line(it) + "\n").collect::<String>())
        .join("\n");
    let pieces = serde_json::to_string_pretty(&pieces).unwrap() + "\n";
    for (name, text) in [("set-pieces.json", pieces), ("catalogue.txt", catalogue)] {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/roguelike").join(name);
        if env::var_os(REPACK).is_some() {
            fs::write(&file, &text).unwrap();
        }
        let is_current = fs::read_to_string(file).unwrap() == text;
        assert!(is_current, "{name} is out of date; run this test with {REPACK}=1");
    }
}

#[test]
fn directors_see_in_the_catalogue_what_the_graph_has() {
    assert!(*MAP == map_of(graph()).unwrap());
    assert_eq!(CATALOGUE.lairs[0].node as usize, graph().nodes.len() + CATALOGUE.lessons.len());
}

#[test]
fn the_shipped_graph_is_what_these_rules_and_bots_make_of_its_rooms() {
    assert!(graph().nodes.len() >= 200 && graph().check().is_ok());
    assert!(graph().nodes.iter().filter(|node| node.ways.len() == 16).count() >= 50);
    for (index, node) in (0..).zip(&graph().nodes).step_by(97) {
        assert_eq!(&appraised(index, node), node, "forge it again, as docs/roguelike.md says");
    }
    // A route's stamina is worked out from the food in hallways alone.
    assert!(super::nodes().all(|node| !node.rows.concat().contains('%')));
}
