//! Packs the platformer's graphs for `platformer/packed.rs`, to a seventh of their size once gzipped.

use std::{env, error::Error, fs, path::Path};

use serde_json::{Value, json};

const GRAPHS: [(&str, &str); 5] = [
    ("platformer", "src/platformer/graph.json"),
    ("meadow", "src/platformer/worlds/meadow/graph.json"),
    ("canyon", "src/platformer/worlds/canyon/graph.json"),
    ("snowfield", "src/platformer/worlds/snowfield/graph.json"),
    ("volcano", "src/platformer/worlds/volcano/graph.json"),
];

fn main() -> Result<(), Box<dyn Error>> {
    for (name, source) in GRAPHS {
        println!("cargo::rerun-if-changed={source}");
        let packed = pack(serde_json::from_slice(&fs::read(source)?)?);
        let packed = packed
            .ok_or(format!("{source} is not from `forge`, or has over 256 kinds of column"))?;
        fs::write(Path::new(&env::var("OUT_DIR")?).join(format!("{name}.graph")), packed)?;
    }
    Ok(())
}

fn pack(mut graph: Value) -> Option<Vec<u8>> {
    let take_list = |list: &mut Value| std::mem::replace(list, json!([]));
    let mut columns = Vec::new();
    let mut number = |column: String| {
        let known = columns.iter().position(|it| *it == column);
        columns.extend(known.is_none().then_some(column));
        u8::try_from(known.unwrap_or(columns.len() - 1)).ok()
    };
    let mut bytes = Vec::new();
    for node in graph["nodes"].as_array_mut()? {
        let rows: Vec<String> = serde_json::from_value(take_list(&mut node["rows"])).ok()?;
        for at in 0..rows.first()?.len() {
            bytes.push(number(rows.iter().map(|row| &row[at..=at]).collect())?);
        }
    }
    let edges: Vec<(u16, u16, Vec<String>)> =
        serde_json::from_value(take_list(&mut graph["edges"])).ok()?;
    let mut last = [0, 0];
    for (from, to, link) in edges {
        bytes.extend(
            [from.wrapping_sub(last[0]), to.wrapping_sub(last[1])].map(u16::to_le_bytes).concat(),
        );
        bytes.push(link.len().try_into().ok()?);
        for column in link {
            bytes.push(number(column)?);
        }
        last = [from, to];
    }
    Some([format!("{graph}\n{}\n", columns.concat()).into_bytes(), bytes].concat())
}
