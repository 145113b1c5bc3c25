//! Moves and squares as XBoard writes them, and the marks that it shows for a lifted piece.

use motley_rules::{Action, Form, Game, Grid, Square};

/// XBoard numbers the ranks from 0 on a board with exactly ten.
fn first_rank(grid: Grid) -> i32 {
    i32::from(grid.ranks() != 10)
}

fn square_name(grid: Grid, square: Square) -> String {
    format!("{}{}", Grid::file_letter(grid.file(square)), grid.rank(square) + first_rank(grid))
}

pub(super) fn read_square(grid: Grid, text: &str) -> Option<Square> {
    grid.squares().find(|&square| square_name(grid, square).eq_ignore_ascii_case(text))
}

/// The square on which a person sets the piece down.
fn destination(game: &dyn Game, action: Action) -> Square {
    let variant = game.variant();
    let is_short = usize::from(action.target() > action.origin());
    match variant.castlings(game.node().side).get(is_short) {
        Some(&(from, to))
            if action.form() == Form::Castle
                && !variant.castles_king_to_rook()
                && from == action.origin() =>
        {
            to
        }
        _ => action.target(),
    }
}

fn castling(action: Action) -> Option<&'static str> {
    (action.form() == Form::Castle).then(|| if action.target() > action.origin() { "O-O" } else { "O-O-O" })
}

fn coordinates(game: &dyn Game, action: Action, target: Square) -> String {
    let (variant, grid) = (game.variant(), game.variant().grid());
    let mut text = square_name(grid, action.origin()) + &square_name(grid, target);
    text.extend(action.promotion().map(|kind| variant.kind(kind).letter.to_ascii_lowercase()));
    text
}

pub(super) fn spell(game: &dyn Game, action: Action) -> String {
    match castling(action) {
        _ if action == Action::PASS => "@@@@".to_owned(),
        Some(text) if game.variant().castles_king_to_rook() => text.to_owned(),
        _ => coordinates(game, action, destination(game, action)),
    }
}

pub(super) fn spell_line(game: &dyn Game, line: &[Action]) -> String {
    let mut game = game.fork();
    let spell_and_play = |&action: &Action| {
        let text = spell(&*game, action);
        game.push(action);
        text
    };
    line.iter().map(spell_and_play).collect::<Vec<_>>().join(" ")
}

/// The legal action that XBoard means, or why there is none. The reason avoids the words that make XBoard ignore it.
pub(super) fn read(game: &dyn Game, text: &str) -> Result<Action, &'static str> {
    let actions = game.actions();
    // A piece that declines to promote is sent with its own letter, or with `=`.
    let other_spellings = |action: Action| {
        let staying = format!("{}{}", spell(game, action), game.variant().kind(action.mover()).letter);
        let castling = castling(action).unwrap_or_default();
        [staying, castling.to_owned(), castling.replace('O', "0"), coordinates(game, action, action.target())]
    };
    // Cute Chess marks a castling that gives check.
    let text = text.trim_end_matches(['=', '+', '#']);
    let is_meant = |spelling: &String| !text.is_empty() && spelling.eq_ignore_ascii_case(text);
    let found = actions.iter().find(|&&action| is_meant(&spell(game, action)));
    let found =
        found.or_else(|| actions.iter().find(|&&action| other_spellings(action).iter().any(is_meant)));
    let same_squares = |action: &Action| text.len() >= 4 && spell(game, *action).get(..4) == text.get(..4);
    found.copied().ok_or(match () {
        () if actions.is_empty() => "the game is over",
        () if actions.iter().any(same_squares) => "that is not what it can become there",
        () if game.node().in_check => "the king is in check",
        () => "the rules do not allow it",
    })
}

/// The legal moves of the piece on `from`, each with the square on which it is set down.
fn moves_from(game: &dyn Game, from: Square) -> Vec<(Action, Square)> {
    let own = game.actions().into_iter().filter(|action| action.is_move() && action.origin() == from);
    own.map(|action| (action, destination(game, action))).collect()
}

/// The answer to `lift`: a FEN of colours. Magenta offers a choice of promotions, and blue makes the only one.
pub(super) fn highlight(game: &dyn Game, from: Square) -> String {
    let (grid, moves) = (game.variant().grid(), moves_from(game, from));
    let colour = |square: Square| {
        let arriving: Vec<Action> =
            moves.iter().filter(|(_, to)| *to == square).map(|&(action, _)| action).collect();
        match arriving[..] {
            [] => None,
            [_, _, ..] => Some('M'),
            [action] if action.promotion().is_some() => Some('B'),
            [action] => Some(if action.victim().is_some() { 'R' } else { 'Y' }),
        }
    };
    format!("highlight {}", grid.placement(colour))
}

/// The answer to `put`, if the piece changes there: the letters of what it can become.
pub(super) fn choice(game: &dyn Game, from: Square, to: Square) -> Option<String> {
    let mut moves = moves_from(game, from);
    moves.retain(|&(_, target)| target == to);
    let letters: String =
        moves.iter().rev().map(|(action, _)| game.variant().kind(action.becomes()).letter).collect();
    moves.iter().any(|(action, _)| action.promotion().is_some()).then(|| format!("choice {letters}"))
}
