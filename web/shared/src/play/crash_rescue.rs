//! What is needed to save the log after a panic, kept apart from the game that may have panicked.
//!
//! That game may be halfway through a tick. So the log is made afresh, by replaying a copy of the
//! last save and then the buttons of every whole frame since.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use tightrope_games::Game;
use tightrope_log::{Inputs, Log};
use tightrope_session::Session;

use super::host::Host;
use crate::{dom, pages::trouble};

/// [`play_on`], for some game.
pub type PlayOn = fn(&Log, &Inputs) -> Option<Log>;

struct Recording {
    host: Rc<dyn Host>,
    play_on: PlayOn,
    log: Log,
    /// Those of the log's unfinished round, from its start.
    inputs: Inputs,
}

thread_local! {
    static RECORDING: RefCell<Option<Recording>> = RefCell::default();
    static HAS_PANICKED: Cell<bool> = const { Cell::new(false) };
}

/// Copies what is new in `log`.
pub fn record_log(log: &Log, host: &Rc<dyn Host>, play_on: PlayOn) {
    let earlier = RECORDING.take().filter(|it| it.log.id == log.id);
    let mut copy = log.without_rounds();
    copy.rounds = earlier.map(|it| it.log.rounds).unwrap_or_default();
    // The last round may have been rated since.
    copy.rounds.pop();
    copy.rounds.extend(log.rounds.iter().skip(copy.rounds.len()).cloned());
    let (host, inputs) = (host.clone(), Inputs::default());
    RECORDING.set(Some(Recording { host, play_on, log: copy, inputs }));
}

pub fn record_inputs(inputs: &Inputs) {
    RECORDING.with_borrow_mut(|it| it.iter_mut().for_each(|it| it.inputs.clone_from(inputs)));
}

/// The host has the whole log, and may move on to another.
pub fn erase() {
    RECORDING.set(None);
}

pub fn has_panicked() -> bool {
    HAS_PANICKED.get()
}

/// Stops play after a panic, saves it, and shows a way on.
pub fn rescue() {
    // One panic leads to others, in listeners that find things still borrowed.
    if HAS_PANICKED.replace(true) {
        return;
    }
    // This page stays if the rescue fails too.
    trouble::show_crash(false);
    let Some(Recording { host, play_on, log, inputs }) = RECORDING.take() else { return };
    let log = play_on(&log, &inputs).unwrap_or(log);
    host.save(&log);
    trouble::show_crash(true);
    dom::on_action(move |action, _| {
        if action == "download" {
            host.download(&log);
        }
    });
}

/// The log once its unfinished round has had the rest of `inputs`.
pub fn play_on<G: Game>(log: &Log, inputs: &Inputs) -> Option<Log> {
    let known = log.unfinished.as_ref()?.ticks as usize;
    let mut session = Session::<G>::resume(log).ok()?;
    inputs.iter().skip(known).for_each(|input| session.take(input));
    Some(session.log().clone())
}
