//! How far a descent has come, and what was found and met on it.

use macroquad::math::ivec2;
use maud::{Markup, html};
use serde::Deserialize;
use tightrope_games::roguelike::{Descent, Hero, Kind, Pack, Sight, Source, Zone};
use tightrope_log::RoundRecord;

use super::{actors, epilogue, names};
use crate::{
    messages::{Message, say},
    pages::pictures::inline,
};

pub fn journey(rounds: &[RoundRecord]) -> Markup {
    let next = Descent::after(rounds.last());
    let pack = rounds.last().and_then(Pack::after).unwrap_or_default();
    let sum = |name: &str| rounds.iter().filter_map(|it| it.measures[name].as_u64()).sum::<u64>();
    let falls = rounds.iter().filter(|round| !round.won).count() as u64;
    let met = |round: &RoundRecord| Vec::<Kind>::deserialize(&round.measures["met"]);
    let met = Vec::from_iter(rounds.iter().flat_map(met).flatten());
    let is_met = |kind: &Kind| met.contains(kind);
    let count = Kind::ALL.into_iter().filter(is_met).count();
    let totals = [
        ("roguelike-total-slain", sum("slain")),
        ("roguelike-total-coins", sum("coins")),
        ("roguelike-total-falls", falls),
    ];
    html! {
        section.descent {
            @if let Some(next) = &next {
                header { (track(next.depth)) b { (say(names::place(next.depth))) } }
            } @else {
                figure { (inline(ivec2(240, 90), |scene| epilogue::draw(epilogue::TICKS, scene))) }
                (epilogue::words())
            }
            dl.totals { @for (id, total) in totals { div { dt { (say(id)) } dd { (total) } } } }
            @if !pack.relics.is_empty() {
                h3 { (say("roguelike-relics")) }
                ul { @for relic in pack.relics { (entry(names::relic_icon(relic), names::relic(relic), names::power(relic))) } }
            }
            h3 { (say(Message::new("roguelike-met").with("met", count).with("all", Kind::ALL.len()))) }
            ul {
                @for kind in Kind::ALL.into_iter().filter(is_met) {
                    (entry(portrait(kind, false), names::monster(kind), names::trick(kind)))
                }
                li.unmet { @for kind in Kind::ALL.into_iter().filter(|it| !is_met(it)) { (portrait(kind, true)) } }
            }
        }
    }
}

/// The nine floors, lit as far as `depth`.
pub fn track(depth: u32) -> Markup {
    html! {
        ol.floors aria-hidden="true" {
            @for floor in 1..=Descent::FLOORS {
                li.done[floor < depth].here[floor == depth] data-zone=(Zone::at(floor) as u8) { (floor) }
            }
        }
    }
}

pub fn tally(sight: &Sight) -> Vec<(Message, u32)> {
    let line = |source: Source| {
        let id = match source {
            Source::Keys if sight.has_lair() => "roguelike-tally-flames",
            Source::Keys => "roguelike-tally-keys",
            Source::Coins => "roguelike-tally-coins",
            Source::Slaying => "roguelike-total-slain",
            Source::Sneaking => "roguelike-tally-sneaking",
            Source::Floor => "roguelike-tally-floor",
            Source::Hearts => "roguelike-tally-hearts",
        };
        (Message::new(id), sight.points(source))
    };
    Source::ALL.into_iter().map(line).filter(|(_, points)| *points > 0).collect()
}

pub fn recap(round: &RoundRecord) -> Option<Message> {
    let measure = |name: &str| u32::deserialize(&round.measures[name]).ok();
    let rooms = round.measures["rooms"].as_array()?;
    let is_unhurt = rooms.iter().all(|room| room["hearts_lost"] == 0);
    Some(match (round.won, measure("hearts")?) {
        (false, _) => Message::new("roguelike-recap-fell").with("count", rooms.len().max(1)),
        (true, hearts) if is_unhurt && hearts == u32::from(Hero::HEARTS) => {
            "roguelike-recap-unhurt".into()
        }
        (true, hearts) => Message::new("roguelike-recap-won").with("count", hearts),
    })
}

fn portrait(kind: Kind, is_dim: bool) -> Markup {
    let (sprite, height) = actors::look(kind);
    names::icon(sprite, 0, (height + 1).max(20), is_dim)
}

fn entry(icon: Markup, name: Message, text: Message) -> Markup {
    html! { li { (icon) div { strong { (say(name)) } small { (say(text)) } } } }
}
