//! Level assembly as a Markov decision process (Biemer and Cooper, 2023).
//!
//! A [`Map`] has a *state* for each level segment, and for each link that adds slices between two.
//! An [`Assembler`] plans a level as a walk from `start`, and learns from how the player got on:
//!
//! - Moving to state `t` succeeds with chance `p(t)`, and otherwise ends in death, worth -1.
//!   `p` starts at 0.99 and becomes `(1 + shares completed) / (1 + visits)`.
//! - It pays `R(t) = (d + m) / N`, where `d` is the designer's reward (by default the mean of the
//!   cell's two scaled indices), `m` is the player's, and `N` counts visits to the cell.
//! - Every segment that the player has completed can begin a level.
//!
//! A [`Walker`] does all this on a graph's file, and gives each level as rows of tiles.
//!
//! A [`Matcher`] is ours. It solves the same process, but aims at a chance of winning.
//!
//! ```
//! use tightrope_adapt::mdp::{Assembler, Map, Played, Strategy};
//! use tightrope_determinism::Seed;
//!
//! let map = Map::new(&[[0, 0], [1, 1]], &[(0, 1, false), (1, 0, false)], 0)?;
//! let mut assembler = Assembler::new(&map, Strategy::Adaptive);
//! let level = assembler.plan(3, &mut Seed::new(1).stream("levels", 0));
//! assert_eq!(level.len(), 3);
//! assembler.observe(&[Played::new(level[0], 1.0, 0.5), Played::new(level[1], 0.2, 0.0)]);
//! # Ok::<(), tightrope_adapt::mdp::MapError>(())
//! ```

mod assembler;
mod map;
mod matcher;
mod solver;
mod taste;
mod walker;

pub use assembler::{Assembler, Played, Strategy};
pub use map::{Map, MapError, Piece, State};
pub use matcher::{Matched, Matcher, Offer, Order};
pub use walker::{WalkLevel, WalkOptions, WalkPiece, WalkReport, Walker};
