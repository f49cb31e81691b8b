//! The platformer's journey, from its trail to its ending. The benchmark has many more runs.

use tightrope_adapt::Skill;
use tightrope_determinism::Seed;
use tightrope_games::{
    TICKS_PER_SECOND,
    platformer::{Stage, awards_after},
};
use tightrope_log::{Grade, Log, Mode, Setup, Status};
use tightrope_session::{replay, simulate};

#[test]
fn a_weak_and_a_strong_bot_both_lose_rounds_and_reach_the_ending_in_time() {
    for skill in [0.1, 0.9] {
        let setup = Setup { mode: Mode::Journey, ..Setup::new("platformer", "flow", Seed::new(1)) };
        let log = simulate(setup, Skill::nearest(skill), |_| ()).unwrap();
        let won = log.rounds.iter().filter(|round| round.won);
        assert!(won.map(|round| Stage::of_plan(&round.plan)).eq(Stage::all().map(Some)));
        assert!(log.rounds.iter().any(|round| !round.won), "skill {skill} never lost");
        assert!(log.ticks() < u64::from(30 * 60 * TICKS_PER_SECOND), "skill {skill} is slow");
        assert_eq!(log.status, Status::Completed);
        assert_eq!(awards_after(log.rounds.last().unwrap()).len(), Stage::LAST.number());

        assert_eq!(replay(&log), Ok(Grade::Verified));
        assert_eq!(replay(&Log { director_version: 0, ..log }), Ok(Grade::PlayVerified));
    }
}
