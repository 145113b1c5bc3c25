//! Legal move generation.
//!
//! [`Moves`] is the generator. It lists each piece's targets as a set, lets the mechanics amend those through their
//! [hooks](Mechanic), and decides what is legal by the check and pin masks of the [`CheckInfo`]. Only a move that the
//! masks cannot decide is made and tested.
//!
//! [`Generator`] is its specialisation for fixed powers. With no mechanic to ask, it hands each set straight to a
//! [`Sink`]. Both take castling, en passant and promotion from the same code.

mod at;
mod castling;
mod check_info;
mod drops;
mod en_passant;
mod fixed;
mod hooks;
mod mix;
mod moves;
mod out;
mod sink;
mod special;

pub use at::At;
pub use check_info::CheckInfo;
pub use fixed::Generator;
pub use hooks::{Mechanic, Step};
pub use mix::{Mix, Mixed};
pub use moves::{Moves, generate, generate_own};
pub use out::Out;
pub use sink::{Sink, move_to};
