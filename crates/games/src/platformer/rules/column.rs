use crate::platformer::tuning::{ROWS, TILE};

/// What a place in a level holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tile {
    /// Nothing, or only the post of a coin or an enemy.
    Air,
    /// Solid earth.
    Ground,
    /// A solid box.
    Crate,
    /// Solid: the left (0), middle (1) or right (2) of a tower.
    Tower(u8),
    /// Solid, and fires to the left.
    Cannon,
    /// A platform that can be jumped through from below.
    Rope,
    /// Spikes on a floor.
    Spikes,
    /// Spikes on a ceiling.
    Thorns,
    /// Throws the runner up.
    Spring,
    /// Solid, and slippery.
    Ice,
    /// An updraught.
    Wind,
    /// A platform that crumbles.
    Ledge,
}

pub const TILES: &str = "-#X[|]C=^vSobhwf";
/// A journey's worlds have no towers, but add rafts, lifts, updraughts, ice and ledges.
pub const WORLD_TILES: &str = "-#XC=^vSobhwfmluI%";
pub const SOLIDS: &[u8] = b"#X[|]CI";

/// One column of a level, bottom tile first, with a bit for each tile that the physics asks about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column {
    pub(in crate::platformer) letters: [u8; ROWS],
    pub(in crate::platformer) solid: u32,
    /// Solids and ropes.
    pub(in crate::platformer) footing: u32,
    pub(in crate::platformer) spikes: u32,
    pub(in crate::platformer) thorns: u32,
    pub(in crate::platformer) springs: u32,
    pub(in crate::platformer) ice: u32,
    pub(in crate::platformer) wind: u32,
    pub(in crate::platformer) ledges: u32,
}

impl Column {
    pub(in crate::platformer) fn new(tiles: &[u8]) -> Self {
        let letters = std::array::from_fn(|row| tiles.get(row).copied().unwrap_or(b'-'));
        let mask = |among: &[u8]| mask(&letters, among);
        // A roof that touches the top has no upper side to walk on.
        let roof = if SOLIDS.contains(&letters[ROWS - 1]) { u32::MAX << ROWS } else { 0 };
        let solid = mask(SOLIDS) | roof;
        let [spikes, thorns, springs] = [b"^", b"v", b"S"].map(|letter| mask(letter));
        let [ice, ledges] = [b"I", b"%"].map(|letter| mask(letter));
        // An updraught blows on through a coin.
        let wind = mask(b"u") | mask(b"u") << 1 & mask(b"o");
        let footing = solid | mask(b"=");
        Self { letters, solid, footing, spikes, thorns, springs, ice, wind, ledges }
    }

    /// Bare ground under open sky.
    pub(in crate::platformer) fn ground(height: i32) -> Self {
        Self::new(&vec![b'#'; height as usize])
    }

    pub(in crate::platformer) fn mask(&self, among: &[u8]) -> u32 {
        mask(&self.letters, among)
    }

    /// Its height, if it is bare ground with nothing above but coins.
    pub(in crate::platformer) fn bare_height(&self) -> Option<i32> {
        let height = self.mask(b"#").trailing_ones() as usize;
        let is_bare = self.letters[height..].iter().all(|letter| b"-o".contains(letter));
        (is_bare && (1..ROWS).contains(&height)).then_some(height as i32)
    }

    /// The top of its solids, in units.
    pub(in crate::platformer) fn height(&self) -> i32 {
        self.solid.trailing_ones() as i32 * TILE
    }

    /// The lowest place where there is something to stand on.
    pub(in crate::platformer) fn lowest_floor(&self) -> Option<i32> {
        let floors = self.footing << 1 & !self.solid;
        (floors != 0).then(|| floors.trailing_zeros() as i32)
    }

    /// Rows beyond the top and the bottom continue the earth, and towers go on down.
    pub(in crate::platformer) fn tile(&self, row: i32) -> Tile {
        let nearest = row.clamp(0, ROWS as i32 - 1);
        match self.letters[nearest as usize] {
            b'#' => Tile::Ground,
            _ if row > nearest => Tile::Air,
            b'[' => Tile::Tower(0),
            b'|' => Tile::Tower(1),
            b']' => Tile::Tower(2),
            _ if self.wind & bit(row) != 0 => Tile::Wind,
            _ if row < nearest => Tile::Air,
            b'I' => Tile::Ice,
            b'%' => Tile::Ledge,
            b'X' => Tile::Crate,
            b'C' => Tile::Cannon,
            b'=' => Tile::Rope,
            b'^' => Tile::Spikes,
            b'v' => Tile::Thorns,
            b'S' => Tile::Spring,
            _ => Tile::Air,
        }
    }
}

/// The columns of text whose top row comes first.
pub fn columns_of(rows: &[impl AsRef<str>]) -> Vec<Column> {
    let column = |x: usize| {
        let tiles = rows.iter().rev().filter_map(|row| row.as_ref().as_bytes().get(x).copied());
        Column::new(&tiles.collect::<Vec<u8>>())
    };
    (0..rows.first().map_or(0, |row| row.as_ref().len())).map(column).collect()
}

/// The bit of a row. Rows below the bottom share its bit, so the walls of a pit go on down.
pub fn bit(row: i32) -> u32 {
    1 << row.clamp(0, 31)
}

fn mask(letters: &[u8], among: &[u8]) -> u32 {
    letters.iter().rev().fold(0, |mask, letter| mask << 1 | u32::from(among.contains(letter)))
}
