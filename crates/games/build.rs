//! Packs the shipped graphs, so that players download less and wait less for their first round.

#[path = "src/packed/columns.rs"]
mod columns;

use std::{collections::BTreeMap, env, error::Error, fs, path::Path};

use serde::Deserialize;

use self::columns::{Columns, Outline, WHOLE};

#[derive(Deserialize)]
struct Graph {
    format: u32,
    game: String,
    vertical: bool,
    axes: [String; 2],
    start: u32,
    nodes: Vec<Node>,
    edges: Vec<(i32, i32, Vec<String>)>,
}

#[derive(Deserialize)]
struct Node {
    cell: [u32; 2],
    rows: Vec<String>,
    failure: Option<f64>,
    reward: Option<f64>,
    #[serde(default)]
    ways: BTreeMap<String, (String, f64)>,
}

fn main() -> Result<(), Box<dyn Error>> {
    for game in ["platformer", "roguelike"] {
        let path = format!("src/{game}/graph.json");
        println!("cargo::rerun-if-changed={path}");
        let graph =
            serde_json::from_slice(&fs::read(&path)?).map_err(|it| format!("{path}: {it}"))?;
        let packed = postcard::to_allocvec(&pack(graph)).map_err(|it| it.to_string())?;
        fs::write(Path::new(&env::var("OUT_DIR")?).join(game), packed)?;
    }
    Ok(())
}

fn pack(Graph { format, game, vertical, axes, start, nodes, edges }: Graph) -> Columns {
    let mut columns = Columns { format, game, vertical, axes, start, ..Columns::default() };
    let parts = |share: f64| (share * WHOLE).round() as u16;
    for Node { cell, rows, failure, reward, ways } in nodes {
        let (failure, reward) = (failure.map(parts), reward.map(parts));
        columns.nodes.push(Outline { cell, height: rows.len(), failure, reward });
        let column = |x: usize| rows.iter().map(move |row| row.as_bytes()[x]);
        columns.tiles.push((0..rows[0].len()).flat_map(column).collect());
        columns.ways.push(ways.keys().cloned().collect());
        for (moves, failure) in ways.into_values() {
            columns.moves.push(moves);
            columns.failures.push(parts(failure));
        }
    }
    let mut last = [0, 0];
    for (from, to, link) in edges {
        columns.edges.push([from - last[0], to - last[1]]);
        columns.links.push(link);
        last = [from, to];
    }
    columns
}
