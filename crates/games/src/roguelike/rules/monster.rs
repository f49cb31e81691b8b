//! One monster: what it has marked, and how it picks its next move.

use serde::Serialize;
use tightrope_levelgen::grid::Direction;

use super::Kind;
use crate::roguelike::{
    room::{Room, Spot, Spots},
    tuning::{FLAMES, OGRE_DAMAGE, OGRE_RECOVERY, WEBS, WITCH_RANGE, WITCH_RECOVERY},
};

const STRAIGHTS: [(i32, i32); 4] = [(0, -1), (0, 1), (-1, 0), (1, 0)];
const SLANTS: [(i32, i32); 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];

/// What a monster will do once the hero has moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum Intent {
    Sleep,
    /// Nothing, for this many turns.
    Rest(u8),
    Step(Spot),
    /// At a neighbouring spot, without moving.
    Lunge(Spot),
    /// Through the first spot, to the second.
    Fly(Spot, Spot),
    /// Through this neighbouring spot and on.
    Shoot(Spot),
    Smash,
    /// Round this spot.
    Hex(Spot),
    /// As far as the first spot, to stand on the second.
    Charge(Spot, Spot),
    /// The hero's spot, and those before it.
    Weave([Spot; WEBS + 1]),
    Glare {
        straight: bool,
        slanting: bool,
    },
}

const IDLE: Intent = Intent::Rest(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Monster {
    pub kind: Kind,
    pub at: Spot,
    pub health: u8,
    pub intent: Intent,
    post: Spot,
    /// A bat's slant. The Warden turns it over at each glare.
    heading: (i8, i8),
}

impl Monster {
    pub fn posted(kind: Kind, post: Spot) -> Self {
        let (dx, dy) = post.gap(Spot::CENTRE);
        let heading = (if dx < 0 { -1 } else { 1 }, if dy < 0 { -1 } else { 1 });
        let intent = if kind.hearing().is_some() { Intent::Sleep } else { IDLE };
        Self { kind, at: post, health: kind.toughness(), intent, post, heading }
    }

    /// The spots where the hero would be hurt.
    pub fn marks(&self, room: &Room) -> Spots {
        match self.intent {
            Intent::Sleep | Intent::Rest(_) => Spots::NONE,
            Intent::Step(to) | Intent::Lunge(to) if self.kind == Kind::Wraith => {
                Spots::from_iter([self.at, to])
            }
            Intent::Step(to) | Intent::Lunge(to) => to.into(),
            Intent::Fly(through, to) => Spots::from_iter([through, to]),
            Intent::Shoot(first) => self.ray(room.air(), self.at.gap(first)).collect(),
            Intent::Smash => self.at.around(),
            Intent::Charge(last, _) => {
                let length = self.at.manhattan(last) as usize;
                self.ray(room.ground, self.slope_to(last)).take(length).collect()
            }
            Intent::Weave(track) => Spots::from_iter(track) - track[0].into(),
            Intent::Glare { straight, slanting } => {
                let straights = STRAIGHTS.into_iter().filter(|_| straight);
                let slopes = straights.chain(SLANTS.into_iter().filter(|_| slanting));
                slopes.flat_map(|slope| self.ray(room.air(), slope)).collect()
            }
            Intent::Hex(centre) => {
                Direction::ALL.iter().filter_map(|it| centre.step(*it)).collect()
            }
        }
    }

    /// The hearts that its next move would take.
    pub fn damage(&self) -> u8 {
        if self.intent == Intent::Smash { OGRE_DAMAGE } else { 1 }
    }

    /// Where it means to stand next, if that is somewhere else.
    pub fn destination(&self) -> Option<Spot> {
        match self.intent {
            Intent::Step(to) | Intent::Fly(_, to) | Intent::Charge(_, to) => Some(to),
            _ => None,
        }
    }

    pub fn wake(&mut self) {
        if self.intent == Intent::Sleep {
            self.intent = IDLE;
        }
    }

    pub fn flinch(&mut self) {
        if !matches!(self.kind, Kind::Ogre | Kind::Boar) {
            self.intent = IDLE;
        }
    }

    /// Unless it sleeps, it drops its move and rests for at least this many turns.
    pub fn daze(&mut self, turns: u8) {
        self.intent = match self.intent {
            Intent::Sleep => Intent::Sleep,
            Intent::Rest(left) => Intent::Rest(left.max(turns)),
            _ => Intent::Rest(turns),
        };
    }

    /// Puts it somewhere else, which spoils any move.
    pub fn shove(&mut self, to: Spot) {
        self.at = to;
        self.daze(1);
    }

    /// Where it can stand.
    pub fn range(&self, room: &Room) -> Spots {
        match self.kind {
            Kind::Wraith => Spots::INSIDE,
            Kind::Bat => room.air(),
            _ => room.ground,
        }
    }

    /// Picks its next move. `crowd` is where the other monsters are, or are about to be.
    pub fn decide(&mut self, room: &Room, hero: Spot, crowd: Spots) {
        let (distance, (dx, dy)) = (self.at.manhattan(hero), self.at.gap(hero));
        self.intent = match (self.kind, self.intent) {
            (kind, Intent::Sleep) if kind.hearing() < Some(distance) => Intent::Sleep,
            (_, Intent::Rest(turns @ 2..)) => Intent::Rest(turns - 1),
            (_, Intent::Smash) => Intent::Rest(OGRE_RECOVERY),
            (_, Intent::Hex(_)) => Intent::Rest(WITCH_RECOVERY),
            (_, Intent::Shoot(_) | Intent::Charge(..)) => IDLE,
            (_, Intent::Glare { .. }) if room.warden_rest > 0 => Intent::Rest(room.warden_rest),
            (Kind::Ogre, _) if dx.abs().max(dy.abs()) == 1 => Intent::Smash,
            (Kind::Ogre, Intent::Step(_)) => IDLE,
            (Kind::Warden, Intent::Step(_) | Intent::Lunge(_)) => self.glare(),
            (Kind::Goblin | Kind::Ogre | Kind::Wraith | Kind::Warden, _) => {
                self.chase(room, hero, crowd)
            }
            (Kind::Boar, _) => {
                self.charge(room, hero, crowd).unwrap_or_else(|| self.chase(room, hero, crowd))
            }
            (Kind::Spider, Intent::Weave(mut track)) => {
                track.rotate_right(1);
                track[0] = hero;
                Intent::Weave(track)
            }
            (Kind::Spider, _) => Intent::Weave([hero; WEBS + 1]),
            (Kind::Archer, _) => self.aim(room, hero).map_or(IDLE, Intent::Shoot),
            (Kind::Bat, _) => self.swoop(room.air() - crowd).unwrap_or(IDLE),
            (Kind::Witch, _) if distance <= WITCH_RANGE => Intent::Hex(hero),
            (Kind::Witch, _) => IDLE,
        };
    }

    /// One step back to its post, where it forgets the hero and its wounds.
    pub fn withdraw(&mut self, room: &Room) {
        if self.at != self.post {
            // A bat may have slipped between two corners, and then squeezes back.
            self.at = self.range(room).step_towards(self.at, self.post).unwrap_or(self.post);
            self.intent = IDLE;
        }
        if self.at == self.post {
            let flames = (self.kind == Kind::Warden).then_some(self.health);
            *self = Self::posted(self.kind, self.post);
            self.health = flames.unwrap_or(self.health);
        }
    }

    /// The spots along `slope`, for as long as they are `open` or doors.
    fn ray(&self, open: Spots, slope: (i32, i32)) -> impl Iterator<Item = Spot> + use<> {
        let line = std::iter::successors(self.at.shifted(slope), move |spot| spot.shifted(slope));
        line.take_while(move |spot| (open | Spots::DOORS).has(*spot))
    }

    /// The straight line that passes nearest to `spot`.
    fn slope_to(&self, spot: Spot) -> (i32, i32) {
        let (dx, dy) = self.at.gap(spot);
        if dx.abs() >= dy.abs() { (dx.signum(), 0) } else { (0, dy.signum()) }
    }

    fn chase(&self, room: &Room, hero: Spot, crowd: Spots) -> Intent {
        let step = (self.range(room) - crowd).step_towards(self.at, hero);
        step.filter(|_| self.at != hero).map_or(IDLE, Intent::Step)
    }

    fn aim(&self, room: &Room, hero: Spot) -> Option<Spot> {
        let slope = self.slope_to(hero);
        let line: Spots = self.ray(room.air(), slope).collect();
        self.at.shifted(slope).filter(|_| (line | line.beside()).has(hero))
    }

    fn charge(&self, room: &Room, hero: Spot, crowd: Spots) -> Option<Intent> {
        let line = || self.ray(room.ground - crowd, self.slope_to(hero));
        line().find(|spot| *spot == hero)?;
        let stop = line().filter(|spot| room.ground.has(*spot)).last().unwrap_or(self.at);
        Some(Intent::Charge(line().last()?, stop))
    }

    fn glare(&mut self) -> Intent {
        self.heading.0 = -self.heading.0;
        let (lost, is_odd) = (FLAMES - self.health, self.heading.0 > 0);
        Intent::Glare { straight: lost != 1 || !is_odd, slanting: lost > 1 || lost == 1 && is_odd }
    }

    fn swoop(&mut self, air: Spots) -> Option<Intent> {
        let through = self.flap(self.at, air)?;
        let to = self.flap(through, air).unwrap_or(through);
        Some(Intent::Fly(through, to))
    }

    fn flap(&mut self, from: Spot, air: Spots) -> Option<Spot> {
        let (dx, dy) = self.heading;
        [(dx, dy), (-dx, dy), (dx, -dy), (-dx, -dy)].into_iter().find_map(|heading| {
            let to =
                from.shifted((heading.0.into(), heading.1.into())).filter(|it| air.has(*it))?;
            self.heading = heading;
            Some(to)
        })
    }
}
