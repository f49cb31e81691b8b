use serde::Serialize;
use strum::{IntoStaticStr, VariantNames};

use super::{enemy::Species, geometry::Point, missiles::Gift};

/// Something that happened during a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// A wave under this leader is about to arrive.
    Warned(Species),
    /// This many enemies have arrived.
    Launched(u32),
    /// The owl has fired.
    Fired,
    /// An enemy of this kind has fired from here.
    Volley(Species, Point),
    /// A hornet has left its formation.
    Dived,
    /// A shot has struck an enemy here.
    Struck(Point),
    /// An enemy has been beaten here, for these points.
    Beaten(Species, Point, u32),
    /// An enemy has got away.
    Escaped(Species),
    /// The owl has lost this much health.
    Hurt(Harm, i32),
    /// A bullet has only just missed the owl, and is now here.
    Grazed(Point),
    /// The owl has screeched.
    Screeched,
    /// The screech is ready again.
    Recharged,
    /// A bullet has been blown away here.
    Dispelled(Point),
    /// The owl has picked something up.
    Collected(Gift),
    /// The stage is over.
    Ended(End),
}

/// What hurt the owl.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Harm {
    /// A bullet.
    Shot,
    /// An enemy's body.
    Rammed,
}

/// How a stage ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum End {
    /// The owl outlasted every wave.
    Cleared,
    /// Its health ran out.
    Lost(Harm),
}
