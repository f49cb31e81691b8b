//! Checks someone's own levels, and draws where the solver sticks.

use tightrope_levelgen::segments::{Edge, Graph, Rules, Style};

use super::{
    Forging, Platformer, forging,
    own_level::MOST_COLUMNS,
    rules::{
        column::{Column, columns_of},
        level::Level,
    },
    solver,
    stock::has_our_shape,
    tuning::{ROWS, TILE},
};
use crate::{
    Game,
    assembly::map_of,
    own_levels::{Drawn, Trust, other_rules},
};

/// Those of single rounds, and those of the worlds.
const TILES: &str = "-#X[|]C=^vSobhwfmluI%";
/// How many columns are drawn on each side of the place.
const VIEW: usize = 30;

pub fn keep_drawn(drawn: &Drawn) -> Result<String, String> {
    let rows = drawn.rows(&Style { breadths: (1, ROWS), tiles: TILES, ..Forging::STYLE })?;
    let columns = columns_of(&rows);
    if columns.len() > MOST_COLUMNS {
        return Err(drawn.blame(&format!("the level is over {MOST_COLUMNS} tiles wide; split it")));
    }
    let level = Level::drawn(columns.clone());
    solver::drawn::prove(&level).map_err(|x| {
        let column = ((x - level.pieces[0].0.start).max(0) / TILE) as usize;
        drawn.blame(&stuck("the level", &columns, column, "make the way on from there easier"))
    })?;
    Ok(rows.join("\n"))
}

pub fn keep_graph(graph: Graph, trust: Trust) -> Result<String, String> {
    let tiles =
        graph.nodes.iter().flat_map(|it| &it.rows).chain(graph.edges.iter().flat_map(|it| &it.2));
    if !graph.game.starts_with(Platformer::NAME) {
        return Err(other_rules::<Platformer>(&graph));
    } else if !has_our_shape(&graph)
        || !tiles.flat_map(|it| it.chars()).all(|it| TILES.contains(it))
    {
        return Err("its pieces are not as `forge` made them; forge it again".into());
    }
    map_of(&graph).map_err(|error| format!("{error}, and forge it without --no-link"))?;
    if trust == Trust::None {
        prove_graph(&graph)?;
    }
    serde_json::to_string(&graph).map_err(|error| error.to_string())
}

fn prove_graph(graph: &Graph) -> Result<(), String> {
    let segments = Vec::from_iter(graph.nodes.iter().map(|node| columns_of(&node.rows)));
    let alone = segments.iter().enumerate().map(|(at, it)| (format!("`nodes[{at}]`"), it.clone()));
    let joined = graph.edges.iter().enumerate().map(|(at, Edge(from, to, link))| {
        let link = Vec::from_iter(link.iter().map(|it| Column::new(it.as_bytes())));
        (
            format!("`edges[{at}]`"),
            [&segments[*from as usize][..], &link, &segments[*to as usize]].concat(),
        )
    });
    alone.chain(joined).try_for_each(|(name, columns)| {
        let cure = "forge the graph again with `--rules platformer`";
        forging::stuck_at(&columns).map_or(Ok(()), |at| Err(stuck(&name, &columns, at, cure)))
    })
}

fn stuck(what: &str, columns: &[Column], column: usize, cure: &str) -> String {
    let column = column.min(columns.len() - 1);
    let first = column.saturating_sub(VIEW);
    let shown = &columns[first..columns.len().min(column + VIEW)];
    let row =
        |height: usize| String::from_iter(shown.iter().map(|it| char::from(it.letters[height])));
    let rows = (0..ROWS).rev().map(row).skip_while(|row| row.bytes().all(|tile| tile == b'-'));
    format!(
        "{what} cannot be finished, as the solver got no further than column {number}; {cure}\n{}\n{}^ column {number}",
        Vec::from_iter(rows).join("\n"),
        " ".repeat(column - first),
        number = column + 1,
    )
}
