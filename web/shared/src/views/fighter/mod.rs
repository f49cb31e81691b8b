//! The fighter, seen from ringside.

mod actor;
mod big_top;
mod costumes;
mod hud;
mod lessons;
mod limbs;
mod portraits;
mod poses;
mod puppet;
mod reactions;
mod ring;
mod roster;
mod sounds;

use macroquad::math::{IVec2, Vec2, ivec2, vec2};
use maud::Markup;
use serde_json::Value;
use tightrope_games::{
    Buttons, TICKS_PER_SECOND,
    fighter::{Character, Event, Fighter, Points, Side, Sight},
};
use tightrope_log::RoundRecord;

#[cfg(test)]
pub use self::portraits::face;
pub use self::roster::{ROSTER, Rival};
use self::{actor::Actor, lessons::Lessons};
use super::{Control, Effects, Glide, PosterShot, View, fireworks::Fireworks, hud::Countdown};
use crate::{input::Device, messages::Message, ordering::sort_short, scene::Scene};

/// Pixels in one of the game's inches.
const ZOOM: f32 = 4.0 / 3.0;
/// The share of the way to its mark that the camera covers each tick.
const CAMERA_EASE: f32 = 0.25;
/// How long into a fight an arrow shows the player which one they are.
const POINTING_TICKS: u32 = 120;

const PUNCH: Control = Control { button: Buttons::A, label: "fighter-punch", key: "KeyX" };
const KICK: Control = Control { button: Buttons::B, label: "fighter-kick", key: "KeyC" };
const FIRE: Control = Control { button: Buttons::C, label: "fighter-fire", key: "KeyV" };

#[derive(Default)]
pub struct FighterView {
    clock: u32,
    /// In a study there is none, and only the bull looks different from the wolf.
    rival: Option<&'static Rival>,
    actors: [Actor; 2],
    follow: Glide,
    /// The share of the crowd that is on its feet.
    excitement: f32,
    lessons: Lessons,
    countdown: Countdown,
    fireworks: Fireworks,
}

impl View for FighterView {
    type Game = Fighter;

    const BLURB: &str = "Punch, kick and throw fire under the big top. Pick one of nine rivals, who \
                         each size you up in their own way.";
    const ART: &[&str] = &[include_str!("../../../art/fighter.txt")];
    const CONTROLS: &[Control] = &[PUNCH, KICK, FIRE];
    const START_PAGE: Option<&str> = Some("?page=opponents");
    const POSTER: PosterShot = PosterShot { seed: 1, difficulty: 0.5, ticks: 170 };

    fn meet(&mut self, director: &str) {
        self.rival = Some(Rival::of(director));
    }

    fn begin(&mut self, sight: &Sight) {
        let costume = match (self.rival, sight.character()) {
            (Some(rival), _) => rival.costume,
            (None, Character::Bull) => &costumes::BULL,
            (None, _) => &costumes::WOLF,
        };
        self.actors = Side::BOTH.map(|side| Actor::new(sight, side, costume));
        self.follow = Glide::still(middle(sight));
    }

    fn tick(&mut self, sight: &Sight, events: &[Event], effects: &mut Effects) {
        self.clock = self.clock.wrapping_add(1);
        for (actor, side) in self.actors.iter_mut().zip(Side::BOTH) {
            actor.tick(sight, side, events, self.clock);
        }
        self.follow.ease_to(middle(sight), CAMERA_EASE);
        self.lessons.observe(sight, events);
        self.excitement = if sight.is_over() { 1.0 } else { self.excitement * 0.98 };
        for event in events {
            reactions::answer(*event, sight, effects);
            if let Event::Struck(blow) = event {
                self.excitement += blow.damage as f32 / 16.0;
            }
        }
        for ball in Side::BOTH.into_iter().filter_map(|side| Some((side, sight.fireball(side)?))) {
            if self.clock.is_multiple_of(3) && !sight.is_over() {
                effects.animate("sparkle", pixels(ball.1.at), reactions::glow(ball.0), 1, 0.5);
            }
        }
        self.countdown.tick(sight.seconds_left(), effects);
        self.fireworks.tick(sight.is_won(), middle(sight) - vec2(0.0, 90.0), effects);
        if self.fireworks.ticks == 1 {
            effects.sound(&sounds::FANFARE);
        }
    }

    fn draw(&self, sight: &Sight, fraction: f32, scene: &mut Scene) {
        let slack = (ring::HALF_WIDTH + 14 - scene.size.x / 2).max(0);
        let centre = (self.follow.at(fraction).x.round() as i32).clamp(-slack, slack);
        scene.camera = ivec2(centre - scene.size.x / 2, -floor(scene.size));

        let time = scene.scenery_clock(self.clock);
        scene.scenery(|scene| big_top::draw_behind(time, self.excitement, scene));
        scene.scenery(ring::draw);
        self.actors.iter().for_each(|actor| actor.draw_light(fraction, scene));
        // Whoever struck last is in front, so that the blow can be seen.
        let mut order = self.actors.each_ref();
        sort_short(&mut order, |actor| actor.last_attack);
        order.iter().for_each(|actor| actor.draw(self.clock, fraction, scene));
        for side in Side::BOTH.into_iter().filter(|_| !sight.is_over()) {
            if let Some(ball) = sight.fireball(side) {
                let at = pixels(ball.at).as_ivec2() + ivec2(-3 * ball.heading, 7);
                let piece = scene.figure("ring.fireball", at).frame(self.clock / 4);
                piece.skin((side == Side::Player).into()).flip(ball.heading < 0);
            }
        }
        self.draw_signs(sight, fraction, scene);
        scene.scenery(|scene| big_top::draw_in_front(time, self.excitement, scene));
    }

    fn draw_hud(&self, sight: &Sight, earlier_score: u64, scene: &mut Scene) {
        hud::draw(sight, &self.actors, earlier_score, self.clock, scene);
        if let Some(rival) = self.rival {
            hud::draw_names(["You", rival.name], scene);
        }
    }

    fn music(_sight: &Sight) -> &'static str {
        "big-top"
    }

    fn hint(&self, sight: &Sight, device: Device) -> Option<Message> {
        // A phone has no room for a hint beside the goal and the prompt, and shows its controls.
        self.lessons.hint(device).filter(|_| device != Device::Touch || sight.clock() > 0)
    }

    fn remarks(&self) -> Vec<Message> {
        Vec::from_iter(self.lessons.remark().map(Message::new))
    }

    fn tally(sight: &Sight) -> Vec<(Message, u32)> {
        let Points { damage, life, time, prize } = sight.points();
        vec![
            ("fighter-tally-damage".into(), damage),
            ("fighter-tally-life".into(), life),
            ("fighter-tally-time".into(), time),
            ("fighter-tally-prize".into(), prize),
        ]
    }

    fn recap(round: &RoundRecord) -> Option<Message> {
        let [dealt, taken] = ["hits_dealt", "hits_taken"].map(|it| round.measures[it].as_u64());
        Some(Message::new("fighter-recap").with("count", dealt?).with("taken", taken?))
    }

    fn guide() -> Markup {
        portraits::move_list()
    }

    fn describe(plan: &Value) -> Message {
        let seconds = plan["reaction"].as_f64().unwrap_or_default() / f64::from(TICKS_PER_SECOND);
        let id =
            if plan["character"] == "bull" { "fighter-plan-bull" } else { "fighter-plan-wolf" };
        Message::new(id).with("seconds", format!("{seconds:.2}"))
    }
}

impl FighterView {
    /// An arrow over the player as a fight begins, and a belt that comes down to them if they win.
    fn draw_signs(&self, sight: &Sight, fraction: f32, scene: &mut Scene) {
        let at = self.actors[Side::Player as usize].overhead(fraction);
        if sight.clock() < POINTING_TICKS {
            let bob = (scene.scenery_clock(self.clock) / 12 % 2) as i32;
            scene.figure("ring.pointer", at - ivec2(0, 2 * bob));
            scene.keep_clear(at - ivec2(8, 14), ivec2(16, 14));
        } else if sight.is_won() {
            let to_go = 30_u32.saturating_sub(self.fireworks.ticks) as i32;
            let at = at - ivec2(27, 20 + to_go * to_go / 5);
            scene.tile("ring.belt", at).sized(ivec2(54, 20));
            scene.keep_clear(at, ivec2(54, 20));
        }
    }
}

/// The game's `y` runs up and the scene's runs down, so the fight lies above the scene's origin.
fn pixels(place: [i32; 2]) -> Vec2 {
    IVec2::from(place).as_vec2() * vec2(ZOOM, -ZOOM) / Sight::INCH as f32
}

fn middle(sight: &Sight) -> Vec2 {
    Side::BOTH.map(|side| pixels(sight.body(side).at)).iter().sum::<Vec2>() / 2.0
}

/// How far down the screen the fighters stand. A tall one keeps room below for thumbs.
fn floor(screen: IVec2) -> i32 {
    let below = if screen.y > screen.x { 106 } else { 40 };
    (screen.y - below).min(screen.y / 2 + 90)
}

#[cfg(test)]
mod tests {
    use tightrope_determinism::Seed;
    use tightrope_games::{Game, directors};

    use super::*;

    fn head(director: &str, is_revealed: bool) -> &'static str {
        let mut built = directors::build::<Fighter>(director, &mut Default::default()).unwrap();
        let fight = Fighter::start(&built.decide(None, Seed::new(1)).1, Seed::new(1));
        let mut view = FighterView::default();
        if is_revealed {
            view.meet(director);
        }
        view.begin(&fight.sight());
        view.actors[Side::Opponent as usize].costume().head
    }

    #[test]
    fn a_rival_looks_like_its_picture_but_a_study_sees_only_the_wolf_and_the_bull() {
        for Rival { director, costume, .. } in &ROSTER {
            assert_eq!(head(director, true), costume.head);
            let plain = if *director == "evaluator" { "ring.bull" } else { "ring.wolf" };
            assert_eq!(head(director, false), plain);
        }
    }
}
