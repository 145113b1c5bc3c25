//! A layer of neurons that see the game from each player's side, and are updated as pieces move (an NNUE), and
//! a few dense ones beside it that see what the pieces attack.
//!
//! One network serves many games: all on one board, or a family with the same boards. What each of its neurons is
//! worth is a term of each game's own [`Model`](crate::Model).

mod band;
mod dense;
mod file;
mod inputs;
mod layer;
mod recipes;
mod refresh;
mod stack;

pub(crate) use self::dense::Dense;
pub use self::dense::{DENSE, Groups, Subject};
pub use self::file::{BAND, Blocks, MOST_BANDS, Network, ONE};
pub use self::inputs::{BIAS, Inputs, Layout, Perspective};
pub(crate) use self::layer::Layer;
pub use self::recipes::{Recipe, Wire};
pub(crate) use self::stack::Stack;
