//! XBoard's board, as its behaviour has been observed. It knows only the lines that an engine sends.

use std::collections::HashMap;

pub(super) type At = (i32, i32);

pub(super) struct Gui {
    pub(super) cells: HashMap<At, char>,
    pub(super) is_whites_move: bool,
    pub(super) plies: usize,
    size: At,
    table: Vec<char>,
    has_free_drops: bool,
    kings_castle: bool,
    double_step: Option<i32>,
}

impl Gui {
    pub(super) fn new(lines: &[String]) -> Gui {
        let words: Vec<&str> =
            lines.iter().find(|line| line.starts_with("setup")).unwrap().split(' ').collect();
        let size: Vec<i32> = words[2].split(['x', '+']).take(2).map(|it| it.parse().unwrap()).collect();
        assert!(size.iter().all(|&length| length <= 16));
        let mut cells = HashMap::new();
        for (rank, row) in (0..size[1]).rev().zip(words[3].split('/')) {
            let (mut file, mut run) = (0, 0);
            for symbol in row.chars() {
                match symbol.to_digit(10) {
                    Some(digit) => run = 10 * run + digit as i32,
                    None => {
                        cells.insert((file + run, rank), symbol);
                        (file, run) = (file + run + 1, 0);
                    }
                }
            }
            assert_eq!(file + run, size[0]);
        }
        Gui {
            cells,
            is_whites_move: true,
            plies: 0,
            size: (size[0], size[1]),
            table: words[1].trim_matches(['(', ')']).chars().collect(),
            has_free_drops: words[2].ends_with("bughouse"),
            kings_castle: !lines.iter().any(|line| {
                line.starts_with("piece ") && line[8..].contains('i') && !line.contains(['O', 'f'])
            }),
            double_step: None,
        }
    }

    pub(super) fn fen(&self) -> String {
        let row = |rank| {
            (0..self.size.0).map(|file| self.cells.get(&(file, rank)).copied().unwrap_or('1')).collect()
        };
        let rows: Vec<String> = (0..self.size.1).rev().map(row).collect();
        let run =
            |run: &[u8]| if run[0] == b'1' { run.len().to_string() } else { char::from(run[0]).to_string() };
        let placement: String =
            rows.join("/").as_bytes().chunk_by(|one, next| [*one, *next] == [b'1'; 2]).map(run).collect();
        let side = if self.is_whites_move { 'w' } else { 'b' };
        format!("{placement} {side} - - 0 1")
    }

    fn square<'a>(&self, text: &'a str) -> (At, &'a str) {
        let rest = text[1..].trim_start_matches(|c: char| c.is_ascii_digit());
        let rank: i32 = text[1..text.len() - rest.len()].parse().unwrap();
        let at = (i32::from(text.as_bytes()[0] - b'a'), rank - i32::from(self.size.1 != 10));
        assert!(at.0 < self.size.0 && (0..self.size.1).contains(&at.1), "{text}");
        (at, rest)
    }

    fn own(&self, letter: char) -> char {
        if self.is_whites_move { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() }
    }

    /// The picture of a piece of the colour on move.
    fn slot(&self, symbol: char) -> Option<usize> {
        self.table
            .chunks(self.table.len() / 2)
            .nth(usize::from(!self.is_whites_move))?
            .iter()
            .position(|&it| it == symbol)
    }

    pub(super) fn play(&mut self, text: &str, is_engines: bool) {
        let double_step = self.double_step.take();
        match text.split_once('@') {
            _ if text == "@@@@" => {}
            Some((letter, square)) => {
                let (symbol, (at, _)) = (self.own(letter.parse().unwrap()), self.square(square));
                assert!(self.has_free_drops && self.slot(symbol).is_some(), "{text}");
                assert_eq!(self.cells.insert(at, symbol), None, "{text}");
            }
            None if text.starts_with('O') => {
                let king = *self.cells.iter().find(|&(_, &symbol)| symbol == self.own('K')).unwrap().0;
                let step = if text == "O-O" { 1 } else { -1 };
                let rook = (1..8)
                    .map(|far| (king.0 + step * far, king.1))
                    .find(|at| self.cells.get(at) == Some(&self.own('R')));
                self.carry(king, rook.unwrap(), None, None);
            }
            None => {
                let (from, rest) = self.square(text);
                let (to, suffix) = self.square(rest);
                assert!(from != to && !(is_engines && from.1 == 15) && suffix != "x", "{text}");
                self.carry(from, to, suffix.chars().next(), double_step);
            }
        }
        (self.is_whites_move, self.plies) = (!self.is_whites_move, self.plies + 1);
    }

    fn carry(&mut self, from: At, to: At, suffix: Option<char>, double_step: Option<i32>) {
        let (king, forward) = (self.table.len() / 2 - 1, if self.is_whites_move { 1 } else { -1 });
        let (mover, met) = (self.cells.remove(&from).unwrap(), self.cells.remove(&to));
        let (slot, home) = (self.slot(mover).unwrap(), if self.is_whites_move { 0 } else { self.size.1 - 1 });
        if [(king, Some(3)), (3, Some(king))].contains(&(slot, met.and_then(|it| self.slot(it)))) {
            let files =
                if (to.0 > from.0) == (slot == king) { [self.size.0 - 2, self.size.0 - 3] } else { [2, 3] };
            let pair = if slot == king { [mover, met.unwrap()] } else { [met.unwrap(), mover] };
            return self.cells.extend(files.into_iter().map(|file| (file, home)).zip(pair));
        }
        let (files, step) = ((to.0 - from.0).abs(), (to.0 - from.0).signum());
        if slot == king && self.kings_castle && to.1 == from.1 && files > 1 {
            let partner = (1..16).find_map(|far| self.cells.remove(&(from.0 + step * far, from.1)));
            self.cells.extend(partner.map(|partner| ((to.0 - step, to.1), partner)));
        }
        let is_far = (from.1 >= self.size.1 / 2) == self.is_whites_move;
        if slot == 0 && is_far && met.is_none() && files > 0 && (double_step == Some(to.0) || files > 4) {
            self.cells.remove(&(to.0, to.1 - forward));
        }
        self.double_step = (slot == 0 && (to.1 - from.1) * forward >= 2).then_some((from.0 + to.0) / 2);
        let is_queened = slot == 0 && to.1 == self.size.1 - 1 - home && to.1 - from.1 == forward && is_far;
        let arrival = suffix.or(is_queened.then_some('q')).map_or(mover, |letter| self.own(letter));
        assert!(self.slot(arrival).is_some() || slot != 0 || to.1 != self.size.1 - 1 - home);
        if self.slot(arrival).is_some() {
            self.cells.insert(to, arrival);
        }
    }
}
