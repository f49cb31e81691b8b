use std::collections::BTreeSet;

use tightrope_determinism::maths::round_to;
use tightrope_session::study::Role;

use super::sheet::{Owner, Sheet};
use crate::{
    intake::{Block, Round},
    results::Results,
};

pub const NAME: &str = "rounds.csv";
/// Over three times what the five games have between them.
const MAX_FIGURES: usize = 256;

pub struct Row<'a> {
    owner: Owner<'a>,
    /// Among all the participant's rounds, and within the block.
    places: [usize; 2],
    block: &'a Block,
    round: &'a Round,
}

pub fn table<'a>(results: &'a Results) -> Sheet<'a, Row<'a>> {
    let rows = results.members().flat_map(|owner| {
        let blocks = owner.1.record.blocks.iter();
        let rounds = blocks.flat_map(|block| (1..).zip(&block.rounds).map(move |it| (block, it)));
        (1..).zip(rounds).map(move |(order, (block, (place, round)))| Row {
            owner,
            places: [order, place],
            block,
            round,
        })
    });
    let sheet = Sheet::of_participants(rows, |it| it.owner)
        .column(
            "condition",
            "Empty for a step that belongs to none. In free play, the director.",
            |it| it.owner.1.record.condition_of(&it.block.condition),
        )
        .column("step", "The id of the protocol's step.", |it| &*it.block.step)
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
        .column("difficulty", "On the game's scale from 0 to 1.", |it| it.round.difficulty)
        .column("won", "TRUE if the player won.", |it| it.round.won)
        .column("margin", "From -1 (lost at once) to 1 (won with ease).", |it| it.round.margin)
        .column("cause", "Why it ended.", |it| &*it.round.cause)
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
        .column("target", "The success rate that the director aimed at.", |it| it.block.target)
        .column("estimate", "The difficulty at which the director expected that rate.", |it| {
            it.round.estimate
        })
        .column("estimate_low", "The lower end of its 90% interval.", |it| {
            it.round.interval.map(|it| it[0])
        })
        .column("estimate_high", "The upper end.", |it| it.round.interval.map(|it| it[1]))
        .column("predicted", "The director's chance of a win.", |it| it.round.predicted)
        .column("reason", "Why the director chose this round.", |it| &*it.round.reason);
    let blocks = results.members().flat_map(|(_, it)| &it.record.blocks);
    let figures = BTreeSet::from_iter(blocks.flat_map(|block| &block.figures));
    figures.into_iter().take(MAX_FIGURES).fold(sheet, |sheet, name| {
        let about = match name.split_once('_') {
            Some((part @ ("plan" | "measures"), field)) => {
                format!("`{field}` in the log's `{part}`; see the game's page. A flag is 1 or 0.")
            }
            _ => "The life that this side took for each blow thrown.".to_owned(),
        };
        sheet.column(name, &about, |it| it.block.figure(it.round, name))
    })
}
