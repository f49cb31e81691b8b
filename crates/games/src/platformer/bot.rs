//! A simulated player. It looks a few tiles ahead, picks the most forgiving way that it can find,
//! and then gets the timing wrong. Once it has had time to react, it steers to save a bad jump.

use std::collections::VecDeque;

use tightrope_adapt::Skill;
use tightrope_determinism::{Seed, Stream, maths::lerp};

use super::{
    Platformer, Sight,
    rules::runner::Runner,
    solver::{
        moves::{Move, RUN, Stance},
        search::{Search, Step},
    },
    tuning::{SIGHT, TILE},
};
use crate::{Bot, Buttons};

/// At skill 0 and at skill 1, in ticks.
const TIMING_NOISE: (f64, f64) = (6.5, 2.3);
const REACTION_DELAY: (f64, f64) = (22.0, 9.0);
/// A press that is this many ticks out puts it somewhere unexpected, so it stops to look.
const SURPRISE: i32 = 3;
/// The timing errors that it hopes a way will forgive, with how hard it looks for each.
const HOPES: [(i32, u32); 5] = [(12, 5), (7, 7), (4, 10), (2, 40), (0, 60)];
const HORIZON: i32 = 6 * TILE;
/// On open ground it looks again after this many steps of running.
const STRIDES: usize = 5;
/// After finding no way this many times in a row, it goes back to the pennant.
const STUMPED: u32 = 6;

/// The platformer's bot.
pub struct Acrobat {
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

    fn press(&mut self, sight: &Sight) -> Buttons {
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
            return if self.stumped >= STUMPED { Buttons::B } else { Buttons::NONE };
        };
        self.side = doing.side_at(start, *ticks);
        *ticks += 1;
        doing.buttons(start, *ticks - 1)
    }
}

impl Acrobat {
    fn choose(&mut self, sight: &Sight) {
        let runner = *sight.runner();
        if !runner.has_bounced {
            self.moves.clear();
            let x = runner.at.x;
            if sight.course().has_enemies(x, x) {
                self.delay = self.delay.min(self.reaction / 4);
            }
            if self.delay > 0 || self.stumped >= STUMPED {
                self.delay -= 1;
                return;
            }
        }
        let mut start = Stance { runner, side: self.side };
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
        // It misjudges how far along the enemies are.
        let misjudgement = self.slip(1.0);
        start.runner.clock += misjudgement;
        let x = start.runner.at.x;
        let search = |(slack, patience): (i32, u32)| Search {
            course: sight.course(),
            is_goal: move |it: &Runner| it.at.x >= x + HORIZON,
            bounds: x - SIGHT * TILE..=x + SIGHT * TILE,
            slack,
            patience,
            most_ticks: i32::MAX,
            is_thorough: false,
        };
        let mut hopes = HOPES.into_iter().filter(|(slack, _)| f64::from(*slack) < 4.0 * self.noise);
        let mut way = hopes.find_map(|hope| search(hope).run(start).ok())?;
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
            end(it).is_some_and(|end| it.forgives(sight.course(), &now, &end.runner, 2))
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
