//! A jump goes as far as its limits say, and no further.
#![allow(clippy::unwrap_used, reason = "the helpers are test code too")]

use tightrope_levelgen::segments::{Corpus, Rules, TileRules, TileSet};

fn set(height: u32, width: u32) -> TileSet {
    let mut set = TileSet::new("-", "#", height, width);
    (set.platforms, set.deadly, set.segment_length) = ("=".into(), "^".into(), 60);
    set
}

fn crosses(set: TileSet, rows: &[impl AsRef<str>]) -> bool {
    let rules = TileRules::new(set).unwrap();
    let text = Vec::from_iter(rows.iter().map(AsRef::as_ref)).join("\n");
    let corpus = Corpus::parse(&[("level".into(), text)], &rules.style()).unwrap();
    let slices = corpus.levels()[0].iter().map(|id| rules.read(&corpus.slices()[*id as usize]));
    rules.progress(&Vec::from_iter(slices)) == 1.0
}

/// Ground, then a gap, then ground that is `rise` higher.
fn ledges(gap: u32, rise: u32) -> Vec<String> {
    let tiles = |is_ground| if is_ground { "####" } else { "----" };
    let row = |y: u32| format!("{}{}{}", tiles(y == 0), "-".repeat(gap as usize), tiles(y <= rise));
    (0..12).rev().map(row).collect()
}

#[test]
fn the_limits_are_met_exactly() {
    for height in 1..=6 {
        for width in 1..=9 {
            let jumps = |gap, rise| crosses(set(height, width), &ledges(gap, rise));
            assert!(jumps(width, 0) && !jumps(width + 1, 0), "{height} by {width}");
            assert!(jumps(0, height) && !jumps(0, height + 1), "{height} by {width}");
            assert!(!jumps(width, height), "{height} by {width}");
        }
    }
}

#[test]
fn roofs_spikes_and_the_players_height_count() {
    let spikes = |roof: &str| [roof, "----^---", "########"].map(String::from);
    assert!(crosses(set(3, 4), &spikes("--------")));
    let walled = ["---##---"; 5].map(String::from).into_iter();
    assert!(!crosses(set(3, 4), &Vec::from_iter(walled.clone().chain(spikes("---##---")))));
    let tunnel = Vec::from_iter(walled.chain(["--------", "########"].map(String::from)));
    let mut tall = set(3, 4);
    tall.player_height = 2;
    assert!(crosses(set(3, 4), &tunnel) && !crosses(tall, &tunnel));
}

#[test]
fn a_climb_passes_through_platforms_and_not_through_solids() {
    let mut upwards = set(3, 4);
    upwards.vertical = true;
    let tower = |floor| ["-----", "=====", "-----", "-----", floor, "-----", "-----", "#####"];
    assert!(crosses(upwards.clone(), &tower("=====")) && !crosses(upwards, &tower("#####")));
}

#[test]
fn a_bad_set_names_the_field() {
    let refusal = |change: fn(&mut TileSet)| {
        let mut set = set(3, 4);
        change(&mut set);
        TileRules::new(set).unwrap_err().to_string()
    };
    assert!(refusal(|it| it.deadly = "#".into()).starts_with("`deadly`: '#' is listed twice"));
    assert!(refusal(|it| it.solid = "#, X".into()).starts_with("`solid`: ' ' is no tile"));
    assert!(refusal(|it| it.pairs = vec!["[".into()]).starts_with("`pairs`"));
    assert!(refusal(|it| it.jump_width = 0).starts_with("`jump_width`"));
    assert!(refusal(|it| it.segment_length = 5).starts_with("`segment_length`"));
}
