//! What XBoard needs to follow a game that it has not built in.

use motley_game::{Action, Form, Game, PieceType, Side, Variant, in_xboard_notation};

/// A piece's moves in XBoard's Betza notation, unless XBoard is not to referee or knows them already.
pub fn piece_moves(variant: &Variant, piece_type: PieceType, side: Side) -> Option<String> {
    let (info, is_king) = (variant.piece_type(piece_type), variant.king(side) == Some(piece_type));
    if !variant.is_conventional() || info.royal && (!is_king || variant.castles_king_to_rook()) {
        return None;
    }
    let mut moves = in_xboard_notation(&info.moves).ok()?;
    if info.en_passant {
        moves += "feFifmnD";
    }
    for (from, to) in variant.castlings(side).into_iter().filter(|_| is_king) {
        let files = (variant.grid().file(to) - variant.grid().file(from)) * side.forward();
        moves += &format!("i{}O{}", if files < 0 { 'l' } else { 'r' }, files.abs());
    }
    Some(moves)
}

/// The value of the tag `VariantMen`. On loading a record, XBoard forgets the moves that an engine has told it.
pub(crate) fn variant_men(variant: &Variant) -> Option<String> {
    let describe = |piece_type: PieceType| {
        let [white, black] = Side::BOTH.map(|side| piece_moves(variant, piece_type, side));
        // White's entry serves Black too, unless another follows.
        let entries =
            [(Side::Black, black.filter(|black| Some(black) != white.as_ref())), (Side::White, white)];
        let letter = variant.piece_type(piece_type).letter;
        entries
            .into_iter()
            .rev()
            .filter_map(move |(side, moves)| Some(format!("{}:{}", letter.of(side), moves?)))
    };
    let men: Vec<String> = (0..variant.piece_types().len()).map(PieceType::new).flat_map(describe).collect();
    (!men.is_empty() && variant.about().xboard.is_none()).then(|| men.join(";"))
}

/// Whether XBoard could misread the short notation of a move, so that a record has to name both of its squares.
///
/// It cannot work out which piece is meant where it does not know the rules. And it castles to both wings with one
/// stride.
pub(crate) fn needs_both_squares(game: &dyn Game, action: Action) -> bool {
    let (variant, grid) = (game.variant(), game.variant().grid());
    let stride = |(from, to)| i32::abs(grid.file(to) - grid.file(from));
    let strides = || Side::BOTH.into_iter().flat_map(|side| variant.castlings(side)).map(stride);
    variant.has_plain_turns()
        && match action.form() {
            Form::Castle => {
                !variant.castles_king_to_rook()
                    && strides().any(|files| files != 2)
                    && !game.has_shuffled_castling()
            }
            _ => action.is_displacement() && !variant.is_conventional(),
        }
}
