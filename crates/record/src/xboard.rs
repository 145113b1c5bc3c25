//! What XBoard needs to follow a game that it has not built in.

use motley_game::{Action, Form, Game, PieceType, Side, Square, Variant, in_xboard_notation};

/// Whether a piece can go further than one square along a rank, as a king does when it castles.
pub fn strides(variant: &Variant, piece_type: PieceType, side: Side) -> bool {
    let grid = variant.grid();
    let is_stride = |from: Square, to: Square| {
        grid.rank(to) == grid.rank(from) && (grid.file(to) - grid.file(from)).abs() > 1
    };
    grid.squares().any(|from| {
        variant.routes(piece_type.of(side), from).iter().any(|route| is_stride(from, route.target))
    })
}

/// A piece's moves in XBoard's Betza notation, unless XBoard is not to referee or knows them already.
pub fn piece_moves(variant: &Variant, piece_type: PieceType, side: Side) -> Option<String> {
    let (info, is_king) = (variant.piece_type(piece_type), variant.king(side) == Some(piece_type));
    if is_king && strides(variant, piece_type, side) {
        // XBoard would take a long step for castling, unless the king has some other first move. One that it has anyway
        // does.
        let own = in_xboard_notation(&info.moves).ok()?;
        let first = &own[..own.find(|c: char| c.is_ascii_uppercase()).map_or(0, |atom| atom + 1)];
        return Some(format!("{own}i{first}1"));
    }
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
        // White's entry would serve Black only where both letters have the same picture, so each side gets its own.
        let letter = variant.piece_type(piece_type).letter;
        let entry = move |side: Side| {
            Some(format!("{}:{}", letter.of(side), piece_moves(variant, piece_type, side)?))
        };
        Side::BOTH.into_iter().filter_map(entry)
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
    let all_strides = || Side::BOTH.into_iter().flat_map(|side| variant.castlings(side)).map(stride);
    variant.has_plain_turns()
        && match action.form() {
            Form::Castle => {
                !variant.castles_king_to_rook()
                    && all_strides().any(|files| files != 2)
                    && !game.has_shuffled_castling()
            }
            _ => action.is_displacement() && !variant.is_conventional(),
        }
}
