//! Draws the manual's pictures and the README's animation from a bot's play:
//! `cargo run -p tightrope-shared --example manual_pictures`.

use std::{error::Error, fs::File, ops::Range, path::Path};

use macroquad::math::{IVec2, ivec2};
use tightrope_adapt::Skill;
use tightrope_determinism::Seed;
use tightrope_games::{Game, TICKS_PER_SECOND};
use tightrope_log::{Mode, Setup};
use tightrope_session::{Session, SimulatedPlayer};
use tightrope_shared::{
    presenter::Presenter,
    registry,
    scene::Scene,
    views::{
        View, fighter::FighterView, maze::MazeView, platformer::PlatformerView,
        roguelike::RoguelikeView, shooter::ShooterView,
    },
};

const SIZE: IVec2 = ivec2(432, 243);
const SKILL: f64 = 0.9;
const DIFFICULTY: f64 = 0.45;
const TICKS_A_FRAME: usize = 3;
const CLIP_TICKS: u32 = 5 * TICKS_PER_SECOND / 2;
/// From 1, the best, to 30. It matters only to a frame of over 256 colours.
const QUANTISING_SPEED: i32 = 10;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// A moment in the round that brings a bot its `win`th win, as a share of that round.
#[derive(Clone, Copy)]
struct Moment {
    win: usize,
    share: f64,
}

const fn at(win: usize, share: f64) -> Moment {
    Moment { win, share }
}

fn main() -> Outcome<()> {
    registry::load(registry::ALL_CODE);
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    still::<PlatformerView>(at(11, 0.12), &docs)?;
    still::<RoguelikeView>(at(5, 0.5), &docs)?;
    still::<MazeView>(at(1, 0.5), &docs)?;
    still::<ShooterView>(at(1, 0.85), &docs)?;
    still::<FighterView>(at(1, 0.4), &docs)?;

    let clips = [
        clip::<PlatformerView>(at(3, 0.3), CLIP_TICKS)?,
        clip::<RoguelikeView>(at(5, 0.45), CLIP_TICKS)?,
        clip::<PlatformerView>(at(16, 0.4), CLIP_TICKS)?,
        clip::<RoguelikeView>(at(9, 0.6), CLIP_TICKS)?,
        clip::<PlatformerView>(at(21, 0.75), CLIP_TICKS)?,
    ];
    animate(clips.into_iter().flatten(), &docs.join("play.gif"))
}

/// The RGBA bytes of each frame in `ticks` from `moment` on.
fn clip<V: View>(moment: Moment, ticks: u32) -> Outcome<Vec<Vec<u8>>> {
    let session = play_to_win::<V::Game>(moment.win)?;
    let (mut round, inputs) = session.recent_rounds().last().ok_or("nothing was played")?;
    let first = (f64::from(inputs.ticks()) * moment.share) as u32;
    let (shown, mut frames): (Range<u32>, _) = (first..first + ticks, Vec::new());
    let (mut presenter, mut scene) = (Presenter::<V>::default(), Scene::default());
    let earlier = session.finished_rounds().iter().rev().skip(1);
    presenter.begin(&round, earlier.map(|round| u64::from(round.score)).sum());
    for (tick, input) in (0..shown.end).zip(inputs.iter()) {
        round.take(input);
        presenter.tick(&round, round.events());
        if shown.contains(&tick) && ((tick - first) as usize).is_multiple_of(TICKS_A_FRAME) {
            scene.restart(SIZE);
            presenter.draw(&round, 1.0, true, &mut scene);
            frames.push(scene.rasterise().concat());
        }
    }
    Ok(frames)
}

/// On the game's journey, if it has one.
fn play_to_win<G: Game>(win: usize) -> Outcome<Session<G>> {
    let mut setup = Setup::new(G::NAME, "fixed", Seed::new(1));
    setup.settings.set("difficulty", DIFFICULTY);
    setup.mode = if G::JOURNEY.is_some() { Mode::Journey } else { Mode::Rounds };
    let mut session = Session::<G>::new(setup)?;
    while !session.is_over() && session.finished_rounds().iter().filter(|it| it.won).count() < win {
        SimulatedPlayer::new(Skill::nearest(SKILL)).play_round(&mut session);
    }
    Ok(session)
}

/// At twice the size, so that a page shows it sharp.
fn still<V: View>(moment: Moment, docs: &Path) -> Outcome<()> {
    let file = File::create(docs.join(V::Game::NAME).with_extension("png"))?;
    let mut encoder = png::Encoder::new(file, 2 * SIZE.x as u32, 2 * SIZE.y as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Best);
    encoder.set_filter(png::FilterType::NoFilter);
    let frame = clip::<V>(moment, 1)?.concat();
    let rows = frame.as_chunks::<4>().0.chunks(SIZE.x as usize);
    let doubled = rows.flat_map(|row| [row; 2]).flatten().flat_map(|pixel| [*pixel; 2]);
    Ok(encoder.write_header()?.write_image_data(&Vec::from_iter(doubled.flatten()))?)
}

fn animate(frames: impl Iterator<Item = Vec<u8>>, file: &Path) -> Outcome<()> {
    let [width, height] = SIZE.to_array().map(|side| side as u16);
    let mut encoder = gif::Encoder::new(File::create(file)?, width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    for mut pixels in frames {
        let mut frame = gif::Frame::from_rgba_speed(width, height, &mut pixels, QUANTISING_SPEED);
        frame.delay = (100 * TICKS_A_FRAME / TICKS_PER_SECOND as usize) as u16;
        encoder.write_frame(&frame)?;
    }
    Ok(())
}
