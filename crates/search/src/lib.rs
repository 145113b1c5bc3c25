//! Parallel iterative-deepening alpha-beta search with chance nodes, for any game.
//!
//! This crate is an internal part of Motley. Its interface may change in any release.

mod alpha_beta;
mod chance;
mod clock;
mod endgames;
mod history;
mod history_updates;
mod limits;
mod memory;
mod node_pruning;
mod parameters;
mod picker;
mod plan;
mod pruning;
mod quiescence;
mod report;
mod root;
mod score;
mod searcher;
mod secrets;
mod short_wins;
mod skill;
pub mod solver;
mod tt;
mod vote;
mod worker;

pub use limits::{Clock, Control, Limits};
pub use motley_endgame::default_root as default_endgame_folder;
pub use motley_eval::Model;
pub use parameters::Parameter;
pub use report::{Interim, Line, Report};
pub use score::Score;
pub use searcher::{MAX_HASH_MB, MAX_THREADS, Searcher, SetupError};
pub use skill::{FULL_SKILL, RATINGS, Skill};

/// The greatest depth, in turns, to which a search goes.
pub const MAX_DEPTH: u32 = 120;
