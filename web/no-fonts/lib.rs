//! A font in which every glyph is empty.
//!
//! macroquad always loads a font for its own interface, and has no feature to turn that off. Our
//! words are HTML, so the real engine would be 45 KB that each player downloads and never sees.
//! This has only what macroquad calls. To draw text with it, remove the patch in `Cargo.toml`.

pub struct Font;

#[derive(Default)]
#[non_exhaustive]
pub struct FontSettings;

#[derive(Default)]
pub struct Metrics {
    pub xmin: i32,
    pub ymin: i32,
    pub width: usize,
    pub height: usize,
    pub advance_width: f32,
}

pub struct LineMetrics {
    pub ascent: f32,
    pub descent: f32,
    pub new_line_size: f32,
}

impl Font {
    pub fn from_bytes<Bytes>(_bytes: Bytes, _settings: FontSettings) -> Result<Self, &'static str> {
        Ok(Self)
    }

    pub fn rasterize(&self, _letter: char, _size: f32) -> (Metrics, Vec<u8>) {
        Default::default()
    }

    pub fn horizontal_line_metrics(&self, size: f32) -> Option<LineMetrics> {
        Some(LineMetrics { ascent: size, descent: 0.0, new_line_size: size })
    }

    pub fn horizontal_kern(&self, _left: char, _right: char, _size: f32) -> Option<f32> {
        None
    }
}
