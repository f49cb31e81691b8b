//! Everything that is HTML: menus, results, warnings, and the words over the game.

pub mod choose;
pub mod home;
pub mod logs;
pub mod notices;
pub mod overlay;
pub mod pause;
mod plot;
pub mod summary;
pub mod trouble;

use maud::{Markup, html};
use tightrope_games::TICKS_PER_SECOND;

use crate::views::Control;

/// The buttons of a game on every device.
fn controls_table(controls: &[Control]) -> Markup {
    html! {
        table.controls {
            thead { tr { td {} th { "Keyboard" } th { "Gamepad" } th { "Touch" } } }
            tbody {
                tr { th { "Move" } td { kbd { "Arrows" } " " kbd { "WASD" } } td { "Stick" } td { "Drag" } }
                @for control in controls {
                    tr { th { (control.label) } td { kbd { (control.key) } } td { (control.gamepad()) } td { @if control.has_pad() { "Button" } @else { "Its icon" } } }
                }
                tr { th { "Pause" } td { kbd { "Esc" } } td { "Start" } td { "Button" } }
            }
        }
    }
}

/// Ticks as minutes and seconds.
fn duration(ticks: u64) -> String {
    let seconds = ticks / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

fn percent(share: f64) -> String {
    format!("{}%", (100.0 * share).round())
}
