//! A returning player is remembered by their stored logs, so deleting those forgets them.

use std::collections::BTreeSet;

use tightrope_adapt::directors;
use tightrope_log::{Log, Setup};
use tightrope_shared::storage::{LogStore, Store};

/// More than any director recalls. Older logs are not even unpacked.
const ENOUGH_ROUNDS: usize = 100;

/// The person's latest logs of the `wanted` game and levels, under its director or one that shares its
/// estimate, in any version of either, oldest first.
pub fn recall(log_store: &LogStore<impl Store>, wanted: &Setup) -> Vec<Log> {
    let estimator = |name: &str| directors::behind(name).map(|kind| kind.name);
    let is_theirs = |Log { simulated, setup, .. }: &Log| {
        !simulated
            && estimator(&setup.director) == estimator(&wanted.director)
            && setup.shares_scale_with(wanted)
    };
    let names = log_store.names().unwrap_or_default();
    let heads = names.iter().filter_map(|name| Some((log_store.head(name)?, name)));
    let mut heads: Vec<_> = heads.filter(|(head, _)| is_theirs(&head.log)).collect();
    heads.sort_by_key(|(head, _)| head.recency());

    let (mut logs, mut ids, mut rounds) = (Vec::new(), BTreeSet::new(), 0);
    // Of two copies of a log, the longer comes first.
    for (_, name) in heads.into_iter().rev().filter(|(head, _)| ids.insert(head.log.id.clone())) {
        let Some((whole, _)) = log_store.open(name) else { continue };
        rounds += whole.log.rounds.len();
        logs.insert(0, whole.log);
        if rounds >= ENOUGH_ROUNDS {
            break;
        }
    }
    logs
}
