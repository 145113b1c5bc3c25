//! The core of the rules: a position, move generation, endings, FEN, and the hooks that mechanics fill.
//!
//! Each module imports only from those before it in this list:
//!
//! | Module | Holds |
//! | --- | --- |
//! | [`board`], [`turn`], [`position`] | A state |
//! | [`traits`] | What a mechanic declares about itself |
//! | [`masks`] | A game's fixed rules, compiled to bitboards |
//! | [`fen`], [`validate`], [`settings`] | Reading positions and the words of a definition |
//! | `retrograde` | Endgame tables |
//! | [`movegen`] | Legal moves, and the hooks around them |
//! | [`builder`] | What a mechanic is built with |
//! | [`rulebook`] | Whole turns |
//! | [`session`] | Any rulebook as a `Game` |
//!
//! This crate is an internal part of Motley. Its interface may change in any release.

#![allow(
    missing_docs,
    reason = "most items are public only for the crates of mechanics and of the catalogue"
)]

/// Compiles a function twice, for every CPU and for those with BMI2 and AVX2, and picks one at run time.
/// Other processors get one copy, which is not inlined either, since it is large.
///
/// Only code that is inlined into the function gains, which is why hot helpers are `#[inline(always)]`.
#[macro_export]
macro_rules! for_each_cpu {
    ($function:item) => {
        #[cfg_attr(
            target_arch = "x86_64",
            multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))
        )]
        #[cfg_attr(not(target_arch = "x86_64"), inline(never))]
        $function
    };
}

mod attacks;
pub mod board;
pub mod builder;
mod exchange;
pub mod fen;
pub mod masks;
pub mod movegen;
mod perft;
pub mod position;
mod retrograde;
pub mod rulebook;
pub mod session;
pub mod settings;
mod survey;
pub mod traits;
pub mod turn;
pub mod validate;
