//! How long each of a study's blocks was played, and how those with a free choice ended.

use tightrope_log::TICKS_PER_SECOND;
use tightrope_study::{StudyLog, protocol::Length};

use super::Leaving;

/// The ticks and the ending of each block. The log's ranges have been checked.
pub fn lengths(study: &StudyLog) -> Vec<(u64, Option<Leaving>)> {
    // A round that was left goes on in the session's next block, which must not count its start again.
    let (mut left_at, mut rest) = (vec![0; study.sessions.len()], &study.rounds[..]);
    let length = |(at, block): (usize, &tightrope_log::Block)| {
        let own = rest
            .split_off(..rest.partition_point(|it| it.block as usize <= at))
            .unwrap_or_default();
        let finished: u64 = own.iter().map(|it| u64::from(it.round.ticks)).sum();
        let step = study.protocol.steps.iter().find(|step| step.id == block.step);
        let play =
            step.and_then(|step| step.play.as_ref()).filter(|play| play.quit_after.is_some());
        let is_at_cap = own.last().is_some_and(|it| it.round.ends_journey)
            || play.is_some_and(|play| match play.length {
                Length::Rounds(cap) => own.len() >= cap as usize,
                Length::Minutes(cap) => finished as f64 >= cap * 60.0 * f64::from(TICKS_PER_SECOND),
            });
        let (session, is_last) = (block.session as usize, at + 1 == study.blocks.len());
        let under_way =
            study.sessions[session].unfinished.as_ref().filter(|_| is_last && !is_at_cap);
        let unfinished =
            block.stopped.map(|it| it.ticks).or(under_way.map(|it| it.ticks)).unwrap_or(0);
        let earlier = std::mem::replace(&mut left_at[session], unfinished);
        let leaving = match block.stopped {
            Some(stopped) => Leaving::Stopped { at_ms: stopped.at_ms },
            None if is_at_cap => Leaving::ReachedCap,
            None => Leaving::ClosedTab,
        };
        ((finished + u64::from(unfinished)).saturating_sub(earlier.into()), play.map(|_| leaving))
    };
    study.blocks.iter().enumerate().map(length).collect()
}
