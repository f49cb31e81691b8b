use std::collections::BTreeSet;

use tightrope_determinism::maths::round_to;

use super::sheet::{Owner, Sheet};
use crate::results::{Exclusion, Results};

pub const NAME: &str = "participants.csv";

pub fn table<'a>(results: &'a Results) -> Sheet<'a, Owner<'a>> {
    let reasons = Exclusion::ALL.map(Exclusion::name).join(", ");
    let sheet = Sheet::of_participants(results.members(), |it| *it)
        .column("excluded_for", &format!("The first that applies of: {reasons}."), |(_, it)| {
            it.excluded.map(Exclusion::name)
        })
        .column("conditions", "In the order given, with | between them.", |(_, it)| {
            Vec::from_iter(it.conditions()).join("|")
        })
        .column("finish", "finished, screened-out or unfinished.", |(_, it)| it.record.ended.name())
        .column(
            "replay",
            "verified, play-verified, other-rules, no-verifier, differs, breaks-protocol or skipped.",
            |(_, it)| it.record.replay.name(),
        )
        .column("started_at", "In UTC, by the participant's clock.", |(_, it)| {
            it.record.started_at.as_deref()
        })
        .column("rounds", "Finished rounds, practice included.", |(_, it)| {
            it.record.rounds().count()
        })
        .column("minutes_played", "Without pauses, and with any unfinished round.", |(_, it)| {
            round_to(it.record.minutes_played(), 2)
        })
        .column("failed_checks", "Attention checks failed.", |(_, it)| it.record.failed_checks())
        .column(
            "same_answers",
            "The longest run of one answer on a page's point scales.",
            |(_, it)| it.record.same_answers(),
        )
        .column("frame_rate", "Mean frames a second during play.", |(_, it)| {
            it.record.frame_rate.map(|it| round_to(it, 1))
        })
        .column(
            "hidden_seconds",
            "From each loss of focus in a game until play went on.",
            |(_, it)| it.record.hidden_seconds,
        )
        .column("reduced_motion", "TRUE if that setting was ever on.", |(_, it)| {
            it.record.reduced_motion
        })
        .column("high_contrast", "TRUE if that setting was ever on.", |(_, it)| {
            it.record.high_contrast
        })
        .column("reloads", "Times that the page was loaded again.", |(_, it)| it.record.reloads)
        .column("protocol_hash", "The version of the protocol.", |(_, it)| {
            it.record.protocol.as_deref()
        })
        .column(
            "file",
            "Where the log was read from. `[id]` hides what may be a recruiter's id.",
            |(_, it)| results.mask.source(&it.record.source),
        )
        .column(
            "place",
            "Their place among the design's conditions or orders, from 0.",
            |(_, it)| Some(it.record.assignment.as_ref()?.place),
        )
        .column("placed_by", "server, jatos, datapipe, chance, pilot or rehearsal.", |(_, it)| {
            Some(&*it.record.assignment.as_ref()?.by)
        })
        .column(
            "seed",
            "`s-` and the source of their randomness, which is too long for a number.",
            |(_, it)| Some(format!("s-{}", it.record.assignment.as_ref()?.seed)),
        )
        .column("device", "computer, tablet or phone.", |(_, it)| Some(it.record.device.as_ref()?.kind.name()))
        .column("screen_width", "In CSS pixels, at consent.", |(_, it)| Some(it.record.device.as_ref()?.screen[0]))
        .column("screen_height", "Likewise.", |(_, it)| Some(it.record.device.as_ref()?.screen[1]))
        .column("window_width", "Likewise.", |(_, it)| Some(it.record.device.as_ref()?.window[0]))
        .column("window_height", "Likewise.", |(_, it)| Some(it.record.device.as_ref()?.window[1]))
        .column("pixel_ratio", "Device pixels to a CSS pixel.", |(_, it)| Some(it.record.device.as_ref()?.pixel_ratio))
        .column("input", "What they played with: keyboard, touch or gamepad, with | between them.", |(_, it)| it.record.inputs().join("|"));
    let members = results.members().filter(|_| results.options.identifiers);
    let names = BTreeSet::from_iter(members.flat_map(|(_, it)| it.record.identifiers.keys()));
    names.into_iter().fold(sheet, |sheet, name| {
        let about = "From the recruiter's link. It may identify a person.";
        sheet.column(&format!("id_{name}"), about, |(_, it)| {
            it.record.identifiers.get(name).map(String::as_str)
        })
    })
}
