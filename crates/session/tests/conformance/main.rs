//! What every game must do under every director. A new one is tested by being in its registry.

use std::{
    fmt::Write,
    fs,
    sync::{
        LazyLock,
        atomic::{AtomicU32, Ordering},
    },
};

use serde_json::{Value, json};
use tightrope_adapt::{Difficulty, DirectorKind, Margin, Message, Outcome, Skill};
use tightrope_determinism::{Checksum, Seed};
use tightrope_games::{
    Bot, Buttons, Ending, Game, GameDirector, directors,
    registry::{self, Visitor},
};
use tightrope_log::{Declaration, Grade, Inputs, Log, Setup, Status, read_logs};
use tightrope_session::{ReplayError, Round, Session, SimulatedPlayer, replay_as};
use tightrope_study::messages::Catalogue;

/// A checksum of what each version does. Lines are added, and never changed.
static RECORDED: LazyLock<String> =
    LazyLock::new(|| fs::read_to_string("tests/versions.txt").unwrap_or_default());

/// Defines a test whose body runs once for each registered game, as `G`.
macro_rules! for_every_game {
    (fn $name:ident() $body:block) => {
        #[test]
        fn $name() {
            struct Check;
            impl Visitor for Check {
                type Output = ();
                fn visit<G: Game>(self) $body
            }
            for game in registry::NAMES {
                registry::visit(game, Check).unwrap();
            }
        }
    };
}

// After the macro, which it uses.
mod journeys;

fn session<G: Game>(director: &str, seed: u64) -> Session<G> {
    let mut setup = Setup::new(G::NAME, director, Seed::new(seed));
    (setup.rounds, setup.bot) = ("4".parse().ok(), Some(Skill::nearest(0.6)));
    Session::new(setup).expect("a listed director builds")
}

/// Has a fresh bot play on for at most `ticks`.
fn play<G: Game>(session: &mut Session<G>, ticks: u64) -> Log {
    let mut player = SimulatedPlayer::new(Skill::nearest(0.6));
    for _ in 0..ticks {
        if session.is_over() {
            break;
        }
        player.begin(session);
        player.tick(session);
    }
    session.log().clone()
}

fn whole_log<G: Game>(director: &str, seed: u64) -> Log {
    play(&mut session::<G>(director, seed), u64::MAX)
}

/// Saves at several moments, restores from the JSON, plays on, and compares with an unbroken run.
fn check_save_and_restore<G: Game>(director: &str) -> Result<(), ReplayError> {
    let unbroken = whole_log::<G>(director, 1);
    let first_round = u64::from(unbroken.rounds[0].ticks);
    for ticks in [0, 1, first_round, first_round + 1, unbroken.ticks() * 2 / 3, unbroken.ticks()] {
        let saved = play(&mut session::<G>(director, 1), ticks).to_json();
        let mut restored = Session::<G>::resume(&read_logs(&saved).expect("a log reads back")[0])?;
        assert_eq!(play(&mut restored, u64::MAX), unbroken, "{director}, saved at {ticks}");
    }
    Ok(())
}

fn wins<G: Game>(skill: f64, difficulty: f64) -> usize {
    let plan = G::plan(Difficulty::nearest(difficulty));
    let won = |seed: Seed| {
        Round::<G>::new(&plan, seed)
            .play_out(G::Bot::new(Skill::nearest(skill), seed, 1))
            .outcome
            .won
    };
    (0..20).map(Seed::new).filter(|seed| won(*seed)).count()
}

for_every_game! {
    fn a_restored_session_plays_on_exactly() {
        for (director, _) in directors::list::<G>() {
            assert_eq!(check_save_and_restore::<G>(director), Ok(()), "{director}");
        }
    }
}

for_every_game! {
    fn a_rating_counts_alike_before_and_after_the_next_round_is_dealt() {
        for (director, _) in directors::list::<G>() {
            let first_round = u64::from(whole_log::<G>(director, 1).rounds[0].ticks);
            let [early, late] = [false, true].map(|is_late| {
                let mut session = session::<G>(director, 1);
                play(&mut session, first_round);
                if is_late {
                    SimulatedPlayer::new(Skill::nearest(0.6)).begin(&mut session);
                }
                session.give_thumb(Some(true));
                session.give_thumb(Some(false));
                play(&mut session, 99)
            });
            assert_eq!((&early, early.rounds[0].liked), (&late, Some(false)), "{director}");
            assert_eq!(Session::<G>::resume(&late).err(), None, "{director}");

            let [unrated, taken_back] = [&[][..], &[Some(true), None]].map(|thumbs| {
                let mut session = session::<G>(director, 1);
                play(&mut session, first_round);
                thumbs.iter().for_each(|thumb| _ = session.give_thumb(*thumb));
                play(&mut session, 99)
            });
            assert_eq!(unrated, taken_back, "{director}");
        }
    }
}

for_every_game! {
    fn logs_make_sense() {
        for (director, _) in directors::list::<G>() {
            let (log, other) = (whole_log::<G>(director, 2), whole_log::<G>(director, 3));
            assert_ne!(log.rounds, other.rounds, "{director} ignores the seed");
            for round in &log.rounds {
                assert_eq!(round.won, round.margin > 0.0);
                assert!(round.decision.reason.ends_with('.'), "{director} gives no sentence");
            }
        }
    }
}

for_every_game! {
    fn names_are_unique_and_unknown_settings_are_refused() {
        let names: Vec<&str> = directors::list::<G>().map(|(name, _)| name).collect();
        assert!(names.contains(&G::DEFAULT_DIRECTOR));
        for name in &names {
            assert_eq!(names.iter().filter(|other| *other == name).count(), 1);
            let mut setup = Setup::new(G::NAME, *name, Seed::new(1));
            setup.settings.set("no_such_setting", 1);
            assert!(Session::<G>::new(setup).is_err(), "{name} ignores a misspelt setting");
        }
    }
}

for_every_game! {
    fn every_round_ends_whatever_is_pressed() {
        for (seed, difficulty) in (0..).map(Seed::new).zip([0.0, 0.2, 0.4, 0.6, 1.0]) {
            for mask in [0, u16::MAX] {
                let mut round = Round::<G>::new(&G::plan(Difficulty::nearest(difficulty)), seed);
                let mut stream = seed.stream("mash", 0);
                while round.ending().is_none() {
                    assert!(round.ticks() < Inputs::MAX_TICKS, "a round is too long to log");
                    let buttons = Buttons::from_bits(stream.below(1 << 16) as u16 & mask);
                    (0..=stream.below(30)).for_each(|_| round.tick(buttons));
                }
            }
        }
    }
}

for_every_game! {
    fn skill_helps_and_difficulty_hurts() {
        assert!(wins::<G>(0.0, 0.0) >= 18);
        assert!(wins::<G>(0.9, 0.55) >= wins::<G>(0.1, 0.55) + 8);
        assert!(wins::<G>(1.0, 1.0) <= 10);
    }
}

for_every_game! {
    fn play_is_checked_apart_from_decisions_and_no_recorded_plan_panics() {
        for (director, _) in directors::list::<G>() {
            let log = Log { director_version: 0, ..whole_log::<G>(director, 1) };
            assert_eq!(replay_as::<G>(&log), Ok(Grade::PlayVerified), "{director}");
            let mut edited = Log { rounds: log.rounds[..1].to_vec(), status: Status::Open, ..log.clone() };
            for name in log.rounds[0].plan.as_object().into_iter().flat_map(|plan| plan.keys()) {
                for absurd in [json!(0), json!(-1e300), json!(u32::MAX), json!([u32::MAX])] {
                    edited.rounds[0].plan = log.rounds[0].plan.clone();
                    edited.rounds[0].plan[name] = absurd;
                    assert_ne!(replay_as::<G>(&edited), Ok(Grade::Verified), "{director}");
                }
            }
        }
    }
}

for_every_game! {
    fn a_whole_log_changes_only_with_a_version() {
        let mut unrecorded = String::new();
        for (director, _) in directors::list::<G>() {
            let log = Log { release: String::new(), build: None, ..whole_log::<G>(director, 1) };
            let mut log = json!(log);
            remove_wording(&mut log);
            let key = format!("{} {} {director} {} ", G::NAME, G::VERSION, directors::version::<G>(director).unwrap());
            let line = format!("{key}{}", Checksum::of(&log.to_string()));
            match RECORDED.lines().find(|it| it.starts_with(&key)) {
                Some(known) => assert_eq!(known, line, "raise the version of the game or of the director"),
                None => _ = writeln!(unrecorded, "{line}"),
            }
        }
        assert!(unrecorded.is_empty(), "add these lines to tests/versions.txt:\n{unrecorded}");
    }
}

for_every_game! {
    fn playthroughs_match_their_golden_copies() {
        for (director, _) in directors::list::<G>() {
            let mut story = format!("{} rules {}, directed by {director}\n", G::NAME, G::VERSION);
            for round in whole_log::<G>(director, 1).rounds {
                _ = writeln!(
                    story,
                    "\nRound {} at difficulty {}. {}\n  plan {}\n  {} after {} ticks, margin {}, score {}\n  measures {}\n  checksums {}",
                    round.number, round.difficulty, round.decision.reason, round.plan, round.cause,
                    round.ticks, round.margin, round.score, round.measures, round.checksums.join(" "),
                );
            }
            insta::with_settings!({ snapshot_path => "../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
                insta::assert_snapshot!(format!("{}-{director}", G::NAME), story);
            });
        }
    }
}

for_every_game! {
    fn whatever_a_log_holds_is_declared_and_can_be_said() {
        let (declared, mut catalogue) = (G::DECLARATION, Catalogue::default());
        catalogue.learn(&[G::MESSAGES, &[tightrope_adapt::directors::MESSAGES]].concat());
        for cause in declared.causes {
            let id = format!("{}-ended-{}", G::NAME, cause.replace(' ', "-"));
            assert!(catalogue.say(&Message::new(&id)).is_some(), "there is no message {id}");
        }
        for (director, _) in directors::list::<G>() {
            let mut session = session::<G>(director, 1);
            session.record_sentences();
            for round in play(&mut session, u64::MAX).rounds {
                assert!(declared.causes.contains(&&*round.cause), "{}", round.cause);
                for field in fields(&round.measures) {
                    assert!(declared.measures.iter().any(|it| it.0 == field), "declare `{field}`");
                }
                let said = round.decision.sentences.iter().map(|it| catalogue.say(it).unwrap());
                assert_eq!(Vec::from_iter(said).join(" "), round.decision.reason);
            }
        }
    }
}

for_every_game! {
    fn the_graph_of_every_version_is_kept() {
        let Some(graph) = G::DECLARATION.graph else { return };
        for version in 1..=G::VERSION {
            let pieces = json!(Vec::from_iter((0..).map_while(|node| (graph.piece)(version, node))));
            let line = format!("{} {version} graph {}", G::NAME, Checksum::of(&pieces.to_string()));
            assert!(RECORDED.lines().any(|it| it == line), "tests/versions.txt lacks this line:\n{line}");
        }
    }
}

/// As `rounds.csv` names them.
fn fields(measures: &Value) -> Vec<String> {
    let named = measures.as_object().into_iter().flatten().flat_map(|(name, value)| match value {
        Value::Object(_) => fields(value).iter().map(|inner| format!("{name}_{inner}")).collect(),
        _ => vec![name.clone()],
    });
    named.collect()
}

/// Readings go too, as the shooter's came without a new version. They still show in `flow`'s decisions.
fn remove_wording(json: &mut Value) {
    match json {
        Value::Object(fields) => {
            fields.retain(|name, _| !["reason", "sentences", "readings"].contains(&&**name));
            fields.values_mut().for_each(remove_wording);
        }
        Value::Array(items) => items.iter_mut().for_each(remove_wording),
        _ => {}
    }
}

/// Breaks the first rule: its state depends on how many rounds the process has played.
struct Leaky {
    ticks: u32,
    leak: u32,
}

struct Idler;

impl Game for Leaky {
    const NAME: &str = "leaky";
    const VERSION: u32 = 1;
    const DIRECTORS: &[DirectorKind<dyn GameDirector<Self>>] = &[];
    const DEFAULT_DIRECTOR: &str = "fixed";
    const DECLARATION: Declaration = Declaration::new(Self::NAME, &["won"], &[]);
    const MESSAGES: &[&str] = &[];

    type Plan = ();
    type Event = &'static str;
    type Cause = &'static str;
    type Measures = ();
    type Sight<'a> = ();
    type Bot = Idler;

    fn plan(_: Difficulty) {}

    fn start((): &(), _: Seed) -> Self {
        static ROUNDS: AtomicU32 = AtomicU32::new(0);
        Self { ticks: 0, leak: ROUNDS.fetch_add(1, Ordering::Relaxed) }
    }

    fn step(&mut self, _: Buttons, _: &mut Vec<&'static str>) {
        self.ticks += 1;
    }

    fn sight(&self) {}

    fn ending(&self) -> Option<Ending<(), &'static str>> {
        let outcome = Outcome::new(true, Margin::nearest(1.0));
        (self.ticks == 9).then_some(Ending { outcome, cause: "won", score: 0, measures: () })
    }

    fn checksum(&self) -> Checksum {
        Checksum::of(&(self.ticks, self.leak))
    }
}

impl Bot<Leaky> for Idler {
    fn new(_: Skill, _: Seed, _: u32) -> Self {
        Self
    }

    fn press(&mut self, (): &()) -> Buttons {
        Buttons::NONE
    }
}

#[test]
#[should_panic(expected = "fixed, saved at 0")]
fn the_restore_check_catches_a_game_with_hidden_state() {
    _ = check_save_and_restore::<Leaky>("fixed");
}

#[test]
fn replay_catches_a_game_with_hidden_state() {
    let error = Session::<Leaky>::resume(&whole_log::<Leaky>("fixed", 1)).err().unwrap();
    assert!(error.to_string().starts_with("round 1 differs: `checksums[0]`"), "{error}");
}
