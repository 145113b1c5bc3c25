//! What a state looks like. Every display is drawn from a scene, so none needs to know the game.

use std::fmt;

use motley_board::{Grid, Kind, Side, Square};

/// A unit, as it is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figure {
    /// Whose it is.
    pub side: Side,
    /// What it is, unless it lies face down.
    pub kind: Option<Kind>,
    /// Where it stands.
    pub square: Square,
    /// Its letter: a capital for White.
    pub letter: char,
}

impl Figure {
    pub(crate) fn face_down(side: Side, square: Square) -> Figure {
        Figure { side, kind: None, square, letter: if side == Side::White { '?' } else { '!' } }
    }
}

/// Everything that a player would see on the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    /// The shape of each board.
    pub grid: Grid,
    /// The number of boards.
    pub boards: usize,
    /// The units in play.
    pub figures: Vec<Figure>,
    /// What lies on squares without a unit, each with a character to show it by.
    pub markers: Vec<(Square, char)>,
    /// Dice, hands, counters and all else, each as a label and a value.
    pub notes: Vec<(String, String)>,
    /// What happens next, or how the game ended.
    pub prompt: String,
}

/// The letter that names one of several boards.
pub(crate) fn board_letter(board: usize) -> char {
    (b'A' + board as u8) as char
}

/// The letter of a unit whose kind has the capital `letter`.
pub(crate) fn unit_letter(letter: char, side: Side) -> char {
    if side == Side::White { letter } else { letter.to_ascii_lowercase() }
}

impl Scene {
    /// The unit on a square.
    pub fn figure(&self, board: usize, file: i32, rank: i32) -> Option<&Figure> {
        let square = self.grid.square(file, rank)?;
        let square = if self.boards > 1 { square.on_board(board) } else { square };
        self.figures.iter().find(|figure| figure.square == square)
    }

    /// One line of the diagram, with the boards side by side.
    fn row(&self, label: impl Fn(usize) -> String, cell: impl Fn(usize, i32) -> char) -> String {
        let board = |board: usize| {
            let cells: String = (0..self.grid.files()).flat_map(|file| [' ', cell(board, file)]).collect();
            format!("{:>2} {cells}", label(board))
        };
        (0..self.boards).map(board).collect::<Vec<_>>().join("    ")
    }
}

/// A text diagram, with White at the bottom.
impl fmt::Display for Scene {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..self.grid.ranks()).rev() {
            let marker = |file| {
                self.markers
                    .iter()
                    .find(|&&(square, _)| Some(square) == self.grid.square(file, rank))
                    .map_or('.', |&(_, marker)| marker)
            };
            let cell =
                |board, file| self.figure(board, file, rank).map_or(marker(file), |figure| figure.letter);
            writeln!(out, "{}", self.row(|_| (rank + 1).to_string(), cell))?;
        }
        let label = |board| if self.boards > 1 { board_letter(board).to_string() } else { String::new() };
        writeln!(out, "{}", self.row(label, |_, file| Grid::file_letter(file)))?;
        for (label, value) in &self.notes {
            writeln!(out, "{label}: {value}")?;
        }
        write!(out, "{}", self.prompt)
    }
}
