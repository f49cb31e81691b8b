use serde_json::json;

use super::sheet::{Owner, Sheet};
use crate::{intake::Session, results::Results};

pub const NAME: &str = "sessions.csv";

pub struct Row<'a> {
    owner: Owner<'a>,
    number: usize,
    session: &'a Session,
}

pub fn table<'a>(results: &'a Results) -> Sheet<'a, Row<'a>> {
    let rows = results.members().flat_map(|owner| {
        (1..).zip(&owner.1.record.sessions).map(move |(number, session)| Row {
            owner,
            number,
            session,
        })
    });
    Sheet::of_participants(rows, |it| it.owner)
        .column(
            "session",
            "A director's run, from 1. With memory carried over, blocks share one.",
            |it| it.number,
        )
        .column("release", "The release of Tightrope that it was played on.", |it| {
            &*it.session.release
        })
        .column("build", "A checksum of that build's games and directors.", |it| {
            it.session.build.as_deref()
        })
        .column("rules", "The version of the game when it began.", |it| it.session.game_version)
        .column("status", "open, completed or stopped. A study's sessions stay open.", |it| {
            json!(it.session.status).as_str().map(str::to_owned)
        })
        .column("setup", "The game, director, settings, seed and bot, as JSON.", |it| {
            &*it.session.setup
        })
        .column("unfinished", "The round that was under way when the log ends, as JSON.", |it| {
            it.session.unfinished.as_deref()
        })
        .column("frames", "Figures for the frames' times, as JSON.", |it| {
            it.session.frames.as_deref()
        })
}
