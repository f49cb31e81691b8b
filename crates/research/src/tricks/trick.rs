//! What a crude player presses, and when.

use std::fmt;

use tightrope_adapt::Skill;
use tightrope_determinism::{Seed, Stream};
use tightrope_games::{Bot, Buttons, Game};

/// A tap lasts this long, or half of its move if that is less.
const TAP_TICKS: u32 = 5;

#[rustfmt::skip]
const NAMES: [(Buttons, &str); 11] = [
    (Buttons::UP, "Up"), (Buttons::DOWN, "Down"), (Buttons::LEFT, "Left"), (Buttons::RIGHT, "Right"),
    (Buttons::A, "A"), (Buttons::B, "B"), (Buttons::C, "C"),
    (Buttons::ITEMS[0], "1"), (Buttons::ITEMS[1], "2"), (Buttons::ITEMS[2], "3"), (Buttons::ITEMS[3], "4"),
];

/// One part of a loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Down from its start to its end.
    pub held: Buttons,
    /// Down for a moment at its start.
    pub tapped: Buttons,
    /// How long it lasts.
    pub ticks: u32,
}

/// A way to play that pays no heed to the game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trick {
    /// They are made over and over. With none, nothing is pressed.
    pub moves: Vec<Move>,
    /// Whether they come in any order.
    pub is_shuffled: bool,
    /// Each move is up to this many ticks longer than it should be.
    pub wobble: u32,
    /// The game's own bot at this skill works the buttons that the moves leave alone.
    pub honest: Option<Skill>,
}

/// A [`Trick`] at the controls for one round.
pub struct Hands<'a, G: Game> {
    trick: &'a Trick,
    honest: Option<G::Bot>,
    /// All that the moves press.
    taken: Buttons,
    stream: Stream,
    /// The move under way, the ticks that it has had, and those that it will have.
    index: usize,
    elapsed: u32,
    length: u32,
}

impl Trick {
    /// These moves in order, in strict time.
    pub fn looping(moves: impl Into<Vec<Move>>) -> Self {
        Self { moves: moves.into(), ..Self::default() }
    }

    /// The game's own bot, and no trick at all.
    pub fn honest(skill: f64) -> Self {
        Self::default().beside(skill)
    }

    /// The same, while the game's own bot works the other buttons.
    #[must_use]
    pub fn beside(self, skill: f64) -> Self {
        Self { honest: Some(Skill::nearest(skill)), ..self }
    }
}

impl<'a, G: Game> Hands<'a, G> {
    /// It starts at any point of its loop.
    pub fn new(trick: &'a Trick, seed: Seed) -> Self {
        let mut stream = seed.stream("trick", 0);
        let index = stream.index(trick.moves.len().max(1));
        let length = trick.moves.get(index).map_or(1, |it| it.ticks);
        Self {
            trick,
            honest: trick.honest.map(|skill| G::Bot::new(skill, seed, 1)),
            taken: trick.moves.iter().fold(Buttons::NONE, |all, it| all | it.held | it.tapped),
            elapsed: stream.below(length),
            stream,
            index,
            length,
        }
    }

    /// The buttons to hold during the next tick.
    pub fn press(&mut self, sight: &G::Sight<'_>) -> Buttons {
        let honest = self.honest.as_mut().map(|bot| bot.press(sight)).unwrap_or_default();
        honest.without(self.taken) | self.next_in_loop()
    }

    fn next_in_loop(&mut self) -> Buttons {
        let Trick { moves, is_shuffled, wobble, .. } = self.trick;
        if moves.is_empty() {
            return Buttons::NONE;
        }
        if self.elapsed >= self.length {
            let step = if *is_shuffled { self.stream.index(moves.len()) } else { 1 };
            (self.index, self.elapsed) = ((self.index + step) % moves.len(), 0);
            self.length = moves[self.index].ticks + self.stream.below(wobble + 1);
        }
        let Move { held, tapped, ticks } = moves[self.index];
        self.elapsed += 1;
        if self.elapsed <= TAP_TICKS.min(ticks / 2) { held | tapped } else { held }
    }
}

impl fmt::Display for Trick {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut parts = match self.is_shuffled {
            true => vec![format!("{} moves in any order", self.moves.len())],
            false => Vec::from_iter(self.moves.iter().map(Move::to_string)),
        };
        parts.extend((self.wobble > 0).then(|| format!("up to {} late", self.wobble)));
        parts.extend(self.honest.map(|skill| format!("a bot of skill {}", skill.get())));
        out.pad(&if parts.is_empty() { "stand still".to_owned() } else { parts.join("; ") })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.held | self.tapped == Buttons::NONE {
            write!(out, "wait ")?;
        }
        for (verb, buttons) in [("hold", self.held), ("tap", self.tapped)] {
            let names = NAMES.iter().filter(|it| buttons.has(it.0)).map(|it| it.1);
            if buttons != Buttons::NONE {
                write!(out, "{verb} {} ", Vec::from_iter(names).join("+"))?;
            }
        }
        write!(out, "({} ticks)", self.ticks)
    }
}
