//! A row for everything that happened in play. It is far larger than the logs, so it is written a log at a time.

use std::io::{self, Write};

use tightrope_determinism::maths::round_to;
use tightrope_log::Happening;

use super::sheet::{Owner, Sheet};
use crate::{
    intake::Block,
    results::{Cohort, Member},
};

pub const NAME: &str = "events.csv";

pub struct Row<'a> {
    owner: Owner<'a>,
    block: &'a Block,
    /// Its round's place among all the participant's rounds, and within the block.
    places: [usize; 2],
    happening: &'a Happening,
}

pub fn write_header(out: &mut dyn Write) -> io::Result<()> {
    table([].into_iter()).write(out)
}

/// `sessions` has what happened in each of the member's sessions, in order.
pub fn write_rows<'a>(
    cohort: &'a Cohort<'a>,
    member: &'a Member<'a>,
    sessions: &'a [Vec<Happening>],
    out: &mut dyn Write,
) -> io::Result<()> {
    let (blocks, mut before) = (&member.record.blocks, 0);
    let mut rounds_done = vec![0; sessions.len()];
    let rows = blocks.iter().enumerate().flat_map(move |(at, block)| {
        let (all, earlier, in_session) =
            (&sessions[block.session], before, rounds_done[block.session]);
        (before, rounds_done[block.session]) =
            (before + block.rounds.len(), in_session + block.rounds.len());
        // A round that was never finished belongs to its session's last block.
        let is_last = blocks[at + 1..].iter().all(|later| later.session != block.session);
        let last = in_session + block.rounds.len() + usize::from(is_last);
        let [start, end] =
            [in_session, last].map(|round| all.partition_point(|it| it.round as usize <= round));
        all[start..end].iter().map(move |happening| {
            let place = happening.round as usize - in_session;
            Row { owner: (cohort, member), block, places: [earlier + place, place], happening }
        })
    });
    table(rows).write_rows(out)
}

pub(super) fn table<'a>(rows: impl Iterator<Item = Row<'a>> + 'a) -> Sheet<'a, Row<'a>> {
    Sheet::of_participants(rows, |it| it.owner)
        .column("condition", "As in rounds.csv.", |it| it.owner.1.condition_of(&it.block.condition))
        .column("step", "As in rounds.csv.", |it| it.owner.1.step_name(&it.block.step))
        .column("order", "As in rounds.csv. Empty for a round that was never finished.", |it| (it.places[1] <= it.block.rounds.len()).then_some(it.places[0]))
        .column("round", "Its place in its block, from 1.", |it| it.places[1])
        .column("game", "The game's name.", |it| &*it.block.game)
        .column("tick", "Sixtieths of a second into the round.", |it| it.happening.tick)
        .column("event", "One of the game's events, or `segment` as a segment, a room or a wave is entered.", |it| &*it.happening.event)
        .column("x", "Where the player was: in tiles, or the shooter's pixels, or the fighter's inches.", |it| it.happening.x.map(|x| round_to(x, 3)))
        .column("y", "Likewise. It runs upwards in the platformer and the fighter, and downwards in the rest.", |it| it.happening.y.map(|y| round_to(y, 3)))
        .column("detail", "What hurt or was taken, the segment's number, or the fighter who acted, whose place is then given.", |it| it.happening.detail.as_deref())
}
