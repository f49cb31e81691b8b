//! Each kind of monster has one trick, and no luck. It always marks where it will strike.
//!
//! - A **goblin** sleeps until you come near, then runs at you.
//! - An **archer** keeps to its post, and shoots along any line that you are on or beside.
//! - An **ogre** sleeps, plods at half speed, and smashes every tile round it. Blows do not stop it.
//! - A **bat** flies two tiles on the slant, over water too, and bounces off walls.
//! - A **witch** keeps to her post, and sets fire to the four tiles round you.

use serde::Serialize;
use tightrope_levelgen::grid::Direction;

use crate::roguelike::{
    room::{Room, Spot, Spots},
    tuning::{
        GOBLIN_HEARING, OGRE_DAMAGE, OGRE_HEARING, OGRE_RECOVERY, WITCH_RANGE, WITCH_RECOVERY,
    },
};

/// A kind of monster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum Kind {
    /// Chases.
    Goblin,
    /// Shoots along a line.
    Archer,
    /// Smashes all round.
    Ogre,
    /// Flies on the slant.
    Bat,
    /// Rings the hero with fire.
    Witch,
}

impl Kind {
    pub(in crate::roguelike) fn from_letter(letter: u8) -> Option<Self> {
        Some(match letter {
            b'g' => Self::Goblin,
            b'a' => Self::Archer,
            b'o' => Self::Ogre,
            b'b' => Self::Bat,
            b'w' => Self::Witch,
            _ => return None,
        })
    }

    /// How many blows slay it.
    pub fn toughness(self) -> u8 {
        match self {
            Self::Bat => 1,
            Self::Goblin | Self::Archer | Self::Witch => 2,
            Self::Ogre => 3,
        }
    }

    /// How near the hero must come to wake it, if it sleeps.
    fn hearing(self) -> Option<u32> {
        match self {
            Self::Goblin => Some(GOBLIN_HEARING),
            Self::Ogre => Some(OGRE_HEARING),
            Self::Archer | Self::Bat | Self::Witch => None,
        }
    }
}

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
}

const IDLE: Intent = Intent::Rest(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Monster {
    pub kind: Kind,
    pub at: Spot,
    pub health: u8,
    pub intent: Intent,
    post: Spot,
    /// A bat's slant.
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
            Intent::Step(to) | Intent::Lunge(to) => to.into(),
            Intent::Fly(through, to) => Spots::from_iter([through, to]),
            Intent::Shoot(first) => self.line_of_fire(room, first),
            Intent::Smash => {
                let square = (-1..=1).flat_map(|dy| [-1, 0, 1].map(|dx| self.at.shifted((dx, dy))));
                square.flatten().collect::<Spots>() - self.at.into()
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
            Intent::Step(to) | Intent::Fly(_, to) => Some(to),
            _ => None,
        }
    }

    pub fn wake(&mut self) {
        if self.intent == Intent::Sleep {
            self.intent = IDLE;
        }
    }

    pub fn flinch(&mut self) {
        if self.kind != Kind::Ogre {
            self.intent = IDLE;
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
            (_, Intent::Shoot(_)) => IDLE,
            (Kind::Ogre, _) if dx.abs().max(dy.abs()) == 1 => Intent::Smash,
            (Kind::Ogre, Intent::Step(_)) => IDLE,
            (Kind::Goblin | Kind::Ogre, _) => {
                (room.ground - crowd).step_towards(self.at, hero).map_or(IDLE, Intent::Step)
            }
            (Kind::Archer, _) => self.aim(room, hero).map_or(IDLE, Intent::Shoot),
            (Kind::Bat, _) => self.swoop(room.air() - crowd).unwrap_or(IDLE),
            (Kind::Witch, _) if distance <= WITCH_RANGE => Intent::Hex(hero),
            (Kind::Witch, _) => IDLE,
        };
    }

    /// One step back to its post, where it forgets the hero and its wounds.
    pub fn withdraw(&mut self, room: &Room) {
        if self.at != self.post {
            let passable = if self.kind == Kind::Bat { room.air() } else { room.ground };
            // A bat may have slipped between two corners, and then squeezes back.
            self.at = passable.step_towards(self.at, self.post).unwrap_or(self.post);
            self.intent = IDLE;
        }
        if self.at == self.post {
            *self = Self::posted(self.kind, self.post);
        }
    }

    fn line_of_fire(&self, room: &Room, first: Spot) -> Spots {
        let (slope, doors) = (self.at.gap(first), Spots::from_iter(Direction::ALL.map(Spot::door)));
        let line = std::iter::successors(Some(first), |spot| spot.shifted(slope));
        line.take_while(|spot| (room.air() | doors).has(*spot)).collect()
    }

    fn aim(&self, room: &Room, hero: Spot) -> Option<Spot> {
        let (dx, dy) = self.at.gap(hero);
        let slope = if dx.abs() >= dy.abs() { (dx.signum(), 0) } else { (0, dy.signum()) };
        let first = self.at.shifted(slope)?;
        let line = self.line_of_fire(room, first);
        (line | line.beside()).has(hero).then_some(first)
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
