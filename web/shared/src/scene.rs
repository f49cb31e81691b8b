//! A picture as a list of pieces of the atlas. Views fill one; the screen or a poster shows it.

use macroquad::math::{IVec2, ivec2};
use tightrope_games::Buttons;

use crate::art::{ATLAS, Area, Atlas, Rgba, Sprite, colour};

const DIGITS: &str = "0123456789+/:";
const DIGIT_WIDTH: i32 = 5;
/// In high contrast, scenery is this many times darker.
const SCENERY_DIMMING: u8 = 4;

#[derive(Default)]
pub struct Scene {
    /// In virtual pixels.
    pub size: IVec2,
    /// The point that appears at the top left, for what is drawn from now on.
    pub camera: IVec2,
    pub pieces: Vec<Piece>,
    /// What the page's words and panels should not cover.
    pub kept_clear: Vec<Area>,
    /// The player's wishes, which outlast a restart.
    pub reduced_motion: bool,
    pub high_contrast: bool,
    /// The buttons that the player has moved to other keys.
    pub rebound: Buttons,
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
        self.kept_clear.clear();
    }

    /// Asks the page not to cover this part of the picture. Parts that overlap count twice.
    pub fn keep_clear(&mut self, corner: IVec2, size: IVec2) {
        let IVec2 { x, y } = corner - self.camera;
        self.kept_clear.push(Area { x, y, width: size.x, height: size.y });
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

    /// Draws a row of squares, with gaps where there is no letter. A run of one colour is one
    /// piece, which keeps even the largest map to a few thousand.
    pub fn row(&mut self, mut at: IVec2, side: i32, letters: &[Option<char>]) {
        for run in letters.chunk_by(PartialEq::eq) {
            let size = ivec2(run.len() as i32, 1) * side;
            if let Some(letter) = run[0] {
                self.rectangle(at, size, letter);
            }
            at.x += size.x;
        }
    }

    /// Draws what only sets the scene. In high contrast it sinks back, so that the rest stands out.
    pub fn scenery(&mut self, draw: impl FnOnce(&mut Self)) {
        let first = self.pieces.len();
        draw(self);
        if self.high_contrast {
            let channels = self.pieces[first..].iter_mut().flat_map(|piece| &mut piece.tint[..3]);
            channels.for_each(|channel| *channel /= SCENERY_DIMMING);
        }
    }

    /// The clock for scenery that moves by itself. Reduced motion stops it.
    pub fn scenery_clock(&self, clock: u32) -> u32 {
        if self.reduced_motion { 0 } else { clock }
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

    /// Darkens everything but a circle round `centre`, except in high contrast.
    pub fn spotlight(&mut self, centre: IVec2, radius: i32, darkness: f32) {
        if self.high_contrast {
            return;
        }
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
        self.sample(1)
    }

    /// The same, but only every `step`th pixel of every `step`th row.
    pub fn sample(&self, step: i32) -> Vec<Rgba> {
        let samples_before = |edge: i32| (edge.max(0) + step - 1) / step;
        let [columns, rows] = self.size.to_array().map(samples_before);
        let mut pixels = vec![[0; 4]; (columns * rows) as usize];
        for piece in &self.pieces {
            let (source, Area { x, y, width, height }) = (piece.source(), piece.target);
            let across = samples_before(x)..samples_before(x + width).min(columns);
            for row in samples_before(y)..samples_before(y + height).min(rows) {
                let source_row = source.y + (row * step - y) * source.height / height;
                let line = &ATLAS.pixels[source_row as usize * Atlas::SIZE + source.x as usize..];
                for column in across.clone() {
                    let along = column * step - x;
                    let along = if piece.flipped { width - 1 - along } else { along };
                    let over = line[(along * source.width / width) as usize];
                    blend(over, piece.tint, &mut pixels[(row * columns + column) as usize]);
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
}

fn blend(over: Rgba, tint: Rgba, under: &mut Rgba) {
    let tinted = |at: usize| u32::from(over[at]) * u32::from(tint[at]) / 255;
    let cover = tinted(3);
    let mix =
        |over: u32, under: u8| ((over * cover + u32::from(under) * (255 - cover)) / 255) as u8;
    *under = [
        mix(tinted(0), under[0]),
        mix(tinted(1), under[1]),
        mix(tinted(2), under[2]),
        mix(255, under[3]),
    ];
}
