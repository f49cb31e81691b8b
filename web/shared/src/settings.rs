//! The player's preferences on this page, and what they come to once the system has had its say.

use std::cell::{Cell, RefCell};

use js_sys::{Function, Promise, Reflect};
use tightrope_log::PlayerSettings;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::{
    dom,
    storage::{Local, Preferences},
};

const LESS_MOTION: &str = "(prefers-reduced-motion: reduce)";
const MORE_CONTRAST: &str = "(prefers-contrast: more)";

thread_local! {
    static PREFERENCES: RefCell<Preferences> = RefCell::new(Preferences::load(&Local).unwrap_or_default());
    /// Asked for on every frame, so it is worked out only when something changes.
    static IN_USE: RefCell<PlayerSettings> = RefCell::default();
    static IS_STORED: Cell<bool> = const { Cell::new(true) };
}

/// Applies the stored preferences, and follows the system and other tabs from then on.
pub fn start() {
    apply();
    dom::listen(&dom::document(), "fullscreenchange", |_| apply());
    dom::listen(&dom::window(), "storage", |event| {
        if is_change_elsewhere(event)
            && let Some(stored) = Preferences::load(&Local)
        {
            PREFERENCES.set(stored);
            apply();
        }
    });
    for query in [LESS_MOTION, MORE_CONTRAST] {
        if let Ok(Some(list)) = dom::window().match_media(query) {
            dom::listen(&list, "change", |_| apply());
        }
    }
}

/// Whether a `storage` event tells of new preferences.
pub fn is_change_elsewhere(event: &web_sys::Event) -> bool {
    Reflect::get(event, &"key".into()).is_ok_and(|key| key == Preferences::KEY)
}

pub fn read<T>(read: impl FnOnce(&Preferences) -> T) -> T {
    PREFERENCES.with_borrow(read)
}

pub fn change(change: &dyn Fn(&mut Preferences)) {
    IS_STORED.set(PREFERENCES.with_borrow_mut(|preferences| preferences.change(&Local, change)));
    apply();
}

/// Whether the latest change will outlast this page.
pub fn is_stored() -> bool {
    IS_STORED.get()
}

pub fn in_use() -> PlayerSettings {
    IN_USE.with_borrow(PlayerSettings::clone)
}

pub fn choose_reduced_motion(is_on: bool) {
    change(&|it| it.reduced_motion = unless_system_agrees(is_on, LESS_MOTION));
}

pub fn choose_high_contrast(is_on: bool) {
    change(&|it| it.high_contrast = unless_system_agrees(is_on, MORE_CONTRAST));
}

pub fn choose_fullscreen(is_on: bool) {
    change(&|it| it.fullscreen = is_on);
    if !is_on && is_fullscreen() {
        dom::document().exit_fullscreen();
    }
    restore_fullscreen();
}

pub fn is_fullscreen() -> bool {
    dom::document().fullscreen_element().is_some()
}

/// Fills the screen if that is the player's wish. Browsers allow it only during a press.
pub fn restore_fullscreen() {
    // web-sys drops the promise, and a refusal would then be reported as an error.
    let request = || -> Option<Promise> {
        let root = dom::document().document_element()?;
        let method: Function =
            Reflect::get(&root, &"requestFullscreen".into()).ok()?.dyn_into().ok()?;
        method.call0(&root).ok()?.dyn_into().ok()
    };
    if read(|it| it.fullscreen)
        && !is_fullscreen()
        && let Some(answer) = request().map(JsFuture::from)
    {
        spawn_local(async { _ = answer.await });
    }
}

/// Choosing what the system asks for goes back to following it.
fn unless_system_agrees(is_on: bool, query: &str) -> Option<bool> {
    (is_on != dom::matches_media(query)).then_some(is_on)
}

fn apply() {
    let mut in_use = PlayerSettings::default();
    read(|it| {
        in_use.volume = if it.sound { it.volume.min(100) } else { 0 };
        in_use.music = Some(if it.sound { it.music.min(100) } else { 0 });
        in_use.reduced_motion =
            it.reduced_motion.unwrap_or_else(|| dom::matches_media(LESS_MOTION));
        in_use.high_contrast =
            it.high_contrast.unwrap_or_else(|| dom::matches_media(MORE_CONTRAST));
        in_use.keys.extend(it.keys.iter().map(|key| (key.code.clone(), key.button)));
    });
    in_use.fullscreen = is_fullscreen();
    dom::mark_body("motion", if in_use.reduced_motion { "reduced" } else { "full" });
    dom::mark_body("contrast", if in_use.high_contrast { "high" } else { "usual" });
    IN_USE.set(in_use);
}
