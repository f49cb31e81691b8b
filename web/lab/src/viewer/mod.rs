//! Plays any round of any log.

mod panel;

use std::cell::{Cell, RefCell};

use js_sys::Promise;
use maud::html;
use tightrope_analysis::intake::{Sessions, Source, examine};
use tightrope_log::{Log, RoundRecord, SettingsChange};
use tightrope_session::Ticker;
use tightrope_shared::{
    dom,
    pages::{duration, pictures},
    scene::Scene,
    settings,
};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::Blob;

pub use self::panel::markup;
use super::{
    fields::{chosen, field},
    jobs::Listed,
    replay_player::{ReplayPlayer, ViewableGame},
};

thread_local! {
    static VIEWER: RefCell<Viewer> = RefCell::default();
    /// Each log on offer, with its text.
 static OFFERED: RefCell<Vec<(Listed, Option<Blob>)>> = RefCell::default();
    /// Whether [`play`] is waiting for a frame.
    static IS_RUNNING: Cell<bool> = const { Cell::new(false) };
}

#[derive(Default)]
struct Viewer {
    /// What `logs` were read from.
    text: Option<Blob>,
    logs: Vec<Log>,
    /// For each round on offer, its log and its index there.
    places: Vec<[usize; 2]>,
    showing: Option<Showing>,
}

struct Showing {
    game: &'static ViewableGame,
    replay_player: Box<dyn ReplayPlayer>,
    round: RoundRecord,
    settings: Vec<SettingsChange>,
    tick: u32,
    /// There is one while it plays.
    ticker: Option<Ticker>,
}

/// Lists the logs. One that is being watched stays.
pub fn offer(logs: &[Listed], text_of: fn(&Source) -> Option<Blob>) {
    let watched = watched().map(|it| it.source);
    dom::element("viewer").set_hidden(logs.is_empty());
    let options = html! {
        @for Listed { source, name, left_out } in logs {
            option value=(source.to_string()) selected[watched.as_ref() == Some(source)] { (name) @if left_out.is_some() { ", left out" } }
        }
    };
    dom::fill("participant", options);
    OFFERED.set(logs.iter().map(|log| (log.clone(), text_of(&log.source))).collect());
    spawn_local(open_participant());
}

fn watched() -> Option<Listed> {
    let source = chosen::<String>("participant")?;
    OFFERED.with_borrow(|logs| {
        logs.iter().map(|it| &it.0).find(|it| it.source.to_string() == source).cloned()
    })
}

fn text_of(source: &Source) -> Option<Blob> {
    OFFERED.with_borrow(|logs| logs.iter().find(|(log, _)| log.source == *source)?.1.clone())
}

pub async fn open_participant() {
    let (source, left_out) = watched().map(|it| (it.source, it.left_out)).unzip();
    dom::fill(
        "standing",
        html! { @if let Some(why) = left_out.flatten() { p.warning { "This log is left out of the report: " (why) "." } } },
    );
    let blob = source.as_ref().and_then(text_of);
    if blob.is_some() && VIEWER.with_borrow(|viewer| viewer.text == blob) {
        return;
    }
    let text = match &blob {
        Some(blob) => JsFuture::from(blob.text()).await.ok().and_then(|it| it.as_string()),
        None => None,
    };
    if source != watched().map(|it| it.source) {
        return;
    }
    let read = |text: String| {
        Some((examine("", &text, None, &[]).ok()?.record, Sessions::read(&text).ok()?.logs))
    };
    let (record, logs) = text.and_then(read).unzip();
    let rounds = Vec::from_iter(record.iter().flat_map(|record| record.rounds()));
    let places =
        rounds.iter().map(|(block, round)| [block.session, round.number as usize - 1]).collect();
    dom::fill("round", record.as_ref().map(panel::round_options).unwrap_or_default());
    VIEWER.set(Viewer { text: blob, logs: logs.unwrap_or_default(), places, showing: None });
    open_round();
}

pub fn open_round() {
    VIEWER.with_borrow_mut(|viewer| {
        let loaded = viewer.load();
        dom::element("screen").set_hidden(loaded.is_err());
        let problem = html! {
            @match loaded.as_ref().map(|it| it.replay_player.difference()) {
                Err(why) => p.warning { "Nothing can be shown: " (why) "." },
                Ok(Some(how)) => p.warning { "This round does not replay as its log says, so it may have been edited: " (how) "." },
                Ok(None) => {}
            }
        };
        dom::fill("viewer-problem", problem);
        viewer.showing = loaded.ok();
        if let Some(showing) = &mut viewer.showing {
            field("scrubber").set_max(&showing.round.ticks.to_string());
            dom::fill("decision", panel::decision(showing.game, &showing.round));
            showing.set_playing(false);
            showing.show(0);
        }
    });
}

pub fn toggle() {
    with_showing(|it| {
        if it.tick == it.round.ticks {
            it.show(0);
        }
        it.set_playing(it.ticker.is_none());
    });
}

pub fn change_speed() {
    with_showing(|it| it.set_playing(it.ticker.is_some()));
}

pub fn scrub() {
    with_showing(|it| it.show(field("scrubber").value_as_number() as u32));
}

/// Moves the round on at each of the monitor's frames, until it stops.
async fn play() {
    let (mut last, mut is_playing) = (dom::now(), true);
    while std::mem::take(&mut is_playing) {
        let frame =
            Promise::new(&mut |resolve, _| _ = dom::window().request_animation_frame(&resolve));
        _ = JsFuture::from(frame).await;
        let elapsed_ms = dom::now() - last;
        last += elapsed_ms;
        with_showing(|it| {
            if let Some(due) = it.ticker.as_mut().map(|ticker| ticker.advance(elapsed_ms)) {
                it.show(it.tick + due);
                is_playing = true;
            }
        });
    }
    IS_RUNNING.set(false);
}

fn speed() -> f64 {
    chosen("speed").unwrap_or(1.0)
}

fn with_showing(work: impl FnOnce(&mut Showing)) {
    VIEWER.with_borrow_mut(|viewer| {
        if let Some(showing) = &mut viewer.showing {
            work(showing);
        }
    });
}

impl Viewer {
    fn load(&self) -> Result<Showing, String> {
        let place = chosen::<usize>("round").and_then(|at| self.places.get(at));
        let [log, index] = *place.ok_or("this log has no finished round")?;
        let log = &self.logs[log];
        let game =
            ViewableGame::find(&log.setup.game).ok_or("this release does not have its game")?;
        let (replay_player, round) = ((game.load)(log, index)?, log.rounds[index].clone());
        let settings = log.player_settings.clone();
        Ok(Showing { game, replay_player, round, settings, tick: 0, ticker: None })
    }
}

impl Showing {
    fn set_playing(&mut self, is_playing: bool) {
        self.ticker = is_playing.then(|| Ticker::new(speed()));
        if is_playing && !IS_RUNNING.replace(true) {
            spawn_local(play());
        }
        dom::fill("play", html! { @if is_playing { "Pause" } @else { "Play" } });
    }

    fn show(&mut self, tick: u32) {
        let tick = tick.min(self.round.ticks);
        self.tick = tick;
        if tick == self.round.ticks {
            self.set_playing(false);
        }
        self.replay_player.wind_to(tick);
        let mut scene = Scene::default();
        scene.restart(panel::SIZE.into());
        let in_use =
            self.settings.iter().rfind(|it| (it.round, it.tick) <= (self.round.number, tick));
        scene.high_contrast = in_use.is_some_and(|it| it.settings.high_contrast);
        scene.reduced_motion = in_use.is_some_and(|it| it.settings.reduced_motion)
            || settings::in_use().reduced_motion;
        // Shake and flashes would come too fast at a higher speed.
        self.replay_player.draw(scene.reduced_motion || speed() > 1.0, &mut scene);
        pictures::paint("picture", &scene);
        field("scrubber").set_value_as_number(tick.into());
        dom::fill(
            "clock",
            html! { (duration(tick.into())) " / " (duration(self.round.ticks.into())) },
        );
        dom::fill("moment", panel::moment(self.game, &*self.replay_player, &self.round, tick));
    }
}
