//! What each stage is made of: walks through its world's graph, with rooms between.

use std::ops::Range;

use tightrope_determinism::Seed;

use super::{Stage, rooms::room};
use crate::platformer::{
    Guardian, Plan, Point, Pursuer,
    library::{self, WORLD_GRAPHS},
    rules::{
        lair::Lair,
        level::{Level, Piece, ROOM_FLOOR},
        pursuit::Pursuit,
    },
    tuning::{JOURNEY_TIME_LIMIT_SECONDS, TILE, set_piece::*},
    walk,
};

pub const WORLDS: [&str; 4] = ["meadow", "canyon", "snowfield", "volcano"];
/// From the start of a climb's room to its wall.
const CLIMB_COLUMNS: i32 = 7;

#[derive(Clone, Copy)]
enum Part {
    /// So many segments of the stage's walk.
    Walk(usize),
    /// A room that asks nothing. On a world's first level it shows that world's terrain instead.
    Opening,
    /// The stage's own room, with an easy way through and a hard way to the prize.
    Prize,
    Lesson(&'static str),
    /// A room that doubles back, where a pursuer slows.
    Climb(&'static str),
    /// A lair's room, its guardian, and the stomps that open it.
    Fight(&'static str, Guardian, u8),
}

use Part::{Climb, Fight, Lesson, Opening, Prize, Walk};

const TRAIL: &[Part] = &[
    Lesson("trail-run"),
    Lesson("trail-jump"),
    Lesson("trail-hold"),
    Lesson("trail-gap"),
    Fight("trail-stomp", Guardian::Dozer, 1),
    Lesson("trail-beetle"),
];
const LEVEL: &[Part] = &[Opening, Walk(3), Prize, Walk(2)];
const SET_PIECES: [&[Part]; 4] = [
    &[Opening, Walk(2), Climb("climb"), Fight("king-lair", Guardian::BeetleKing, 3)],
    &[
        Opening,
        Fight("condor-lair-1", Guardian::Condor, 1),
        Walk(1),
        Fight("condor-lair-2", Guardian::Condor, 1),
        Walk(2),
        Fight("condor-lair-3", Guardian::Condor, 1),
    ],
    &[Opening, Walk(2), Climb("climb"), Walk(2), Climb("ice-climb"), Walk(1)],
    &[Opening, Walk(2), Climb("ledge-climb"), Walk(2), Fight("drake-lair", Guardian::Drake, 5)],
];
const CHASES: [Option<(Pursuer, (i32, i32))>; 4] =
    [None, None, Some((Pursuer::Avalanche, AVALANCHE_PACE)), Some((Pursuer::Lava, LAVA_PACE))];

/// The level, and its segments' nodes in its world's graph.
pub fn lay_out(stage: Stage, plan: &Plan, seed: Seed) -> (Level, Vec<u32>) {
    let world = stage.world();
    let (parts, share, seed) = match stage {
        Stage::TRAIL => (TRAIL, 0.0, seed),
        _ if stage.is_set_piece() => {
            (SET_PIECES[world], SEGMENT_SHARES[world], Seed::new(of_set_piece(seed).into()))
        }
        _ => (LEVEL, 1.0, seed),
    };
    let length = parts.iter().map(|part| if let Walk(count) = part { *count } else { 0 }).sum();
    let segments = plan.segments.clone().unwrap_or_else(|| {
        let (graph, targets) = (&WORLD_GRAPHS[world], plan.targets().map(|it| it * share));
        let stream = &mut seed.stream("walk", 0);
        match length {
            0 => Vec::new(),
            _ => walk::fitting(graph, &library::forged_odds(graph), &targets[..length], stream),
        }
    });

    let (mut pieces, mut rooms, mut rest) = (Vec::new(), Vec::new(), &segments[..]);
    for part in parts {
        rooms.push((*part, pieces.len()));
        pieces.extend(pieces_of(*part, stage, &mut rest));
    }
    let mut level = Level::new(&pieces);
    (level.seconds, level.is_harmless) = (JOURNEY_TIME_LIMIT_SECONDS, stage == Stage::TRAIL);
    let along = |(least, most): (i32, i32)| {
        least + (f64::from(most - least) * plan.difficulty.get()).round() as i32
    };
    for (part, index) in rooms {
        let Some((place, is_challenge)) = level.pieces.get_mut(index) else { continue };
        *is_challenge |= matches!(part, Lesson(_) | Climb(_) | Fight(..));
        match part {
            Prize => level.detour = place.clone(),
            Climb(_) => level.course.climbs.push(place.start..place.start + CLIMB_COLUMNS * TILE),
            Fight(_, guardian, hits) => {
                level.course.lairs.push(Lair {
                    guardian,
                    middle: middle(place),
                    hits,
                    tempo: along(TEMPO),
                });
            }
            _ => {}
        }
    }
    if let Some((pursuer, paces)) = CHASES[world].filter(|_| stage.is_set_piece()) {
        let refuge = level.course.lairs.first().map_or(level.flag.x, |lair| lair.gates()[0]);
        level.course.pursuit =
            Some(Pursuit { pursuer, pace: along(paces), end: refuge - 5 * TILE });
    }
    (level, segments)
}

/// Which of a set piece's layouts a round gets.
pub fn of_set_piece(seed: Seed) -> u32 {
    seed.stream("layout", 0).below(LAYOUTS)
}

/// A walk takes its segments from the front of `segments`.
fn pieces_of(part: Part, stage: Stage, segments: &mut &[u32]) -> Vec<Piece> {
    let world = WORLDS[stage.world()];
    vec![match part {
        Walk(count) => {
            let taken = segments.split_off(..count.min(segments.len())).unwrap_or_default();
            return library::pieces(&WORLD_GRAPHS[stage.world()], taken);
        }
        Opening if stage.place() == 1 => room(&format!("{world}-first")),
        Opening => room("opening"),
        Prize => room(&format!("{world}-{}", stage.place())),
        Lesson(name) | Climb(name) | Fight(name, ..) => room(name),
    }]
}

fn middle(room: &Range<i32>) -> Point {
    Point { x: room.start.midpoint(room.end), y: ROOM_FLOOR * TILE }
}
