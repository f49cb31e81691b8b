//! Levels that a researcher brings: drawn by hand as text, or a graph from `forge`.
//!
//! A game reads them once, proves them, and keeps what play needs as a [`LevelSet`]. A session's setup
//! holds that, so its log replays without the files.

use base64::{Engine, engine::general_purpose::STANDARD as BASE64};
use miniz_oxide::{deflate::compress_to_vec_zlib, inflate::decompress_to_vec_zlib_with_limit};
use tightrope_adapt::Difficulty;
use tightrope_determinism::Seed;
use tightrope_levelgen::segments::{Corpus, Graph, Style};

use crate::{
    Game,
    registry::{self, Visitor},
};

/// Of one file, and of a set once it is unpacked.
pub const MAX_BYTES: usize = 4 << 20;
/// Of drawn levels.
pub const MAX_LEVELS: usize = 200;
const MAX_NODES: usize = 2000;
const COMPRESSION: u8 = 9;

/// A game's plan for any difficulty, given the round's seed.
pub type Scale<G> = Box<dyn Fn(Difficulty, Seed) -> <G as Game>::Plan>;

/// What play needs of someone's levels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelSet {
    /// Those of drawn levels, from easiest to hardest. A graph has none.
    pub(crate) names: Vec<String>,
    /// In the game's own notation. Drawn levels are parted by empty lines.
    pub(crate) body: String,
}

/// A level as it was typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawn {
    name: String,
    file: String,
    first_line: usize,
    lines: Vec<String>,
}

/// How far a graph is taken at its word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trust {
    /// Every piece and link is proved again, which takes some seconds.
    None,
    /// `forge` has proved them. Drawn levels are always proved.
    Forge,
}

impl LevelSet {
    /// Reads each file's name and text. Each error names the file and the place, and may go on to
    /// draw that on further lines.
    pub fn read(game: &str, files: &[(String, String)], trust: Trust) -> Result<Self, Vec<String>> {
        registry::visit(game, Reading { files, trust })
            .unwrap_or_else(|_| Err(vec![no_levels(game)]))
    }

    /// As a setup holds it: its text, under zlib and Base64.
    pub fn pack(&self) -> String {
        let text = self.names.join("\t") + "\n" + &self.body;
        BASE64.encode(compress_to_vec_zlib(text.as_bytes(), COMPRESSION))
    }

    /// `None` if it is damaged.
    pub fn unpack(packed: &str) -> Option<Self> {
        let bytes =
            decompress_to_vec_zlib_with_limit(&BASE64.decode(packed).ok()?, MAX_BYTES).ok()?;
        let (names, body) = str::from_utf8(&bytes).ok()?.split_once('\n')?;
        let names = names.split('\t').filter(|it| !it.is_empty()).map(str::to_owned).collect();
        Some(Self { names, body: body.to_owned() })
    }

    /// How many levels there are, if they are drawn.
    pub fn count(&self) -> Option<u32> {
        (!self.names.is_empty()).then_some(self.names.len() as u32)
    }

    /// The scale on which drawn levels lie evenly. `plan` takes one's name, its text and its place.
    pub(crate) fn drawn_scale<G: Game>(
        &self,
        plan: impl Fn(&str, &str, Difficulty) -> Option<G::Plan>,
    ) -> Option<Scale<G>>
    where
        G::Plan: Clone,
    {
        let last = self.names.len().checked_sub(1)? as f64;
        let mut plans = Vec::new();
        for (name, text) in self.names.iter().zip(self.body.split("\n\n")) {
            plans.push(plan(name, text, Difficulty::nearest(plans.len() as f64 / last.max(1.0)))?);
        }
        let nearest = move |difficulty: Difficulty| (difficulty.get() * last).round() as usize;
        (plans.len() == self.names.len())
            .then(|| Box::new(move |difficulty, _| plans[nearest(difficulty)].clone()) as Scale<G>)
    }
}

impl Drawn {
    /// Its rows, top first, if they are all tiles of `style`. Spaces between tiles are passed over.
    pub(crate) fn rows(&self, style: &Style) -> Result<Vec<String>, String> {
        let text =
            "\n".repeat(self.first_line - 1) + &self.lines.join("\n").replace([' ', '\t'], "");
        let corpus = Corpus::parse(&[(self.file.clone(), text)], &Style { order: 0, ..*style })
            .map_err(|error| error.to_string())?;
        Ok(corpus.rows(&corpus.levels()[0], style.orientation))
    }

    pub(crate) fn blame(&self, problem: &str) -> String {
        format!("{}: line {}: {problem}", self.file, self.first_line)
    }
}

struct Reading<'a> {
    files: &'a [(String, String)],
    trust: Trust,
}

impl Visitor for Reading<'_> {
    type Output = Result<LevelSet, Vec<String>>;

    fn visit<G: Game>(self) -> Self::Output {
        let graph = self
            .files
            .iter()
            .find(|(_, text)| text.trim_start().starts_with(['{', '[']) && text.contains('"'));
        let set = match graph {
            None => read_drawn::<G>(self.files)?,
            Some((file, text)) => {
                let body = match self.files.len() {
                    1 => read_graph(text).and_then(|graph| G::keep_graph(graph, self.trust)),
                    _ => Err("a graph cannot be mixed with other levels; name it alone".into()),
                };
                LevelSet {
                    names: Vec::new(),
                    body: body.map_err(|it| vec![format!("{file}: {it}")])?,
                }
            }
        };
        match set.body.len() + set.names.concat().len() + MAX_LEVELS < MAX_BYTES {
            true => Ok(set),
            false => {
                Err(vec![format!("the levels come to over {} MiB; use fewer", MAX_BYTES >> 20)])
            }
        }
    }
}

fn read_drawn<G: Game>(files: &[(String, String)]) -> Result<LevelSet, Vec<String>> {
    let (mut levels, mut mistakes) = (Vec::new(), Vec::new());
    for (file, text) in files {
        let in_file = paragraphs(file, text);
        mistakes
            .extend(in_file.is_empty().then(|| format!("{file}: it has no level; draw one in it")));
        levels.extend(in_file);
    }
    if levels.len() > MAX_LEVELS || files.is_empty() {
        return Err(vec![format!("there are {} levels; give 1 to {MAX_LEVELS}", levels.len())]);
    }
    let kept =
        levels.iter().filter_map(|it| G::keep_drawn(it).map_err(|it| mistakes.push(it)).ok());
    let body = Vec::from_iter(kept).join("\n\n");
    mistakes.dedup();
    let set = LevelSet { names: levels.into_iter().map(|it| it.name).collect(), body };
    if mistakes.is_empty() { Ok(set) } else { Err(mistakes) }
}

/// Empty lines part a file's levels, and so do remarks, which begin with `;` or `//`.
fn paragraphs(file: &str, text: &str) -> Vec<Drawn> {
    let is_row = |line: &str| !(line.is_empty() || line.starts_with(';') || line.starts_with("//"));
    let text = text.replace("\r\n", "\n");
    let lines = Vec::from_iter((1..).zip(text.split(['\n', '\r']).map(str::trim)));
    let runs = lines.chunk_by(|a, b| is_row(a.1) == is_row(b.1)).filter(|run| is_row(run[0].1));
    let runs = Vec::from_iter(runs);
    // The name goes into logs, where a path on the researcher's computer has no place.
    let base = file.rsplit(['/', '\\']).next().unwrap_or(file).replace(char::is_control, " ");
    let drawn = |(number, run): (usize, &&[(usize, &str)])| Drawn {
        name: if runs.len() > 1 { format!("{base} #{number}") } else { base.clone() },
        file: file.to_owned(),
        first_line: run[0].0,
        lines: run.iter().map(|(_, line)| (*line).to_owned()).collect(),
    };
    (1..).zip(&runs).map(drawn).collect()
}

fn read_graph(text: &str) -> Result<Graph, String> {
    let mut graph: Graph = serde_json::from_str(text).map_err(|error| {
        format!("this is not a whole graph ({error}); make one with `tightrope forge --out`")
    })?;
    graph.check().map_err(|error| error.to_string())?;
    if graph.nodes.len() > MAX_NODES {
        return Err(format!(
            "it has over {MAX_NODES} segments; forge it with our game's `--rules`"
        ));
    }
    graph.edges.sort_by_key(|edge| (edge.0, edge.1));
    Ok(graph)
}

pub(crate) fn no_levels(game: &str) -> String {
    format!("the {game:.40} takes no levels of yours; the platformer and the roguelike do")
}

/// Why a graph that other rules made is of no use to `G`.
pub(crate) fn other_rules<G: Game>(graph: &Graph) -> String {
    format!("it was forged for `{:.40}`; forge one with `--rules {}`", graph.game, G::NAME)
}
