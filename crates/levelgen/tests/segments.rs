//! The pipeline on a toy game, whose player steps over one pit but not two in a row.
#![allow(clippy::unwrap_used, reason = "the helpers are test code too")]

use std::collections::BTreeSet;

use proptest::{prelude::*, test_runner::RngSeed};
use tightrope_determinism::Seed;
use tightrope_levelgen::segments::{
    Axis, Corpus, Graph, Linker, Method, Ngram, NgramError, Orientation, Rules, Search, SliceId,
    Style,
};

struct Toy;

impl Rules for Toy {
    type Slice = [u8; 2];

    const STYLE: Style = Style {
        name: "toy",
        orientation: Orientation::Horizontal,
        breadths: (3, 32),
        tiles: "-Xo()",
        joints: &[(b'(', b')')],
        order: 3,
        length: 12,
        axes: [Axis { name: "pits", max: 1.0 }, Axis { name: "coins", max: 1.0 }],
        resolution: 12,
        max_fillers: 2,
    };

    fn read(&self, tiles: &[u8]) -> [u8; 2] {
        [tiles[0], tiles[1]]
    }

    fn measure(&self, slices: &[[u8; 2]]) -> [f64; 2] {
        let share =
            |row: usize, tile| slices.iter().filter(|it| it[row] == tile).count() as f64 / 12.0;
        [share(0, b'-'), share(1, b'o')]
    }

    fn progress(&self, slices: &[[u8; 2]]) -> f64 {
        let fall = slices.windows(2).position(|pair| pair.iter().all(|slice| slice[0] == b'-'));
        fall.map_or(1.0, |at| at as f64 / slices.len() as f64)
    }

    fn fillers(&self, common: &[&[u8]]) -> Vec<Vec<u8>> {
        common.iter().map(|tiles| tiles.to_vec()).collect()
    }
}

/// A random level of floor, pits, coins and two-tile huts.
fn corpus(seed: u64) -> Corpus {
    let mut stream = Seed::new(seed).stream("level", 0);
    let pieces = [("-", "X"), ("-", "X"), ("o", "X"), ("-", "-"), ("o", "-"), ("()", "XX")];
    let (above, ground): (String, String) = (0..120).filter_map(|_| stream.pick(&pieces)).unzip();
    parse(&format!("{}\n{above}\n{ground}\n", "-".repeat(above.len()))).unwrap()
}

fn parse(text: &str) -> Result<Corpus, String> {
    Corpus::parse(&[("a.txt".into(), text.into())], &Toy::STYLE).map_err(|error| error.to_string())
}

fn search(corpus: &Corpus, method: Method, seed: u64) -> Search<'static, Toy> {
    let mut search = Search::new(&Toy, corpus, method, Seed::new(seed)).unwrap();
    (0..1500).for_each(|iteration| search.keep(search.iterate(iteration)));
    search
}

fn grams(slices: &[SliceId]) -> BTreeSet<&[SliceId]> {
    slices.windows(3).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn bridges_are_legal_and_none_is_shorter(seed: u64) {
        let (corpus, stream) = (corpus(seed), &mut Seed::new(seed).stream("test", 0));
        let (ngram, known) = (Ngram::new(&corpus, 3).unwrap(), grams(&corpus.levels()[0]));
        for _ in 0..50 {
            let [before, after] = [(); 2].map(|()| ngram.sample(5, stream));
            let is_legal = |bridge: &[SliceId]| grams(&[&before, bridge, &after].concat()).is_subset(&known);
            let bridge = ngram.bridge(&before, &after).unwrap();
            prop_assert!(!bridge.is_empty() && is_legal(&bridge));
            let mut shorter = vec![vec![]];
            for _ in 1..bridge.len() {
                let longer = |it: &Vec<SliceId>| (0..6).map(|id| [&it[..], &[id]].concat()).collect::<Vec<_>>();
                shorter = shorter.iter().flat_map(longer).collect();
                prop_assert!(!shorter.iter().any(|bridge| is_legal(bridge)));
            }
        }
    }

    #[test]
    fn usable_segments_are_distinct_in_style_and_can_be_finished(seed: u64) {
        let corpus = corpus(seed);
        for method in [Method::GramElites, Method::MapElites, Method::Sampling] {
            let (search, mut seen) = (search(&corpus, method, seed), BTreeSet::new());
            for elite in search.archive().usable().flat_map(|(_, elites)| elites) {
                prop_assert_eq!(elite.slices.len(), 12);
                prop_assert!(seen.insert(&elite.slices));
                prop_assert!(grams(&elite.slices).is_subset(&grams(&corpus.levels()[0])));
                prop_assert!(!corpus.rows(&elite.slices, Orientation::Horizontal)[2].contains("--"));
            }
            prop_assert!(seen.len() > 40);
        }
    }

    #[test]
    fn every_link_leaves_structures_whole_and_the_way_open(seed: u64) {
        let corpus = corpus(seed);
        let (search, linker) = (search(&corpus, Method::GramElites, seed), Linker::new(&Toy, &corpus));
        let graph = Graph::of(search.archive(), &corpus, &Toy::STYLE);
        let elites: Vec<_> = search.archive().usable().flat_map(|(_, elites)| elites).collect();
        let mut lengths = BTreeSet::new();
        for (from, to) in graph.neighbours() {
            let [from, to] = [from as usize, to as usize];
            let link = linker.link(&elites[from].slices, &elites[to].slices).link.unwrap();
            let row = |row: usize| {
                let between: String = link.iter().map(|column| &column[2 - row..3 - row]).collect();
                format!("{}{between}{}", graph.nodes[from].rows[row], graph.nodes[to].rows[row])
            };
            prop_assert!(!row(2).contains("--"));
            let inner = row(1).trim_start_matches(')').trim_end_matches('(').replace("()", "");
            prop_assert!(!inner.contains(['(', ')']), "{}", row(1));
            lengths.insert(link.len());
        }
        prop_assert_eq!(lengths, BTreeSet::from([0, 1]));
    }
}

#[test]
fn a_level_reads_the_same_however_it_was_saved() {
    let clean = parse("-----\n-()o-\nXXXX-\n").unwrap();
    assert_eq!(
        clean.rows(&clean.levels()[0], Orientation::Horizontal),
        ["-----", "-()o-", "XXXX-"]
    );
    assert_eq!(parse("\r\n----- \r\n-((o-\r\nXXXX-\r\n\r\n").unwrap(), clean);
}

#[test]
fn a_bad_level_is_refused_with_its_file_and_line() {
    for (text, message) in [
        ("\n \n", "a.txt: line 1: the file is empty"),
        ("\n-----\n----\nXXXXX", "a.txt: line 3: the row has 4 tiles but line 2 has 5"),
        ("-----\n--é--\nXXXXX", "a.txt: line 2: column 3 has 'é', which is no toy tile"),
        ("---\n---\nXXX", "a.txt: line 1: the level is only 3 tiles wide"),
        ("XXXXX", "a.txt: line 1: the level is 1 tiles high"),
    ] {
        assert!(parse(text).unwrap_err().starts_with(message), "{:?}", parse(text));
    }
    let files =
        [("a.txt", 3), ("b.txt", 4)].map(|(name, rows)| (name.into(), "XXXX\n".repeat(rows)));
    let error = Corpus::parse(&files, &Toy::STYLE).unwrap_err().to_string();
    assert!(error.starts_with("b.txt: line 1: the level is 4 tiles high but a.txt is 3"));
    assert_eq!(
        Ngram::new(&parse(&"XXXXXXXX\n".repeat(3)).unwrap(), 3).err(),
        Some(NgramError::TooSmall)
    );
}

#[test]
fn an_order_that_cannot_be_counted_is_refused() {
    for order in [0, 1, 5] {
        assert_eq!(Ngram::new(&corpus(1), order).err(), Some(NgramError::Order(order)));
    }
}
