//! Checks one log, and boils it down to a record.

use serde::{
    Deserialize, Serialize,
    de::{DeserializeOwned, IgnoredAny},
};
use tightrope_session::{
    FileError, Inputs, InterruptionKind, Log, ReplayError, RoundRecord, Status, replay,
    study::{Finish, Role, StudyLog, protocol::Protocol},
};

use super::{Block, Ended, MAX_TICKS, Record, Replay, Round};

#[derive(Serialize, Deserialize)]
pub struct Examined {
    pub record: Record,
    pub protocol: Option<Protocol>,
}

/// A log as the sessions that it holds. Free play is one.
pub struct Sessions {
    pub logs: Vec<Log>,
    study: Option<StudyLog>,
}

#[derive(Deserialize)]
struct Outline {
    format: u32,
    #[serde(rename = "rounds")]
    _rounds: IgnoredAny,
    protocol: Option<IgnoredAny>,
}

/// The error says what is wrong with the log, and what to do.
pub fn examine(source: &str, text: &str, replays: bool) -> Result<Examined, String> {
    let Sessions { logs, study } = Sessions::read(text)?;
    let frames = || logs.iter().filter_map(|log| log.frames.as_ref().map(|it| &it.interval));
    let frame_count: f64 = frames().map(|it| it.count as f64).sum();
    let frame_rate = 1000.0 * frame_count / frames().map(|it| it.total_ms).sum::<f64>();
    let settings = || logs.iter().flat_map(|log| &log.player_settings).map(|it| &it.settings);
    let mut record = Record {
        id: String::new(),
        source: source.to_owned(),
        started_at: None,
        simulated: logs.iter().any(|log| log.simulated || log.setup.bot.is_some()),
        protocol: None,
        ended: Ended::Unfinished,
        identifiers: Default::default(),
        conditions: Vec::new(),
        blocks: Vec::new(),
        pages: Vec::new(),
        replay: if replays { verify(&logs) } else { Replay::Skipped },
        ticks: logs.iter().map(Log::ticks).sum(),
        reloads: 0,
        reduced_motion: settings().map(|it| it.reduced_motion).max(),
        high_contrast: settings().map(|it| it.high_contrast).max(),
        frame_rate: frame_rate.is_finite().then_some(frame_rate),
        hidden_seconds: logs.iter().map(hidden_ms).fold(0.0, |sum, ms| sum + ms) / 1000.0,
    };
    let protocol = match study {
        Some(study) => Some(fill_from_study(&mut record, study, &logs)),
        None => {
            fill_from_free_play(&mut record, &logs[0]);
            None
        }
    };
    record.blocks.iter_mut().for_each(|block| block.rounds.shrink_to_fit());
    Ok(Examined { record, protocol })
}

impl Sessions {
    pub fn read(text: &str) -> Result<Self, String> {
        let outline: Outline = serde_json::from_str(text).or(Err(
            "it has no `format` and `rounds`, so it is not a Tightrope log; leave it out",
        ))?;
        if outline.format != Log::FORMAT {
            return Err(FileError::Format(outline.format).to_string());
        }
        let sessions = match outline.protocol {
            None => Self { logs: vec![parse(text)?], study: None },
            Some(_) => {
                let study: StudyLog = parse(text)?;
                Self { logs: study.logs().map_err(damaged)?, study: Some(study) }
            }
        };
        sessions.check().map_err(damaged)?;
        Ok(sessions)
    }

    fn check(&self) -> Result<(), String> {
        let ticks: u64 = self.logs.iter().map(Log::ticks).sum();
        if ticks > MAX_TICKS {
            return Err(format!("it claims {ticks} ticks, and the limit is {MAX_TICKS}"));
        }
        if let Some(StudyLog { blocks, rounds, .. }) = &self.study {
            let is_whole = blocks.iter().all(|it| (it.session as usize) < self.logs.len());
            if !is_whole || !rounds.is_sorted_by_key(|it| it.block) {
                return Err("its `blocks` do not fit its `sessions` and `rounds`".into());
            }
        }
        let mut rounds = self.logs.iter().flat_map(|log| (1..).zip(&log.rounds));
        rounds.try_for_each(|(due, round)| check_round(due, round))
    }
}

fn check_round(due: u32, round: &RoundRecord) -> Result<(), String> {
    let fault = if round.number != due {
        format!("there is a gap, as round {} comes in its place", round.number)
    } else if round.ticks > Inputs::MAX_TICKS {
        format!("it claims {} ticks, and the limit is {}", round.ticks, Inputs::MAX_TICKS)
    } else if !(0.0..=1.0).contains(&round.difficulty) {
        "`difficulty` is not from 0 to 1".into()
    } else if !(-1.0..=1.0).contains(&round.margin) {
        "`margin` is not from -1 to 1".into()
    } else if round.decision.predicted.is_some_and(|it| !(0.0..=1.0).contains(&it)) {
        "`predicted` is not from 0 to 1".into()
    } else {
        return Ok(());
    };
    Err(format!("round {due}: {fault}"))
}

fn parse<L: DeserializeOwned>(text: &str) -> Result<L, String> {
    serde_json::from_str(text).or_else(|_| {
        // Tracking the path is slow, so it is done only to name a fault. Lines were lost in splitting.
        let json = &mut serde_json::Deserializer::from_str(text);
        serde_path_to_error::deserialize(json).map_err(|error| {
            let fault = error.to_string();
            damaged(format!("{:.300}", fault.rsplit_once(" at line ").map_or(&*fault, |it| it.0)))
        })
    })
}

fn damaged(fault: String) -> String {
    FileError::Damaged(fault).to_string()
}

fn verify(logs: &[Log]) -> Replay {
    let mut verdict = Replay::Verified;
    for (number, log) in (1..).zip(logs) {
        match replay(log) {
            Ok(()) => {}
            Err(ReplayError::OtherRules { release, .. }) => verdict = Replay::OtherRules(release),
            Err(error) if logs.len() == 1 => return Replay::Differs(error.to_string()),
            Err(error) => return Replay::Differs(format!("session {number}: {error}")),
        }
    }
    verdict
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

fn fill_from_free_play(record: &mut Record, log: &Log) {
    (record.id, record.started_at) = (log.id.clone(), log.started_at.clone());
    record.ended = if log.status == Status::Open { Ended::Unfinished } else { Ended::Finished };
    record.conditions = vec![log.setup.director.clone()];
    let kinds = log.interruptions.iter().map(|it| it.kind);
    record.reloads = kinds.filter(|kind| *kind == InterruptionKind::Reloaded).count();
    let mut block = empty_block(log);
    block.rounds.extend(log.rounds.iter().map(|round| Round::of(round, &mut block.figures)));
    record.blocks = vec![block];
}

fn fill_from_study(record: &mut Record, study: StudyLog, logs: &[Log]) -> Protocol {
    (record.id, record.started_at) = (study.id, study.started_at);
    (record.identifiers, record.conditions) = (study.identifiers, study.assignment.conditions);
    (record.pages, record.reloads) = (study.pages, study.reloads.len());
    record.simulated |= study.simulated;
    record.protocol = Some(study.protocol.hash.clone());
    record.ended = match study.finish {
        Some(Finish::Finished) => Ended::Finished,
        Some(_) => Ended::ScreenedOut,
        None => Ended::Unfinished,
    };
    record.blocks.extend(study.blocks.into_iter().map(|block| Block {
        step: block.step,
        condition: block.condition,
        role: block.role,
        session: block.session as usize,
        ..empty_block(&logs[block.session as usize])
    }));
    for played in &study.rounds {
        let block = &mut record.blocks[played.block as usize];
        block.rounds.push(Round::of(&played.round, &mut block.figures));
    }
    study.protocol
}

fn empty_block(log: &Log) -> Block {
    Block {
        step: String::new(),
        condition: None,
        role: Role::Block,
        session: 0,
        game: log.setup.game.clone(),
        rules: log.rules.get(&log.setup.game).copied(),
        director: log.setup.director.clone(),
        target: serde_json::json!(log.setup.settings)["target"].as_f64(),
        figures: Vec::new(),
        rounds: Vec::new(),
    }
}
