use super::{
    Bullet, Enemy, Owl, Pickup, Point, Shooter, Shot,
    tuning::{CHAIN_TICKS, FIELD, GROUPS, PIXEL, SCENERY_STEPS},
};

/// What the player can see.
#[derive(Clone, Copy)]
pub struct Sight<'a>(pub(super) &'a Shooter);

impl<'a> Sight<'a> {
    /// The side of the square field in pixels. A view must show all of it.
    pub const FIELD: i32 = FIELD / PIXEL;
    /// The groups in a stage. Any wave after them is the General.
    pub const GROUPS: u32 = GROUPS;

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

    /// The points so far.
    pub fn score(self) -> u32 {
        self.0.world.score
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
