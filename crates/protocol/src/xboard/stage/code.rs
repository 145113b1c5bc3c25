//! How one engine tells another what it has played: each legal action has a series of plies that begins no other.
//!
//! Mostly that is just the patch to the next screen. Where patches are alike, the swords first spell a number.

use motley_game::{Action, Game};

use super::patch::patch;
use super::scenery::{Audience, Scenery};
use super::screen::{Cell, Ply, Screen, ScreenPiece};

/// Each legal action with its series, none of which is empty.
pub(super) fn codebook(scenery: &Scenery, game: &mut dyn Game, now: &Screen) -> Vec<(Action, Vec<Ply>)> {
    let actions = game.actions();
    let mut series = |action: Action, mut screen: Screen| {
        game.push(action);
        let goal = scenery.paint(game, Audience::Engine, &[], &screen);
        game.pop();
        patch(&mut screen, &goal, &scenery.layout.used)
    };
    let mut book: Vec<_> = actions.into_iter().map(|action| (action, series(action, now.clone()))).collect();
    book.sort_by(|one, other| one.1.cmp(&other.1));
    let begins =
        |one: usize, other: usize| book.get(other).is_some_and(|other| other.1.starts_with(&book[one].1));
    let is_unclear =
        |&at: &usize| book[at].1.is_empty() || begins(at, at + 1) || begins(at, at.wrapping_sub(1));
    let unclear: Vec<usize> = (0..book.len()).filter(is_unclear).collect();
    for (number, &at) in unclear.iter().enumerate() {
        let mut screen = now.clone();
        let signal = signal(scenery, &mut screen, number, unclear.len());
        book[at].1 = [signal, series(book[at].0, screen)].concat();
    }
    book
}

/// Spells one of so many numbers. A digit is the empty cell of its table to which the sword on move goes.
fn signal(scenery: &Scenery, screen: &mut Screen, mut number: usize, mut count: usize) -> Vec<Ply> {
    let mut plies = Vec::new();
    while plies.is_empty() || count > 1 {
        let (cells, sword) =
            (&scenery.layout.tables[screen.side], ScreenPiece { letter: scenery.sword, side: screen.side });
        let from = cells.iter().copied().find(|&cell| screen.get(cell) == Some(sword)).unwrap_or(cells[0]);
        let empty: Vec<Cell> = cells.iter().copied().filter(|&cell| screen.get(cell).is_none()).collect();
        let ply = Ply::Move { from, to: empty[number % empty.len()], becomes: None };
        (number, count) = (number / empty.len(), count.div_ceil(empty.len()));
        screen.play(ply);
        plies.push(ply);
    }
    plies
}
