use std::{cmp::Reverse, collections::BTreeMap, rc::Rc};

use tightrope_determinism::maths::round_to;
use tightrope_log::{Declaration, Role};

use super::sheet::{Cell, Owner, Sheet};
use crate::{
    intake::{Block, Place, Round},
    results::Results,
};

pub const NAME: &str = "rounds.csv";
/// Over twice what the five games and their directors have between them.
const MAX_FIELDS: usize = 512;

pub struct Row<'a> {
    owner: Owner<'a>,
    /// Among all the participant's rounds, and within the block.
    places: [usize; 2],
    block: &'a Block,
    round: &'a Round,
    /// Where the block's rounds hold each of the table's fields.
    fields: Rc<[Option<Place>]>,
}

pub fn table<'a>(results: &'a Results) -> Sheet<'a, Row<'a>> {
    let names: Rc<[&str]> = field_names(results).into();
    let blocks = || results.members().flat_map(|(_, it)| &it.record.blocks);
    let played =
        Vec::from_iter(results.games.iter().filter(|game| blocks().any(|it| it.game == game.game)));
    let causes = String::from_iter(
        played.iter().map(|it| format!(" In the {}: {}.", it.game, it.causes.join(", "))),
    );
    let columns = names.clone();
    let rows = results.members().flat_map(move |owner| {
        let mut rows = Vec::new();
        for block in &owner.1.record.blocks {
            let own = BTreeMap::from_iter(block.fields.all());
            let fields = Rc::from_iter(columns.iter().map(|name| own.get(name).copied()));
            for (place, round) in (1..).zip(&block.rounds) {
                let places = [rows.len() + 1, place];
                rows.push(Row { owner, places, block, round, fields: fields.clone() });
            }
        }
        rows
    });
    let sheet = Sheet::of_participants(rows, |it| it.owner)
        .column(
            "condition",
            "Empty for a step that belongs to none. In free play, the director.",
            |it| it.owner.1.condition_of(&it.block.condition),
        )
        .column("step", "The id of the protocol's step.", |it| it.owner.1.step_name(&it.block.step))
        .column("role", "block, practice or checkpoint. The report measures only blocks.", |it| {
            match it.block.role {
                Role::Practice => "practice",
                Role::Checkpoint => "checkpoint",
                _ => "block",
            }
        })
        .column("order", "Its place among all the participant's rounds, from 1.", |it| it.places[0])
        .column("round", "Its place in its block, from 1.", |it| it.places[1])
        .column("game", "The game's name.", |it| &*it.block.game)
        .column("director", "The director's name.", |it| &*it.block.director)
        .column("game_version", "The version of the game that played it.", |it| {
            it.block.versions[it.places[1] - 1].game
        })
        .column("director_version", "The version of the director that dealt it.", |it| {
            it.block.versions[it.places[1] - 1].director
        })
        .column("difficulty", "On the game's scale from 0 to 1.", |it| it.round.difficulty)
        .column("won", "TRUE if the player won.", |it| it.round.won)
        .column("margin", "From -1 (lost at once) to 1 (won with ease).", |it| it.round.margin)
        .column("cause", &format!("Why it ended.{causes}"), |it| &*it.round.cause)
        .column("score", "The points scored in it.", |it| it.round.score)
        .column("seconds", "Its length, without pauses.", |it| round_to(it.round.seconds(), 3))
        .column("challenges", "The segments, rooms, waves, foes or exchanges met.", |it| {
            it.round.challenges
        })
        .column("challenges_won", "How many of them were passed.", |it| it.round.challenges_won)
        .column(
            "lost_in",
            "The segment or room in which it was lost, as a node of the game's graph.",
            |it| it.round.lost_in,
        )
        .column("liked", "The player's thumb, if they gave one.", |it| it.round.liked)
        .column(
            "target",
            "The success rate that the director aimed at, or else the protocol's.",
            |it| it.block.target,
        )
        .column("estimate", "The difficulty at which the director expected that rate.", |it| {
            it.round.estimate
        })
        .column("estimate_low", "The lower end of its 90% interval.", |it| {
            it.round.interval.map(|it| it[0])
        })
        .column("estimate_high", "The upper end.", |it| it.round.interval.map(|it| it[1]))
        .column("predicted", "The director's chance of a win.", |it| it.round.predicted)
        .column("reason", "Why the director chose this round.", |it| &*it.round.reason)
        .column("session", "Its session's number in sessions.csv.", |it| it.block.session + 1)
        .column("session_round", "Its place in that session, from 1.", |it| it.round.number);
    names.iter().enumerate().fold(sheet, |sheet, (at, name)| {
        sheet.column(name, &meaning(name, &played), move |it| match it.fields[at] {
            Some(Place::Figure(at)) => it.round.fields.figure(at).into(),
            Some(Place::Text(at)) => it.round.fields.text(at).into(),
            None => Cell::Empty,
        })
    })
}

/// In the alphabet's order. If there are too many, the rarest are left out.
fn field_names<'a>(results: &'a Results) -> Vec<&'a str> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    let blocks = results.members().flat_map(|(_, it)| &it.record.blocks);
    for (name, _) in blocks.flat_map(|block| block.fields.all()) {
        *counts.entry(name).or_default() += 1;
    }
    let mut names = Vec::from_iter(counts.keys().copied());
    names.sort_by_key(|name| Reverse(counts[name]));
    names.truncate(MAX_FIELDS);
    names.sort_unstable();
    names
}

fn meaning(name: &str, played: &[&Declaration]) -> String {
    let forms = "A flag is 1 or 0, and a list is JSON.";
    let declared = Vec::from_iter(played.iter().filter_map(|game| {
        let measure = game.measures.iter().find(|it| name.strip_prefix("measures_") == Some(it.0));
        let figure = game.figures.iter().find(|it| it.name == name);
        let meaning = measure.map(|it| it.1).or(figure.map(|it| it.meaning))?;
        Some(format!("In the {}: {meaning}", game.game))
    }));
    match name.split_once('_') {
        _ if !declared.is_empty() => declared.join(" "),
        Some((part @ ("plan" | "measures"), field)) => {
            format!("`{field}` in the log's `{part}`; see the game's page. {forms}")
        }
        Some(("evidence", field)) => format!("`{field}` in the director's `evidence`. {forms}"),
        Some(_) => "1 for each challenge passed and 0 for each failed, as JSON.".into(),
        None => "The difficulty that the player asked for.".into(),
    }
}
