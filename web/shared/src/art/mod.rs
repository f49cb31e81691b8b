//! The palette, and the one atlas that every sprite is packed into.

mod sheet;

use std::{
    collections::BTreeMap,
    sync::{LazyLock, OnceLock},
};

const PALETTE: &str = include_str!("../../art/palette.txt");
const COMMON: &str = include_str!("../../art/common.txt");
const SPOTLIGHT_SIZE: usize = 256;

static SHEETS: OnceLock<Vec<&str>> = OnceLock::new();

pub static ATLAS: LazyLock<Atlas> = LazyLock::new(|| {
    Atlas::pack(SHEETS.get().expect("the games were loaded")).expect("the art is valid")
});

/// By letter.
static COLOURS: LazyLock<[Option<Rgba>; 256]> = LazyLock::new(|| {
    let entry = |line: &str| {
        let (letter, hex) = line.split_once(' ')?;
        let [_, red, green, blue] = u32::from_str_radix(hex, 16).ok()?.to_be_bytes();
        Some((letter.bytes().next()?, [red, green, blue, 255]))
    };
    let mut colours = [None; 256];
    for (letter, colour) in PALETTE.lines().filter_map(entry).chain([(b'.', [0; 4])]) {
        colours[usize::from(letter)] = Some(colour);
    }
    colours
});

pub type Rgba = [u8; 4];

/// Sets the games' sheets that go into the atlas. Only the first call counts.
pub fn choose(sheets: Vec<&'static str>) {
    _ = SHEETS.set(sheets);
}

/// The palette's colour for `letter`.
pub fn colour(letter: char) -> Rgba {
    COLOURS[usize::from(letter as u8)].expect("the palette has it")
}

/// A rectangle of pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

/// A block of the atlas, with a column for each frame and a row for each skin.
#[derive(Clone, Copy)]
pub struct Sprite {
    first: Area,
    frames: u32,
    skins: u32,
}

impl Sprite {
    /// Frames and skins wrap round.
    pub fn area(&self, frame: u32, skin: u32) -> Area {
        let Area { x, y, width, height } = self.first;
        let (column, row) = ((frame % self.frames) as i32, (skin % self.skins) as i32);
        Area { x: x + column * width, y: y + row * height, width, height }
    }
}

pub struct Atlas {
    pub pixels: Vec<Rgba>,
    sprites: BTreeMap<&'static str, Sprite>,
}

impl Atlas {
    pub const SIZE: usize = 1024;

    pub fn sprite(&self, name: &str) -> &Sprite {
        self.sprites.get(name).unwrap_or_else(|| panic!("there is no sprite called {name}"))
    }

    /// Fills shelves from left to right, starting beside the spotlight.
    fn pack(sheets: &[&'static str]) -> Result<Self, String> {
        let mut atlas = Self { pixels: vec![[0; 4]; Self::SIZE.pow(2)], sprites: BTreeMap::new() };
        atlas.paint_spotlight();
        let (mut left, mut top, mut row_height) = (SPOTLIGHT_SIZE, 0, SPOTLIGHT_SIZE);
        for text in [COMMON].iter().chain(sheets) {
            for sheet::Drawing { name, skins } in sheet::parse(text)? {
                let (frames, width, height) =
                    (skins[0].len(), skins[0][0][0].len(), skins[0][0].len());
                if left + frames * width > Self::SIZE {
                    (left, top, row_height) = (0, top + row_height, 0);
                }
                let first = Area {
                    x: left as i32,
                    y: top as i32,
                    width: width as i32,
                    height: height as i32,
                };
                let sprite = Sprite { first, frames: frames as u32, skins: skins.len() as u32 };
                for (skin, frames) in (0..).zip(&skins) {
                    for (frame, rows) in (0..).zip(frames) {
                        let painted = atlas.paint(sprite.area(frame, skin), rows);
                        painted
                            .ok_or(format!("sprite {name} has an unknown colour, or no room"))?;
                    }
                }
                atlas.sprites.insert(name, sprite);
                (left, row_height) = (left + frames * width, row_height.max(skins.len() * height));
            }
        }
        Ok(atlas)
    }

    fn paint(&mut self, area: Area, rows: &sheet::Frame) -> Option<()> {
        for (y, row) in (area.y as usize..).zip(rows) {
            for (x, letter) in (area.x as usize..).zip(row) {
                *self.pixels.get_mut(y * Self::SIZE + x)? = COLOURS[usize::from(*letter)]?;
            }
        }
        Some(())
    }

    /// Ink that is clear in the middle and thickens outwards in dithered rings.
    fn paint_spotlight(&mut self) {
        const DITHER: [[f32; 2]; 2] = [[0.0, 0.5], [0.75, 0.25]];
        let radius = SPOTLIGHT_SIZE as f32 / 2.0;
        let [red, green, blue, _] = colour('k');
        for (x, y) in
            (0..SPOTLIGHT_SIZE.pow(2)).map(|at| (at % SPOTLIGHT_SIZE, at / SPOTLIGHT_SIZE))
        {
            let [dx, dy] = [x, y].map(|it| (it as f32 + 0.5) / radius - 1.0);
            let outwards = ((dx * dx + dy * dy).sqrt() - 0.5) / 0.45;
            let ring = (4.0 * outwards + 0.4 * DITHER[y % 2][x % 2]).floor().clamp(0.0, 4.0);
            self.pixels[y * Self::SIZE + x] = [red, green, blue, (ring * 63.75) as u8];
        }
        let first =
            Area { x: 0, y: 0, width: SPOTLIGHT_SIZE as i32, height: SPOTLIGHT_SIZE as i32 };
        self.sprites.insert("spotlight", Sprite { first, frames: 1, skins: 1 });
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, path::Path};

    use super::*;
    use crate::registry::ALL_CODE;

    #[test]
    fn all_the_art_packs_with_at_most_32_colours() {
        let sheets = Vec::from_iter(ALL_CODE.iter().flat_map(|game| game.art).copied());
        assert_eq!(Atlas::pack(&sheets).err(), None);
        assert!((16..=32).contains(&(COLOURS.iter().flatten().count() - 1)));
    }

    /// Its player has not downloaded those.
    #[test]
    fn no_view_names_a_sprite_of_another_game() {
        let names = |sheets| Vec::from_iter(Atlas::pack(sheets).unwrap().sprites.into_keys());
        let all = Vec::from_iter(ALL_CODE.iter().flat_map(|game| names(game.art)));
        let views = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/views");
        for game in ALL_CODE {
            let own = names(game.art);
            let folders = [views.join(game.name), views.clone()];
            for file in folders.iter().flat_map(|it| fs::read_dir(it).unwrap()).flatten() {
                let source = fs::read_to_string(file.path()).unwrap_or_default();
                let mut others = all.iter().filter(|name| !own.contains(name));
                let found = others.find(|name| source.contains(&format!("\"{name}\"")));
                assert_eq!(found, None, "move it to common.txt for {file:?}");
            }
        }
    }
}
