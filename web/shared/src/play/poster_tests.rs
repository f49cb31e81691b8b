//! Draws the home page's pictures, which are kept as files so that it needs no game's code.

use std::{collections::BTreeSet, env, fs, path::Path};

use macroquad::math::{IVec2, ivec2};
use tightrope_games::{Buttons, Game};

use super::{playable::Playable, stage::Stage};
use crate::{
    each_game,
    scene::Scene,
    views::{View, fighter},
};

const SIZE: IVec2 = ivec2(256, 176);
const REDRAW: &str = "TIGHTROPE_REDRAW";

struct Picture {
    name: &'static str,
    draw: fn() -> Scene,
}

impl Picture {
    const fn of<V: View>() -> Self {
        Self { name: V::Game::NAME, draw: poster::<V> }
    }
}

/// A moment of real play.
fn poster<V: View>() -> Scene {
    let mut stage = Stage::<V>::exhibition(V::POSTER.seed, V::POSTER.difficulty, 0.9);
    (0..V::POSTER.ticks).for_each(|_| _ = stage.tick(Buttons::NONE, None));
    let mut scene = Scene::default();
    scene.restart(SIZE);
    stage.draw_world(&mut scene);
    assert!(
        tightrope_music::find(stage.music().unwrap()).is_some(),
        "{} has no music",
        V::Game::NAME
    );
    assert!(scene.rasterise().iter().all(|pixel| pixel[3] == 255), "{} has gaps", V::Game::NAME);
    scene
}

/// The name, under a King who walks a rope between two towers.
fn logo() -> Scene {
    let mut scene = Scene::default();
    scene.restart(ivec2(164, 44));
    for x in 14..150 {
        let sag = 6 - (x - 82_i32).pow(2) * 6 / 4400;
        scene.rectangle(ivec2(x, 14 + sag), ivec2(1, 1), if x % 3 == 0 { 'b' } else { 't' });
    }
    for x in [0, 148] {
        scene.tile("wall.top", ivec2(x, 13));
        for row in 0..3 {
            scene.tile("wall.face", ivec2(x, 20 + 8 * row)).frame(row as u32);
        }
        scene.tile("banner", ivec2(x + 5, 22));
    }
    scene.figure("pig.walk", ivec2(8, 17));
    scene.figure("diamond", ivec2(156, 16));
    scene.figure("king.run", ivec2(82, 21));
    scene.tile("logo", ivec2(21, 25)).sized(ivec2(122, 18));
    scene
}

/// With a palette, which makes it a third of the size.
fn png(scene: &Scene) -> Vec<u8> {
    let (pixels, size, mut file) = (scene.rasterise(), scene.size.as_uvec2(), Vec::new());
    let palette = Vec::from_iter(BTreeSet::from_iter(pixels.iter().copied()));
    let mut encoder = png::Encoder::new(&mut file, size.x, size.y);
    encoder.set_compression(png::Compression::Best);
    encoder.set_filter(png::FilterType::NoFilter);
    let data = if palette.len() <= 256 {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(Vec::from_iter(palette.iter().flat_map(|it| &it[..3]).copied()));
        encoder.set_trns(Vec::from_iter(palette.iter().map(|it| it[3])));
        pixels.iter().map(|it| palette.binary_search(it).unwrap() as u8).collect()
    } else {
        encoder.set_color(png::ColorType::Rgba);
        pixels.concat()
    };
    encoder.write_header().unwrap().write_image_data(&data).unwrap();
    file
}

fn decoded(file: &[u8]) -> Option<Vec<u8>> {
    let mut decoder = png::Decoder::new(file);
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().ok()?;
    let mut pixels = vec![0; reader.output_buffer_size()];
    reader.next_frame(&mut pixels).ok().map(|_| pixels)
}

#[test]
fn the_pictures_show_the_games_as_they_are() {
    let posters: &[Picture] = each_game!(Picture);
    let pictures = posters.iter().chain([&Picture { name: "logo", draw: logo }]);
    let faces = fighter::ROSTER.iter().map(|rival| (rival.picture(), fighter::face(rival)));
    for (name, scene) in pictures.map(|it| (it.name.to_owned(), (it.draw)())).chain(faces) {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../pictures/{name}.png"));
        if env::var_os(REDRAW).is_some() {
            fs::write(&file, png(&scene)).unwrap();
        }
        let is_current =
            decoded(&fs::read(file).unwrap_or_default()) == Some(scene.rasterise().concat());
        assert!(is_current, "{name}.png is out of date; run this test with {REDRAW}=1");
    }
}
