//! Checks one log, and boils it down to a record.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::json;
use tightrope_determinism::Checksum;
use tightrope_log::{
    Declaration, Grade, InterruptionKind, Log, Mode, Role, Setup, Status, Verifier,
};
use tightrope_study::{Finish, StudyLog, protocol::Protocol};

use super::{
    Block, Ended, Fault, Found, Record, Replay, Round, Session, Sessions, Source, free_choice,
    json_text,
};

#[derive(Serialize, Deserialize)]
pub struct Examined {
    pub record: Record,
    /// Only of a log that keeps to it.
    pub protocol: Option<Protocol>,
}

impl Found {
    pub fn examine(
        self,
        verifier: Option<Verifier>,
        games: &[Declaration],
    ) -> Result<Examined, Fault> {
        let Self { source, text } = self;
        match examine(&source.file, &text, verifier, games) {
            Ok(Examined { record, protocol }) => {
                Ok(Examined { record: Record { source, ..record }, protocol })
            }
            Err(message) => Err(Fault::in_text(source, message, &text)),
        }
    }
}

/// With no `verifier`, nothing is replayed. The error says what is wrong with the log, and what to do.
pub fn examine(
    source: &str,
    text: &str,
    verifier: Option<Verifier>,
    games: &[Declaration],
) -> Result<Examined, String> {
    let sessions = Sessions::read(text)?;
    sessions.check_ranges()?;
    let Sessions { logs, study } = sessions;
    let breach = study.as_ref().and_then(|it| it.check().err());
    let frames = || logs.iter().filter_map(|log| log.frames.as_ref().map(|it| &it.interval));
    let frame_count: f64 = frames().map(|it| it.count as f64).sum();
    let frame_rate = 1000.0 * frame_count / frames().map(|it| it.total_ms).sum::<f64>();
    let settings = || logs.iter().flat_map(|log| &log.player_settings).map(|it| &it.settings);
    let mut record = Record {
        id: String::new(),
        source: Source::file(source),
        started_at: None,
        simulated: logs.iter().any(|log| log.simulated || log.setup.bot.is_some()),
        study: None,
        protocol: None,
        ended: Ended::Unfinished,
        identifiers: Default::default(),
        assignment: None,
        device: None,
        conditions: Vec::new(),
        sessions: logs.iter().map(session).collect(),
        blocks: Vec::new(),
        pages: Vec::new(),
        replay: match &breach {
            Some(breach) => Replay::BreaksProtocol(format!("{:.300}", breach.to_string())),
            None => verifier.map_or(Replay::Skipped, |verifier| verify(&logs, verifier)),
        },
        ticks: logs.iter().map(Log::ticks).sum(),
        reloads: 0,
        page_reloads: Vec::new(),
        reduced_motion: settings().map(|it| it.reduced_motion).max(),
        high_contrast: settings().map(|it| it.high_contrast).max(),
        frame_rate: frame_rate.is_finite().then_some(frame_rate),
        hidden_seconds: logs.iter().map(hidden_ms).fold(0.0, |sum, ms| sum + ms) / 1000.0,
    };
    let protocol = match study {
        Some(study) => Some(fill_from_study(&mut record, study, &logs, games)),
        None => {
            fill_from_free_play(&mut record, &logs[0], games);
            None
        }
    };
    record.blocks.iter_mut().for_each(|block| block.rounds.shrink_to_fit());
    record.pages.iter_mut().for_each(|page| page.answers.shrink_to_fit());
    Ok(Examined { record, protocol: protocol.filter(|_| breach.is_none()) })
}

fn session(log: &Log) -> Session {
    let unfinished = log.unfinished.as_ref().map(|it| {
        json!({"number": it.number, "ticks": it.ticks, "choice": it.choice, "decision": it.decision, "plan": it.plan})
    });
    Session {
        release: log.release.as_str().into(),
        game_version: log.first_versions().game,
        build: log.build.as_deref().map(Box::from),
        setup: json_text(&json!(Setup { levels: levels_id(log), ..log.setup.clone() })).into(),
        status: log.status,
        unfinished: unfinished.map(|it| json_text(&it).into()),
        frames: log.frames.as_ref().map(|it| json_text(&json!(it)).into()),
        interruptions: log.interruptions.clone(),
        player_settings: log.player_settings.clone(),
    }
}

/// Stands for the researcher's own levels, which are too large to keep for every log.
fn levels_id(log: &Log) -> Option<String> {
    log.setup.levels.as_ref().map(|packed| Checksum::of(packed).to_string())
}

fn verify(logs: &[Log], verifier: Verifier) -> Replay {
    let mut least = Grade::Verified;
    for (number, log) in (1..).zip(logs) {
        match verifier(log) {
            Ok(grade) => least = least.max(grade),
            Err(how) if logs.len() == 1 => return Replay::Differs(how),
            Err(how) => return Replay::Differs(format!("session {number}: {how}")),
        }
    }
    Replay::Checked(least)
}

/// From each loss of focus until play carried on from the same tick.
fn hidden_ms(log: &Log) -> f64 {
    let (mut total, mut left) = (0.0, None);
    for it in &log.interruptions {
        left = left.filter(|(place, _)| *place == (it.round, it.tick));
        match it.kind {
            InterruptionKind::FocusLost => _ = left.get_or_insert(((it.round, it.tick), it.at_ms)),
            InterruptionKind::Resumed => {
                total += left.take().map_or(0, |(_, at_ms)| it.at_ms.saturating_sub(at_ms)) as f64;
            }
            _ => {}
        }
    }
    total
}

fn fill_from_free_play(record: &mut Record, log: &Log, games: &[Declaration]) {
    (record.id, record.started_at) = (log.id.clone(), log.started_at.clone());
    record.ended = if log.status == Status::Open { Ended::Unfinished } else { Ended::Finished };
    record.conditions = vec![match log.setup.mode {
        Mode::Rounds => log.setup.director.clone(),
        Mode::Journey => format!("{} journey", log.setup.director),
        Mode::Daily => "daily".to_owned(),
    }];
    if let Some(levels) = levels_id(log) {
        record.conditions[0] += &format!(" on levels {levels:.6}");
    }
    let kinds = log.interruptions.iter().map(|it| it.kind);
    record.reloads = kinds.filter(|kind| *kind == InterruptionKind::Reloaded).count();
    let (mut block, declared) = (empty_block(log), Declaration::find(games, &log.setup.game));
    block.rounds.extend(
        log.rounds.iter().map(|round| Round::of(round, declared, Arc::make_mut(&mut block.fields))),
    );
    block.versions.extend(log.rounds.iter().map(|round| log.versions_of(round.versions)));
    record.blocks = vec![Block { ticks: log.ticks(), ..block }];
}

fn fill_from_study(
    record: &mut Record,
    study: StudyLog,
    logs: &[Log],
    games: &[Declaration],
) -> Protocol {
    let lengths = free_choice::lengths(&study);
    (record.id, record.started_at, record.device) = (study.id, study.started_at, study.device);
    record.conditions.clone_from(&study.assignment.conditions);
    (record.identifiers, record.assignment) = (study.identifiers, Some(study.assignment));
    (record.pages, record.reloads) = (study.pages, study.reloads.len());
    (record.study, record.page_reloads) = (Some(study.protocol.name.clone()), study.reloads);
    record.simulated |= study.simulated;
    record.protocol = Some(study.protocol.hash.clone());
    record.ended = match study.finish {
        Some(Finish::Finished) => Ended::Finished,
        Some(_) => Ended::ScreenedOut,
        None => Ended::Unfinished,
    };
    let has_own_game = |id: &str| {
        let step = study.protocol.steps.iter().find(|step| step.id == id);
        step.and_then(|step| step.play.as_ref()).is_some_and(|play| play.spec.is_some())
    };
    record.blocks.extend(study.blocks.into_iter().zip(lengths).map(
        |(block, (ticks, free_choice))| Block {
            ticks,
            free_choice,
            has_own_game: has_own_game(&block.step),
            at_ms: block.at_ms,
            step: block.step,
            condition: block.condition,
            role: block.role,
            session: block.session as usize,
            ..empty_block(&logs[block.session as usize])
        },
    ));
    for block in &mut record.blocks {
        block.target = block.target.or(study.protocol.design.target);
    }
    for played in &study.rounds {
        let block = &mut record.blocks[played.block as usize];
        block.versions.push(logs[block.session].versions_of(played.round.versions));
        let declared = Declaration::find(games, &block.game);
        block.rounds.push(Round::of(&played.round, declared, Arc::make_mut(&mut block.fields)));
    }
    study.protocol
}

fn empty_block(log: &Log) -> Block {
    Block {
        step: String::new(),
        condition: None,
        role: Role::Block,
        has_own_game: false,
        at_ms: 0,
        session: 0,
        game: log.setup.game.clone(),
        is_journey: log.setup.mode == Mode::Journey,
        own_levels: levels_id(log),
        versions: Vec::new(),
        director: log.setup.director.clone(),
        target: json!(log.setup.settings)["target"].as_f64(),
        fields: Default::default(),
        rounds: Vec::new(),
        ticks: 0,
        free_choice: None,
    }
}
