//! A picture as a list of pieces of the atlas. Views fill one; the screen or a poster shows it.

use macroquad::math::{IVec2, ivec2};

use crate::art::{ATLAS, Area, Atlas, Rgba, Sprite, colour};

const DIGITS: &str = "0123456789+/:";
const DIGIT_WIDTH: i32 = 5;

#[derive(Default)]
pub struct Scene {
    /// In virtual pixels.
    pub size: IVec2,
    /// The point that appears at the top left, for what is drawn from now on.
    pub camera: IVec2,
    pub pieces: Vec<Piece>,
}

pub struct Piece {
    sprite: &'static Sprite,
    frame: u32,
    skin: u32,
    pub target: Area,
    pub tint: Rgba,
    pub flipped: bool,
}

impl Scene {
    pub fn restart(&mut self, size: IVec2) {
        (self.size, self.camera) = (size, IVec2::ZERO);
        self.pieces.clear();
    }

    /// Draws a sprite with its top left corner `at`.
    pub fn tile(&mut self, name: &str, at: IVec2) -> &mut Piece {
        let (sprite, IVec2 { x, y }) = (ATLAS.sprite(name), at - self.camera);
        let target = Area { x, y, ..sprite.area(0, 0) };
        self.pieces.push_mut(Piece {
            sprite,
            frame: 0,
            skin: 0,
            target,
            tint: [255; 4],
            flipped: false,
        })
    }

    /// Draws a sprite with the middle of its lower edge `at`.
    pub fn figure(&mut self, name: &str, at: IVec2) -> &mut Piece {
        let piece = self.tile(name, at);
        piece.target.x -= piece.target.width / 2;
        piece.target.y -= piece.target.height;
        piece
    }

    pub fn rectangle(&mut self, at: IVec2, size: IVec2, letter: char) -> &mut Piece {
        self.tile("pixel", at).sized(size).tint(letter)
    }

    /// A dark, rounded ground for figures to stand out on.
    pub fn plate(&mut self, at: IVec2, size: IVec2) {
        self.rectangle(at + ivec2(1, 0), size - ivec2(2, 0), 'k').fade(0.6);
        self.rectangle(at + ivec2(0, 1), size - ivec2(0, 2), 'k').fade(0.6);
    }

    /// Covers the whole picture.
    pub fn wash(&mut self, letter: char) -> &mut Piece {
        self.rectangle(self.camera, self.size, letter)
    }

    /// Writes digits and `+/:`.
    pub fn number(&mut self, text: &str, at: IVec2, letter: char) {
        for (column, frame) in (0..).zip(text.chars().filter_map(|it| DIGITS.find(it))) {
            self.tile("digit", at + ivec2(column * DIGIT_WIDTH, 0))
                .frame(frame as u32)
                .tint(letter);
        }
    }

    /// Darkens everything but a circle round `centre`.
    pub fn spotlight(&mut self, centre: IVec2, radius: i32, darkness: f32) {
        let (low, high, far) = (centre - radius, centre + radius, self.camera + self.size);
        self.tile("spotlight", low).sized(high - low).fade(darkness);
        for (from, to) in [
            (self.camera, ivec2(far.x, low.y)),
            (ivec2(self.camera.x, high.y), far),
            (ivec2(self.camera.x, low.y), ivec2(low.x, high.y)),
            (ivec2(high.x, low.y), ivec2(far.x, high.y)),
        ] {
            self.rectangle(from, (to - from).max(IVec2::ZERO), 'k').fade(darkness);
        }
    }

    /// The picture's pixels, row by row, worked out without WebGL.
    pub fn rasterise(&self) -> Vec<Rgba> {
        let mut pixels = vec![[0; 4]; self.size.element_product() as usize];
        for piece in &self.pieces {
            let Area { x, y, width, height } = piece.target;
            for row in y.max(0)..(y + height).min(self.size.y) {
                for column in x.max(0)..(x + width).min(self.size.x) {
                    let under = &mut pixels[(row * self.size.x + column) as usize];
                    *under = blend(piece.sample(column - x, row - y), *under);
                }
            }
        }
        pixels
    }
}

impl Piece {
    pub fn source(&self) -> Area {
        self.sprite.area(self.frame, self.skin)
    }

    pub fn frame(&mut self, frame: u32) -> &mut Self {
        self.frame = frame;
        self
    }

    pub fn skin(&mut self, skin: u32) -> &mut Self {
        self.skin = skin;
        self
    }

    pub fn flip(&mut self, flipped: bool) -> &mut Self {
        self.flipped = flipped;
        self
    }

    pub fn tint(&mut self, letter: char) -> &mut Self {
        self.tint = colour(letter);
        self
    }

    pub fn fade(&mut self, opacity: f32) -> &mut Self {
        self.tint[3] = (255.0 * opacity) as u8;
        self
    }

    pub fn sized(&mut self, size: IVec2) -> &mut Self {
        (self.target.width, self.target.height) = size.into();
        self
    }

    /// Makes it `pixels` wider on each side and as much shorter, with its feet where they were.
    pub fn squash(&mut self, pixels: i32) -> &mut Self {
        let Area { x, y, width, height } = self.target;
        let change = 2 * pixels;
        self.target =
            Area { x: x - pixels, y: y + change, width: width + change, height: height - change };
        self
    }

    fn sample(&self, x: i32, y: i32) -> Rgba {
        let (source, target) = (self.source(), self.target);
        let x = if self.flipped { target.width - 1 - x } else { x };
        let x = source.x + x * source.width / target.width;
        let y = source.y + y * source.height / target.height;
        let pixel = ATLAS.pixels[y as usize * Atlas::SIZE + x as usize];
        std::array::from_fn(|at| (u32::from(pixel[at]) * u32::from(self.tint[at]) / 255) as u8)
    }
}

fn blend(over: Rgba, under: Rgba) -> Rgba {
    let cover = u32::from(over[3]);
    let mix = |over: u8, under: u8| {
        ((u32::from(over) * cover + u32::from(under) * (255 - cover)) / 255) as u8
    };
    [mix(over[0], under[0]), mix(over[1], under[1]), mix(over[2], under[2]), mix(255, under[3])]
}
