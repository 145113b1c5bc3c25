//! Rules that random play seldom reaches, each in a small position. The expectations come from the rules pages.

mod beyond;
mod boards;
mod chance;
mod classics;
mod established;
mod exchanges;
mod layers;
mod material;
mod mixes;
mod powers;
mod refusals;
mod reserves;
mod room;
mod sealed;
mod secrets;
mod spliced;
mod surveys;
mod table;
mod threats;
mod turns;
