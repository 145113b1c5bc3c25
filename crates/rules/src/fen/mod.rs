//! Positions as text: FEN, with further fields where that is not enough.

mod dialects;
mod fields;
mod letters;
mod read;
mod rights;
mod write;

pub use fields::Fields;
pub use read::{Setup, read_placement, read_position};
pub use write::write_position;
