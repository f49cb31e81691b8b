//! What stands round the viewer's picture.

use maud::{Markup, html};
use tightrope_analysis::intake::Record;
use tightrope_games::Buttons;
use tightrope_log::{Role, RoundRecord};
use tightrope_shared::messages::{say, say_all};

use crate::replay_player::{ReplayPlayer, ViewableGame};

pub const SIZE: [i32; 2] = [480, 270];
const DIRECTIONS: [(Buttons, &str); 4] =
    [(Buttons::LEFT, "←"), (Buttons::UP, "↑"), (Buttons::DOWN, "↓"), (Buttons::RIGHT, "→")];

pub fn markup() -> Markup {
    html! {
        section #viewer.card hidden {
            h2 { "Replays" }
            div.pickers {
                label { "Participant" select #participant data-change="participant" {} }
                label { "Round" select #round data-change="round" {} }
            }
            div #standing {}
            div #viewer-problem role="alert" {}
            div #screen {
                div {
                    canvas #picture width=(SIZE[0]) height=(SIZE[1]) role="img" aria-label="The round, as it was played" {}
                    div.transport {
                        button #play.primary data-action="play" { "Play" }
                        input #scrubber type="range" min="0" value="0" aria-label="Tick";
                        span #clock {}
                        select #speed data-change="speed" aria-label="Speed" {
                            @for speed in [0.25, 0.5, 1.0, 2.0, 4.0, 8.0] { option value=(speed) selected[speed == 1.0] { (speed) "×" } }
                        }
                    }
                }
                div.beside { div #decision {} div #moment {} }
            }
        }
    }
}

/// Rounds are numbered as in the report's plots, which count each condition's from 1.
pub fn round_options(record: &Record) -> Markup {
    let mut labels = Vec::new();
    for (block, before) in record.blocks.iter().zip(record.rounds_before_blocks()) {
        let step = Some(&*block.step).filter(|_| block.has_own_game || block.role != Role::Block);
        let parts = record.condition_of(&block.condition).into_iter().chain(step);
        let part = Vec::from_iter(parts).join(", ");
        labels.extend((before + 1..).zip(&block.rounds).map(|(number, round)| {
            let result = if round.won { "won" } else { "lost" };
            format!("{part}, round {number}: difficulty {}, {result}", percent(round.difficulty))
        }));
    }
    html! { @for (at, label) in labels.iter().enumerate() { option value=(at) { (label) } } }
}

pub fn decision(game: &ViewableGame, round: &RoundRecord) -> Markup {
    let decision = &round.decision;
    let interval = decision.interval.map(|ends| ends.map(|it| percent(it.get())));
    html! {
        h3 { "Director: " code { (round.director) } }
        div.scale aria-hidden="true" {
            @if let Some([low, high]) = interval { span.band style={ "left:" (low) "%;width:" (high - low) "%" } {} }
            @if let Some(estimate) = decision.estimate { span.estimate style={ "left:" (percent(estimate.get())) "%" } {} }
            span.served style={ "left:" (percent(round.difficulty)) "%" } {}
        }
        dl {
            dt.served { "Difficulty" } dd { (percent(round.difficulty)) " of 100" }
            dt.estimate { "Estimate" }
            dd {
                @match decision.estimate { Some(estimate) => (percent(estimate.get())), None => "It makes none" }
                @if let Some([low, high]) = interval { " (" (low) " to " (high) ")" }
            }
            @if let Some(chance) = decision.predicted { dt { "Chance of a win" } dd { (percent(chance)) "%" } }
            dt { "Result" } dd.won[round.won].lost[!round.won] { ((game.info)().verdict(&round.cause)) }
        }
        p.reason { (decision.reason) }
    }
}

/// The buttons held, the game's events and words, and the latest change that a director made mid-round.
pub fn moment(
    game: &ViewableGame,
    replay_player: &dyn ReplayPlayer,
    round: &RoundRecord,
    tick: u32,
) -> Markup {
    let controls = (game.info)().controls.iter().map(|it| (it.button, say(it.label)));
    let mut changes =
        game.declared.changes.and_then(|it| round.measures[it].as_array()).into_iter().flatten();
    let remarks = replay_player.remarks();
    let latest = changes.rfind(|change| change["tick"].as_u64() <= Some(tick.into()));
    html! {
        p.held { @for (button, label) in DIRECTIONS.map(|(button, arrow)| (button, arrow.to_owned())).into_iter().chain(controls) { kbd.down[replay_player.buttons().has(button)] { (label) } " " } }
        p.events { @for event in game.declared.events { span.recent[replay_player.is_recent(event)] { (event) } " " } }
        @if !remarks.is_empty() { p { (say_all(&remarks)) } }
        @if let Some(reason) = latest.and_then(|change| change["reason"].as_str()) { p.reason { (reason) } }
    }
}

fn percent(share: f64) -> f64 {
    (100.0 * share).round()
}
