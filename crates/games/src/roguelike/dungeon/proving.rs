//! Checks someone's own floors and rooms, and draws where the solver sticks.

use tightrope_adapt::Difficulty;
use tightrope_determinism::Seed;
use tightrope_levelgen::{
    grid::Direction::{self, Left, Right},
    segments::{Crossing, Graph, Node, Rules},
};

use super::{
    Floor, Forging, OwnFloor,
    catalogue::{self, Entry},
    own::{drawn_plan, unserved_doors},
};
use crate::{
    Game,
    own_levels::{Drawn, Trust, other_rules},
    roguelike::{
        Action, Delver, End, Pack, RoguelikeGame, Room, Sight, Way,
        room::{INSIDE, Spot, Spots, TILES},
        rules::World,
        tuning::{LONG_FORESIGHT, LONGEST_TRIP, MAX_MONSTERS},
    },
};

/// How many careful bots try a floor that cannot be crept through.
const FIGHTERS: u32 = 30;

/// A drawn floor is rooms side by side. The hall lies to the west, and the key in the last room.
pub fn keep_drawn(drawn: &Drawn) -> Result<String, String> {
    let rows = drawn.rows(&Forging::STYLE)?;
    let (width, most) = (rows[0].len(), OwnFloor::MOST_ROOMS);
    if width % INSIDE != 0 || width / INSIDE > most {
        let cure = format!("draw 1 to {most} rooms side by side, each {INSIDE} tiles wide");
        return Err(drawn.blame(&format!("the floor is {width} tiles wide; {cure}")));
    }
    let rooms = (0..width).step_by(INSIDE);
    let rooms = Vec::from_iter(
        rooms.map(|x| Vec::from_iter(rows.iter().map(|it| it[x..][..INSIDE].to_owned()))),
    );
    let blame = |at: usize, problem: String| drawn.blame(&format!("room {}: {problem}", at + 1));
    let line = |(at, rows): (usize, &Vec<String>)| {
        let exit = if at + 1 == rooms.len() { Left } else { Right };
        drawn_line(rows, exit).map_err(|problem| blame(at, problem))
    };
    let text = rooms.iter().enumerate().map(line).collect::<Result<Vec<_>, _>>()?.join("\n");
    win(&text).map_err(|(at, spot)| {
        let problem = "the floor cannot be finished, as the solver fell at the *; take away some monsters or spikes";
        blame(at, format!("{problem}\n{}", picture(&rooms[at], spot.into())))
    })?;
    Ok(text)
}

pub fn keep_graph(mut graph: Graph, trust: Trust) -> Result<String, String> {
    if graph.game != RoguelikeGame::NAME {
        return Err(other_rules::<RoguelikeGame>(&graph));
    }
    let largest =
        graph.nodes.iter().map(|it| it.cell[0].saturating_add(it.cell[1])).fold(1, u32::max);
    let mut rooms = Vec::new();
    for (at, node) in (0..).zip(&mut graph.nodes) {
        let cure = "forge the graph again";
        let is_plain = node.rows.concat().chars().all(|tile| TILES.contains(tile));
        let damaged = || format!("`nodes[{at}]` is not a room as `forge` made it; {cure}");
        let room = Room::parse(&node.rows).filter(|_| is_plain).ok_or_else(damaged)?;
        let mut claimed = Way::all().filter(|way| node.ways.contains_key(&way.to_string()));
        if let Some(way) = claimed.find(|way| trust == Trust::None && room.solve(*way).is_none()) {
            let picture = picture(&node.rows, within_reach(&room, way.from));
            return Err(format!(
                "`nodes[{at}]` has no safe way {way} from the ground marked *; {cure}\n{picture}"
            ));
        }
        node.reward.get_or_insert(
            f64::from(node.cell[0].saturating_add(node.cell[1])) / f64::from(largest),
        );
        rooms.push(Entry::read(at, &catalogue::line(node)).ok_or_else(damaged)?);
    }
    if let Some(doors) = unserved_doors(&rooms) {
        let doors =
            Vec::from_iter(doors.iter().map(|it| format!("{it:?}").to_lowercase())).join(", ");
        return Err(format!(
            "no room can be crossed with its doors {doors}; add more open examples, and forge it again"
        ));
    }
    catalogue::map(&rooms)
        .ok_or("its rooms do not lead to each other; forge it with more --iterations")?;
    Ok(Vec::from_iter(rooms.into_iter().map(|it| it.line)).join("\n"))
}

/// The catalogue's line for a room that is entered from the west. It has the key if `exit` is west too.
fn drawn_line(rows: &[String], exit: Direction) -> Result<String, String> {
    let crowded = format!("it has over {MAX_MONSTERS} monsters; take some away");
    let room = Room::parse(rows).ok_or(crowded)?;
    let goal = if exit == Left { room.key_spot(Left) } else { Some(Spot::door(exit)) };
    let doors = Spots::from_iter([Left, exit].map(Spot::door));
    let steps = goal.map_or(u32::MAX, |goal| room.walks(doors, goal)(Spot::door(Left)));
    if steps == u32::MAX {
        let cure = match exit {
            Left => {
                "leave a path from the middle of its left side to bare floor five steps in, for the key"
            }
            _ => "leave a path from the middle of its left side to the middle of its right",
        };
        let picture = picture(rows, within_reach(&room, Left));
        return Err(format!(
            "the floor cannot be finished, as only the ground marked * can be reached; {cure}\n{picture}"
        ));
    }
    let mut node = Node::default();
    node.rows = rows.to_vec();
    for way in [Way { from: Left, to: exit }, Way { from: exit, to: Left }] {
        // Food is laid by the turns that each way takes, and a fight takes longer than a walk.
        let turns = room.solve(way).map_or(3 * steps as usize, |moves| moves.len());
        node.ways.insert(way.to_string(), Crossing(".".repeat(turns), 0.0));
    }
    Ok(catalogue::line(&node))
}

/// Plays the floor with no item: unseen if that can be done, or else by a careful bot. The error is the
/// room in which the best try ended, and the spot.
fn win(text: &str) -> Result<(), (usize, Spot)> {
    let plan = drawn_plan("", text, Difficulty::nearest(0.0)).ok_or((0, Spot::CENTRE))?;
    let floor = || Floor::build(&plan, Seed::new(0));
    let play = |next: &mut dyn FnMut(&Sight) -> Action| {
        let mut world = World::new(floor(), Pack::default());
        for _ in 0..LONGEST_TRIP as usize * OwnFloor::MOST_ROOMS {
            if world.end.is_none() {
                world.play(next(&Sight::of(&world)), &mut Vec::new());
            }
        }
        world
    };
    let mut route =
        floor().route_by(|site, way| site.room.solve(way)).unwrap_or_default().into_iter();
    let mut tries = vec![play(&mut |_| route.next().unwrap_or(Action::Wait))];
    for number in 0..=FIGHTERS {
        if tries.iter().any(|world| world.end.is_some_and(End::is_win)) {
            return Ok(());
        }
        let mut bot = Delver::careful(LONG_FORESIGHT, Seed::new(number.into()), 0);
        tries.push(play(&mut |sight| bot.next_move(sight)));
    }
    let best = tries.iter().max_by_key(|it| (it.hero.keys, it.entered.len())).unwrap_or(&tries[0]);
    let spot = best.floor.sites[best.last_room].frame.spot(best.hero.at);
    Err((best.last_room, spot.unwrap_or(Spot::CENTRE)))
}

fn within_reach(room: &Room, side: Direction) -> Spots {
    room.ground.rings(Spot::door(side)).collect()
}

/// The room within its walls, with a star on each of `marked`.
fn picture(rows: &[String], marked: Spots) -> String {
    let wall = "#".repeat(INSIDE + 2);
    let framed =
        [wall.clone()].into_iter().chain(rows.iter().map(|it| format!("#{it}#"))).chain([wall]);
    let mut tiles = Vec::from_iter(framed.map(|row| Vec::from_iter(row.chars())));
    marked.iter().map(Spot::tile).for_each(|it| tiles[it.y as usize][it.x as usize] = '*');
    Vec::from_iter(tiles.into_iter().map(String::from_iter)).join("\n")
}
