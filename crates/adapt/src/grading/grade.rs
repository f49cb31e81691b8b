use serde::{Deserialize, Serialize};
use tightrope_determinism::maths::round_to;

use super::Mode;

const NAMES: [&str; 5] = ["Very Easy", "Easy", "Normal", "Hard", "Very Hard"];
/// An output this close below a whole level counts as that level. `3.0 - 2.9` exceeds 0.1.
const VERY_CLOSE: f64 = 0.1 + 1e-9;
const LEAST_SPEED: f64 = 0.2;

/// The paper's ANFIS output value, from 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Grade(f64);

/// The paper's two kinds of player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum PlayerType {
    /// Plays for fun, and gives up when it is too hard.
    Casual,
    /// Plays for the challenge.
    Core,
}

/// Where the paper's formulas are rounded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Rounding {
    /// Only the final number of enemies, so that every level differs from the next.
    #[default]
    Product,
    /// The factors, as printed. Some grades then have no enemies, or leaders that never fire.
    Literal,
}

impl Grade {
    /// Where everyone starts.
    pub const NORMAL: Self = Self(3.0);

    /// The grade for a network's output. NaN gives the lowest.
    pub fn new(output: f64) -> Self {
        let value = if output.is_nan() { 1.0 } else { output.clamp(1.0, 5.0) };
        Self(if value.ceil() - value <= VERY_CLOSE { value.ceil() } else { round_to(value, 3) })
    }

    /// The plain number.
    pub const fn get(self) -> f64 {
        self.0
    }

    /// The level from 1 to 5: the branch of the paper's formulas that it falls in.
    pub fn level(self) -> u8 {
        self.0 as u8
    }

    /// The level's name in the paper.
    pub fn name(self) -> &'static str {
        NAMES[usize::from(self.level()) - 1]
    }

    /// The network that judges a stage played at this grade.
    pub fn mode(self) -> Mode {
        if self.level() >= 4 { Mode::Hard } else { Mode::Normal }
    }

    /// Who the level is meant for. The paper gives Normal to neither.
    pub fn player_type(self) -> Option<PlayerType> {
        match self.level() {
            ..=2 => Some(PlayerType::Casual),
            3 => None,
            4.. => Some(PlayerType::Core),
        }
    }

    /// The enemies in a group, given their number at Normal.
    pub fn group_size(self, usual: u32, rounding: Rounding) -> u32 {
        let factor = match self.level() {
            ..=1 => return 1,
            2 => self.0 / 5.0,
            3 => 1.0,
            4 => 1.0 + self.0 / 5.0,
            5.. => 2.0 + self.0 / 5.0,
        };
        match rounding {
            Rounding::Product => ((factor * f64::from(usual)).round() as u32).max(1),
            Rounding::Literal => (factor.round() as u32).saturating_mul(usual),
        }
    }

    /// The factor on a leader's attack speed at Normal.
    pub fn leader_speed(self, rounding: Rounding) -> f64 {
        let factor = match self.level() {
            ..=2 => self.0 / 5.0,
            3 => 1.0,
            4.. => 1.0 + self.0 / 5.0,
        };
        match rounding {
            Rounding::Product => factor.max(LEAST_SPEED),
            Rounding::Literal => factor.round(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_level_has_its_group_size_speed_and_player() {
        let grades = [1.0, 2.0, 3.0, 4.0, 5.0].map(Grade::new);
        assert_eq!(grades.map(|it| it.group_size(5, Rounding::Product)), [1, 2, 5, 9, 15]);
        assert_eq!(grades.map(|it| it.group_size(5, Rounding::Literal)), [1, 0, 5, 10, 15]);
        assert_eq!(grades.map(|it| it.leader_speed(Rounding::Product)), [0.2, 0.4, 1.0, 1.8, 2.0]);
        assert_eq!(grades.map(|it| it.leader_speed(Rounding::Literal)), [0.0, 0.0, 1.0, 2.0, 2.0]);
        let (casual, core) = (Some(PlayerType::Casual), Some(PlayerType::Core));
        assert_eq!(grades.map(Grade::player_type), [casual, casual, None, core, core]);
    }

    #[test]
    fn very_close_outputs_are_rounded_up() {
        let grades = [2.89, 2.9, 3.05, 7.0, f64::NAN].map(|output| Grade::new(output).get());
        assert_eq!(grades, [2.89, 3.0, 3.05, 5.0, 1.0]);
    }
}
