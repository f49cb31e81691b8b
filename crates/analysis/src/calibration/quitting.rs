//! When people stopped, in the blocks where they could choose to.

use tightrope_adapt::engagement::{Churn, Sitting};

use crate::intake::{Block, Collection, Leaving, Record};

/// A fit to fewer stops than this is said to be rough.
const FEW_STOPS: usize = 100;

/// The fit, if anyone stopped, and what the user should know of it. `blocks` may repeat in a row.
pub fn fit<'a>(
    blocks: impl Iterator<Item = (&'a Record, &'a Block)>,
    collection: &Collection,
) -> (Option<Churn>, Option<String>) {
    let mut blocks = Vec::from_iter(blocks);
    blocks.dedup_by(|a, b| std::ptr::eq(a.1, b.1));
    let sitting = |(record, block): (&Record, &Block)| {
        let step = collection.protocol_of(record)?.steps.iter().find(|it| it.id == block.step)?;
        Some(Sitting {
            wins: block.rounds.iter().map(|it| it.won).collect(),
            required: step.play.as_ref()?.quit_after? as usize,
            stopped: block.free_choice? != Leaving::ReachedCap,
        })
    };
    let sittings = Vec::from_iter(blocks.into_iter().filter_map(sitting));
    let (count, stops) = (sittings.len(), sittings.iter().filter(|it| it.stopped).count());
    let churn = Churn::fit(&sittings);
    let note = match churn {
        _ if count == 0 => return (None, None),
        None => "Nobody stopped of their own accord, so `engagement` will use the bots' rule of quitting.".into(),
        Some(_) => format!(
            "Quitting is fitted for `engagement` (blocks of free choice: {count}; stops: {stops}).{}",
            if stops < FEW_STOPS { " With so few stops, it is rough." } else { "" }
        ),
    };
    (churn, Some(note))
}
