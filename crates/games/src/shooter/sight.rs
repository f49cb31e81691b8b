use super::{Bullet, End, Enemy, Owl, Pickup, Point, Shooter, Shot, tuning::*};

/// What the player can see.
#[derive(Clone, Copy)]
pub struct Sight<'a>(pub(super) &'a Shooter);

/// What the score is made of. All but the first are 0 until the stage is cleared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Points {
    /// For enemies and fireflies.
    pub hunting: u32,
    /// For the health kept.
    pub health: u32,
    /// For the stage's difficulty.
    pub clearing: u32,
}

impl<'a> Sight<'a> {
    /// The side of the square field in pixels. A view must show all of it.
    pub const FIELD: i32 = FIELD / PIXEL;
    /// The groups in a stage. Any wave after them is the General.
    pub const GROUPS: u32 = GROUPS;
    /// The first stage that ends with the General.
    pub const GENERAL_FROM_STAGE: u32 = GENERAL_FROM_STAGE;

    /// The player.
    pub fn owl(self) -> &'a Owl {
        &self.0.world.owl
    }

    /// The enemies of which any part is in the field.
    pub fn enemies(self) -> impl Iterator<Item = &'a Enemy> {
        self.0.world.enemies.iter().filter(|it| it.at.is_in_field(it.species.radius() + 8 * PIXEL))
    }

    /// The enemies' bullets, oldest first.
    pub fn bullets(self) -> &'a [Bullet] {
        &self.0.world.bullets
    }

    /// The owl's shots.
    pub fn shots(self) -> &'a [Shot] {
        &self.0.world.shots
    }

    /// What there is to collect.
    pub fn pickups(self) -> &'a [Pickup] {
        &self.0.world.pickups
    }

    /// Where each member of an announced wave will come in.
    pub fn warnings(self) -> impl Iterator<Item = Point> {
        let world = &self.0.world;
        let posts = world.waves.is_warning().then(|| world.waves.next(world.knobs));
        posts.into_iter().flatten().filter_map(|post| post.entry())
    }

    /// The waves that have arrived, and how many the stage has.
    pub fn waves(self) -> (u32, u32) {
        (self.0.world.waves.launched, self.0.world.waves.count())
    }

    /// Ticks since the stage began.
    pub fn tick(self) -> u32 {
        self.0.world.tick
    }

    /// The points so far, by what they are for.
    pub fn points(self) -> Points {
        let if_won = |points: u32| if self.is_won() { points } else { 0 };
        Points {
            hunting: self.0.world.score,
            health: if_won(self.owl().health as u32 * POINTS_PER_HEALTH),
            clearing: if_won((CLEAR_POINTS_BY_DIFFICULTY * self.0.difficulty.get()) as u32),
        }
    }

    /// All the points so far.
    pub fn score(self) -> u32 {
        let Points { hunting, health, clearing } = self.points();
        hunting + health + clearing
    }

    /// Whether the stage has been cleared.
    pub fn is_won(self) -> bool {
        self.0.world.end == Some(End::Cleared)
    }

    /// What the chain multiplies points by, and the share of its time that is left.
    pub fn chain(self) -> (u32, f32) {
        let world = &self.0.world;
        let ticks = if world.chain > 0 { world.chain_ticks } else { 0 };
        (world.multiplier(), ticks as f32 / CHAIN_TICKS as f32)
    }

    /// Whether the stage has ended.
    pub fn is_over(self) -> bool {
        self.0.world.end.is_some()
    }

    /// Which of four sceneries lies below.
    pub fn scenery(self) -> u32 {
        Self::scenery_at(self.0.difficulty.get())
    }

    /// The scenery of a stage at `difficulty`.
    pub fn scenery_at(difficulty: f64) -> u32 {
        SCENERY_STEPS.partition_point(|step| *step <= difficulty) as u32
    }
}
