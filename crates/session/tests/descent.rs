//! The roguelike's journey, through whole sessions. Its benchmark has the figures.
#![allow(clippy::unwrap_used, reason = "the helpers are test code too")]

use serde_json::json;
use tightrope_adapt::{Difficulty, Skill};
use tightrope_determinism::Seed;
use tightrope_games::{
    Game, TICKS_PER_SECOND,
    roguelike::{Delver, Descent, Pack, Plan, RoguelikeGame},
};
use tightrope_log::{Grade, Log, Mode, Setup, Status};
use tightrope_session::{Round, Session, SimulatedPlayer, replay_as};

const FORTY_MINUTES: u64 = 40 * 60 * TICKS_PER_SECOND as u64;

fn descend(skill: f64, seed: u64) -> Log {
    let mut setup = Setup::new(RoguelikeGame::NAME, "mdp-flow", Seed::new(seed));
    (setup.mode, setup.bot) = (Mode::Journey, Some(Skill::nearest(skill)));
    let mut session = Session::<RoguelikeGame>::new(setup).unwrap();
    let mut player = SimulatedPlayer::new(Skill::nearest(skill));
    while !session.is_over() && session.log().ticks() < FORTY_MINUTES {
        player.play_round(&mut session);
    }
    session.log().clone()
}

#[test]
fn weak_and_strong_bots_reach_the_ending_and_lose_on_the_way() {
    for skill in [0.1, 0.9] {
        let logs = Vec::from_iter((1..=10).map(|seed| descend(skill, seed)));
        let ended = |log: &&Log| log.status == Status::Completed && log.ticks() <= FORTY_MINUTES;
        let has_loss = |log: &&Log| log.rounds.iter().any(|round| !round.won);
        assert!(logs.iter().filter(ended).count() >= 8, "skill {skill}");
        assert!(logs.iter().filter(has_loss).count() >= 8, "skill {skill}");
    }
}

#[test]
fn the_pack_carries_over_and_a_fall_costs_half_the_coins_and_no_depth() {
    let log = descend(0.3, 1);
    let (mut falls, mut purchases) = (0, 0);
    for pair in log.rounds.windows(2) {
        let [before, after] = [0, 1].map(|at| Descent::of(&pair[at]).unwrap());
        let mut pack = Pack::after(&pair[0]).unwrap();
        let earned = pair[0].measures["coins"].as_u64().unwrap() as u32;
        purchases += u32::from(pack.coins < before.pack.coins + earned);
        if !pair[0].won {
            (pack.coins, falls) = (pack.coins / 2, falls + 1);
        }
        assert_eq!((after.depth, &after.pack), (before.depth + u32::from(pair[0].won), &pack));
        assert_eq!(pack.relics.len() as u32, before.depth - 1);
    }
    assert!(falls > 0 && purchases > 0 && log.rounds.last().unwrap().cause == "triumphed");
}

#[test]
fn a_descent_verifies_round_by_round_and_an_edited_pack_does_not() {
    let mut log = descend(0.5, 2);
    assert_eq!(replay_as::<RoguelikeGame>(&log), Ok(Grade::Verified));
    log.director_version = 0;
    assert_eq!(replay_as::<RoguelikeGame>(&log), Ok(Grade::PlayVerified));
    for absurd in [json!(u32::MAX), json!(-1), json!(["drum"])] {
        for place in ["/descent/depth", "/descent/pack/coins", "/descent/pack/relics"] {
            let mut edited = log.clone();
            *edited.rounds[0].plan.pointer_mut(place).unwrap() = absurd.clone();
            assert_ne!(replay_as::<RoguelikeGame>(&edited), Ok(Grade::Verified), "{place}");
        }
    }
}

#[test]
fn the_hardest_floors_are_lost_by_thinking_two_turns_ahead_and_won_by_thinking_six() {
    let hardest = Difficulty::nearest(1.0);
    let arrivals = (1..=2).flat_map(|seed| descend(0.9, seed).rounds).filter(|round| round.won);
    let descent = Vec::from_iter(arrivals.map(|round| Descent::of(&round).unwrap().plan(hardest)));
    for plans in [vec![RoguelikeGame::plan(hardest); 10], descent] {
        let [short, long] = [2, 6].map(|turns| {
            let won = |(seed, plan): &(Seed, &Plan)| {
                let round = Round::<RoguelikeGame>::new(plan, *seed);
                round.play_out(Delver::careful(turns, *seed, 1)).outcome.won
            };
            (0..).map(Seed::new).zip(&plans).filter(won).count()
        });
        assert!(2 * short <= plans.len() && long >= short + plans.len() / 3, "{short} and {long}");
    }
}
