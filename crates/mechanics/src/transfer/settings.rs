//! The table `mechanics.transfer` of a definition.

use indexmap::IndexMap;
use motley_game::board_letter;
use motley_rules::settings::Fault;
use serde::Deserialize;
use toml::Table;

use super::MOST_BOARDS;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct TransferSettings {
    pub boards: usize,
    /// Whether a piece transfers after a capture too.
    #[serde(default)]
    pub after_captures: bool,
    /// Whether another piece then has to transfer without moving.
    #[serde(default)]
    #[serde(rename = "second-unit")]
    pub second_piece: bool,
    /// Groups of letters. A piece captures and checks only within its group.
    #[serde(default)]
    pub classes: Vec<String>,
    pub returns: Option<ReturnSettings>,
    /// The boards on which pieces have other powers, by their letters.
    #[serde(default)]
    pub worlds: IndexMap<String, WorldSettings>,
}

/// How captured pieces come back.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReturnSettings {
    /// A letter.
    pub(super) board: String,
    /// The letters of victims, each with the letter of what it comes back as.
    pub(super) gives: IndexMap<String, String>,
    /// A region for some of the piece types that come back.
    #[serde(default)]
    pub(super) on: IndexMap<String, String>,
}

/// What differs on one board.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorldSettings {
    /// Letters, each with its moves in Betza notation.
    #[serde(default)]
    pub moves: IndexMap<String, String>,
    /// As in a game.
    #[serde(default)]
    pub mechanics: Table,
}

impl TransferSettings {
    /// Refuses settings that contradict each other, or the game's own mechanics if it has any.
    pub fn check(&self, has_mechanics: bool) -> Result<(), Fault> {
        if !(2..=MOST_BOARDS).contains(&self.boards) {
            return Err(Fault::new(
                "boards",
                format!("pieces can transfer between 2 or {MOST_BOARDS} boards"),
            ));
        }
        if self.second_piece && self.returns.is_some() {
            return Err(Fault::new(
                "returns",
                "returns cannot work with second-unit: both add steps to a turn",
            ));
        }
        let clashes = [
            (self.after_captures, "after-captures: a piece may capture there without moving"),
            (self.returns.is_some(), "returns: a move may capture several pieces there"),
            (!self.classes.is_empty(), "classes: a world knows only one sort of check"),
        ];
        match clashes.into_iter().find(|&(is_set, _)| is_set && (has_mechanics || !self.worlds.is_empty())) {
            Some((_, reason)) => {
                Err(Fault::new("worlds", format!("worlds and mechanics cannot work with {reason}")))
            }
            None => Ok(()),
        }
    }

    /// Whether pieces have other powers on a board.
    pub(super) fn has_world(&self, board: usize) -> bool {
        self.worlds.keys().any(|letter| self.board("", letter) == Ok(board))
    }

    /// The board that has this letter.
    pub fn board(&self, key: &str, letter: &str) -> Result<usize, Fault> {
        (0..self.boards)
            .find(|&board| letter.eq_ignore_ascii_case(&board_letter(board).to_string()))
            .ok_or_else(|| Fault::new(key, format!("the boards are A to {}", board_letter(self.boards - 1))))
    }
}
