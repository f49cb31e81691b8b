use std::ops::Index;

use serde::{Deserialize, Serialize};

/// The paper's two groups of three classifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bank {
    /// Expertise, carefulness, and trial and error.
    Cognitive,
    /// Mental effort, persistence and active choice.
    Motivation,
}

/// One thing that a player is classed on (the paper's Table 2).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Factor {
    /// `ep`
    Expertise,
    /// `cf`
    Carefulness,
    /// `te`
    TrialAndError,
    /// `me`
    Effort,
    /// `ps`
    Persistence,
    /// `ac`
    ActiveChoice,
}

impl Factor {
    /// All six, the cognitive ones first.
    pub const ALL: [Self; 6] = [
        Self::Expertise,
        Self::Carefulness,
        Self::TrialAndError,
        Self::Effort,
        Self::Persistence,
        Self::ActiveChoice,
    ];

    /// Its name in files.
    pub fn name(self) -> &'static str {
        ["expertise", "carefulness", "trial_and_error", "effort", "persistence", "active_choice"]
            [self as usize]
    }

    /// The paper's two letters for it.
    pub fn symbol(self) -> &'static str {
        ["ep", "cf", "te", "me", "ps", "ac"][self as usize]
    }

    /// The bank that classes it.
    pub fn bank(self) -> Bank {
        match self {
            Self::Expertise | Self::Carefulness | Self::TrialAndError => Bank::Cognitive,
            Self::Effort | Self::Persistence | Self::ActiveChoice => Bank::Motivation,
        }
    }
}

/// Where a player stands on a factor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    /// Counts -1.
    Low = -1,
    /// Counts 0.
    Intermediate = 0,
    /// Counts +1.
    High = 1,
}

impl Class {
    /// All three, lowest first.
    pub const ALL: [Self; 3] = [Self::Low, Self::Intermediate, Self::High];

    /// Its name in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Low => "low",
            Self::Intermediate => "intermediate",
            Self::High => "high",
        }
    }
}

/// A value for each [`Factor`], which indexes it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PerFactor<T> {
    expertise: T,
    carefulness: T,
    trial_and_error: T,
    effort: T,
    persistence: T,
    active_choice: T,
}

/// A player's class on every factor.
pub type Profile = PerFactor<Class>;

impl<T> PerFactor<T> {
    /// Asks for each factor's value, in the order of [`Factor::ALL`].
    pub fn from_fn(value: impl FnMut(Factor) -> T) -> Self {
        let [expertise, carefulness, trial_and_error, effort, persistence, active_choice] =
            Factor::ALL.map(value);
        Self { expertise, carefulness, trial_and_error, effort, persistence, active_choice }
    }
}

impl<T> Index<Factor> for PerFactor<T> {
    type Output = T;

    fn index(&self, factor: Factor) -> &T {
        match factor {
            Factor::Expertise => &self.expertise,
            Factor::Carefulness => &self.carefulness,
            Factor::TrialAndError => &self.trial_and_error,
            Factor::Effort => &self.effort,
            Factor::Persistence => &self.persistence,
            Factor::ActiveChoice => &self.active_choice,
        }
    }
}

/// One of the paper's three tables of level changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    /// Table 5.
    ExpertiseAndEffort,
    /// Table 6.
    CarefulnessAndPersistence,
    /// Table 7.
    TrialAndChoice,
}

impl Table {
    /// All three, in the paper's order.
    pub const ALL: [Self; 3] =
        [Self::ExpertiseAndEffort, Self::CarefulnessAndPersistence, Self::TrialAndChoice];

    /// Its cognitive and its motivational factor.
    pub fn factors(self) -> [Factor; 2] {
        match self {
            Self::ExpertiseAndEffort => [Factor::Expertise, Factor::Effort],
            Self::CarefulnessAndPersistence => [Factor::Carefulness, Factor::Persistence],
            Self::TrialAndChoice => [Factor::TrialAndError, Factor::ActiveChoice],
        }
    }

    /// The step from -2 to +2. Every row of every table is the sum of its two classes.
    pub fn step(self, profile: &Profile) -> i32 {
        self.factors().iter().map(|factor| profile[*factor] as i32).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::{Class::*, *};

    #[test]
    fn all_nine_rows_of_each_table_match_the_paper() {
        let rows = [
            (High, High, 2),
            (High, Intermediate, 1),
            (High, Low, 0),
            (Intermediate, High, 1),
            (Intermediate, Intermediate, 0),
            (Intermediate, Low, -1),
            (Low, High, 0),
            (Low, Intermediate, -1),
            (Low, Low, -2),
        ];
        for (table, symbols) in
            Table::ALL.into_iter().zip([["ep", "me"], ["cf", "ps"], ["te", "ac"]])
        {
            for (first, second, step) in rows {
                let profile = Profile::from_fn(|factor| match factor.symbol() {
                    symbol if symbol == symbols[0] => first,
                    symbol if symbol == symbols[1] => second,
                    _ => High,
                });
                assert_eq!(table.step(&profile), step);
            }
        }
    }
}
