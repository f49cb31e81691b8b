use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
};

use tightrope_adapt::Skill;
use tightrope_determinism::Seed;
use tightrope_log::{Log, Setup};
use tightrope_session::{replay, simulate};

use super::*;

#[derive(Default)]
struct Memory {
    values: RefCell<BTreeMap<String, String>>,
    /// Writes past this many fail.
    writes_left: Cell<Option<u32>>,
}

impl Store for Memory {
    fn get(&self, key: &str) -> Result<Option<String>, Unavailable> {
        Ok(self.values.borrow().get(key).cloned())
    }

    fn set(&self, key: &str, value: &str) -> Result<(), Unavailable> {
        let left = self.writes_left.get().map(|left| left.checked_sub(1).ok_or(Unavailable));
        self.writes_left.set(left.transpose()?);
        self.values.borrow_mut().insert(key.into(), value.into());
        Ok(())
    }

    fn remove(&self, key: &str) {
        self.values.borrow_mut().remove(key);
    }

    fn keys(&self) -> Result<Vec<String>, Unavailable> {
        Ok(self.values.borrow().keys().cloned().collect())
    }
}

/// A novice sinks to the smallest mazes, so these are the most and wordiest rounds an hour holds.
fn log(rounds: u32) -> Log {
    let mut setup = Setup::new("maze", "fla", Seed::new(1));
    setup.rounds = Some(rounds.try_into().unwrap());
    let mut log = simulate(setup, Skill::nearest(0.0), |_| ()).unwrap();
    log.id = "a".into();
    log
}

fn store_with(log: &Log) -> (LogStore<Memory>, Slot) {
    let (log_store, mut slot) = (LogStore(Memory::default()), Slot::new("a"));
    log_store.save(&mut slot, "?game=maze", log).unwrap();
    (log_store, slot)
}

#[test]
fn a_log_reads_back_at_any_length_and_pages_are_written_once() {
    let (log_store, mut slot) = store_with(&log(1));
    for (rounds, writes) in [(24, 1), (25, 2), (26, 1), (75, 3)] {
        log_store.0.writes_left.set(Some(writes));
        log_store.save(&mut slot, "?game=maze", &log(rounds)).unwrap();
        let (head, reopened) = log_store.open("a").unwrap();
        assert_eq!((head.log, &reopened), (log(rounds), &slot));
    }
    log_store.delete("a");
    assert_eq!(log_store.0.keys(), Ok(vec![]));
}

#[test]
fn a_save_that_fails_midway_leaves_the_last_one_whole_and_can_be_retried() {
    for writes in 0..3 {
        let (log_store, mut slot) = store_with(&log(10));
        log_store.0.writes_left.set(Some(writes));
        assert_eq!(log_store.save(&mut slot, "", &log(50)), Err(Unavailable));
        assert_eq!(log_store.open("a").unwrap().0.log, log(10));
        log_store.0.writes_left.set(None);
        log_store.save(&mut slot, "", &log(50)).unwrap();
        assert_eq!(log_store.open("a").unwrap().0.log, log(50));
    }
}

#[test]
fn damage_to_any_part_is_noticed() {
    for key in ["tightrope:log:a", "tightrope:log:a:0"] {
        let (log_store, _) = store_with(&log(30));
        let whole = log_store.0.get(key).unwrap().unwrap();
        let swapped = format!("{}AAAA{}", &whole[..300], &whole[304..]);
        for damaged in [&whole[..whole.len() - 8], &swapped, &whole.replacen("1:", "2:", 1), ""] {
            log_store.0.set(key, damaged).unwrap();
            assert!(log_store.open("a").is_none());
        }
        log_store.0.remove(key);
        assert!(log_store.open("a").is_none() && log_store.names().unwrap().contains("a"));
    }
}

#[test]
fn a_slot_that_changed_underfoot_is_left_alone() {
    let (log_store, mut slot) = store_with(&log(30));
    log_store.0.set("tightrope:log:a", "damaged").unwrap();
    let before = log_store.raw("a");
    log_store.save(&mut slot, "", &log(31)).unwrap();
    assert_eq!(log_store.raw("a"), before);
    assert_eq!(log_store.open(slot.name()).unwrap().0.log, log(31));
}

#[test]
fn a_stale_tab_makes_a_copy_only_of_play_that_is_its_own() {
    let (log_store, mut stale) = store_with(&log(2));
    log_store.save(&mut log_store.open("a").unwrap().1, "", &log(5)).unwrap();
    assert!(log_store.is_superseded(&stale, &log(2)) && !log_store.is_superseded(&stale, &log(3)));
    log_store.save(&mut stale, "", &log(2)).unwrap();
    assert_eq!(log_store.names().unwrap().len(), 1);

    log_store.save(&mut stale, "", &log(3)).unwrap();
    assert_eq!(["a", "a-2"].map(|name| log_store.open(name).unwrap().0.log), [log(5), log(3)]);
}

#[test]
fn an_hour_of_the_shortest_rounds_takes_under_300_kb() {
    let mut log = log(1200);
    while log.ticks() > 3600 * 60 {
        log.rounds.pop();
    }
    assert!(log.ticks() > 3500 * 60);
    let (log_store, _) = store_with(&log);
    let characters: usize =
        log_store.raw("a").iter().map(|(key, value)| key.len() + value.len()).sum();
    // Browsers may count two bytes a character.
    assert!(2 * characters <= 300_000, "{characters} characters for {} rounds", log.rounds.len());
}

#[test]
fn damaged_preferences_are_not_overwritten() {
    let (store, mut preferences) = (Memory::default(), Preferences::default());
    store.set(Preferences::KEY, "{oops").unwrap();
    preferences.change(&store, |it| it.sound = false);
    assert!(!preferences.sound);
    assert_eq!(store.get(Preferences::KEY).unwrap().unwrap(), "{oops");
}

#[test]
fn format_1_opens_whole() {
    let values = serde_json::from_str(include_str!("fixtures/storage-format-1.json")).unwrap();
    let log_store = LogStore(Memory { values, ..Memory::default() });
    let (head, _) = log_store.open(log_store.names().unwrap().first().unwrap()).unwrap();
    assert_eq!(head.log.rounds.len(), 26);
    assert_eq!(replay(&head.log), Ok(tightrope_log::Grade::OtherVersion));
    let mut expected = Preferences::default();
    expected.live_panel = true;
    assert_eq!(Preferences::load(&log_store.0), Some(expected));
}
