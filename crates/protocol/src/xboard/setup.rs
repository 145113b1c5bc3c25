//! Tells XBoard about a game that it does not know: the board, the pictures, and how the pieces move.

use motley_game::{Game, Side, Variant};
use motley_record::xboard::piece_moves;

use super::letters::Letters;
use super::pictures;

/// The `setup` line and the `piece` lines for a game's present position.
pub(super) fn lines(game: &dyn Game, letters: &Letters, is_only_a_board: bool) -> Vec<String> {
    let (variant, grid) = (game.variant(), game.variant().grid());
    let table = table(variant, letters, is_only_a_board);
    let fen = letters.to_xboard(variant, &game.text()).split(' ').take(6).collect::<Vec<_>>().join(" ");
    let parent = parent(variant);
    let mut lines = vec![format!("setup ({table}) {}x{}+0_{parent} {fen}", grid.files(), grid.ranks())];
    // A letter can have another picture for each side, and XBoard keeps moves by picture.
    for (piece, [_, letter]) in letters.pairs(variant) {
        lines.extend(
            piece_moves(variant, piece.piece_type(), piece.side())
                .map(|moves| format!("piece {letter} {moves}")),
        );
    }
    lines
}

/// White's letters by picture, and then Black's.
fn table(variant: &Variant, letters: &Letters, is_only_a_board: bool) -> String {
    let of_side = |side: Side| {
        let own = letters.pairs(variant).into_iter().filter(|(piece, _)| piece.side() == side);
        let pictures = pictures::for_side(variant, side, is_only_a_board);
        pictures::table(own.map(|(piece, [_, letter])| (pictures[piece.piece_type().index()], letter)))
    };
    Side::BOTH.map(of_side).concat()
}

/// The flags with which XBoard can load a record as it starts, before any engine has described the game. There are none
/// for a game that it cannot follow by itself.
pub fn xboard_flags(variant: &Variant) -> Option<Vec<String>> {
    if variant.about().xboard.is_none() && !(variant.has_plain_turns() && pictures::follows(variant)) {
        return None;
    }
    let (grid, table) = (variant.grid(), table(variant, &Letters::default(), false));
    let flags = match &variant.about().xboard {
        Some(name) => format!("-variant {name}"),
        None => format!(
            "-variant {} -boardWidth {} -boardHeight {} -pieceToCharTable {table}",
            parent(variant),
            grid.files(),
            grid.ranks()
        ),
    };
    Some(flags.split(' ').map(String::from).collect())
}

/// The game of XBoard's own whose special moves are most like those of this one.
fn parent(variant: &Variant) -> &'static str {
    // Only the second of these removes the right pawn when one that captures straight ahead takes en passant.
    if variant.castles_king_to_rook() {
        "fischerandom"
    } else if pictures::takes_ahead(variant) {
        "berolina"
    } else {
        "fairy"
    }
}
