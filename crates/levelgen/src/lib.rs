//! Level generators. They know no game.
//!
//! ```
//! use tightrope_determinism::Seed;
//! use tightrope_levelgen::maze::Maze;
//!
//! let maze = Maze::grow(13, 0.6, &mut Seed::new(1).stream("walls", 0))?;
//! assert!(maze.is_floor(maze.farthest()));
//! # Ok::<(), tightrope_levelgen::maze::WidthError>(())
//! ```

pub mod grid;
pub mod heuristics;
pub mod layout;
pub mod maze;
pub mod segments;
