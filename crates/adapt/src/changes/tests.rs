use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

const COVERS: [Cover; 4] = [Cover::InView, Cover::OffScreen, Cover::Death, Cover::BetweenStages];
const TAGS: u8 = 4;
const STEP: u32 = 15;

#[derive(Clone, Debug)]
enum Call {
    Push(u8, i32, Cover),
    /// After this many more ticks.
    Release(u32, Cover),
    BeginStage,
}

/// A change that was made, and the newest that had been pushed with its tag.
type Pair = (Made<u8>, Change<u8>);

fn queue(limits: Limits) -> Queue<u8> {
    let mut queue = Queue::new(limits);
    (0..TAGS).for_each(|tag| queue.govern(tag, 0, Bounds::new(-20..=30, STEP)));
    queue
}

/// Any limits, and the updates of each stage after any calls.
fn histories() -> impl Strategy<Value = (Limits, Vec<Vec<Vec<Pair>>>)> {
    let cover = || prop::sample::select(&COVERS[..]);
    let value = prop_oneof![4 => -50..50, 1 => any::<i32>()];
    let call = prop_oneof![
        20 => (0..TAGS, value, cover()).prop_map(|(tag, value, needs)| Call::Push(tag, value, needs)),
        10 => (0..20_u32, cover()).prop_map(|(wait, cover)| Call::Release(wait, cover)),
        1 => Just(Call::BeginStage),
    ];
    let limits = (0..30_u32, 0..4_u32, 0..12_u32).prop_map(|(gap, update, stage)| Limits {
        least_interval: gap,
        most_per_update: update,
        most_per_stage: stage,
    });
    (limits, prop::collection::vec(call, 0..120)).prop_map(|(limits, calls)| {
        let (mut queue, mut tick) = (queue(limits), 0);
        let (mut newest, mut stages) = (BTreeMap::new(), vec![Vec::new()]);
        for (number, call) in calls.into_iter().enumerate() {
            match call {
                Call::Push(tag, value, needs) => {
                    newest.insert(tag, Change::new(tag, value, needs, number.to_string()));
                    queue.push(newest[&tag].clone()).unwrap();
                }
                Call::Release(wait, cover) => {
                    tick += wait;
                    let pair = |made: Made<u8>| {
                        let asked = newest.remove(&made.tag).expect("a change is made once");
                        (made, asked)
                    };
                    let update: Vec<Pair> =
                        queue.release(tick, cover).into_iter().map(pair).collect();
                    stages.last_mut().unwrap().extend((!update.is_empty()).then_some(update));
                }
                Call::BeginStage => {
                    queue.begin_stage();
                    stages.push(Vec::new());
                }
            }
        }
        (limits, stages)
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn only_the_newest_change_with_a_tag_is_made((_, stages) in histories()) {
        for (made, newest) in stages.concat().concat() {
            prop_assert_eq!(made.reason, newest.reason);
            prop_assert_eq!(made.to.cmp(&made.from), newest.value.cmp(&made.from));
        }
    }

    #[test]
    fn values_keep_their_bounds_and_move_a_step_at_most((_, stages) in histories()) {
        let mut values = [0; TAGS as usize];
        for (made, _) in stages.concat().concat() {
            prop_assert_eq!(std::mem::replace(&mut values[usize::from(made.tag)], made.to), made.from);
            prop_assert!((-20..=30).contains(&made.to) && made.to.abs_diff(made.from) <= STEP);
        }
    }

    #[test]
    fn updates_keep_the_least_interval((limits, stages) in histories()) {
        for pair in stages.iter().flat_map(|updates| updates.windows(2)) {
            prop_assert!(pair[1][0].0.tick - pair[0][0].0.tick >= limits.least_interval);
        }
    }

    #[test]
    fn no_update_or_stage_has_too_many((limits, stages) in histories()) {
        for updates in stages {
            prop_assert!(updates.iter().all(|it| it.len() <= limits.most_per_update as usize));
            prop_assert!(updates.concat().len() <= limits.most_per_stage as usize);
        }
    }

    #[test]
    fn no_change_is_made_where_it_could_be_seen((_, stages) in histories()) {
        for (made, asked) in stages.concat().concat() {
            prop_assert!(made.cover >= asked.needs);
        }
    }
}

#[test]
fn a_held_change_is_made_at_its_first_chance() {
    let mut queue = queue(Limits { least_interval: 10, most_per_update: 1, most_per_stage: 3 });
    for (tag, needs) in (0..).zip(COVERS.into_iter().rev()) {
        queue.push(Change::new(tag, 5, needs, "")).unwrap();
    }
    let mut tags = |tick, cover| queue.release(tick, cover).first().map(|made| made.tag);
    assert_eq!(tags(0, Cover::OffScreen), Some(2));
    assert_eq!(tags(9, Cover::BetweenStages), None);
    assert_eq!(tags(10, Cover::Death), Some(1));
    assert_eq!(tags(20, Cover::Death), Some(3));
    assert_eq!(tags(30, Cover::BetweenStages), None);
    queue.begin_stage();
    assert_eq!(queue.release(0, Cover::BetweenStages).len(), 1);
    assert_eq!((queue.value(0), queue.pending()), (Some(5), &[][..]));
    assert_eq!(queue.push(Change::new(TAGS, 1, Cover::InView, "")), Err(UnknownTag));
}
