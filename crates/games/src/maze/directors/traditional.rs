use serde_json::json;
use tightrope_adapt::{Decision, Difficulty, Message, Settings, SettingsError};
use tightrope_determinism::Seed;

use crate::{
    Ending, GameDirector,
    directors::{NoSettings, reason},
    maze::{
        Cause, MazeGame, Measures, Plan,
        tuning::{DIAMOND_POINTS, MAX_GRID, MIN_GRID},
    },
};

/// The paper's baseline: from level zero, upwards in even steps earned by points.
///
/// A win widens the grid by 2, or by 4 with three quarters of the diamonds' points. A loss
/// repeats the level.
pub struct Traditional {
    grid: u16,
    last: Option<Ending<Measures, Cause>>,
}

impl Traditional {
    pub fn build(
        settings: &mut Settings,
    ) -> Result<Box<dyn GameDirector<MazeGame>>, SettingsError> {
        settings.resolve::<NoSettings>()?;
        Ok(Box::new(Self { grid: MIN_GRID, last: None }))
    }
}

impl GameDirector<MazeGame> for Traditional {
    fn decide(&mut self, _choice: Option<Difficulty>, _seed: Seed) -> (Decision, Plan) {
        let Some(last) = self.last.take() else {
            let easiest = Plan::difficulty_of(self.grid);
            return (
                Decision::new(easiest, reason::<MazeGame>(["maze-reason-level-zero"])),
                Plan::of_level(easiest),
            );
        };
        let on_offer = last.measures.behaviour.prizes * DIAMOND_POINTS;
        let points = on_offer - last.measures.behaviour.o * DIAMOND_POINTS;
        let (steps, why) = match last.outcome.won {
            false => (0, Message::new("maze-reason-lost")),
            true => (
                if 4 * points >= 3 * on_offer { 2 } else { 1 },
                Message::new("maze-reason-grows")
                    .with("taken", points / DIAMOND_POINTS)
                    .with("all", last.measures.behaviour.prizes),
            ),
        };
        self.grid = (self.grid + 2 * steps).min(MAX_GRID);
        let difficulty = Plan::difficulty_of(self.grid);
        let decision =
            Decision::new(difficulty, reason::<MazeGame>([why.with("width", self.grid)]))
                .citing("points", json!(points))
                .citing("points_on_offer", json!(on_offer))
                .citing("steps", json!(steps));
        (decision, Plan::of_level(difficulty))
    }

    fn observe(&mut self, ending: &Ending<Measures, Cause>) {
        self.last = Some(ending.clone());
    }
}
