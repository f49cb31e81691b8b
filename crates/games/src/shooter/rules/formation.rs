//! Where each member of a wave is at each age. All begin and end out of sight.

use serde::Serialize;

use super::geometry::{Point, TURN, sine};
use crate::shooter::tuning::{FIELD, GENERAL_TICKS, PIXEL};

/// A hovering formation takes this long to drop in, and as long to climb away.
const SWOOP: i32 = 56;
const SWOOP_HEIGHT: i32 = 140 * PIXEL;
const HOVER_LIFE: i32 = 330;
const FILE_LIFE: i32 = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Formation {
    Vee,
    Ring,
    Wall,
    Snake,
    Sweep,
    General,
}

/// One member's place. The leader's rank is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Post {
    pub formation: Formation,
    /// 1, or -1 for the mirror image.
    pub side: i32,
    pub rank: i32,
    pub size: i32,
}

impl Formation {
    /// Every stage has these eight in some order, so that stages of one difficulty are alike.
    pub const STAGE: [Self; 8] = {
        use Formation::*;
        [Snake, Vee, Ring, Sweep, Ring, Vee, Wall, Snake]
    };

    pub fn has_hornets(self) -> bool {
        matches!(self, Self::Vee | Self::Wall)
    }
}

impl Post {
    /// `None` once it has gone.
    pub fn at(self, age: i32) -> Option<Point> {
        let (followers, pair) = ((self.size - 1).max(1), (self.rank + 1) / 2);
        let wing = if self.rank % 2 == 0 { 1 } else { -1 };
        let sway = |pixels: i32| sine(3 * age, pixels * PIXEL);
        // In a file each follows the one before.
        let late = age - self.rank * (130 / followers).min(15);
        let arch = |pixels: i32| sine(late.max(0) * TURN / 2 / FILE_LIFE, pixels * PIXEL);
        let (x, y) = match self.formation {
            Formation::Vee => {
                let pairs = (self.size / 2).max(4);
                let x = wing * pair * 76 * PIXEL / pairs + sway(30);
                (x, 84 * PIXEL - pair * 52 * PIXEL / pairs - swoop(age, HOVER_LIFE)?)
            }
            Formation::Ring => {
                let radius = if self.rank == 0 { 0 } else { (26 + followers).min(46) * PIXEL };
                let spoke = Point::new(radius, 0).turned(self.rank * TURN / followers + 4 * age);
                let x = 56 * PIXEL - age * PIXEL / 4 + spoke.x;
                (x, 66 * PIXEL + spoke.y - swoop(age, HOVER_LIFE)?)
            }
            Formation::Wall => {
                let x = (2 * self.rank - 1 - followers) * 92 * PIXEL / followers + sway(14);
                let y = 68 * PIXEL + sine(6 * age + 300 * self.rank, 9 * PIXEL);
                let (x, y) = if self.rank == 0 { (sway(64), 34 * PIXEL) } else { (x, y) };
                (x, y - swoop(age, HOVER_LIFE)?)
            }
            Formation::Snake | Formation::Sweep if late > FILE_LIFE => return None,
            Formation::Snake => (sine(4 * late + TURN / 8, 84 * PIXEL), arch(128) - 20 * PIXEL),
            Formation::Sweep => {
                let x = 140 * PIXEL - late * 280 * PIXEL / FILE_LIFE;
                (x, arch(62) + (34 + wing * self.rank.min(1) * 10) * PIXEL)
            }
            Formation::General => {
                let y = 54 * PIXEL + sine(5 * age, 10 * PIXEL);
                (sine(2 * age, 64 * PIXEL), y - swoop(age, GENERAL_TICKS as i32)?)
            }
        };
        Some(Point::new(FIELD / 2 + self.side * x, y))
    }

    /// About where it first comes into sight.
    pub fn entry(self) -> Option<Point> {
        (0..).map_while(|age| self.at(2 * age)).find(|at| at.is_in_field(0))
    }
}

/// How far above its station a hovering formation is.
fn swoop(age: i32, life: i32) -> Option<i32> {
    let away = (SWOOP - age.min(life - age)).max(0);
    (age <= life).then_some(SWOOP_HEIGHT * away * away / (SWOOP * SWOOP))
}
