//! What every journey and daily challenge must do.
#![allow(clippy::unwrap_used, reason = "the helpers are test code too")]

use tightrope_games::{platformer::Platformer, roguelike::RoguelikeGame};
use tightrope_log::Mode;
use tightrope_session::Day;

use super::*;

/// A bot's whole journey under `director`, if `G` has one.
fn journey<G: Game>(director: &str) -> Option<Session<G>> {
    let mut setup = Setup::new(G::NAME, director, Seed::new(1));
    (setup.mode, setup.bot) = (Mode::Journey, Some(Skill::nearest(0.6)));
    G::JOURNEY.map(|_| Session::new(setup).expect("a general director builds"))
}

fn first_rounds(log: &Log, count: usize) -> Log {
    Log { rounds: log.rounds[..count].to_vec(), status: Status::Open, ..log.clone() }
}

#[test]
fn the_two_leading_games_have_a_journey() {
    assert!(Platformer::JOURNEY.is_some() && RoguelikeGame::JOURNEY.is_some());
}

for_every_game! {
    fn a_journey_ends_verifies_resumes_and_changes_only_with_a_version() {
        let Some(mut session) = journey::<G>("flow") else { return };
        let log = Log { release: String::new(), build: None, ..play(&mut session, u64::MAX) };
        let endings = Vec::from_iter(log.rounds.iter().filter(|it| it.ends_journey).map(|it| it.number));
        assert_eq!((log.status, endings), (Status::Completed, vec![log.rounds.len() as u32]));
        assert_eq!(replay_as::<G>(&read_logs(&log.to_json()).unwrap()[0]), Ok(Grade::Verified));
        for round in &log.rounds {
            assert!(G::DECLARATION.causes.contains(&&*round.cause), "{}", round.cause);
            for field in fields(&round.measures) {
                assert!(G::DECLARATION.measures.iter().any(|it| it.0 == field), "declare `{field}`");
            }
        }

        let half = first_rounds(&log, log.rounds.len() / 2);
        assert_eq!(play(&mut Session::<G>::resume(&half).unwrap(), u64::MAX), log);
        // Under a later version of the game the finished rounds stand, and so does the player's place.
        let earlier = Log { rules: [(G::NAME.to_owned(), 0)].into(), ..half.clone() };
        let carried_on = play(&mut Session::<G>::resume(&earlier).unwrap(), u64::MAX);
        let plans = |log: &Log| Vec::from_iter(log.rounds.iter().map(|it| it.plan.clone()));
        assert_eq!(plans(&carried_on), plans(&log));

        let mut whole = json!(log);
        remove_wording(&mut whole);
        let key = format!("{} {} journey {} ", G::NAME, G::VERSION, log.director_version);
        let line = format!("{key}{}", Checksum::of(&whole.to_string()));
        let known = RECORDED.lines().find(|it| it.starts_with(&key));
        assert_eq!(known, Some(&*line), "raise the game's version, or add the line to tests/versions.txt");
    }
}

for_every_game! {
    fn each_round_of_a_journey_verifies_by_itself_and_no_edit_of_it_panics() {
        let Some(mut session) = journey::<G>(directors::usual::<G>(true)) else { return };
        let log = play(&mut session, u64::MAX);
        let half = first_rounds(&log, log.rounds.len() / 2);
        assert_eq!(play(&mut Session::<G>::resume(&half).unwrap(), u64::MAX), log);
        for recorded in &log.rounds {
            let plan = G::read_plan(&recorded.plan).expect("a journey's plan reads back");
            let mut round = Round::<G>::new(&plan, log.setup.seed.derive("round", recorded.number));
            recorded.inputs.iter().for_each(|input| round.take(input));
            let ending = round.ending().expect("its inputs end it");
            assert_eq!((ending.score, json!(ending.measures)), (recorded.score, recorded.measures.clone()));
        }

        let (next, last) = (G::JOURNEY.unwrap(), &log.rounds[log.rounds.len() / 2]);
        for (part, value) in [("plan", &last.plan), ("measures", &last.measures)] {
            for pointer in pointers(value) {
                for absurd in [json!(0), json!(255), json!(-1e300), json!(u32::MAX), json!([u32::MAX]), json!(null)] {
                    let mut edited = json!(last);
                    *edited[part].pointer_mut(&pointer).unwrap() = absurd;
                    let edited = serde_json::from_value(edited).unwrap();
                    (next.next)(Some(&edited));
                    let following = (next.plan)(Some(&edited), Difficulty::nearest(0.5), Seed::new(1));
                    for plan in G::read_plan(&edited.plan).into_iter().chain([following]) {
                        let mut round = Round::<G>::new(&plan, Seed::new(1));
                        (0..30).for_each(|tick| round.tick(Buttons::from_bits(1 << (tick % 11))));
                        assert!(round.ticks() > 0, "{part}{pointer}");
                    }
                }
            }
        }
    }
}

for_every_game! {
    fn a_journey_is_refused_where_there_is_none_and_under_biemers_directors() {
        let is_refused = |director: &str| {
            let setup = Setup { mode: Mode::Journey, ..Setup::new(G::NAME, director, Seed::new(1)) };
            Session::<G>::new(setup).is_err()
        };
        assert_eq!(is_refused("flow"), G::JOURNEY.is_none());
        assert!(G::DIRECTORS.iter().all(|own| is_refused(own.name) == (own.name != "mdp-flow")));
    }
}

for_every_game! {
    fn on_a_journey_a_thumb_changes_the_pieces_and_not_the_difficulty() {
        let after = |liked: bool| {
            let mut session = journey::<G>(directors::usual::<G>(true))?;
            let mut player = SimulatedPlayer::new(Skill::nearest(0.6));
            (0..2).for_each(|_| player.play_round(&mut session));
            session.give_thumb(Some(liked));
            player.begin(&mut session);
            session.log().unfinished.clone()
        };
        let Some((up, down)) = after(true).zip(after(false)) else { return };
        assert_eq!(up.decision.difficulty, down.decision.difficulty);
        assert_ne!(up.plan, down.plan);
    }
}

for_every_game! {
    fn a_daily_challenge_is_the_same_for_everyone_and_new_each_day() {
        let challenge = |day: &str, skill: f64| {
            let setup = day.parse::<Day>().unwrap().challenge(G::NAME);
            let mut session = Session::<G>::new(setup).unwrap();
            session.begin(None);
            let start = session.log().unfinished.clone().unwrap();
            SimulatedPlayer::new(Skill::nearest(skill)).play_round(&mut session);
            assert!(session.is_over());
            assert_eq!(replay_as::<G>(session.log()), Ok(Grade::Verified));
            (start.decision.difficulty, start.plan, start.checksums)
        };
        assert_eq!(challenge("2027-01-31", 0.1), challenge("2027-01-31", 0.9));
        assert_ne!(challenge("2027-01-31", 0.9), challenge("2027-02-01", 0.9));
    }
}

/// The JSON pointer of every field, and of each list's first item.
fn pointers(value: &Value) -> Vec<String> {
    let parts: Vec<(String, &Value)> = match value {
        Value::Object(fields) => fields.iter().map(|(name, it)| (name.clone(), it)).collect(),
        Value::Array(items) => items.first().map(|it| ("0".to_owned(), it)).into_iter().collect(),
        _ => Vec::new(),
    };
    let within = |(name, part): (String, &Value)| {
        let inner = pointers(part).into_iter().chain([String::new()]);
        Vec::from_iter(inner.map(|rest| format!("/{name}{rest}")))
    };
    parts.into_iter().flat_map(within).collect()
}
