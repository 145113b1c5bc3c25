//! Mechanics: whatever a game does that is not a fixed power of a piece.
//!
//! A mechanic is a set of hooks around move generation, with a few bytes of state of its own. It is named for what it
//! does, and a definition asks for it by that name. Several boards and secrets are wrappers around whole rules.
//!
//! This crate is an internal part of Motley. Its interface may change in any release.

#![allow(
    missing_docs,
    reason = "each module's comment explains the one mechanic that it exports to the catalogue"
)]

pub mod choices;
pub mod layers;
pub mod markers;
mod parts;
pub mod powers;
pub mod reserves;
pub mod royalty;
pub mod secrets;
pub mod settings;
pub mod transfer;
pub mod turns;
