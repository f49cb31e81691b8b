use pathfinding::directed::bfs::bfs;
use tightrope_levelgen::grid::Direction::{Down, Left, Right};

use super::*;

fn level(rows: &str) -> Level {
    Level::parse(&Vec::from_iter(rows.split(' ').map(String::from))).unwrap()
}

fn play(level: &Level, moves: &[Move]) -> Option<State> {
    moves.iter().try_fold(State::new(level), |state, chosen| state.after(level, *chosen))
}

fn turns_to_win(level: &Level) -> Option<usize> {
    let solution = solve(level, &Distances::new(level), State::new(level), MOVES).unwrap();
    solution.map(|it| it.states.len() - 1)
}

#[test]
fn the_exit_opens_after_the_last_switch() {
    let level = level("*@O");
    assert_eq!(play(&level, &[Some(Right)]).unwrap().player, level.start);
    assert!(play(&level, &[Left, Right, Right].map(Some)).unwrap().has_won(&level));
}

#[test]
fn spikes_kill_and_walls_cost_a_turn() {
    let level = level("@^ /O");
    assert_eq!(play(&level, &[Some(Right)]), None);
    let bumped = play(&level, &[Some(Down)]).unwrap();
    assert_eq!((bumped.player, bumped.stamina), (level.start, 39));
}

#[test]
fn stamina_runs_out_and_food_restores_it_up_to_full() {
    let corridor = |before, middle, after| {
        turns_to_win(&level(&format!("@{}{middle}{}O", "-".repeat(before), "-".repeat(after))))
    };
    assert_eq!([corridor(39, "", 0), corridor(40, "", 0)], [Some(40), None]);
    assert_eq!([corridor(0, "&", 39), corridor(0, "&", 40)], [Some(41), None]);
    let waits = [[None; 29].as_slice(), &[Some(Right)]].concat();
    assert_eq!(play(&level("@&O"), &waits).unwrap().stamina, 35);
}

#[test]
fn enemies_chase_at_half_speed_within_range_and_then_go_home() {
    let near = level("O-@--#");
    assert!(play(&near, &[None; 5]).is_some());
    assert_eq!(play(&near, &[None; 6]), None);
    assert!(play(&level("O@---#"), &[None; 30]).is_some());
    assert!(play(&level("O@*-#"), &[None; 30]).is_some(), "a switch blocks an enemy");

    let after = |moves: &[Move]| play(&near, moves).unwrap().has_enemy_within(&near, 3);
    assert!(after(&[None, None, Some(Left)]));
    assert!(!after(&[None, None, Some(Left), None]));
}

#[test]
fn the_solver_is_as_short_as_an_exhaustive_search() {
    let mut random = Seed::new(1).stream("levels", 0);
    let mut verdicts = Vec::new();
    for _ in 0..60 {
        let mut tiles: Vec<char> = "@O##**&^XXX--------------".chars().collect();
        random.shuffle(&mut tiles);
        let rows = Vec::from_iter(tiles.chunks(5).map(String::from_iter)).join(" ");
        let level = &level(&rows);
        let successors =
            |&state: &State| MOVES.into_iter().filter_map(move |it| state.after(level, it));
        let shortest = bfs(&State::new(level), successors, |it| it.has_won(level));
        assert_eq!(turns_to_win(level), shortest.as_ref().map(|it| it.len() - 1), "{rows}");
        verdicts.push(shortest.is_some());
    }
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
}

#[test]
fn foresight_saves_bots_from_an_enemy_in_the_way() {
    let level = level("--------- --------- @---#---O --------- ---------");
    let heuristics = measure(&level, Seed::new(1)).unwrap().unwrap();
    assert_eq!(heuristics["reckless_failure"], 1.0);
    assert!(heuristics["bot_failure"] < 0.5, "{heuristics:?}");
}

#[test]
fn a_guard_raises_the_measures_of_danger() {
    let [open, guarded] = ["-", "#"].map(|post| {
        let rows = format!("@------- -------- -----XXX -----{post}*X -----XXX -------- -------O");
        measure(&level(&rows), Seed::new(1)).unwrap().unwrap()
    });
    for name in ["enemy_detour", "guarded_keys", "bot_failure", "reckless_failure", "close_calls"] {
        assert!(open[name] == 0.0 && guarded[name] > 0.1, "{name}: {open:?} {guarded:?}");
    }
    assert!(guarded["spare_stamina"] < open["spare_stamina"]);
    assert_eq!([open["density"], guarded["density"]], [7.0 / 56.0; 2]);
    assert_eq!(open["key_detour"], guarded["key_detour"]);
}
