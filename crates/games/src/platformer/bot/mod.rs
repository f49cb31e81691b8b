//! A simulated player. It looks a few tiles ahead, picks the most forgiving way that it can find,
//! and then gets the timing wrong. Once it has had time to react, it steers to save a bad jump.

mod outlook;

use std::{collections::VecDeque, rc::Rc};

use tightrope_adapt::Skill;
use tightrope_determinism::{Seed, Stream, maths::lerp};

use super::{
    Platformer, Sight,
    rules::{column::bit, course::Course, runner::Runner},
    solver::{
        flights::{Flights, Simulated},
        moves::{HOP, Move, RUN, Stance},
        search::Step,
    },
    tuning::TILE,
};
use crate::{Bot, Buttons, Quirk};

/// At skill 0 and at skill 1, in ticks.
const TIMING_NOISE: (f64, f64) = (6.5, 2.3);
const REACTION_DELAY: (f64, f64) = (22.0, 9.0);
/// A press that is this many ticks out puts it somewhere unexpected, so it stops to look.
const SURPRISE: i32 = 3;
/// On open ground it looks again after this many steps of running.
const STRIDES: usize = 5;
/// After finding no way this many times in a row, it goes back to the pennant.
const STUMPED: u32 = 6;
/// In a world, a raft may be worth a longer wait.
const STUMPED_IN_A_WORLD: u32 = 30;
/// How long a collector stands and looks round after each move.
const LINGERING: i32 = 40;
/// How many times as badly a bot with one weakness judges where enemies will be.
const WEAKNESS: f64 = 3.0;

/// The platformer's bot. A collector stops after each move and hops for any coin overhead, and its one
/// weakness is to misjudge enemies.
pub struct Acrobat {
    quirk: Option<Quirk>,
    /// Bots that try one course may share what they have found out about it.
    pub(super) flights: Rc<dyn Flights>,
    stream: Stream,
    noise: f64,
    reaction: i32,
    moves: VecDeque<Move>,
    /// The move under way, where it began, and its ticks so far.
    doing: Option<(Move, Stance, i32)>,
    side: i32,
    /// Ticks of standing still before it next acts.
    delay: i32,
    stumped: u32,
}

impl Bot<Platformer> for Acrobat {
    fn new(skill: Skill, player: Seed, round: u32) -> Self {
        let along = |(novice, expert): (f64, f64)| lerp(novice, expert, skill.get());
        Self {
            quirk: None,
            flights: Rc::new(Simulated),
            stream: player.stream("acrobat", round),
            noise: along(TIMING_NOISE),
            reaction: along(REACTION_DELAY) as i32,
            moves: VecDeque::new(),
            doing: None,
            side: 0,
            delay: 0,
            stumped: 0,
        }
    }

    fn take_on(&mut self, quirk: Quirk) {
        self.quirk = Some(quirk);
    }

    fn press(&mut self, sight: &Sight) -> Buttons {
        if sight.map_ticks() > 0 {
            return Buttons::NONE;
        }
        if sight.is_down() {
            self.moves.clear();
            (self.doing, self.side, self.delay, self.stumped) = (None, 0, self.reaction, 0);
            return Buttons::NONE;
        }
        let runner = sight.runner();
        self.doing.take_if(|(doing, _, ticks)| doing.is_over(runner, *ticks));
        if self.doing.is_none() {
            self.choose(sight);
        }
        self.rescue(sight);
        let Some((doing, start, ticks)) = &mut self.doing else {
            self.side = 0;
            return match runner.speed.x {
                _ if self.has_given_up(sight) => Buttons::B,
                1.. if sight.is_on_ice() => Buttons::LEFT,
                _ => Buttons::NONE,
            };
        };
        self.side = doing.side_at(start, *ticks);
        *ticks += 1;
        doing.buttons(start, *ticks - 1)
    }
}

impl Acrobat {
    fn has_given_up(&self, sight: &Sight) -> bool {
        self.stumped >= if sight.course().has_world_terrain { STUMPED_IN_A_WORLD } else { STUMPED }
    }

    fn choose(&mut self, sight: &Sight) {
        let runner = *sight.runner();
        if !runner.has_bounced {
            self.moves.clear();
            if is_pressed(&runner, sight.course()) {
                self.delay = self.delay.min(self.reaction / 4);
            }
            if self.delay > 0 || self.has_given_up(sight) {
                self.delay -= 1;
                return;
            }
        }
        let mut start = Stance { runner, side: self.side };
        if self.quirk == Some(Quirk::Collecting) && is_under_coin(sight, &start) {
            self.moves.push_back(HOP);
        }
        if self.moves.is_empty() {
            let Some(way) = self.look_ahead(sight, start) else {
                (self.stumped, self.delay) = (self.stumped + 1, self.reaction);
                return;
            };
            self.stumped = 0;
            start.side = if way[0].0 == RUN { 1 } else { self.side };
            self.commit_to(&way, runner.clock);
        }
        self.doing = self.moves.pop_front().map(|next| (self.fumble(next), start, 0));
    }

    fn look_ahead(&mut self, sight: &Sight, mut start: Stance) -> Option<Vec<Step>> {
        // It misjudges how far along the enemies and rafts are.
        let misjudgement =
            self.slip(if self.quirk == Some(Quirk::OneWeakness) { WEAKNESS } else { 1.0 });
        start.runner = start.runner.shifted(sight.course(), misjudgement);
        let mut way = outlook::find_way(sight.course(), &*self.flights, start, 4.0 * self.noise)?;
        way.iter_mut().for_each(|(_, end)| end.runner.clock -= misjudgement);
        Some(way)
    }

    /// Takes on the run-up and the first real move, with whatever follows it without a landing.
    fn commit_to(&mut self, way: &[Step], now: i32) {
        let strides = way.iter().take_while(|(it, end)| *it == RUN && !end.runner.has_bounced);
        let strides = strides.count();
        let run_up = |strides: usize| way[..strides].last().map_or(0, |it| it.1.runner.clock - now);
        // It cannot yet see where a far bounce would take it.
        let is_unclear = strides > STRIDES && way.last().is_some_and(|it| it.1.runner.has_bounced);
        let Some((first, _)) = way.get(strides).filter(|_| !is_unclear) else {
            return self.moves.push_back(RUN.led_by(run_up(strides.min(STRIDES) - 1)));
        };
        self.moves.push_back(first.led_by(first.lead + run_up(strides)));
        let bounces = way[strides..].windows(2).take_while(|pair| pair[0].1.runner.has_bounced);
        self.moves.extend(bounces.map(|pair| pair[1].0));
    }

    fn rescue(&mut self, sight: &Sight) {
        let Some((doing, _, ticks)) = self.doing else { return };
        let (now, flown) =
            (Stance { runner: *sight.runner(), side: self.side }, ticks - doing.lead);
        if now.runner.is_grounded || flown != self.reaction {
            return;
        }
        let rest = doing.after(flown);
        let end = |it: &Move| {
            it.play(sight.course(), &now, |_| true).filter(|it| it.can_stop(sight.course()))
        };
        if end(&rest).is_some() {
            return;
        }
        let forgives = |it: &Move| {
            let play = |from: &Stance, it: Move| it.play(sight.course(), from, |_| true);
            end(it).is_some_and(|end| it.forgives(sight.course(), &now, &end.runner, 2, play))
        };
        if let Some(mut better) = rest.steerings().find(forgives) {
            better.until += self.slip(0.7);
            self.moves.clear();
            self.doing = Some((better, now, 0));
        }
    }

    fn fumble(&mut self, mut intended: Move) -> Move {
        if intended.led_by(0) == RUN {
            return intended;
        }
        let error = self.slip(1.0);
        self.delay = if error.abs() >= SURPRISE { self.reaction } else { 0 };
        if self.quirk == Some(Quirk::Collecting) {
            self.delay += LINGERING;
        }
        intended.lead = (intended.lead + error).max(0);
        if intended.until > 0 {
            intended.until += self.slip(0.5);
        }
        if intended.jump > 0 {
            intended.jump = (intended.jump + self.slip(0.4)).max(1);
        }
        intended
    }

    fn slip(&mut self, share: f64) -> i32 {
        (self.stream.noise() * self.noise * share).round() as i32
    }
}

/// Whether it is no place to stand and think.
fn is_pressed(runner: &Runner, course: &Course) -> bool {
    !course.threats(runner.at.x).is_empty()
        || runner.is_on_ledge(course)
        || runner.encounters.duel.is_on()
}

/// Whether a jump on the spot is safe, and would take a coin.
fn is_under_coin(sight: &Sight, start: &Stance) -> bool {
    let Stance { runner, .. } = start;
    let (column, row) = (runner.at.x / TILE, runner.at.y / TILE);
    runner.is_grounded
        && runner.speed.x == 0
        && (1..=3).any(|above| sight.has_coin(column, row + above))
        && (1..=3).all(|above| sight.course().at(runner.at.x).solid & bit(row + above) == 0)
        && HOP.play(sight.course(), start, |_| true).is_some_and(|end| end.runner.at == runner.at)
}
