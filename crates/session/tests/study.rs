//! A log against its protocol.
#![allow(clippy::unwrap_used, reason = "the helpers are test code too")]

use serde_json::{Value, json};
use tightrope_adapt::Skill;
use tightrope_determinism::Seed;
use tightrope_games::{Buttons, roguelike::RoguelikeGame};
use tightrope_log::{InterruptionKind, Role};
use tightrope_session::{Session, SimulatedPlayer, empty_log, replay};
use tightrope_study::{
    Finish, StudyLog,
    complaint::Complaint,
    entry::Entry,
    position::{Position, Task},
    protocol::{
        Condition, Item, Length, Memory, Order, Play, PlaySpec, Protocol, Scale, Step, Subjects,
    },
    run::{Arrival, Run},
};

fn points(id: &str) -> Item {
    let scale = Scale::Points { least: 1, labels: vec![String::new(); 7] };
    Item { id: id.into(), scale, ..Item::default() }
}

fn step(id: &str, items: Vec<Item>, play: Option<Play>) -> Step {
    let for_each_condition = play.as_ref().is_some_and(|play| play.spec.is_none());
    Step { id: id.into(), for_each_condition, items, play, ..Step::default() }
}

fn spec(director: &str) -> PlaySpec {
    PlaySpec {
        game: "roguelike".into(),
        director: director.into(),
        settings: vec![Default::default()],
        ..Default::default()
    }
}

/// Its design differs from one `variety` to the next.
fn protocol(variety: u64) -> Protocol {
    let play = |role, spec, length| Play {
        in_pairs: false,
        may_fail: false,
        is_assigned: false,
        warms_up: false,
        quit_after: None,
        role,
        spec,
        length,
        seed: None,
        thumbs: true,
        shows_adaptation: false,
    };
    let check = Item { expected: vec!["2".into(), "3".into()].into(), ..points("check") };
    let age = Item {
        id: "age".into(),
        scale: Scale::Number,
        min: Some(1.0),
        max: Some(7.0),
        ..Item::default()
    };
    let length = if variety % 5 == 4 { Length::Minutes(0.3) } else { Length::Rounds(2) };
    let mut protocol = Protocol {
        conditions: ["flow", "elo"]
            .map(|it| Condition { name: it.into(), spec: spec(it), factors: Vec::new() })
            .into(),
        steps: vec![
            step("consent", Vec::new(), None),
            step("about", vec![points("fun"), check, age], None),
            step(
                "gate",
                Vec::new(),
                Some(play(Role::Checkpoint, Some(spec("flow")), Length::Rounds(2))),
            ),
            step("play", vec![points("hard")], Some(play(Role::Block, None, length))),
        ],
        ..Protocol::default()
    };
    protocol.design.subjects = [Subjects::Within, Subjects::Between][variety as usize % 2];
    protocol.design.order = [Order::Williams, Order::Random, Order::Fixed][variety as usize % 3];
    protocol.design.memory = [Memory::Reset, Memory::Carry][variety as usize / 2 % 2];
    protocol.design.screen_out_after = (variety >= 10).then_some(1);
    protocol.hash = protocol.computed_hash();
    protocol
}

fn begin(variety: u64) -> Run {
    let arrival = Arrival::new(Seed::new(variety), variety as u32, "chance");
    Run::begin(protocol(variety), arrival)
}

/// Does the next thing, ticking `point` for every item. Returns whether there was one.
fn go_on(run: &mut Run, point: usize) -> bool {
    let Ok((stop, task)) = run.next() else { return false };
    match task {
        Task::Answer | Task::Rate => {
            let given = stop.step.items.iter().map(|item| (item.id.clone(), point.to_string()));
            run.answer(&given.collect(), 0).unwrap();
        }
        Task::Begin => run.begin_block(None, 0, empty_log).unwrap(),
        Task::Play => {
            let mut session = Session::<RoguelikeGame>::resume(&run.session().unwrap()).unwrap();
            SimulatedPlayer::new(Skill::nearest(0.9)).play_round(&mut session);
            run.follow(session.log());
        }
    }
    true
}

fn finished() -> Value {
    let mut run = begin(0);
    while go_on(&mut run, 1) {}
    assert_eq!(run.log().finish, Some(Finish::Finished));
    json!(run.log())
}

#[test]
fn whatever_a_participant_does_passes_both_whole_and_entry_by_entry() {
    let mut finishes = Vec::new();
    for variety in 0..14 {
        let (mut run, mut whims) = (begin(variety), Seed::new(variety).stream("whims", 0));
        while go_on(&mut run, 1 + whims.index(7)) {
            assert_eq!(run.log().check(), Ok(()), "variety {variety}");
            if whims.below(3) == 0 {
                run = Run::resume(run.entries().to_vec()).unwrap();
                run.note_reload(0);
            }
        }
        let mut position = Position::checked(run.log()).unwrap();
        for entry in &run.entries()[1..] {
            assert_eq!(position.accept(&run.log().protocol, entry), Ok(()), "variety {variety}");
        }
        finishes.extend(run.log().finish);
    }
    assert!(finishes.contains(&Finish::Finished) && finishes.contains(&Finish::ScreenedOut));
}

#[test]
fn every_edit_that_the_protocol_rules_out_is_named() {
    let log = finished();
    let first = |field: &str| json!([log[field][0]]);
    for (place, value, reason) in [
        ("/pages/1/answers/0/value", json!(77), "77 is no answer to item `fun`"),
        ("/pages/1/answers/0/value", json!(2.5), "no answer to item `fun`"),
        ("/pages/1/answers/0/value", json!("3"), "no answer to item `fun`"),
        ("/pages/1/answers/0/value", Value::Null, "no answer to item `fun`"),
        ("/pages/1/answers/2/value", json!(-5000), "no answer to item `age`"),
        ("/pages/1/answers/1/passed", json!(true), "`passed` does not fit"),
        ("/pages/1/answers/1/item", json!("fun"), "not one for each"),
        ("/pages/1/step", json!("other"), "step `about` is due"),
        ("/pages/2/round", json!(0), "not of the round before it"),
        ("/pages/2/condition", json!("elo"), "wrong condition"),
        ("/assignment/conditions", json!(["elo", "flow"]), "not those of its place"),
        ("/blocks/1/condition", json!("elo"), "wrong condition"),
        ("/blocks/1/role", json!("practice"), "wrong `role`"),
        ("/blocks/1/session", json!(0), "not in the session"),
        ("/sessions/1/setup/director", json!("elo"), "its own game, director"),
        ("/sessions/1/setup/seed", json!("1"), "its own game, director"),
        ("/rounds/1/director", json!("ramp"), "not of that step's"),
        ("/rounds", first("rounds"), "round 1 of step `play` is due"),
        ("/finish", json!("screened-out"), "every step is done"),
        ("/protocol/steps/1/items/0/reversed", json!(true), "has been changed"),
    ] {
        let mut edited = log.clone();
        *edited.pointer_mut(place).unwrap() = value;
        let breach = serde_json::from_value::<StudyLog>(edited).unwrap().check().unwrap_err();
        assert!(breach.to_string().contains(reason), "{place}: {breach}");
    }
}

#[test]
fn a_hash_survives_a_tool_that_drops_decimal_points() {
    let mut protocol = protocol(0);
    protocol.conditions[0].spec.settings[0].set("difficulty", 1.0);
    protocol.hash = protocol.computed_hash();
    for (saved, is_same) in [(json!(1), true), (json!(0), false)] {
        protocol.conditions[0].spec.settings[0].set("difficulty", saved);
        assert_eq!(protocol.matches_its_hash(), is_same);
    }
}

#[test]
fn an_attention_check_passes_any_of_its_answers_and_a_number_keeps_to_its_range() {
    let protocol = protocol(0);
    let [_, check, age] = &protocol.steps[1].items[..] else { panic!() };
    let passed = ["1", "2", "3", "4"].map(|given| check.read(given, &[]).unwrap().passed.unwrap());
    assert_eq!(passed, [false, true, true, false]);
    let read = ["-5000", "1,5", "7", "8"].map(|given| age.read(given, &[]).map(|it| it.value));
    assert_eq!(
        read,
        [
            Err(Complaint::TooSmall(1.0)),
            Ok(json!(1.5)),
            Ok(json!(7.0)),
            Err(Complaint::TooLarge(7.0))
        ]
    );
}

#[test]
fn a_round_under_way_adds_up_from_its_entries_and_replays() {
    let mut run = begin(0);
    while run.next().unwrap().1 != Task::Play {
        go_on(&mut run, 2);
    }
    let mut session = Session::<RoguelikeGame>::resume(&run.session().unwrap()).unwrap();
    session.begin(None);
    for (at_ms, buttons) in (0..).zip([Buttons::NONE, Buttons::A, Buttons::NONE]) {
        (0..20).for_each(|_| session.tick(buttons));
        session.note(InterruptionKind::Paused, at_ms);
        run.follow(session.log());
    }
    let mut position = Position::checked(run.log()).unwrap();
    let (last, earlier) = run.entries()[1..].split_last().unwrap();
    earlier.iter().for_each(|entry| position.accept(&run.log().protocol, entry).unwrap());
    assert!(position.accept(&run.log().protocol, last).is_ok());
    assert!(position.accept(&run.log().protocol, last).is_err(), "the same play counted twice");

    let kept = Entry::sum(run.entries().to_vec()).unwrap().logs().unwrap().remove(0);
    assert_eq!((&kept, kept.ticks()), (session.log(), 60));
    replay(&kept).unwrap();
}
