//! A game and its director really change, under a participant and a player whom the first release left in mid-round.
#![allow(clippy::unwrap_used, reason = "the helpers are test code too")]

use std::collections::BTreeMap;

use serde_json::{Value, json};
use tightrope_adapt::{Decision, Difficulty, Director, DirectorKind, Outcome, Skill, directors};
use tightrope_analysis::{
    intake::{Collection, examine},
    report,
    results::{Options, Results},
    tables::FILES,
};
use tightrope_determinism::{Checksum, Seed};
use tightrope_games::{
    Bot, Buttons, EndingOf, Game, GameDirector, registry::DECLARATIONS,
    roguelike::RoguelikeGame as Released,
};
use tightrope_log::{Declaration, Grade, Log, Setup, Verifier, read_logs};
use tightrope_session::{Session, SimulatedPlayer, replay_as};
use tightrope_study::{
    Finish, StudyLog,
    entry::Entry,
    position::{Position, Task},
    run::Run,
};

const PARTICIPANT: &str = include_str!("../../../tests/fixtures/first-release/study/log.json");
const PLAYER: &str =
    include_str!("../../../tests/fixtures/first-release/logs/roguelike-flow-browser.json");

/// The roguelike under a `flow` that deals harder rounds. If `HAS_NEW_FLOORS`, each seed gives another floor too.
struct Later<const HAS_NEW_FLOORS: bool>(Released);

struct HarderFlow(Box<dyn Director>);

impl<const HAS_NEW_FLOORS: bool> Game for Later<HAS_NEW_FLOORS> {
    const NAME: &str = Released::NAME;
    const VERSION: u32 = Released::VERSION + HAS_NEW_FLOORS as u32;
    const DIRECTORS: &[DirectorKind<dyn GameDirector<Self>>] = &[DirectorKind {
        name: "flow",
        version: 1000,
        summary: "",
        build: |settings| {
            Ok(Box::new(HarderFlow((directors::find("flow").unwrap().build)(settings)?)))
        },
    }];
    const DECLARATION: Declaration = Released::DECLARATION;
    const MESSAGES: &[&str] = Released::MESSAGES;

    type Cause = <Released as Game>::Cause;
    type Plan = <Released as Game>::Plan;
    type Event = <Released as Game>::Event;
    type Measures = <Released as Game>::Measures;
    type Sight<'a> = <Released as Game>::Sight<'a>;
    type Bot = SameBot;

    fn plan(difficulty: Difficulty) -> Self::Plan {
        Released::plan(difficulty)
    }

    fn start(plan: &Self::Plan, seed: Seed) -> Self {
        Self(Released::start(plan, if HAS_NEW_FLOORS { seed.derive("new", 0) } else { seed }))
    }

    fn step(&mut self, buttons: Buttons, events: &mut Vec<Self::Event>) {
        self.0.step(buttons, events);
    }

    fn sight(&self) -> Self::Sight<'_> {
        self.0.sight()
    }

    fn ending(&self) -> Option<EndingOf<Self>> {
        self.0.ending()
    }

    fn checksum(&self) -> Checksum {
        self.0.checksum()
    }
}

struct SameBot(<Released as Game>::Bot);

impl<const HAS_NEW_FLOORS: bool> Bot<Later<HAS_NEW_FLOORS>> for SameBot {
    fn new(skill: Skill, player: Seed, round: u32) -> Self {
        Self(Bot::<Released>::new(skill, player, round))
    }

    fn press(&mut self, sight: &<Released as Game>::Sight<'_>) -> Buttons {
        Bot::<Released>::press(&mut self.0, sight)
    }
}

impl<G: Game> GameDirector<G> for HarderFlow {
    fn decide(&mut self, choice: Option<Difficulty>, _seed: Seed) -> (Decision, G::Plan) {
        let mut decision = self.0.decide(choice);
        decision.difficulty = Difficulty::nearest(decision.difficulty.get() + 0.1);
        let plan = G::plan(decision.difficulty);
        (decision, plan)
    }

    fn observe(&mut self, ending: &EndingOf<G>) {
        self.0.observe(&ending.outcome);
    }

    fn recall(&mut self, difficulty: Difficulty, outcome: &Outcome) {
        self.0.recall(difficulty, outcome);
    }
}

fn verify<G: Game>(log: &Log) -> Result<Grade, String> {
    replay_as::<G>(log).map_err(|error| error.to_string())
}

/// The participant's run, with the round that was under way.
fn stored_run() -> Run {
    let log: StudyLog = serde_json::from_str(PARTICIPANT).unwrap();
    let (mut start, mut session) = (log.clone(), log.sessions[0].clone());
    (start.pages, start.blocks, start.sessions, start.rounds) = Default::default();
    let unfinished = Box::new(session.unfinished.take().unwrap());
    let (interruptions, player_settings) = (Vec::new(), Vec::new());
    Run::resume(vec![
        Entry::Began(Box::new(start)),
        Entry::Page(log.pages[0].clone()),
        Entry::Page(log.pages[1].clone()),
        Entry::Block { block: log.blocks[0].clone(), session: Some(Box::new(session)) },
        Entry::Round {
            round: Box::new(log.rounds[0].clone()),
            interruptions: Vec::new(),
            frames: None,
            player_settings: Vec::new(),
        },
        Entry::Page(log.pages[2].clone()),
        Entry::Played { unfinished, interruptions, frames: None, player_settings },
    ])
    .unwrap()
}

/// They pause a few ticks into each round, and reload at every step.
fn finish<G: Game>() -> Run {
    let mut run = stored_run();
    while let Ok((stop, task)) = run.next() {
        if task != Task::Play {
            let given =
                BTreeMap::from_iter(stop.step.items.iter().map(|it| (it.id.clone(), "2".into())));
            run.answer(&given, 0).unwrap();
            continue;
        }
        let mut session = Session::<G>::resume(&run.session().unwrap()).unwrap();
        let mut player = SimulatedPlayer::new(Skill::nearest(0.7));
        if session.is_mid_round() {
            player.play_round(&mut session);
            run.follow(session.log());
        } else {
            player.begin(&mut session);
            (0..9).for_each(|_| player.tick(&mut session));
            run.keep_round_under_way(session.log());
        }
    }
    run
}

fn collect(logs: &[Value], verifier: Verifier) -> Collection {
    let mut collection = Collection::default();
    for (at, log) in logs.iter().enumerate() {
        collection.add(Ok(examine(
            &at.to_string(),
            &log.to_string(),
            Some(verifier),
            DECLARATIONS,
        )
        .unwrap()));
    }
    collection
}

fn check_participant<G: Game>(mixed: &[&str]) {
    let (run, before) = (finish::<G>(), stored_run());
    let log = run.log();
    assert_eq!(
        (log.finish, log.rounds.len(), &log.rounds[0]),
        (Some(Finish::Finished), 3, &before.log().rounds[0])
    );
    assert_eq!(log.protocol.recruitment.finished.code.as_deref(), Some("C0DE"));
    let under_way = before.log().sessions[0].unfinished.as_ref().unwrap();
    assert!(log.rounds[1].round.difficulty > under_way.decision.difficulty.get());
    let mut position = Position::checked(log).unwrap();
    run.entries()[1..].iter().for_each(|entry| position.accept(&log.protocol, entry).unwrap());

    let collection = collect(&[json!(log)], verify::<G>);
    let results = Results::of(&collection, Options::default(), DECLARATIONS);
    let said = results.cohorts[0].mixed_versions().join(" ");
    assert!(
        results.cohorts[0].included.len() == 1 && mixed.iter().all(|it| said.contains(it)),
        "{said}"
    );
    let written = |name: &str| {
        let mut bytes = Vec::new();
        FILES.iter().find(|it| it.0 == name).unwrap().1(&results, &mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    };
    let (report, rounds) = (report::files(&results).swap_remove(0).1, written("rounds.csv"));
    assert!(report.find("are mixed").unwrap() < report.find("What was read").unwrap());
    assert_eq!(
        [",flow,1,1,", &format!(",flow,{},1000,", G::VERSION)].map(|it| rounds.matches(it).count()),
        [1, 2]
    );

    let mut edited = json!(log);
    edited["rounds"][2]["score"] = json!(123_456);
    let collection = collect(&[edited], verify::<G>);
    assert_eq!(collection.records().next().unwrap().replay.name(), "differs");
}

#[test]
fn under_a_new_game_and_director_the_participant_finishes_and_the_mix_is_told() {
    check_participant::<Later<true>>(&["of the game `roguelike`", "of the director `flow`"]);
}

#[test]
fn under_a_new_director_alone_the_participant_finishes_and_the_mix_is_told() {
    check_participant::<Later<false>>(&["of the director `flow`"]);
}

#[test]
fn the_player_carries_on_and_is_remembered_in_a_new_session() {
    let logs = read_logs(PLAYER).unwrap();
    let first_difficulty = |mut session: Session<Later<true>>| {
        assert!(!session.is_mid_round());
        session.begin(None);
        session.decision().unwrap().difficulty
    };
    let stranger = Setup::new("roguelike", "flow", Seed::new(1));
    let mut known = stranger.clone();
    known.warm_start_from(&logs).unwrap();
    let resumed = Session::resume(&logs[0]).unwrap();
    assert_eq!(resumed.finished_rounds(), logs[0].rounds);
    let [stranger, known] =
        [stranger, known].map(|setup| first_difficulty(Session::new(setup).unwrap()));
    // They had lost twice.
    assert!(known < stranger);
    assert_eq!(first_difficulty(resumed), known);
}

#[test]
fn a_new_director_still_catches_an_edit_to_old_play() {
    let mut session =
        Session::<Released>::new(Setup::new("roguelike", "flow", Seed::new(3))).unwrap();
    (0..2).for_each(|_| SimulatedPlayer::new(Skill::nearest(0.6)).play_round(&mut session));
    let mut log = session.log().clone();
    assert_eq!(
        [verify::<Released>, verify::<Later<false>>, verify::<Later<true>>]
            .map(|it| it(&log).unwrap()),
        [Grade::Verified, Grade::PlayVerified, Grade::OtherVersion]
    );
    log.rounds[1].won ^= true;
    assert!(verify::<Later<false>>(&log).unwrap_err().starts_with("round 2 differs: `won`"));
}
