//! What `forge` needs to know to grow rooms, link them and have bots try them.

use tightrope_adapt::Skill;
use tightrope_determinism::{Seed, maths::round_to};
use tightrope_levelgen::{
    grid::Direction,
    heuristics::{Heuristics, average},
    layout::Layout,
    segments::{Axis, Crossing, Node, Orientation, Rules, Style},
};

use super::{Floor, hall};
use crate::roguelike::{
    Action, Delver, End, Kind, Pack, Room, Sight, Way, Zone,
    room::{INSIDE, TILES},
    rules::World,
    tuning::{CAREFUL_TRIPS, HEARTS, LONGEST_TRIP, SHORT_FORESIGHT, STAMINA, TRIPS},
};

/// On the threat axis, a monster counts as this many spikes. A heart that only planning saves
/// counts as this many monsters.
const SPIKES_PER_MONSTER: f64 = 6.0;
const MONSTERS_PER_HEART: f64 = 4.5;
/// The zone axis is that of a room's deepest monster, so that each zone has rooms of every threat.
/// Within a zone it runs from an empty room to one with this share of walls and water.
const DENSEST: f64 = 0.42;
/// More than the four that fetch a key, so some doors always reach each other.
const LEAST_WAYS: usize = 6;

/// The roguelike's rules for growing rooms from example levels that are nine tiles high.
#[derive(Clone, Copy, Debug)]
pub struct Forging;

/// Its tiles, top first.
type Column = [u8; INSIDE];

impl Rules for Forging {
    type Slice = Column;

    const STYLE: Style = Style {
        name: "roguelike",
        orientation: Orientation::Horizontal,
        breadths: (INSIDE, INSIDE),
        tiles: TILES,
        joints: &[],
        order: 2,
        length: INSIDE,
        axes: [Axis { name: "threat", max: 13.5 }, Axis { name: "zone", max: 3.0 }],
        resolution: 9,
        max_fillers: 0,
    };

    fn read(&self, tiles: &[u8]) -> Column {
        let mut downwards = tiles.iter().rev().copied();
        [(); INSIDE].map(|()| downwards.next().unwrap_or(b'#'))
    }

    fn measure(&self, columns: &[Column]) -> [f64; 2] {
        let tiles = columns.as_flattened();
        let count = |is: fn(u8) -> bool| tiles.iter().filter(|tile| is(**tile)).count() as f64;
        let monsters = count(|tile| Kind::from_letter(tile).is_some());
        let zones = tiles.iter().filter_map(|tile| Kind::from_letter(*tile)).map(Zone::of);
        let zone = zones.max().unwrap_or(Zone::Cellars);
        let density = count(|tile| b"#~".contains(&tile)) / tiles.len().max(1) as f64;
        let cunning = room(columns).map_or(0.0, |room| room.cunning());
        [
            monsters
                + count(|tile| tile == b'^') / SPIKES_PER_MONSTER
                + MONSTERS_PER_HEART * cunning,
            f64::from(zone as u8) + (density / DENSEST).min(0.99),
        ]
    }

    /// A room is usable if it is guarded, in one piece, and has enough ways to fit many slots.
    /// Two link if a hallway can lead from a door of the first to the facing door of the second.
    fn progress(&self, columns: &[Column]) -> f64 {
        let Some(rooms) = columns.chunks(INSIDE).map(room).collect::<Option<Vec<Room>>>() else {
            return 0.0;
        };
        let joins = |pair: &[Room]| {
            Direction::ALL.into_iter().any(|side| {
                crosses(&pair[0], |way| way.to == side)
                    && crosses(&pair[1], |way| way.from == side.opposite())
            })
        };
        match &rooms[..] {
            [room] => {
                let ways = Way::all().filter(|way| room.solve(*way).is_some()).take(LEAST_WAYS);
                ways.count() as f64 / LEAST_WAYS as f64
            }
            rooms => f64::from(rooms.windows(2).all(joins)),
        }
    }

    fn fillers(&self, _common: &[&[u8]]) -> Vec<Vec<u8>> {
        Vec::new()
    }

    fn appraise(&self, node: &mut Node, seed: Seed) {
        let Some(room) = Room::parse(&node.rows) else { return };
        // The lair is entered from the south, and from nowhere else.
        let is_used = |way: &Way| !room.is_lair() || [way.from, way.to] == [Direction::Down; 2];
        for way in Way::all().filter(is_used) {
            let Some(moves) = room.solve(way) else { continue };
            let letters = moves.iter().filter_map(|action| action.letter()).collect();
            let failure = failure(&room, way, seed.derive("way", way.index() as u32));
            node.ways.insert(way.to_string(), Crossing(letters, round_to(failure, 3)));
        }
        let sum: f64 = node.ways.values().map(|Crossing(_, failure)| failure).sum();
        node.failure = Some(round_to(sum / node.ways.len().max(1) as f64, 3));
    }

    fn heuristics(&self, node: &Node) -> Option<Heuristics> {
        let room = Room::parse(&node.rows)?;
        average(Way::all().filter_map(|way| {
            let Crossing(letters, failure) = node.ways.get(&way.to_string())?;
            room.heuristics(way, letters.chars().filter_map(Action::from_letter), *failure)
        }))
    }
}

fn room(columns: &[Column]) -> Option<Room> {
    let row = |y: usize| columns.iter().map(|column| column[y]).collect::<Vec<u8>>();
    let room = Room::parse(&(0..INSIDE).map(row).collect::<Vec<_>>())?;
    (room.is_connected() && room.garrison.living().next().is_some()).then_some(room)
}

fn crosses(room: &Room, is_wanted: impl Fn(Way) -> bool) -> bool {
    Way::all().any(|way| way.from != way.to && is_wanted(way) && room.solve(way).is_some())
}

/// The share of tries that end in death, for bots that arrive with one to five hearts: some of every
/// skill, and some that overlook nothing but think little, with any relics. One trip with all five hearts tells the
/// result for each number, since hearts change no move.
fn failure(room: &Room, way: Way, seed: Seed) -> f64 {
    let fatal = (0..TRIPS + CAREFUL_TRIPS).map(|trip| {
        let player = seed.derive("bot", trip);
        let skill = Skill::nearest((f64::from(trip) + 0.5) / f64::from(TRIPS));
        let (bot, pack) = match trip < TRIPS {
            true => (Delver::of(skill, player, 0), Pack::default()),
            false => (Delver::careful(SHORT_FORESIGHT, player, 0), Pack::sample(trip, player)),
        };
        hearts_lost(room, way, bot, pack)
    });
    f64::from(fatal.sum::<u32>()) / f64::from((TRIPS + CAREFUL_TRIPS) * u32::from(HEARTS))
}

/// What it costs `bot` to fetch a key from the room, or from beyond it, and come back with no item.
fn hearts_lost(room: &Room, way: Way, mut bot: Delver, pack: Pack) -> u32 {
    let onward = (way.from != way.to).then_some(way.to);
    let layout = Layout::winding([way.from.opposite()].into_iter().chain(onward));
    let floor = Floor::lay_out(&layout, [(0, room.clone()), (0, hall())]);
    let mut world = World::new(floor, pack);
    let mut events = Vec::new();
    while world.end.is_none_or(End::is_win) && world.turns < LONGEST_TRIP {
        if world.stays[0].is_done || world.end.is_some() {
            return (HEARTS - world.hero.hearts).into();
        }
        // Food is the floor's business, not the room's.
        world.hero.stamina = STAMINA;
        events.clear();
        world.play(bot.next_move(&Sight::of(&world)), &mut events);
    }
    HEARTS.into()
}
