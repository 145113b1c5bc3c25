//! Standard algebraic notation, with each game's own letters. What it cannot say keeps the game's own spelling.

use motley_rules::{Action, Ending, Form, Game, Grid};

/// `O-O` toward the last file, and `O-O-O` toward the first.
pub(crate) fn castling(action: Action) -> &'static str {
    if action.target() > action.origin() { "O-O" } else { "O-O-O" }
}

/// Plays a legal action, and returns its notation.
pub(super) fn play(game: &mut dyn Game, action: Action) -> String {
    let mut text = write(game, action);
    let mover = game.node().side;
    let node = game.push(action);
    if action.is_move() && game.variant().boards() == 1 && node.in_check && node.side != mover {
        let is_mate = game.actions().is_empty() && game.final_outcome().ending == Ending::Checkmate;
        text.push(if is_mate { '#' } else { '+' });
    }
    text
}

/// The legal action that has this notation.
pub(crate) fn read(game: &dyn Game, text: &str) -> Option<Action> {
    let text = text.trim_end_matches(['+', '#']);
    game.actions().into_iter().find(|&action| write(game, action) == text)
}

/// The notation without a sign for check.
fn write(game: &dyn Game, action: Action) -> String {
    match action.form() {
        _ if game.variant().boards() > 1 => game.spell(action),
        Form::Castle => castling(action).to_owned(),
        Form::Step | Form::Capture | Form::EnPassant => write_move(game, action),
        _ => game.spell(action),
    }
}

fn write_move(game: &dyn Game, action: Action) -> String {
    let (variant, captures) = (game.variant(), action.victim().is_some());
    let mover = variant.kind(action.mover());
    let is_plain_pawn = mover.pawn && mover.letter == 'P';
    let mut text = if is_plain_pawn { String::new() } else { mover.letter.to_string() };
    text += &origin(game, action, is_plain_pawn && captures);
    text.extend(captures.then_some('x'));
    text += &variant.square_name(action.target());
    text.extend(action.promotion().into_iter().flat_map(|kind| ['=', variant.kind(kind).letter]));
    text
}

/// As much of the origin as tells the mover from others of its kind that can go to the same square.
fn origin(game: &dyn Game, action: Action, needs_file: bool) -> String {
    let (grid, from) = (game.variant().grid(), action.origin());
    let mut rivals = game.actions();
    rivals.retain(|other| {
        other.is_displacement()
            && (other.mover(), other.target()) == (action.mover(), action.target())
            && other.origin() != from
    });
    if rivals.is_empty() && !needs_file {
        String::new()
    } else if rivals.iter().all(|rival| grid.file(rival.origin()) != grid.file(from)) {
        Grid::file_letter(grid.file(from)).to_string()
    } else if !needs_file && rivals.iter().all(|rival| grid.rank(rival.origin()) != grid.rank(from)) {
        (grid.rank(from) + 1).to_string()
    } else {
        grid.name(from)
    }
}

#[cfg(test)]
mod tests {
    use motley_rules::Catalogue;
    use rand::seq::IndexedRandom;

    use super::*;

    #[test]
    fn orthodox_moves_follow_the_pgn_standard() {
        let queens = "6k1/8/8/8/4Q2Q/8/8/K6Q w - - 0 1";
        for (position, action, expected) in [
            (queens, "h4e1", "Qh4e1"),
            (queens, "e4e1", "Qee1"),
            (queens, "h1e1", "Q1e1"),
            ("4k3/8/8/8/1b6/2N5/8/4K1N1 w - - 0 1", "g1e2", "Ne2"),
            ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1", "e5d6", "exd6"),
            ("r3k3/1P6/8/8/8/8/8/4K3 w - - 0 1", "b7a8q", "bxa8=Q+"),
            ("3k4/8/8/8/8/8/8/R3K2R w KQ - 0 1", "e1c1", "O-O-O+"),
            ("3k4/8/8/8/8/8/8/R3K2R w KQ - 0 1", "e1g1", "O-O"),
            ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "a1a8", "Ra8#"),
        ] {
            let mut game = Catalogue::built_in().variant("chess").unwrap().position(position).unwrap();
            let action = game.parse(action).unwrap();
            assert_eq!(play(&mut *game, action), expected);
        }
    }

    #[test]
    fn every_action_of_every_game_reads_back() {
        let mut random = crate::seed::stream(1, "test", 0);
        for about in Catalogue::built_in().list() {
            let mut game = Catalogue::built_in().variant(&about.name).unwrap().start();
            for _ in 0..100 {
                let actions = game.actions();
                for &action in &actions {
                    assert_eq!(read(&*game, &write(&*game, action)), Some(action), "{}", game.text());
                }
                let Some(&action) = actions.choose(&mut random) else { break };
                game.push(action);
            }
        }
    }
}
