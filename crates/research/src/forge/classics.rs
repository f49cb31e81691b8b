//! Rules for levels in the notation of the Video Game Level Corpus, with the settings and the
//! tile agent of Biemer's published data, so that results compare with his.

use tightrope_levelgen::segments::{Axis, Orientation, Rules, Style, TileAgent};

/// Levels that run to the right. The field is their height.
pub struct Mario(pub u32);

/// Levels that run upwards. The field is their width.
pub struct Icarus(pub u32);

#[derive(Clone, Copy)]
pub struct Slice {
    solids: u32,
    /// How many of the kinds of hazard it has.
    hazards: u32,
}

fn mask(tiles: &[u8], among: &[u8]) -> u32 {
    tiles.iter().rev().fold(0, |mask, tile| mask << 1 | u32::from(among.contains(tile)))
}

fn hazards(slices: &[Slice], kinds: usize) -> f64 {
    f64::from(slices.iter().map(|slice| slice.hazards).sum::<u32>()) / (kinds * slices.len()) as f64
}

fn progress(agent: TileAgent, before: [u32; 2], slices: &[Slice], after: u32) -> f64 {
    let solids = slices.iter().map(|slice| slice.solids);
    let padded: Vec<u32> = before.into_iter().chain(solids).chain([after; 2]).collect();
    agent.furthest(&padded) as f64 / (padded.len() - 1) as f64
}

impl Rules for Mario {
    type Slice = Slice;

    const STYLE: Style = Style {
        name: "mario",
        orientation: Orientation::Horizontal,
        breadths: (3, 32),
        tiles: "-XS?Q<>[]BbEo",
        joints: &[(b'[', b']'), (b'<', b'>')],
        order: 3,
        length: 25,
        axes: [Axis { name: "leniency", max: 1.0 }, Axis { name: "linearity", max: 1.0 }],
        resolution: 40,
        max_fillers: 7,
    };

    fn read(&self, tiles: &[u8]) -> Slice {
        let solids = mask(tiles, b"XS?Q<>[]Bb");
        Slice { solids, hazards: u32::from(mask(tiles, b"EBb") != 0) + u32::from(solids & 1 == 0) }
    }

    fn measure(&self, slices: &[Slice]) -> [f64; 2] {
        // The top of each column's lowest run of solids.
        let height = |solids: u32| {
            solids.trailing_zeros() + (solids >> solids.trailing_zeros()).trailing_ones()
        };
        let grounded = slices.iter().filter(|slice| slice.solids != 0);
        let heights: Vec<f64> = grounded.map(|slice| height(slice.solids).into()).collect();
        // What a skyline scores that leaps between floor and ceiling.
        let roughest = slices.len() as f64 * f64::from(self.0 / 2) - (slices.len() / 2) as f64;
        [hazards(slices, 2), distance_from_a_line(&heights) / roughest]
    }

    fn progress(&self, slices: &[Slice]) -> f64 {
        let (orientation, breadth) = (Self::STYLE.orientation, self.0);
        progress(
            TileAgent { orientation, breadth, jumps_left: true, drops_steeply: true },
            [1; 2],
            slices,
            1,
        )
    }

    /// Plain floor, then one column of each other shape. Enemies make no difference to the agent.
    fn fillers(&self, common: &[&[u8]]) -> Vec<Vec<u8>> {
        let floor: Vec<u8> =
            (0..self.0).map(|height| if height == 0 { b'X' } else { b'-' }).collect();
        let mut shapes = std::collections::BTreeSet::new();
        let columns = [&floor[..]].into_iter().chain(common.iter().copied());
        columns.filter(|tiles| shapes.insert(self.read(tiles).solids)).map(<[u8]>::to_vec).collect()
    }
}

impl Rules for Icarus {
    type Slice = Slice;

    const STYLE: Style = Style {
        name: "icarus",
        orientation: Orientation::Vertical,
        breadths: (3, 32),
        tiles: "-#XTMHDd",
        joints: &[(b'D', b'd')],
        order: 2,
        length: 25,
        axes: [Axis { name: "leniency", max: 0.5 }, Axis { name: "density", max: 0.5 }],
        resolution: 40,
        max_fillers: 7,
    };

    fn read(&self, tiles: &[u8]) -> Slice {
        let hazards = b"HDM".iter().filter(|hazard| tiles.contains(hazard)).count() as u32;
        Slice { solids: mask(tiles, b"#TXDd"), hazards }
    }

    fn measure(&self, slices: &[Slice]) -> [f64; 2] {
        let solids: u32 = slices.iter().map(|slice| slice.solids.count_ones()).sum();
        [hazards(slices, 3), f64::from(solids) / f64::from(self.0 * slices.len() as u32)]
    }

    fn progress(&self, slices: &[Slice]) -> f64 {
        let (orientation, breadth) = (Self::STYLE.orientation, self.0);
        let agent = TileAgent { orientation, breadth, jumps_left: false, drops_steeply: false };
        progress(agent, [u32::MAX, 0], slices, slices.last().map_or(0, |top| top.solids))
    }

    fn fillers(&self, _common: &[&[u8]]) -> Vec<Vec<u8>> {
        let width = self.0 as usize;
        let stretch = |row: &[u8; 16]| (0..width).map(|x| row[x * row.len() / width]).collect();
        [b"----------------", b"---####--####---", b"###----##----###"].map(stretch).into()
    }
}

/// The sum of the distances from evenly spaced values to their least-squares line.
fn distance_from_a_line(values: &[f64]) -> f64 {
    let count = values.len() as f64;
    if count < 3.0 {
        return 0.0;
    }
    let mean = values.iter().sum::<f64>() / count;
    let centred = || (0..).zip(values).map(|(x, y)| (f64::from(x) - (count - 1.0) / 2.0, y - mean));
    let slope = centred().map(|(x, y)| x * y).sum::<f64>() / (count * (count * count - 1.0) / 12.0);
    centred().map(|(x, y)| (y - slope * x).abs()).sum()
}
