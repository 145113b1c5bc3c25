//! People at a board: who plays which side, what each may see, clocks, take-backs and saving. The browser board and the
//! [`Terminal`] are both views of a [`Sitting`].
//!
//! This crate is an internal part of Motley. Its interface may change in any release.

mod clocks;
mod diagram;
mod record;
mod sitting;
mod terminal;

pub use clocks::Clocks;
pub use record::{Loaded, read_records};
pub use sitting::{MOST_ACTIONS, Played, Seat, Sitting};
pub use terminal::Terminal;
