//! All that happened in a log's rounds, found by playing their buttons again.

use tightrope_games::{
    Game, Place,
    registry::{self, Visitor},
};
use tightrope_log::{Happening, Inputs, Log, RoundRecord};

use crate::{ReplayError, Session};

/// Each happening in `log`, in order. Rounds that another version of the game played have none.
pub fn happenings(log: &Log) -> Result<Vec<Happening>, ReplayError> {
    if log.setup.game_hash.is_some() {
        return Ok(log.rounds.iter().flat_map(reported).collect());
    }
    registry::visit(&log.setup.game, Watch(log)).unwrap_or(Ok(Vec::new()))
}

struct Watch<'a>(&'a Log);

impl Visitor for Watch<'_> {
    type Output = Result<Vec<Happening>, ReplayError>;

    fn visit<G: Game>(self) -> Self::Output {
        let (log, mut all) = (self.0, Vec::new());
        let mut session = Session::<G>::for_replay(log)?;
        for recorded in &log.rounds {
            if session.begin_as_recorded(recorded) {
                watch(&mut session, &recorded.inputs, &mut all);
                session.give_thumb(recorded.liked);
            } else {
                session.let_stand(recorded);
            }
        }
        if let Some(last) =
            log.unfinished.as_ref().filter(|it| log.versions_of(it.versions) == session.versions)
        {
            session.propose(last.decision.clone());
            session.begin(last.choice);
            watch(&mut session, &last.inputs, &mut all);
        }
        Ok(all)
    }
}

fn watch<G: Game>(session: &mut Session<G>, inputs: &Inputs, all: &mut Vec<Happening>) {
    let (number, mut last_segment) = (session.round_number(), None);
    for input in inputs.iter() {
        session.take(input);
        let Some(round) = session.round() else { return };
        let mut note = |event: &'static str, Place { at, detail }: Place| {
            let [x, y] = at.map(|it| Some(f64::from(it)));
            all.push(Happening {
                round: number,
                tick: Some(round.ticks()),
                event: event.into(),
                x,
                y,
                detail,
            });
        };
        let segment = round.game().segment();
        if let Some(entered) = segment.filter(|_| segment != last_segment) {
            note(
                "segment",
                Place { detail: Some(entered.to_string()), ..round.game().place(None) },
            );
            last_segment = segment;
        }
        for event in round.events() {
            note((*event).into(), round.game().place(Some(*event)));
        }
    }
}

/// What a researcher's own game said had happened.
fn reported(round: &RoundRecord) -> impl Iterator<Item = Happening> {
    round.events.iter().map(|it| Happening {
        round: round.number,
        tick: it["tick"].as_f64().map(|tick| tick.round() as u32),
        event: it["event"].as_str().or(it.as_str()).unwrap_or_default().to_owned().into(),
        x: it["x"].as_f64(),
        y: it["y"].as_f64(),
        detail: None,
    })
}
