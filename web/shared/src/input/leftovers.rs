//! Tells a press that is meant for this page from one that was meant for the page before.
//!
//! Presses of one control that follow closely on each other form a run, and the whole run belongs to
//! the page on which it began. Times are in milliseconds, and places in CSS pixels.

use macroquad::math::IVec2;
use tightrope_games::Buttons;

/// A pause this long ends a run. A slow double click takes 500.
const PAUSE_MS: f64 = 600.0;
/// A player's taps come less regularly.
const PAUSE_IN_PLAY_MS: f64 = 1200.0;
/// Nobody answers a new page this quickly.
const REACTION_MS: f64 = 500.0;
/// How long before a page a press can be, and still be tried again just as that page comes.
const MEMORY_MS: f64 = 10_000.0;
/// How far a run strays from one press to the next. In play it is twice as far.
const MOUSE_REACH: i32 = 16;
const FINGER_REACH: i32 = 40;

#[derive(Clone, PartialEq)]
pub enum Control {
    Key(String),
    Gamepad(Buttons),
    Mouse(IVec2),
    Finger { id: i32, at: IVec2 },
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Screen {
    #[default]
    Page,
    Play,
    Pause,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Page {
    number: u32,
    screen: Screen,
}

struct Press {
    control: Control,
    meant_for: Page,
    at: f64,
}

#[derive(Default)]
pub struct Presses {
    page: Page,
    shown_at: f64,
    /// The page took the place of a game without being asked for.
    has_cut_in: bool,
    /// Oldest first.
    recent: Vec<Press>,
    held: Vec<Press>,
}

impl Presses {
    pub fn turn_page(&mut self, screen: Screen, now: f64) {
        let was_play = self.page.screen == Screen::Play;
        self.page = Page { number: self.page.number + 1, screen };
        (self.shown_at, self.has_cut_in) = (now, was_play && screen == Screen::Page);
        // Of the presses on a page, only the one that left it is likely to come again.
        let last = self.recent.pop().filter(|last| last.is_from_play() || !was_play);
        self.recent.retain(|it| it.is_from_play() && (was_play || it.is_running(now)));
        self.recent.extend(last);
    }

    /// Notes that `control` went down, and returns whether that is meant for this page.
    pub fn press(&mut self, control: Control, now: f64) -> bool {
        let earlier = self.earlier_page(&control, now);
        if earlier.is_none() {
            // Someone who has turned to another control has seen the page.
            self.recent.retain(|it| it.is_from_play() || it.control.place().is_some());
        }
        // A run never goes on into play, where it could hold a button off for good.
        let meant_for = earlier.filter(|_| self.page.screen != Screen::Play).unwrap_or(self.page);
        self.held.retain(|it| !it.control.is(&control));
        self.held.push(Press { control: control.clone(), meant_for, at: now });
        self.note(Press { control, meant_for, at: now });
        earlier.is_none()
    }

    /// Whether a key that is repeating went down on this page, and for it.
    pub fn is_held_for_page(&self, control: &Control) -> bool {
        self.held.iter().any(|it| it.control.is(control) && it.meant_for == self.page)
    }

    /// Notes that `control` came up, and returns whether its press was meant for this page.
    pub fn release(&mut self, control: Control, now: f64) -> bool {
        let Some(at) = self.held.iter().position(|it| it.control.is(&control)) else { return true };
        let Press { meant_for, .. } = self.held.remove(at);
        self.note(Press { control, meant_for, at: now });
        meant_for == self.page
    }

    /// A finger turned out to be scrolling, which is no part of a double tap.
    pub fn cancel(&mut self, control: &Control) {
        self.held.retain(|it| !it.control.is(control));
        self.recent.retain(|it| it.is_from_play() || !it.control.is(control));
    }

    /// Whether a click at `place` comes of a press that was meant for an earlier page.
    pub fn is_leftover_click(&self, place: IVec2, now: f64) -> bool {
        let latest = self.recent.iter().rfind(|it| it.is_near(place));
        latest.is_some_and(|it| it.meant_for != self.page && it.is_running(now))
    }

    /// Whether the press that was made last is meant for an earlier page.
    pub fn is_latest_leftover(&self) -> bool {
        self.recent.last().is_some_and(|it| it.meant_for != self.page)
    }

    /// The person has picked a control on this page, so the keys that follow are for that.
    pub fn forget_keys(&mut self) {
        self.recent.retain(|it| !matches!(it.control, Control::Key(_)));
    }

    fn earlier_page(&self, control: &Control, now: f64) -> Option<Page> {
        if self.page.screen == Screen::Play && control.place().is_none() {
            return None;
        }
        let is_too_soon = now - self.shown_at < REACTION_MS;
        let goes_on_from = |it: &&Press| {
            let is_same = control.place().map_or(it.control == *control, |at| it.is_near(at));
            let is_still_playing = self.has_cut_in && it.control.shares_device(control);
            is_same && it.is_running(now)
                || is_too_soon && now - it.at < MEMORY_MS && (is_same || is_still_playing)
        };
        // The game's own presses are never held against it after a pause.
        let is_earlier = |it: &&Press| {
            it.meant_for != self.page && !(it.is_from_play() && self.page.screen == Screen::Play)
        };
        self.recent.iter().filter(is_earlier).rfind(goes_on_from).map(|it| it.meant_for)
    }

    fn note(&mut self, press: Press) {
        self.recent.retain(|it| press.at - it.at < MEMORY_MS);
        self.recent.push(press);
    }
}

impl Press {
    fn is_from_play(&self) -> bool {
        self.meant_for.screen == Screen::Play
    }

    fn is_running(&self, now: f64) -> bool {
        // The keys and the stick that steered are wanted at once for the page's own controls.
        let is_tap = self.control.place().is_some() || self.control == Control::Gamepad(Buttons::A);
        now - self.at < if self.is_from_play() && is_tap { PAUSE_IN_PLAY_MS } else { PAUSE_MS }
    }

    fn is_near(&self, place: IVec2) -> bool {
        let reach = if let Control::Mouse(_) = self.control { MOUSE_REACH } else { FINGER_REACH };
        let reach = if self.is_from_play() { 2 * reach } else { reach };
        self.control.place().is_some_and(|own| (own - place).abs().max_element() <= reach)
    }
}

impl Control {
    fn place(&self) -> Option<IVec2> {
        match self {
            Self::Mouse(at) | Self::Finger { at, .. } => Some(*at),
            Self::Key(_) | Self::Gamepad(_) => None,
        }
    }

    /// The same key, button or pointer, wherever it has moved to.
    fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Mouse(_), Self::Mouse(_)) => true,
            (Self::Finger { id, .. }, Self::Finger { id: other, .. }) => id == other,
            _ => self == other,
        }
    }

    /// Each key stands alone, since most do nothing in a game.
    fn shares_device(&self, other: &Self) -> bool {
        !matches!(self, Self::Key(_))
            && std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}

#[cfg(test)]
mod tests {
    use macroquad::math::ivec2;
    use tightrope_determinism::Seed;

    use super::*;

    fn finger(x: i32, y: i32) -> Control {
        Control::Finger { id: 1, at: ivec2(x, y) }
    }

    fn controls() -> [Control; 4] {
        let (key, mouse) = (Control::Key("Enter".into()), Control::Mouse(ivec2(300, 700)));
        [key, mouse, finger(300, 700), Control::Gamepad(Buttons::A)]
    }

    fn tap(presses: &mut Presses, control: &Control, now: f64) -> bool {
        presses.press(control.clone(), now) & presses.release(control.clone(), now + 20.0)
    }

    fn after(first: Screen, control: &Control, second: Screen, shown_at: f64) -> Presses {
        let mut presses = Presses::default();
        presses.turn_page(first, -5000.0);
        assert!(tap(&mut presses, control, 0.0));
        presses.turn_page(second, shown_at);
        presses
    }

    #[test]
    fn a_second_press_is_ignored_until_there_is_a_pause() {
        for control in controls() {
            for (at, is_taken) in [(120.0, false), (550.0, false), (650.0, true)] {
                let mut presses = after(Screen::Page, &control, Screen::Page, 20.0);
                assert_eq!(tap(&mut presses, &control, at), is_taken);
            }
        }
    }

    #[test]
    fn a_page_that_was_waited_for_ignores_another_try_as_it_comes() {
        for (at, is_taken) in [(3100.0, false), (3600.0, true)] {
            let mut presses = after(Screen::Page, &finger(9, 9), Screen::Page, 20.0);
            presses.turn_page(Screen::Page, 3000.0);
            assert_eq!(tap(&mut presses, &finger(9, 9), at), is_taken);
        }
    }

    #[test]
    fn another_place_or_key_is_taken_at_once() {
        let mut presses = after(Screen::Page, &finger(300, 700), Screen::Page, 20.0);
        assert!(tap(&mut presses, &finger(300, 600), 50.0));
        assert!(!presses.is_leftover_click(ivec2(300, 600), 70.0));

        let [enter, down] = ["Enter", "ArrowDown"].map(|code| Control::Key(code.into()));
        let mut presses = after(Screen::Page, &enter, Screen::Page, 20.0);
        assert!(tap(&mut presses, &down, 50.0) && tap(&mut presses, &enter, 100.0));
    }

    #[test]
    fn a_press_that_is_held_belongs_to_its_page_for_however_long() {
        for control in controls() {
            let mut presses = Presses::default();
            presses.press(control.clone(), 0.0);
            assert!(presses.is_held_for_page(&control));
            presses.turn_page(Screen::Page, 100.0);
            assert!(!presses.is_held_for_page(&control) && !presses.release(control, 60_000.0));
        }
    }

    #[test]
    fn a_page_that_cuts_into_play_ignores_a_tap_anywhere_at_first_but_a_pause_does_not() {
        for (screen, is_taken) in [(Screen::Page, false), (Screen::Pause, true)] {
            let mut presses = after(Screen::Play, &finger(50, 700), screen, 2000.0);
            assert_eq!(tap(&mut presses, &finger(330, 700), 2200.0), is_taken);
        }
    }

    #[test]
    fn a_game_loses_no_more_than_the_second_half_of_a_double_click() {
        let mut presses = after(Screen::Page, &finger(300, 700), Screen::Play, 20.0);
        let taken = [200.0, 700.0, 900.0].map(|at| tap(&mut presses, &finger(300, 700), at));
        assert_eq!(taken, [false, true, true]);
    }

    #[test]
    fn two_thumbs_that_go_on_tapping_reach_no_page() {
        for seed in 0..200 {
            let mut chance = Seed::new(seed).stream("taps", 0);
            let mut presses = after(Screen::Play, &finger(60, 700), Screen::Play, 20.0);
            let mut now = 0.0;
            for step in 0..60 {
                now += f64::from(50 + chance.below(450) as i32);
                if step == 10 || step > 10 && chance.below(10) == 0 {
                    presses.turn_page(Screen::Page, now - 10.0);
                }
                let [x, y] = [[60, 300][step % 2], 700].map(|it| it + chance.below(60) as i32);
                assert_eq!(tap(&mut presses, &finger(x, y), now), step < 10, "seed {seed}");
                assert_eq!(presses.is_leftover_click(ivec2(x, y), now + 20.0), step >= 10);
            }
            assert!(tap(&mut presses, &finger(300, 700), now + 1300.0));
        }
    }
}
