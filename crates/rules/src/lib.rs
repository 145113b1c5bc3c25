//! The game interface, the move generator, mechanics, the catalogue of games, and their text forms.
//!
//! This crate is an internal part of Motley. Its interface may change in any release.
//!
//! ```
//! let variant = motley_rules::Catalogue::built_in().variant("chess")?;
//! let mut game = variant.start();
//! game.play("e2e4")?;
//! assert_eq!(game.actions().len(), 20);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

/// Compiles a function twice, for every CPU and for those with BMI2 and AVX2, and picks one at run time.
///
/// Only code that is inlined into the function gains, which is why hot helpers are `#[inline(always)]`.
macro_rules! for_each_cpu {
    ($function:item) => {
        #[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
        $function
    };
}

mod action;
mod board;
mod catalogue;
mod dead;
mod definition;
mod exchange;
mod feature;
mod game;
mod masks;
mod mechanics;
mod movegen;
mod outcome;
mod perft;
mod position;
mod rulebook;
mod scene;
mod secrets;
mod session;
mod sight;
mod suite;
mod table;
mod text;
mod turn;
mod validate;
mod variant;
mod view;

pub use action::{Action, Form};
pub use catalogue::{Catalogue, CatalogueError, LoadError, THEMES};
pub use feature::{Feature, FeatureInfo};
pub use game::{ActionError, Actor, Change, Game, Node, Secrecy, Stage, Status};
pub use motley_board::{BySide, Grid, Kind, KindSet, Side, Square, Unit, in_xboard_notation};
pub use outcome::{Ending, Outcome, read_result, result_text};
pub use perft::{MAX_PERFT_DEPTH, divide};
pub use scene::{Face, Figure, Place, Scene, Suit, Tucked, unit_letter};
pub use sight::Sight;
pub use suite::{Case, SuiteError, read_suite};
pub use text::{PositionError, digest, is_blank, plain_text, shortened, split_operations};
pub use variant::{About, Assumptions, KindInfo, Route, Variant};
pub use view::View;
