//! The direction prefixes of Betza notation, as in `fsR`, `lfF` and `ffN`.
//!
//! A prefix is a row of groups, each of one letter or two, and selects the directions that any of its groups does.
//! Which letters pair up depends on the leap:
//!
//! - An orthogonal leap has no pairs: `fsW` is forward and sideways.
//! - For a diagonal leap, two letters at right angles must both hold: `lfF` and `flF` are forward to the left.
//! - For an oblique leap, the first of two such letters names a half, and the second the long part of the leap: `fsN`
//!   is the two leaps that go forward but mostly sideways. A letter alone or doubled names the long part, `fh` is the
//!   whole forward half, and `hr` and `hl` are the leaps that bend to the right and to the left.

use crate::BetzaError;

/// No board is longer than this, so a greater range or leap changes nothing.
pub(crate) const FARTHEST: i32 = 16;

/// The files to the right and the ranks forward of one leap.
pub(crate) type Leap = (i32, i32);

pub(crate) const LETTERS: &str = "fblrvsh";

/// The directions of a leap, given by its shorter and its longer part, that the letters select. Without any, all.
pub(crate) fn select((short, long): Leap, letters: &[char]) -> Result<Vec<Leap>, BetzaError> {
    let signs = [(1, 1), (-1, 1), (1, -1), (-1, -1)];
    let mut all: Vec<Leap> =
        signs.iter().flat_map(|(x, y)| [(short * x, long * y), (long * x, short * y)]).collect();
    all.sort_unstable();
    all.dedup();
    let (is_diagonal, is_oblique) = (short == long, short != 0 && short != long);
    let (mut groups, mut rest) = (Vec::new(), letters);
    while let [first, tail @ ..] = rest {
        let is_pair = match (first, tail.first()) {
            ('h', Some('l' | 'r')) if is_oblique => true,
            ('h', _) => return Err(BetzaError::StrayHalf),
            ('f' | 'b', Some('l' | 'r' | 's' | 'h')) | ('l' | 'r', Some('f' | 'b' | 'v' | 'h')) => {
                is_diagonal || is_oblique
            }
            ('v', Some('l' | 'r')) | ('s', Some('f' | 'b')) => is_diagonal,
            (_, second) => second == Some(first),
        };
        groups.push((*first, if is_pair { tail[0] } else { *first }));
        rest = &tail[usize::from(is_pair)..];
    }
    let selects = |(first, second): (char, char), leap: Leap| match first {
        'h' => bends_right(leap) == (second == 'r'),
        _ => leans(first, leap) && points(second, leap),
    };
    all.retain(|&leap| groups.is_empty() || groups.iter().any(|&group| selects(group, leap)));
    Ok(all)
}

/// Whether a leap goes at all in the direction of `letter`.
fn leans(letter: char, (files, ranks): Leap) -> bool {
    match letter {
        'f' => ranks > 0,
        'b' => ranks < 0,
        'r' => files > 0,
        'l' => files < 0,
        _ => true,
    }
}

/// Whether a leap goes mainly in the direction of `letter`. The half, `h`, takes in every leap.
fn points(letter: char, (files, ranks): Leap) -> bool {
    let mainly = match letter {
        'f' | 'b' | 'v' => ranks.abs() >= files.abs(),
        'l' | 'r' | 's' => files.abs() >= ranks.abs(),
        _ => true,
    };
    mainly && leans(letter, (files, ranks))
}

/// Whether the short part of an oblique leap goes to the right, as seen along its long part.
fn bends_right((files, ranks): Leap) -> bool {
    (files * ranks > 0) == (ranks.abs() > files.abs())
}

/// A prefix for these directions of one leap that XBoard, Fairy-Stockfish and Motley all read alike.
pub(crate) fn plainest_prefix(leap @ (short, long): Leap, directions: &[Leap]) -> String {
    let groups: &[&str] = match (short == 0, short == long) {
        (true, _) => &["f", "b", "s", "l", "r"],
        (_, true) => &["fl", "fr", "bl", "br"],
        _ => &["fh", "bh", "lh", "rh", "lf", "rf", "lb", "rb", "fl", "fr", "bl", "br"],
    };
    let selected = |group: &str| select(leap, &group.chars().collect::<Vec<_>>()).unwrap_or_default();
    if let Some(only) = ["", "f", "b", "l", "r", "v", "s"].into_iter().find(|it| selected(it) == directions) {
        return only.to_owned();
    }
    let (mut prefix, mut left) = (String::new(), directions.to_vec());
    for group in groups {
        let leaps = selected(group);
        if leaps.iter().all(|leap| left.contains(leap)) {
            left.retain(|leap| !leaps.contains(leap));
            prefix += group;
        }
    }
    prefix
}
