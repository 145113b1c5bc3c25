//! Rules that random play seldom reaches, each in a small position. The expectations come from the rules pages.

mod chance;
mod classics;
mod layers;
mod powers;
mod refusals;
mod reserves;
mod table;
mod turns;
