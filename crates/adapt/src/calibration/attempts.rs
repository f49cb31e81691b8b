//! The attempts to be fitted, gathered in any order.

use std::collections::BTreeMap;

use tightrope_determinism::maths::round_to;

use crate::{
    Difficulty, Margin, Profile,
    profile::readings::{self, MOST_OWN, Readings},
};

/// A game that has only a scale is fitted at this many even steps along it, and between them.
const STEPS: u32 = 20;

/// One player's try at one level.
#[derive(Clone, Copy, Debug)]
pub struct Attempt<'a> {
    /// Any id.
    pub player: &'a str,
    /// Places it among that player's attempts. Ties keep the order in which they were added.
    pub order: f64,
    /// What was played.
    pub level: Played<'a>,
    /// Whether it was won.
    pub won: bool,
    /// Exactly 0 means that it was not graded.
    pub margin: Margin,
    /// How many challenges within it were passed, and how many there were.
    pub challenges: (u32, u32),
    /// The game's own [readings](crate::Outcome::readings) of it, by name.
    pub readings: &'a [(&'a str, f64)],
}

/// What an attempt was at. All of a game's attempts must say it in the same way.
#[derive(Clone, Copy, Debug)]
pub enum Played<'a> {
    /// A level with this id.
    Level(&'a str),
    /// A level with this id, and this place on the designer's scale.
    PlacedLevel(&'a str, Difficulty),
    /// A round that was generated for this point of the designer's scale.
    Scale(Difficulty),
}

/// Why attempts cannot be fitted. Its message says the cure.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AttemptsError {
    /// There are none.
    #[error("there are no attempts; give at least one")]
    Empty,
    /// There are more than [`Attempts::MAX`].
    #[error("there are more than {} attempts; use a sample of the players", Attempts::MAX)]
    TooMany,
    /// There are more than [`Profile::MAX_LEVELS`].
    #[error("there are more than {} levels; keep those that were played most", Profile::MAX_LEVELS)]
    TooManyLevels,
    /// A level's id is empty, or longer than [`Profile::MAX_ID_BYTES`].
    #[error("a level's id has 1 to {} bytes; shorten it", Profile::MAX_ID_BYTES)]
    BadId,
    /// They are not all of one kind of [`Played`].
    #[error("some attempts have a level's id or a difficulty and others do not; give all the same")]
    Mixed,
    /// There are too many kinds of reading, or one has a name or a value that it may not.
    #[error("{}", readings::RULE)]
    BadReading,
}

/// A game's attempts, to [`calibrate`](super::calibrate) from.
#[derive(Default)]
pub struct Attempts {
    /// Of which they are, if it has a name.
    pub game: Option<String>,
    /// Whether bots made them.
    pub simulated: bool,
    players: BTreeMap<String, u32>,
    /// Each level's number, by id.
    numbers: BTreeMap<String, u32>,
    /// The sum of each level's places on the scale, and their count.
    places: Vec<(f64, f64)>,
    kind: Option<std::mem::Discriminant<Played<'static>>>,
    /// Each of the game's own readings' numbers, by name.
    own_readings: BTreeMap<String, u32>,
    rows: Vec<(u32, f64, Try)>,
}

/// An attempt in a few bytes. It is the share `beyond` of the way from `level` to the next.
#[derive(Clone, Copy)]
pub(super) struct Try {
    pub level: u32,
    pub beyond: f32,
    pub won: bool,
    pub readings: Readings,
}

/// Attempts in order, by player. Levels and players are in the order of their ids.
pub(super) struct Data {
    pub ids: Vec<String>,
    pub scale: Option<Vec<f64>>,
    pub own_readings: Vec<String>,
    tries: Vec<Try>,
    counts: Vec<usize>,
}

impl Attempts {
    /// The most attempts that can be fitted.
    pub const MAX: usize = 5_000_000;

    /// Adds one. If a level's place on the scale varies, the mean is used.
    pub fn add(&mut self, attempt: Attempt) -> Result<(), AttemptsError> {
        let Attempt { player, order, level, won, margin, challenges: (passed, all), .. } = attempt;
        let kind = std::mem::discriminant(&match level {
            Played::Level(_) => Played::Level(""),
            Played::PlacedLevel(_, place) => Played::PlacedLevel("", place),
            Played::Scale(place) => Played::Scale(place),
        });
        if *self.kind.get_or_insert(kind) != kind {
            return Err(AttemptsError::Mixed);
        }
        if self.rows.len() == Self::MAX {
            return Err(AttemptsError::TooMany);
        }
        let (level, beyond) = match level {
            Played::Level(id) => (self.number(id)?, 0.0),
            Played::PlacedLevel(id, place) => {
                let number = self.number(id)?;
                let (sum, count) = &mut self.places[number as usize];
                (*sum, *count) = (*sum + place.get(), *count + 1.0);
                (number, 0.0)
            }
            Played::Scale(place) => {
                let steps = round_to(place.get() * f64::from(STEPS), 6);
                (steps as u32, steps.fract() as f32)
            }
        };
        let mut readings = Readings::new(won, margin.get(), passed.min(all), all);
        for &(name, value) in attempt.readings {
            let has_room =
                self.own_readings.len() < MOST_OWN || self.own_readings.contains_key(name);
            if !has_room || !readings::is_allowed(name, value) {
                return Err(AttemptsError::BadReading);
            }
            readings.own[number_of(&mut self.own_readings, name) as usize] = value as f32;
        }
        let player = number_of(&mut self.players, player);
        self.rows.push((player, order, Try { level, beyond, won, readings }));
        Ok(())
    }

    /// The ids of the players so far, and those of the levels.
    pub fn ids(&self) -> [impl Iterator<Item = &str>; 2] {
        [&self.players, &self.numbers].map(|ids| ids.keys().map(String::as_str))
    }

    fn number(&mut self, id: &str) -> Result<u32, AttemptsError> {
        if !(1..=Profile::MAX_ID_BYTES).contains(&id.len()) {
            return Err(AttemptsError::BadId);
        }
        if self.numbers.len() == Profile::MAX_LEVELS && !self.numbers.contains_key(id) {
            return Err(AttemptsError::TooManyLevels);
        }
        let number = number_of(&mut self.numbers, id);
        self.places.resize(self.numbers.len(), (0.0, 0.0));
        Ok(number)
    }

    pub(super) fn sorted(mut self) -> Result<Data, AttemptsError> {
        if self.rows.is_empty() {
            return Err(AttemptsError::Empty);
        }
        let (players, levels) = (ranks(&self.players), ranks(&self.numbers));
        let mut counts = vec![0; players.len()];
        for (player, _, attempt) in &mut self.rows {
            *player = players[*player as usize];
            attempt.level = levels.get(attempt.level as usize).copied().unwrap_or(attempt.level);
            let as_added = attempt.readings.own;
            for (slot, number) in attempt.readings.own.iter_mut().zip(self.own_readings.values()) {
                *slot = as_added[*number as usize];
            }
            counts[*player as usize] += 1;
        }
        self.rows.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let (ids, scale) = if self.numbers.is_empty() {
            let places = Vec::from_iter((0..=STEPS).map(|it| f64::from(it) / f64::from(STEPS)));
            (places.iter().map(|it| format!("{it:.2}")).collect(), Some(places))
        } else {
            let place = |number: &u32| {
                let (sum, count) = self.places[*number as usize];
                (count > 0.0).then(|| round_to(sum / count, 6))
            };
            (self.numbers.keys().cloned().collect(), self.numbers.values().map(place).collect())
        };
        let (own_readings, tries) = (self.own_readings.into_keys(), self.rows.into_iter());
        let (own_readings, tries) = (own_readings.collect(), tries.map(|it| it.2).collect());
        Ok(Data { ids, scale, own_readings, tries, counts })
    }
}

impl Data {
    /// Each player's attempts.
    pub fn players(&self) -> Vec<&[Try]> {
        let mut rest = &self.tries[..];
        self.counts.iter().filter_map(|count| rest.split_off(..*count)).collect()
    }
}

impl Try {
    pub fn nearest_level(&self) -> usize {
        self.level as usize + usize::from(self.beyond >= 0.5)
    }

    /// The value at this attempt, given one for each level.
    pub fn blend(&self, of_level: impl Fn(usize) -> f64) -> f64 {
        let (level, beyond) = (self.level as usize, f64::from(self.beyond));
        if beyond == 0.0 {
            return of_level(level);
        }
        (1.0 - beyond) * of_level(level) + beyond * of_level(level + 1)
    }

    /// Shares `amount` between its levels.
    pub fn credit(&self, levels: &mut [f64], amount: f64) {
        let (level, beyond) = (self.level as usize, f64::from(self.beyond));
        levels[level] += (1.0 - beyond) * amount;
        if beyond > 0.0 {
            levels[level + 1] += beyond * amount;
        }
    }
}

pub(super) fn count(players: &[&[Try]]) -> usize {
    players.iter().map(|tries| tries.len()).sum()
}

fn number_of(numbers: &mut BTreeMap<String, u32>, id: &str) -> u32 {
    numbers.get(id).copied().unwrap_or_else(|| {
        let number = numbers.len() as u32;
        numbers.insert(id.to_owned(), number);
        number
    })
}

/// For each number, its id's place in order. So the order of rows does not change the fit.
fn ranks(numbers: &BTreeMap<String, u32>) -> Vec<u32> {
    let mut ranks = vec![0; numbers.len()];
    (0..).zip(numbers.values()).for_each(|(rank, number)| ranks[*number as usize] = rank);
    ranks
}
