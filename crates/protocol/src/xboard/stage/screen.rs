//! XBoard's board under the parent variant `bughouse` with legality testing off, and the plies that change it.

use motley_game::{Grid, Side, Symbol};

/// XBoard's largest board is this wide and this high.
pub(super) const SIZE: i32 = 16;
/// The letters of the pictures that XBoard gives side effects.
pub(super) const PAWN: char = 'P';
pub(super) const ROOK: char = 'R';
pub(super) const KING: char = 'K';
/// It names no picture, so a piece that becomes it vanishes.
pub(super) const ERASER: char = 'Z';

/// One of XBoard's squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cell {
    pub(super) file: i32,
    pub(super) rank: i32,
}

/// A picture, by its capital letter, in a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ScreenPiece {
    pub(super) letter: char,
    pub(super) side: Side,
}

/// One move, as XBoard counts them. It belongs to whichever colour is on move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ply {
    Pass,
    Drop(char, Cell),
    Move { from: Cell, to: Cell, becomes: Option<char> },
}

#[derive(Clone, Debug)]
pub(crate) struct Screen {
    pub(super) files: i32,
    pub(super) ranks: i32,
    pieces: [[Option<ScreenPiece>; SIZE as usize]; SIZE as usize],
    /// The colour on move.
    pub(crate) side: Side,
    /// The file on which the last ply took a pawn two ranks or more forward.
    double_step: Option<i32>,
}

impl Screen {
    pub(super) fn empty(files: i32, ranks: i32) -> Screen {
        Screen { files, ranks, pieces: Default::default(), side: Side::White, double_step: None }
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let files = self.files;
        (0..self.ranks).flat_map(move |rank| (0..files).map(move |file| Cell { file, rank }))
    }

    pub(super) fn get(&self, cell: Cell) -> Option<ScreenPiece> {
        *self.pieces.get(cell.rank as usize)?.get(cell.file as usize)?
    }

    pub(super) fn set(&mut self, cell: Cell, piece: Option<ScreenPiece>) {
        self.pieces[cell.rank as usize][cell.file as usize] = piece;
    }

    pub(super) fn has(&self, cell: Cell, side: Side) -> bool {
        self.get(cell).is_some_and(|piece| piece.side == side)
    }

    pub(super) fn looks_like(&self, other: &Screen) -> bool {
        self.pieces == other.pieces && self.side == other.side
    }

    pub(super) fn play(&mut self, ply: Ply) {
        let (side, double_step) = (self.side, self.double_step.take());
        self.side = !side;
        let (from, to, becomes) = match ply {
            Ply::Pass => return,
            Ply::Drop(letter, cell) => return self.set(cell, Some(ScreenPiece { letter, side })),
            Ply::Move { from, to, becomes } => (from, to, becomes),
        };
        let (mover, victim) = (self.get(from), self.en_passant_victim(from, to));
        if self.is_castling(from, to) {
            let rank = if side == Side::White { 0 } else { self.ranks - 1 };
            let is_short = (to.file > from.file) == mover.is_some_and(|piece| piece.letter == KING);
            [from, to].into_iter().for_each(|cell| self.set(cell, None));
            let files = if is_short { [self.files - 2, self.files - 3] } else { [2, 3] };
            for (file, letter) in files.into_iter().zip([KING, ROOK]) {
                self.set(Cell { file, rank }, Some(ScreenPiece { letter, side }));
            }
            return;
        }
        if let Some(victim) =
            victim.filter(|_| double_step == Some(to.file) || (to.file - from.file).abs() > 4)
        {
            self.set(victim, None);
        }
        if mover.is_some_and(|piece| piece.letter == PAWN) && (to.rank - from.rank) * side.forward() >= 2 {
            self.double_step = Some((from.file + to.file) / 2);
        }
        self.set(from, None);
        self.set(
            to,
            becomes.map_or(mover, |letter| (letter != ERASER).then_some(ScreenPiece { letter, side })),
        );
    }

    /// Whether a move might do more than carry a piece to a cell.
    pub(super) fn has_side_effects(&self, from: Cell, to: Cell) -> bool {
        self.is_castling(from, to) || self.en_passant_victim(from, to).is_some()
    }

    fn is_castling(&self, from: Cell, to: Cell) -> bool {
        self.get(from).zip(self.get(to)).is_some_and(|(one, other)| {
            one.side == other.side && [(KING, ROOK), (ROOK, KING)].contains(&(one.letter, other.letter))
        })
    }

    /// The cell that XBoard clears if it takes a move for a capture en passant.
    fn en_passant_victim(&self, from: Cell, to: Cell) -> Option<Cell> {
        let ScreenPiece { letter, side } = self.get(from)?;
        let is_far = (from.rank >= self.ranks / 2) == (side == Side::White);
        let behind = Cell { rank: to.rank - side.forward(), ..to };
        let is_odd = letter == PAWN && is_far && from.file != to.file && self.get(to).is_none();
        (is_odd && (0..self.ranks).contains(&behind.rank)).then_some(behind)
    }

    /// XBoard numbers the ranks from 0 on a board with exactly ten.
    fn name(&self, cell: Cell) -> String {
        format!("{}{}", Grid::file_letter(cell.file), cell.rank + i32::from(self.ranks != 10))
    }

    /// The cell with whose name a text starts, and the rest of it.
    pub(crate) fn read_cell<'a>(&self, text: &'a str) -> Option<(Cell, &'a str)> {
        let rest = text.get(1..)?.trim_start_matches(|c: char| c.is_ascii_digit());
        let name = &text[..text.len() - rest.len()];
        Some((self.cells().find(|&cell| self.name(cell) == name)?, rest))
    }

    pub(crate) fn spell(&self, ply: Ply) -> String {
        match ply {
            Ply::Pass => "@@@@".to_owned(),
            Ply::Drop(letter, cell) => format!("{letter}@{}", self.name(cell)),
            Ply::Move { from, to, becomes } => {
                let suffix: String = becomes.map(|letter| letter.to_ascii_lowercase()).into_iter().collect();
                self.name(from) + &self.name(to) + &suffix
            }
        }
    }

    pub(crate) fn read(&self, text: &str) -> Option<Ply> {
        let letter = |text: &str| text.parse::<char>().ok().filter(char::is_ascii_alphabetic);
        match text.split_once('@') {
            _ if text == "@@@@" => Some(Ply::Pass),
            Some((piece, cell)) => {
                let (cell, _) = self.read_cell(cell).filter(|(_, rest)| rest.is_empty())?;
                Some(Ply::Drop(letter(piece)?.to_ascii_uppercase(), cell))
            }
            None => {
                let (from, rest) = self.read_cell(text)?;
                let (to, rest) = self.read_cell(rest.trim_end_matches('='))?;
                let becomes = if rest.is_empty() { None } else { Some(letter(rest)?.to_ascii_uppercase()) };
                Some(Ply::Move { from, to, becomes })
            }
        }
    }

    /// Something for each cell, in the form of a FEN's first field.
    pub(super) fn placement(&self, letter: impl Fn(Cell) -> Option<char>) -> String {
        let row = |rank: i32| {
            let letters: Vec<Option<char>> =
                (0..self.files).map(|file| letter(Cell { file, rank })).collect();
            let run = |run: &[Option<char>]| run[0].map_or_else(|| run.len().to_string(), String::from);
            letters.chunk_by(|one, next| one.is_none() && next.is_none()).map(run).collect::<String>()
        };
        (0..self.ranks).rev().map(row).collect::<Vec<_>>().join("/")
    }

    /// The screen that a FEN describes, if it is of this size.
    pub(crate) fn read_fen(&self, fen: &str) -> Option<Screen> {
        let (mut screen, mut fields) = (Screen::empty(self.files, self.ranks), fen.split_whitespace());
        let rows: Vec<&str> = fields.next()?.split('[').next()?.split('/').collect();
        screen.side = if fields.next()? == "b" { Side::Black } else { Side::White };
        for (rank, row) in (0..self.ranks).rev().zip(&rows) {
            let mut file = 0;
            for run in row.as_bytes().chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit()) {
                let side = if run[0].is_ascii_uppercase() { Side::White } else { Side::Black };
                if run[0].is_ascii_alphabetic() && file < self.files {
                    screen.set(
                        Cell { file, rank },
                        Some(ScreenPiece { letter: run[0].to_ascii_uppercase().into(), side }),
                    );
                }
                file += String::from_utf8_lossy(run).parse::<u8>().map_or(1, i32::from);
            }
            (file == self.files).then_some(())?;
        }
        (rows.len() == self.ranks as usize).then_some(screen)
    }
}

impl ScreenPiece {
    /// Its letter in a FEN.
    pub(super) fn symbol(self) -> char {
        Symbol::from(self.letter).of(self.side).letter
    }
}
