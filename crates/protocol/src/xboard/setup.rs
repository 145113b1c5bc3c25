//! Tells XBoard about a game that it does not know: the board, the pictures, and how the pieces move.

use motley_rules::{Game, Kind, KindInfo, Side, Variant};

/// XBoard's pictures that exist in every size and behave like ordinary pieces. Slot 18 would act as a pawn.
const SLOTS: usize = 22;
const ROOK_SLOT: usize = 3;
const SPARE_SLOTS: [usize; 20] = [9, 10, 15, 17, 19, 20, 21, 16, 13, 14, 11, 12, 7, 8, 6, 5, 4, 3, 2, 1];

/// The pictures that fit a piece, best first, by its name or else by its moves.
const PICTURES: [(&str, &[usize]); 20] = [
    ("pawn", &[0]),
    ("knight", &[1]),
    ("bishop", &[2]),
    ("rook", &[3]),
    ("queen", &[4]),
    ("N", &[1, 12]),
    ("B", &[2, 13]),
    ("R", &[3, 14]),
    ("Q", &[4, 15]),
    ("K", &[10]),
    ("NN", &[12]),
    ("BN", &[7]),
    ("RN", &[8]),
    ("WA", &[6]),
    ("BD", &[13]),
    ("R4", &[14]),
    ("vNF", &[12]),
    ("fhNbsWbF", &[20]),
    ("fsRbWbF", &[11]),
    ("fhNfsRbWF", &[16]),
];

/// The `setup` line and the `piece` lines for a game's present position.
pub(super) fn lines(game: &dyn Game) -> Vec<String> {
    let (variant, grid) = (game.variant(), game.variant().grid());
    let table: String = Side::BOTH.into_iter().flat_map(|side| table(variant, side)).collect();
    let fen = game.text().split(' ').take(6).collect::<Vec<_>>().join(" ");
    // Only this parent removes the right pawn when one that captures straight ahead takes en passant.
    let takes_ahead =
        variant.kinds().iter().any(|info| info.en_passant && dialect(&info.moves).contains("fcW"));
    let parent = if variant.castles_king_to_rook() {
        "fischerandom"
    } else if takes_ahead {
        "berolina"
    } else {
        "fairy"
    };
    let mut lines = vec![format!("setup ({table}) {}x{}+0_{parent} {fen}", grid.files(), grid.ranks())];
    for (kind, info) in (0..).map(Kind::new).zip(variant.kinds()) {
        // A letter can have another picture for each side, and XBoard keeps moves by picture.
        for (side, letter) in Side::BOTH.into_iter().zip([info.letter, info.letter.to_ascii_lowercase()]) {
            lines.extend(moves(variant, kind, side).map(|moves| format!("piece {letter} {moves}")));
        }
    }
    lines
}

/// One side's letters by picture. The last is its king.
fn table(variant: &Variant, side: Side) -> Vec<char> {
    let mut table = vec!['.'; SLOTS];
    let mut left: Vec<&KindInfo> = variant.kinds().iter().filter(|info| !info.royal).collect();
    let fitting =
        |key: &str| PICTURES.iter().find(|(known, _)| *known == key).map_or(&[][..], |(_, slots)| slots);
    // XBoard drops a right to castle with any other picture, and tells the second engine so.
    if let Some(rook) = variant.castling_partner(side).map(|kind| variant.kind(kind).letter) {
        table[ROOK_SLOT] = rook;
        left.retain(|info| info.letter != rook);
    }
    for round in 0..3 {
        left.retain(|info| {
            let slots =
                [fitting(if info.pawn { "pawn" } else { &info.name }), fitting(&info.moves), &SPARE_SLOTS]
                    [round];
            let slot = slots.iter().find(|&&slot| table[slot] == '.');
            slot.map(|&slot| table[slot] = info.letter).is_none()
        });
    }
    table.push(variant.king(side).map_or('.', |king| variant.kind(king).letter));
    table
        .iter()
        .map(|&letter| if side == Side::White { letter } else { letter.to_ascii_lowercase() })
        .collect()
}

/// A unit's moves in XBoard's Betza notation, unless XBoard is not to referee or knows them already.
fn moves(variant: &Variant, kind: Kind, side: Side) -> Option<String> {
    let info = variant.kind(kind);
    let is_king = variant.king(side) == Some(kind);
    if !variant.is_conventional() || info.royal && (!is_king || variant.castles_king_to_rook()) {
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
