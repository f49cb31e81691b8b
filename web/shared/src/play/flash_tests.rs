//! Measures flashing in bots' play, after WCAG 2's three-flash rule.
//!
//! A flash is a pair of opposing changes of a tenth in relative luminance.
//! The rule allows a quarter of any *field*, which is a third of the screen each way, to flash
//! faster than three times a second.

use std::collections::{BTreeMap, VecDeque};

use macroquad::math::{IVec2, ivec2};
use tightrope_games::{Buttons, TICKS_PER_SECOND};

use super::{
    playable::{Cue, Playable},
    stage::Stage,
};
use crate::{
    art::{ATLAS, Area, Atlas, Rgba, colour},
    each_game, registry,
    scene::Scene,
    views::{Effects, View, maze::MazeView},
};

const SCREEN: IVec2 = ivec2(440, 240);
/// It shares no factor with a tile, whose pattern would otherwise beat against it.
const SAMPLE_STEP: i32 = 5;
/// Samples are averaged over cells of this side, or a pattern that slides by would count.
const CELL: i32 = 40;
const CELLS: IVec2 = ivec2(SCREEN.x / CELL, SCREEN.y / CELL);
/// In cells, rounded down.
const FIELD: IVec2 = ivec2(CELLS.x / 3, CELLS.y / 3);
const MOST_AREA: f32 = 0.25;
const MOST_FLASHES: usize = 3;
const TICKS: u32 = 15 * TICKS_PER_SECOND;

/// Counts the times that a level has changed direction in the last second.
#[derive(Clone, Default)]
struct Swings {
    extreme: f32,
    is_rising: bool,
    ticks: VecDeque<u32>,
}

impl Swings {
    fn is_too_fast(&mut self, level: f32, tick: u32) -> bool {
        let onward = if self.is_rising { level - self.extreme } else { self.extreme - level };
        if onward <= -0.1 && tick > 0 {
            self.is_rising = !self.is_rising;
            self.ticks.push_back(tick);
        }
        if onward > 0.0 || onward <= -0.1 {
            self.extreme = level;
        }
        self.ticks.retain(|then| tick - then < TICKS_PER_SECOND);
        self.ticks.len() > 2 * MOST_FLASHES
    }
}

/// The worst of a run of pictures.
#[derive(Debug, Default)]
struct Flashing {
    /// The share of a field that flashed too fast.
    area: f32,
    /// How often one kind of sprite turned white within a second.
    blinks: usize,
}

fn measure(ticks: u32, mut draw: impl FnMut(u32, &mut Scene)) -> Flashing {
    let mut cells = vec![Swings::default(); CELLS.element_product() as usize];
    let (mut scene, mut worst) = (Scene::default(), Flashing::default());
    let (mut whiteness, mut onsets) = (BTreeMap::new(), Vec::new());
    let mut were_white = Vec::new();
    for tick in 0..ticks {
        scene.restart(SCREEN);
        draw(tick, &mut scene);
        let levels = cells.iter_mut().zip(luminances(&scene));
        let too_fast = Vec::from_iter(levels.map(|(cell, level)| cell.is_too_fast(level, tick)));
        worst.area = worst.area.max(worst_field(&too_fast));

        let figures = scene.pieces.iter().filter(|piece| piece.tint[..3] == [255; 3]);
        let mut are_white: Vec<_> = figures
            .map(|piece| piece.source())
            .filter(|it| *whiteness.entry((it.x, it.y)).or_insert_with(|| is_blanched(*it)))
            .map(|it| (it.y, it.width, it.height))
            .collect();
        are_white.sort_unstable();
        are_white.dedup();
        onsets.retain(|(_, then)| tick - then < TICKS_PER_SECOND);
        for sprite in are_white.iter().filter(|it| !were_white.contains(*it)) {
            onsets.push((*sprite, tick));
            worst.blinks = worst.blinks.max(onsets.iter().filter(|it| it.0 == *sprite).count());
        }
        were_white = are_white;
    }
    worst
}

/// The greatest share of marked cells in a field.
fn worst_field(marks: &[bool]) -> f32 {
    let places = |size: IVec2| (0..size.y).flat_map(move |y| (0..size.x).map(move |x| ivec2(x, y)));
    let is_marked = |at: IVec2| marks[(at.y * CELLS.x + at.x) as usize];
    let marked = |corner: IVec2| places(FIELD).filter(|at| is_marked(corner + *at)).count();
    let most = places(CELLS - FIELD + 1).map(marked).max().unwrap_or_default();
    most as f32 / FIELD.element_product() as f32
}

fn luminances(scene: &Scene) -> Vec<f32> {
    let (side, columns) = (CELL / SAMPLE_STEP, SCREEN.x / SAMPLE_STEP);
    let mut cells = vec![0.0; CELLS.element_product() as usize];
    // A square is close to the screen's gamma.
    let light = |level: u8| f32::from(level) * f32::from(level) / (255.0 * 255.0);
    for (at, [red, green, blue, _]) in (0..).zip(scene.sample(SAMPLE_STEP)) {
        let luminance = 0.2126 * light(red) + 0.7152 * light(green) + 0.0722 * light(blue);
        let cell = at / columns / side * CELLS.x + at % columns / side;
        cells[cell as usize] += luminance / (side * side) as f32;
    }
    cells
}

/// Whether it is a figure that is all white within its outline.
fn is_blanched(area: Area) -> bool {
    let row =
        |y: i32| &ATLAS.pixels[y as usize * Atlas::SIZE + area.x as usize..][..area.width as usize];
    let pixels = (area.y..area.y + area.height).flat_map(row);
    let inside: Vec<&Rgba> = pixels.filter(|it| it[3] > 0 && **it != colour('k')).collect();
    inside.len() > 30 && inside.iter().all(|it| **it == colour('w'))
}

/// Play that goes badly enough for plenty of hits, with something drawn `over` it.
fn measure_play<V: View>(ticks: u32, over: impl Fn(u32, &mut Scene)) -> Flashing {
    let mut stage = Stage::<V>::exhibition(1, 0.8, 0.3);
    measure(ticks, |tick, scene| {
        if stage.tick(Buttons::NONE, None) == Cue::Ready {
            stage.begin(None, None);
        }
        stage.draw(1.0, false, scene);
        over(tick, scene);
    })
}

#[test]
fn no_game_flashes_more_than_three_times_a_second() {
    struct Trial(fn() -> Flashing);

    impl Trial {
        const fn of<V: View>() -> Self {
            Self(|| measure_play::<V>(TICKS, |_, _| ()))
        }
    }

    let trials: &[Trial] = each_game!(Trial);
    let games = Vec::from_iter(trials.iter().map(|trial| trial.0()));
    assert!(games.iter().all(|it| it.area <= MOST_AREA && it.blinks <= MOST_FLASHES), "{games:?}");
    assert!(games.iter().any(|it| it.blinks > 0), "nobody was hit");
}

#[test]
fn four_flashes_a_second_are_caught() {
    let is_on = |tick: u32| tick % 15 < 5;
    let strobe = |tick, scene: &mut Scene| {
        let patch = scene.rectangle(scene.camera + SCREEN / 3, SCREEN / 4, 'w');
        patch.fade(0.5 * f32::from(is_on(tick)));
    };
    assert!(measure_play::<MazeView>(90, strobe).area > MOST_AREA);
    let blink =
        |tick, scene: &mut Scene| _ = scene.tile("fox.idle", SCREEN / 2).skin(is_on(tick).into());
    assert!(measure_play::<MazeView>(90, blink).blinks > MOST_FLASHES);
}

#[test]
fn flashes_that_are_asked_for_too_often_are_spaced_out() {
    registry::load(registry::ALL_CODE);
    let mut effects = Effects::default();
    let storm = measure(180, |tick, scene| {
        effects.tick();
        if tick.is_multiple_of(7) {
            effects.flash('w', 1.0);
        }
        effects.draw(scene, false);
    });
    assert_eq!(storm.area, 0.0);
}
