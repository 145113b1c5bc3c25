//! Tells XBoard about a game that it does not know: the board, the pictures, and how the pieces move.

use motley_rules::{Game, Kind, Side, Variant};

use super::letters::Letters;
use super::pictures;

/// The `setup` line and the `piece` lines for a game's present position.
pub(super) fn lines(game: &dyn Game, letters: &Letters) -> Vec<String> {
    let (variant, grid) = (game.variant(), game.variant().grid());
    let table: String = Side::BOTH.into_iter().map(|side| table(variant, side, letters)).collect();
    let fen = letters.to_xboard(variant, &game.text()).split(' ').take(6).collect::<Vec<_>>().join(" ");
    // Only the second of these removes the right pawn when one that captures straight ahead takes en passant.
    let parent = if variant.castles_king_to_rook() {
        "fischerandom"
    } else if pictures::takes_ahead(variant) {
        "berolina"
    } else {
        "fairy"
    };
    let mut lines = vec![format!("setup ({table}) {}x{}+0_{parent} {fen}", grid.files(), grid.ranks())];
    // A letter can have another picture for each side, and XBoard keeps moves by picture.
    for (unit, [_, letter]) in letters.pairs(variant) {
        lines.extend(moves(variant, unit.kind(), unit.side()).map(|moves| format!("piece {letter} {moves}")));
    }
    lines
}

/// One side's letters by picture.
fn table(variant: &Variant, side: Side, letters: &Letters) -> String {
    let own = letters.pairs(variant).into_iter().filter(|(unit, _)| unit.side() == side);
    let pictures = pictures::for_side(variant, side);
    pictures::table(own.map(|(unit, [_, letter])| (pictures[unit.kind().index()], letter)))
}

/// A unit's moves in XBoard's Betza notation, unless XBoard is not to referee or knows them already.
fn moves(variant: &Variant, kind: Kind, side: Side) -> Option<String> {
    let info = variant.kind(kind);
    let is_king = variant.king(side) == Some(kind);
    if is_king && pictures::misleads(variant, kind, side) {
        // XBoard would take a long step for castling, unless the king has some other first move. One that it has anyway does.
        let own = dialect(&info.moves);
        let first = &own[..own.find(|c: char| c.is_ascii_uppercase()).map_or(0, |atom| atom + 1)];
        return Some(format!("{own}i{first}1"));
    } else if !variant.is_conventional() || info.royal && (!is_king || variant.castles_king_to_rook()) {
        return None;
    }
    let mut moves = dialect(&info.moves);
    if info.en_passant {
        moves += "feFifmnD";
    }
    for (from, to) in variant.castlings(side).into_iter().filter(|_| is_king) {
        let files = (variant.grid().file(to) - variant.grid().file(from)) * side.forward();
        moves += &format!("i{}O{}", if files < 0 { 'l' } else { 'r' }, files.abs());
    }
    Some(moves)
}

/// XBoard wants a term's directions before its other modifiers, and a rider as an atom with the range 0.
fn dialect(betza: &str) -> String {
    let (mut moves, mut modifiers) = (String::new(), Vec::new());
    for letter in betza.chars().filter(|letter| !letter.is_whitespace()) {
        if letter.is_ascii_lowercase() {
            modifiers.push(letter);
            continue;
        }
        modifiers.sort_by_key(|&modifier| "mcpn".find(modifier));
        moves.extend(modifiers.drain(..));
        moves.push(if letter.is_ascii_uppercase() && moves.ends_with(letter) { '0' } else { letter });
    }
    moves
}
