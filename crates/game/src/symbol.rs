//! How a piece type is written in a FEN, a record or a definition.

use std::fmt;
use std::str::FromStr;

use motley_board::Side;

/// A letter, perhaps after the `+` of a promoted piece in shogi. A capital stands for a piece type, or for a piece of
/// White's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symbol {
    /// Whether `+` comes first.
    pub has_plus: bool,
    /// The letter.
    pub letter: char,
}

impl Symbol {
    /// Each symbol of a text. Any character passes for a letter.
    pub fn each(text: &str) -> impl Iterator<Item = Symbol> {
        let mut characters = text.chars();
        std::iter::from_fn(move || match characters.next()? {
            '+' => Some(characters.next().map_or('+'.into(), |letter| Symbol { has_plus: true, letter })),
            letter => Some(letter.into()),
        })
    }

    /// The symbol in the letter case of a side.
    pub fn of(self, side: Side) -> Symbol {
        let letter = if side == Side::White {
            self.letter.to_ascii_uppercase()
        } else {
            self.letter.to_ascii_lowercase()
        };
        Symbol { letter, ..self }
    }

    /// The side that its letter case stands for.
    pub fn side(self) -> Side {
        if self.letter.is_ascii_uppercase() { Side::White } else { Side::Black }
    }
}

impl From<char> for Symbol {
    fn from(letter: char) -> Symbol {
        Symbol { has_plus: false, letter }
    }
}

impl PartialEq<char> for Symbol {
    fn eq(&self, letter: &char) -> bool {
        *self == Symbol::from(*letter)
    }
}

impl FromStr for Symbol {
    type Err = ();

    fn from_str(text: &str) -> Result<Symbol, ()> {
        let mut symbols = Symbol::each(text);
        symbols.next().filter(|_| symbols.next().is_none()).ok_or(())
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&format!("{}{}", if self.has_plus { "+" } else { "" }, self.letter))
    }
}

impl FromIterator<Symbol> for String {
    fn from_iter<I: IntoIterator<Item = Symbol>>(symbols: I) -> String {
        symbols.into_iter().map(|symbol| symbol.to_string()).collect()
    }
}
