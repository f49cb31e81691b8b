//! Turns a clicked tile into ordinary presses, which are what the log records.

use macroquad::math::IVec2;
use tightrope_games::{
    Buttons,
    roguelike::{Action, Ground, Sight},
};
use tightrope_levelgen::grid::{Direction, Grid, Tile};

use super::corner;
use crate::{ordering::sort_short, scene::Scene};

const TICKS_PER_STEP: u8 = 6;

#[derive(Default)]
pub struct Travel {
    goal: Option<Tile>,
    /// What a click asked for, which is done even if it is dangerous.
    order: Option<Action>,
    rest: u8,
    hovered: Option<Tile>,
}

impl Travel {
    /// A click on the hero waits, and one beside them steps, leaps or strikes. Any other walks towards
    /// the nearest mapped tile. Returns false if that would have to begin on a marked tile.
    pub fn set_out(&mut self, sight: &Sight, clicked: Tile) -> bool {
        let here = sight.hero().at;
        let reaches =
            |side: &Direction| [Some(here.step(*side)), sight.leap(*side)].contains(&Some(clicked));
        let beside = Direction::ALL.into_iter().find(reaches);
        (self.goal, self.order) = (None, beside.map(Action::Move));
        if clicked == here {
            self.order = Some(Action::Wait);
        } else if beside.is_none() {
            let reachable = sight.walks_from(here).map(|(tile, _)| tile);
            self.goal =
                reachable.min_by_key(|tile| tile.manhattan(clicked)).filter(|it| *it != here);
            let Some(goal) = self.goal else { return true };
            self.order = first_step(sight, goal).map(Action::Move);
        }
        self.goal = self.goal.filter(|_| self.order.is_some());
        self.order.is_some()
    }

    /// The buttons for this tick. Any of the player's `own` ends the walk, and so does danger.
    pub fn press(&mut self, sight: &Sight, own: Buttons, hovered: Option<Tile>) -> Buttons {
        self.hovered = hovered;
        self.rest = self.rest.saturating_sub(1);
        if own != Buttons::NONE {
            (self.goal, self.order) = (None, None);
            return own;
        }
        // A button must be up for a tick before it counts again.
        let is_ready = self.rest == 0 || (self.order.is_some() && self.rest < TICKS_PER_STEP - 1);
        if !is_ready {
            return Buttons::NONE;
        }
        let onward = || first_step(sight, self.goal?).filter(|it| sight.is_clear(*it));
        let Some(action) = self.order.or_else(|| onward().map(Action::Move)) else {
            self.goal = None;
            return Buttons::NONE;
        };
        (self.order, self.rest) = (None, TICKS_PER_STEP);
        action.button()
    }

    pub fn draw(&self, sight: &Sight, clock: u32, scene: &mut Scene) {
        let is_walkable = |tile: &Tile| sight.ground(*tile).is_some_and(Ground::is_walkable);
        let Some(goal) = self.goal.or(self.hovered).filter(is_walkable) else { return };
        let colour = if self.goal.is_some() { 'y' } else { 'w' };
        scene.tile("crypt.brackets", corner(goal)).frame(clock / 20).tint(colour);
        let steps = steps_to(sight, goal);
        let onward = |tile: &Tile| Some(tile.step(*downhill(sight, &steps, *tile).first()?));
        for tile in std::iter::successors(Some(sight.hero().at), onward).skip(1) {
            scene.rectangle(corner(tile) + 7, IVec2::splat(2), colour).fade(0.6);
        }
    }
}

/// A step along a shortest walk that does not end on a marked tile.
fn first_step(sight: &Sight, goal: Tile) -> Option<Direction> {
    let here = sight.hero().at;
    let is_unmarked = |side: &Direction| {
        // A step at a monster is a blow, which leaves the hero where they are.
        let is_blow = sight.foes().any(|foe| foe.at == here.step(*side));
        sight.marks().all(|mark| mark.at != if is_blow { here } else { here.step(*side) })
    };
    downhill(sight, &steps_to(sight, goal), here).into_iter().find(is_unmarked)
}

fn steps_to(sight: &Sight, goal: Tile) -> Grid<Option<u32>> {
    let mut steps = Grid::filled(sight.width(), None);
    sight.walks_from(goal).for_each(|(tile, distance)| steps.set(tile, Some(distance)));
    steps
}

/// The sides of `tile` that are nearer to the goal, those with no monster or spikes first.
fn downhill(sight: &Sight, steps: &Grid<Option<u32>>, tile: Tile) -> Vec<Direction> {
    let distance = |tile: Tile| steps.get(tile).flatten().unwrap_or(u32::MAX);
    let mut sides = Direction::ALL.to_vec();
    sides.retain(|side| distance(tile.step(*side)) < distance(tile));
    sort_short(&mut sides, |side| {
        let next = tile.step(*side);
        (sight.foes().any(|foe| foe.at == next), sight.ground(next) == Some(Ground::Spikes))
    });
    sides
}

#[cfg(test)]
mod tests {
    use tightrope_adapt::Difficulty;
    use tightrope_determinism::Seed;
    use tightrope_games::{
        Game,
        roguelike::{Hero, RoguelikeGame},
    };

    use super::*;

    fn click(game: &mut RoguelikeGame, tile: Tile) {
        let mut travel = Travel::default();
        travel.set_out(&game.sight(), tile);
        for _ in 0..200 {
            let buttons = travel.press(&game.sight(), Buttons::NONE, None);
            game.step(buttons, &mut Vec::new());
        }
    }

    fn start(seed: u64) -> RoguelikeGame {
        RoguelikeGame::start(&RoguelikeGame::plan(Difficulty::nearest(0.8)), Seed::new(seed))
    }

    #[test]
    fn a_click_walks_the_shortest_way_and_one_on_the_hero_waits() {
        let mut game = start(1);
        let Tile { x, y } = game.sight().hero().at;
        let goal = Tile { x: x + 1, y: y - 2 };
        click(&mut game, goal);
        assert_eq!((game.sight().hero().at, game.sight().turns()), (goal, 3));
        click(&mut game, goal);
        assert_eq!((game.sight().hero().at, game.sight().turns()), (goal, 4));
    }

    #[test]
    fn far_clicks_never_walk_into_harm() {
        let mut rooms_entered = 0;
        for seed in 0..20 {
            let mut game = start(seed);
            let (stairs, hero) = (game.sight().stairs(), game.sight().hero().at);
            let beyond = |from: i32, through: i32| from + 40 * (through - from);
            let far = Tile { x: beyond(stairs.x, hero.x), y: beyond(stairs.y, hero.y) };
            (0..8).for_each(|_| click(&mut game, far));
            assert_eq!(game.sight().hero().hearts, Hero::HEARTS, "seed {seed}");
            rooms_entered += u32::from(game.sight().is_in_room(game.sight().hero().at));
        }
        assert!(rooms_entered > 10);
    }
}
