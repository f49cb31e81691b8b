//! What a player is shown of a round agrees with its log.

use tightrope_adapt::{Difficulty, Skill};
use tightrope_determinism::Seed;
use tightrope_games::Game;
use tightrope_log::Setup;
use tightrope_session::{Session, SimulatedPlayer};

use crate::{
    messages::say,
    registry,
    views::{SightOf, View, fighter::FighterView, maze::MazeView, shooter::ShooterView},
};

fn session<V: View>(difficulty: f64) -> Session<V::Game> {
    registry::load(registry::ALL_CODE);
    let mut setup = Setup::new(V::Game::NAME, "fixed", Seed::new(1));
    setup.settings.set("difficulty", Difficulty::nearest(difficulty));
    Session::new(setup).unwrap()
}

/// `shown` is the score that the HUD draws.
fn check<V: View>(shown: fn(&SightOf<V>) -> u32) {
    for (difficulty, skill, is_won) in [(0.2, 1.0, true), (1.0, 0.0, false)] {
        let mut session = session::<V>(difficulty);
        SimulatedPlayer::new(Skill::nearest(skill)).play_round(&mut session);
        let (sight, round) = (session.round().unwrap().sight(), &session.finished_rounds()[0]);
        let tally = V::tally(&sight).iter().map(|(_, points)| points).sum();
        assert_eq!((round.won, shown(&sight), tally), (is_won, round.score, round.score));
        assert!(say(V::recap(round).unwrap()).starts_with("You "));
    }
}

#[test]
fn the_score_on_screen_and_the_tally_are_the_rounds_score() {
    check::<MazeView>(|sight| sight.score());
    check::<ShooterView>(|sight| sight.score());
    check::<FighterView>(|sight| sight.score());
}

#[test]
fn a_stage_is_said_to_have_as_many_enemies_as_came() {
    let mut session = session::<ShooterView>(0.1);
    (0..3).for_each(|_| SimulatedPlayer::new(Skill::nearest(1.0)).play_round(&mut session));
    for round in session.finished_rounds() {
        let came = ["kills", "escapes"].map(|it| round.measures[it].as_u64().unwrap());
        let said = say(ShooterView::describe(&round.plan));
        assert!(said.ends_with(&format!(" {} enemies", came[0] + came[1])), "{said}, not {came:?}");
    }
}
