//! The table `mechanics.transfer` of a definition.

use indexmap::IndexMap;
use serde::Deserialize;
use toml::Table;

use super::MOST_BOARDS;
use crate::definition::Fault;
use crate::scene::board_letter;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct TransferSettings {
    pub(crate) boards: usize,
    /// Whether a unit transfers after a capture too.
    #[serde(default)]
    pub(crate) after_captures: bool,
    /// Whether another unit then has to transfer without moving.
    #[serde(default)]
    pub(crate) second_unit: bool,
    /// Groups of letters. A unit captures and checks only within its group.
    #[serde(default)]
    pub(crate) classes: Vec<String>,
    pub(crate) returns: Option<ReturnSettings>,
    /// The boards on which units have other powers, by their letters.
    #[serde(default)]
    pub(crate) worlds: IndexMap<String, WorldSettings>,
}

/// How captured units come back.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ReturnSettings {
    /// A letter.
    pub(super) board: String,
    /// The letters of victims, each with the letter of what it comes back as.
    pub(super) gives: IndexMap<String, String>,
    /// A region for some of the kinds that come back.
    #[serde(default)]
    pub(super) on: IndexMap<String, String>,
}

/// What differs on one board.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WorldSettings {
    /// Letters, each with its moves in Betza notation.
    #[serde(default)]
    pub(crate) moves: IndexMap<String, String>,
    /// As in a game.
    #[serde(default)]
    pub(crate) mechanics: Table,
}

impl TransferSettings {
    /// Refuses settings that contradict each other.
    pub(crate) fn check(&self) -> Result<(), Fault> {
        if !(2..=MOST_BOARDS).contains(&self.boards) {
            return Err(Fault::new(
                "boards",
                format!("units can transfer between 2 or {MOST_BOARDS} boards"),
            ));
        }
        if self.second_unit && self.returns.is_some() {
            return Err(Fault::new(
                "returns",
                "returns cannot work with second-unit: both add steps to a turn",
            ));
        }
        let clashes = [
            (self.after_captures, "after-captures: a unit may capture there without moving"),
            (self.returns.is_some(), "returns: a move may capture several units there"),
            (!self.classes.is_empty(), "classes: a world knows only one sort of check"),
        ];
        match clashes.into_iter().find(|&(is_set, _)| is_set && !self.worlds.is_empty()) {
            Some((_, reason)) => Err(Fault::new("worlds", format!("worlds cannot work with {reason}"))),
            None => Ok(()),
        }
    }

    /// The board that has this letter.
    pub(crate) fn board(&self, key: &str, letter: &str) -> Result<usize, Fault> {
        (0..self.boards)
            .find(|&board| letter.eq_ignore_ascii_case(&board_letter(board).to_string()))
            .ok_or_else(|| Fault::new(key, format!("the boards are A to {}", board_letter(self.boards - 1))))
    }
}
