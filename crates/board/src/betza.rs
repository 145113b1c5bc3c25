//! Ralph Betza's notation for how a piece moves.
//!
//! A movement is a row of terms. A term is optional lower-case modifiers, an atom, and an optional range:
//! `fsRbWbF`, `mBcpB`, `R4`, `NN`, `m(4,4)`.

use std::str::FromStr;

use thiserror::Error;

/// No board is longer than this, so a greater range or leap changes nothing.
const FARTHEST: i32 = 16;
/// The most characters in one movement.
const LONGEST: usize = 200;

/// What a unit does about other units on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    /// It needs every square on which it lands on the way to be empty.
    Free,
    /// `n`: a single leap that cannot jump.
    Lame,
    /// `p`: it must pass exactly one unit, like a cannon.
    Screened,
    /// `pp`: it passes any number of units.
    Ghostly,
}

/// One direction of a movement, as White sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Way {
    /// The files that one leap goes to the right.
    pub files: i32,
    /// The ranks that one leap goes forward.
    pub ranks: i32,
    /// How often the leap can be made in one move.
    pub range: i32,
    /// What may stand on the way.
    pub passage: Passage,
    /// Whether it can end on an empty square.
    pub steps: bool,
    /// Whether it can end on an enemy.
    pub captures: bool,
    /// How often the leap has to be made before it can capture.
    pub least_capture_range: i32,
}

/// How a piece moves: a parsed Betza string.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Movement {
    ways: Vec<Way>,
}

impl Movement {
    /// Each direction in which the piece goes.
    pub fn ways(&self) -> &[Way] {
        &self.ways
    }

    /// The same movement, capturing only after so many leaps or more.
    pub fn capturing_from(&self, least_capture_range: i32) -> Movement {
        Movement { ways: self.ways.iter().map(|&way| Way { least_capture_range, ..way }).collect() }
    }

    /// Steps of two squares over an empty one, in this movement's directions, if they are all one square long.
    pub fn double_step(&self) -> Option<Movement> {
        let double = |way: &Way| {
            let (files, ranks) = (2 * way.files, 2 * way.ranks);
            let double = Way { files, ranks, passage: Passage::Lame, steps: true, captures: false, ..*way };
            (way.range == 1 && files.abs() <= 2 && ranks.abs() <= 2).then_some(double)
        };
        self.ways.iter().map(double).collect::<Option<Vec<Way>>>().map(|ways| Movement { ways })
    }
}

/// A fault in a Betza string.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[allow(missing_docs, reason = "each message says what its case means")]
pub enum BetzaError {
    #[error("'{0}' is no atom; the atoms are W F D N A H C Z G K R B Q and (files,ranks)")]
    UnknownAtom(char),
    #[error("'{0}' is no modifier that Motley knows; they are m c n p pp and the directions f b l r v s h")]
    UnknownModifier(char),
    #[error("the modifiers '{0}' have no atom after them")]
    Unfinished(String),
    #[error("a leap is written (files,ranks), with numbers from 0 to {FARTHEST} that are not both 0")]
    BadLeap,
    #[error("'h' must follow f, b, l or r, and applies only to oblique leaps such as N")]
    StrayHalf,
    #[error("'p' needs a slider (R, B, Q, or W or F with a range)")]
    ScreenWithoutSlide,
    #[error("'n' needs a single leap that is straight or a knight's")]
    CannotBeLame,
    #[error("'{0}' combines ways of passing units that exclude each other")]
    MixedPassage(String),
    #[error("a movement has at most {LONGEST} characters")]
    TooLong,
}

impl FromStr for Movement {
    type Err = BetzaError;

    fn from_str(text: &str) -> Result<Movement, BetzaError> {
        let mut ways = Vec::new();
        let mut rest = text.trim();
        if rest.len() > LONGEST {
            return Err(BetzaError::TooLong);
        }
        while !rest.is_empty() {
            let (modifiers, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_lowercase).count());
            if after.is_empty() {
                return Err(BetzaError::Unfinished(modifiers.to_owned()));
            }
            let (atom, after) = Atom::read(after)?;
            for way in atom.ways(modifiers)? {
                if !ways.contains(&way) {
                    ways.push(way);
                }
            }
            rest = after.trim_start();
        }
        Ok(Movement { ways })
    }
}

/// An atom with its range. The king and the queen have two leaps.
struct Atom {
    leaps: Vec<(i32, i32)>,
    range: i32,
}

impl Atom {
    fn read(text: &str) -> Result<(Atom, &str), BetzaError> {
        let (leaps, slides, length) = match text.chars().next().unwrap_or('?') {
            'W' => (vec![(0, 1)], false, 1),
            'F' => (vec![(1, 1)], false, 1),
            'D' => (vec![(0, 2)], false, 1),
            'N' => (vec![(1, 2)], false, 1),
            'A' => (vec![(2, 2)], false, 1),
            'H' => (vec![(0, 3)], false, 1),
            'C' | 'L' => (vec![(1, 3)], false, 1),
            'Z' | 'J' => (vec![(2, 3)], false, 1),
            'G' => (vec![(3, 3)], false, 1),
            'K' => (vec![(0, 1), (1, 1)], false, 1),
            'R' => (vec![(0, 1)], true, 1),
            'B' => (vec![(1, 1)], true, 1),
            'Q' => (vec![(0, 1), (1, 1)], true, 1),
            '(' => {
                let close = text.find(')').ok_or(BetzaError::BadLeap)?;
                (vec![read_leap(&text[1..close]).ok_or(BetzaError::BadLeap)?], false, close + 1)
            }
            other => return Err(BetzaError::UnknownAtom(other)),
        };
        let (name, rest) = text.split_at(length);
        let (digits, after_digits) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let (range, rest) = match (rest.strip_prefix(name), digits.parse::<i32>()) {
            (Some(after_double), _) => (FARTHEST, after_double),
            (None, _) if digits.is_empty() => (if slides { FARTHEST } else { 1 }, rest),
            (None, Ok(range @ 1..FARTHEST)) => (range, after_digits),
            (None, _) => (FARTHEST, after_digits),
        };
        Ok((Atom { leaps, range }, rest))
    }

    fn ways(&self, modifiers: &str) -> Result<Vec<Way>, BetzaError> {
        if let Some(unknown) = modifiers.chars().find(|&letter| !"mcnpfblrvsh".contains(letter)) {
            return Err(BetzaError::UnknownModifier(unknown));
        }
        let directions: Vec<char> = modifiers.chars().filter(|&letter| "fblrvsh".contains(letter)).collect();
        let (moves, captures) = (modifiers.contains('m'), modifiers.contains('c'));
        let mut ways = Vec::new();
        for &leap in &self.leaps {
            let passage = self.passage(leap, modifiers)?;
            for (files, ranks) in chosen_directions(leap, &directions)? {
                let (steps, captures) = (moves || !captures, captures || !moves);
                ways.push(Way {
                    files,
                    ranks,
                    range: self.range,
                    passage,
                    steps,
                    captures,
                    least_capture_range: 1,
                });
            }
        }
        Ok(ways)
    }

    fn passage(&self, (short, long): (i32, i32), modifiers: &str) -> Result<Passage, BetzaError> {
        let straight = short == 0 || short == long;
        match (modifiers.matches('n').count(), modifiers.matches('p').count()) {
            (0, 0) => Ok(Passage::Free),
            (0, 1) if long == 1 && self.range > 1 => Ok(Passage::Screened),
            (0, 1) => Err(BetzaError::ScreenWithoutSlide),
            (0, 2) => Ok(Passage::Ghostly),
            (1, 0) if self.range == 1 && (straight || (short, long) == (1, 2)) => Ok(Passage::Lame),
            (1, 0) => Err(BetzaError::CannotBeLame),
            _ => Err(BetzaError::MixedPassage(modifiers.to_owned())),
        }
    }
}

/// Reads `1,2` as its shorter and its longer part.
fn read_leap(text: &str) -> Option<(i32, i32)> {
    let (one, other) = text.split_once(',')?;
    let (one, other): (i32, i32) = (one.trim().parse().ok()?, other.trim().parse().ok()?);
    Some((one.min(other), one.max(other)))
        .filter(|&(short, long)| short >= 0 && (1..=FARTHEST).contains(&long))
}

/// The directions of a leap that the direction letters select: all of them if there are no letters.
fn chosen_directions((short, long): (i32, i32), letters: &[char]) -> Result<Vec<(i32, i32)>, BetzaError> {
    let signs = [(1, 1), (-1, 1), (1, -1), (-1, -1)];
    let mut all: Vec<(i32, i32)> =
        signs.iter().flat_map(|(x, y)| [(short * x, long * y), (long * x, short * y)]).collect();
    all.sort_unstable();
    all.dedup();
    if letters.is_empty() {
        return Ok(all);
    }
    let (diagonal, oblique) = (short == long, short != 0 && short != long);
    let mut groups: Vec<(char, char)> = Vec::new();
    let mut rest = letters;
    while let [first, tail @ ..] = rest {
        let paired = match (first, tail.first()) {
            ('h', _) => return Err(BetzaError::StrayHalf),
            ('f' | 'b', Some('l' | 'r')) => diagonal || oblique,
            ('f' | 'b', Some('s' | 'h')) | ('l' | 'r', Some('f' | 'b' | 'v' | 'h')) => oblique,
            _ => false,
        };
        groups.push((*first, if paired { tail[0] } else { *first }));
        rest = &tail[usize::from(paired)..];
    }
    all.retain(|&leap| groups.iter().any(|&(half, most)| leans(half, leap) && points(most, leap)));
    Ok(all)
}

/// Whether a leap goes at all in the direction of `letter`.
fn leans(letter: char, (files, ranks): (i32, i32)) -> bool {
    match letter {
        'f' => ranks > 0,
        'b' => ranks < 0,
        'r' => files > 0,
        'l' => files < 0,
        _ => true,
    }
}

/// Whether a leap goes mainly in the direction of `letter`. The half, `h`, takes in every leap.
fn points(letter: char, (files, ranks): (i32, i32)) -> bool {
    let mainly = match letter {
        'f' | 'b' | 'v' => ranks.abs() >= files.abs(),
        'l' | 'r' | 's' => files.abs() >= ranks.abs(),
        _ => true,
    };
    mainly && leans(letter, (files, ranks))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn leaps(text: &str) -> Vec<(i32, i32)> {
        let movement: Movement = text.parse().unwrap();
        let mut leaps: Vec<_> = movement.ways().iter().map(|way| (way.files, way.ranks)).collect();
        leaps.sort_unstable();
        leaps
    }

    #[test]
    fn directions_select_leaps() {
        assert_eq!(leaps("fsR"), [(-1, 0), (0, 1), (1, 0)]);
        assert_eq!(leaps("bF"), [(-1, -1), (1, -1)]);
        assert_eq!(leaps("flF"), [(-1, 1)]);
        assert_eq!(leaps("fhN"), [(-2, 1), (-1, 2), (1, 2), (2, 1)]);
        assert_eq!(leaps("ffN"), [(-1, 2), (1, 2)]);
        assert_eq!(leaps("fsN"), [(-2, 1), (2, 1)]);
        assert_eq!(leaps("vN"), [(-1, -2), (-1, 2), (1, -2), (1, 2)]);
        assert_eq!(leaps("fbN"), leaps("vN"));
        assert_eq!(leaps("(2,1)"), leaps("N"));
    }

    #[test]
    fn ranges() {
        let range = |text: &str| text.parse::<Movement>().unwrap().ways()[0].range;
        assert_eq!(["N", "NN", "N0", "N2", "R4", "R"].map(range), [1, FARTHEST, FARTHEST, 2, 4, FARTHEST]);
    }

    #[test]
    fn faults_are_named() {
        let fault = |text: &str| text.parse::<Movement>().unwrap_err();
        assert_eq!(fault("RX"), BetzaError::UnknownAtom('X'));
        assert_eq!(fault("gQ"), BetzaError::UnknownModifier('g'));
        assert_eq!(fault("Rmf"), BetzaError::Unfinished("mf".into()));
        assert_eq!(fault("(0,0)"), BetzaError::BadLeap);
        assert_eq!(fault("fhR"), BetzaError::StrayHalf);
        assert_eq!(fault("pN"), BetzaError::ScreenWithoutSlide);
        assert_eq!(fault("nNN"), BetzaError::CannotBeLame);
    }
}
