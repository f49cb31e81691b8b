//! Plays any round of any log.

mod panel;

use std::cell::RefCell;

use js_sys::Promise;
use maud::html;
use tightrope_analysis::intake::{Sessions, examine};
use tightrope_games::TICKS_PER_SECOND;
use tightrope_session::{Log, RoundRecord, SettingsChange};
use wasm_bindgen::{Clamped, JsCast};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

pub use self::panel::markup;
use super::{
    bench, chosen, field,
    reel::{Projector, Reel},
};
use crate::{dom, scene::Scene, settings};

const SIZE: [i32; 2] = [480, 270];
/// After a longer gap the tab was hidden, and play goes on from where it was.
const LONGEST_FRAME_MS: f64 = 250.0;

thread_local! {
    static VIEWER: RefCell<Viewer> = RefCell::default();
}

#[derive(Default)]
struct Viewer {
    logs: Vec<Log>,
    /// For each round on offer, its log and its index there.
    places: Vec<[usize; 2]>,
    showing: Option<Showing>,
}

struct Showing {
    projector: &'static Projector,
    reel: Box<dyn Reel>,
    round: RoundRecord,
    settings: Vec<SettingsChange>,
    tick: f64,
    is_playing: bool,
}

/// Lists each log's source and name. One that is being watched stays.
pub fn offer(logs: &[[String; 2]]) {
    let watched =
        chosen::<String>("participant").filter(|it| logs.iter().any(|[source, _]| source == it));
    dom::element("viewer").set_hidden(logs.is_empty());
    let options = html! {
        @for [source, name] in logs { option value=(source) selected[watched.as_ref() == Some(source)] { (name) } }
    };
    dom::fill("participant", options);
    spawn_local(open_participant());
}

pub async fn open_participant() {
    let source = chosen::<String>("participant");
    let text = match source.as_deref().and_then(bench::text_of) {
        Some(blob) => JsFuture::from(blob.text()).await.ok().and_then(|it| it.as_string()),
        None => None,
    };
    if source != chosen("participant") {
        return;
    }
    let read = |text: String| {
        Some((examine("", &text, false).ok()?.record, Sessions::read(&text).ok()?.logs))
    };
    let (record, logs) = text.and_then(read).unzip();
    let rounds = Vec::from_iter(record.iter().flat_map(|record| record.rounds()));
    let places =
        rounds.iter().map(|(block, round)| [block.session, round.number as usize - 1]).collect();
    dom::fill("round", panel::round_options(&rounds));
    VIEWER.set(Viewer { logs: logs.unwrap_or_default(), places, showing: None });
    open_round();
}

pub fn open_round() {
    VIEWER.with_borrow_mut(|viewer| {
        let loaded = viewer.load();
        dom::element("screen").set_hidden(loaded.is_err());
        dom::fill("viewer-problem", html! { @if let Err(why) = &loaded { p.warning { "Nothing can be shown: " (why) "." } } });
        viewer.showing = loaded.ok();
        if let Some(showing) = &mut viewer.showing {
            field("scrubber").set_max(&showing.round.ticks.to_string());
            dom::fill("decision", panel::decision(showing.projector, &showing.round));
            showing.set_playing(false);
            showing.show(0.0);
        }
    });
}

pub fn toggle() {
    with_showing(|it| {
        it.set_playing(!it.is_playing);
        if it.is_playing && it.tick >= it.round.ticks.into() {
            it.show(0.0);
        }
    });
}

pub fn scrub() {
    with_showing(|it| it.show(field("scrubber").value_as_number()));
}

pub async fn run() {
    let mut last = dom::now();
    loop {
        let frame =
            Promise::new(&mut |resolve, _| _ = dom::window().request_animation_frame(&resolve));
        _ = JsFuture::from(frame).await;
        let elapsed_ms = (dom::now() - last).min(LONGEST_FRAME_MS);
        last = dom::now();
        with_showing(|it| {
            if it.is_playing {
                let ticks = elapsed_ms / 1000.0 * f64::from(TICKS_PER_SECOND);
                it.show(it.tick + ticks * chosen("speed").unwrap_or(1.0));
            }
        });
    }
}

fn with_showing(work: impl FnOnce(&mut Showing)) {
    VIEWER.with_borrow_mut(|viewer| viewer.showing.as_mut().map(work));
}

impl Viewer {
    fn load(&self) -> Result<Showing, String> {
        let place = chosen::<usize>("round").and_then(|at| self.places.get(at));
        let [log, index] = *place.ok_or("this log has no finished round")?;
        let log = &self.logs[log];
        let projector =
            Projector::find(&log.setup.game).ok_or("this release does not have its game")?;
        let (reel, round) = ((projector.load)(log, index)?, log.rounds[index].clone());
        let settings = log.player_settings.clone();
        Ok(Showing { projector, reel, round, settings, tick: 0.0, is_playing: false })
    }
}

impl Showing {
    fn set_playing(&mut self, is_playing: bool) {
        self.is_playing = is_playing;
        dom::fill("play", html! { @if is_playing { "Pause" } @else { "Play" } });
    }

    fn show(&mut self, tick: f64) {
        let end = self.round.ticks.into();
        self.tick = tick.min(end);
        if self.tick == end {
            self.set_playing(false);
        }
        let tick = self.tick as u32;
        self.reel.wind_to(tick);
        let mut scene = Scene::default();
        scene.restart(SIZE.into());
        let in_use =
            self.settings.iter().rfind(|it| (it.round, it.tick) <= (self.round.number, tick));
        scene.high_contrast = in_use.is_some_and(|it| it.settings.high_contrast);
        scene.reduced_motion = in_use.is_some_and(|it| it.settings.reduced_motion)
            || settings::in_use().reduced_motion;
        // Shake and flashes would come too fast at a higher speed.
        self.reel.draw(scene.reduced_motion || chosen("speed") > Some(1.0), &mut scene);
        paint(&scene);
        field("scrubber").set_value_as_number(tick.into());
        dom::fill("clock", panel::clock(tick, self.round.ticks));
        dom::fill("moment", panel::moment(self.projector, &*self.reel, &self.round, tick));
    }
}

fn paint(scene: &Scene) -> Option<()> {
    let canvas: HtmlCanvasElement = dom::element("picture").unchecked_into();
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    let pixels = scene.rasterise();
    let image =
        ImageData::new_with_u8_clamped_array(Clamped(pixels.as_flattened()), SIZE[0] as u32);
    context.put_image_data(&image.ok()?, 0.0, 0.0).ok()
}
