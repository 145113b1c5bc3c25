//! Dialogues with the real binary. A test named `case_N` keeps a fault that users of other engines have met.

mod commands;
mod definitions;
mod design;
mod harness;
mod limits;
mod matches;
mod promises;
mod saved_files;
mod terminal;
mod training;
mod uci;
mod uci_search;
mod xboard;
