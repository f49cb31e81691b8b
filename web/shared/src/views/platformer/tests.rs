use tightrope_adapt::{Difficulty, Skill};
use tightrope_determinism::Seed;
use tightrope_games::Game;
use tightrope_log::{Mode, Setup};
use tightrope_session::{Round, Session, SimulatedPlayer};

use super::*;
use crate::{messages::try_to_say, presenter::Presenter, registry};

fn said(message: &Message) -> String {
    try_to_say(message).unwrap_or_else(|| panic!("{message:?} cannot be said"))
}

#[test]
fn all_of_a_journey_is_drawn_said_and_tallied() {
    registry::load(registry::ALL_CODE);
    let mut setup =
        Setup { mode: Mode::Journey, ..Setup::new("platformer", "fixed", Seed::new(1)) };
    setup.settings.set("difficulty", 0.3);
    let mut session = Session::<Platformer>::new(setup).unwrap();
    let mut bot = SimulatedPlayer::new(Skill::nearest(0.6));
    let (mut presenter, mut scene) = (Presenter::<PlatformerView>::default(), Scene::default());
    while !session.is_over() {
        bot.begin(&mut session);
        presenter.begin(session.round().unwrap(), 0);
        while session.is_mid_round() {
            bot.tick(&mut session);
            let round = session.round().unwrap();
            presenter.tick(round, round.events());
            if round.ticks() % 97 == 1 {
                scene.restart([ivec2(683, 320), ivec2(232, 342)][round.ticks() as usize % 2]);
                presenter.draw(round, 1.0, true, &mut scene);
                assert!(scene.sample(23).iter().all(|pixel| pixel[3] == 255), "it has gaps");
                assert!(tightrope_music::find(PlatformerView::music(&round.sight())).is_some());
                presenter.view.hint(&round.sight(), Device::Touch).as_ref().map(said);
            }
        }
        let (sight, record) =
            (session.round().unwrap().sight(), session.finished_rounds().last().unwrap());
        let (names, points): (Vec<Message>, Vec<u32>) =
            PlatformerView::tally(&sight).into_iter().unzip();
        assert_eq!(points.iter().sum::<u32>(), record.score);
        let others =
            [PlatformerView::goal(&sight), words::recap(record), words::describe(&record.plan)];
        assert!(names.iter().chain(&others).all(|message| !said(message).contains('{')));
    }
    let round = session.round().unwrap();
    (0..DANCE_TICKS.0).for_each(|_| presenter.tick(round, &[]));
    presenter.draw(round, 1.0, true, &mut scene);
    let card = presenter.view.card(&round.sight(), Device::Keyboard).unwrap();
    for page in [card, PlatformerView::journey_record(session.finished_rounds())] {
        assert!(page.0.contains("The band plays again"));
    }
}

#[test]
fn a_newcomer_who_holds_right_loses_one_heart_and_is_told_to_jump() {
    registry::load(registry::ALL_CODE);
    let mut round =
        Round::<Platformer>::new(&Platformer::plan(Difficulty::nearest(0.5)), Seed::new(1));
    let (mut presenter, mut hints) = (Presenter::<PlatformerView>::default(), Vec::new());
    presenter.begin(&round, 0);
    for _ in 0..20 * 60 {
        hints.push(presenter.view.hint(&round.sight(), Device::Touch).unwrap().id);
        let buttons = presenter.view.steer(&round.sight(), Buttons::RIGHT, None);
        round.tick(buttons);
        presenter.tick(&round, round.events());
    }
    assert_eq!(round.sight().hearts(), (2, 3));
    assert!(hints[..150].iter().all(|id| id == "platformer-hint-start"));
    assert_eq!(hints.last().unwrap(), "platformer-hint-jump");
    let both = Buttons::RIGHT | Buttons::A;
    assert_eq!(presenter.view.steer(&round.sight(), both, None), both);
}
