//! Picks one of XBoard's pictures for each piece type.

use motley_game::{PieceType, PieceTypeInfo, Side, Square, Variant, indefinite};
use motley_record::xboard::strides;

/// A slot of XBoard's table of pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Picture(usize);

impl Picture {
    pub(super) const PAWN: Picture = Picture(0);
    pub(super) const ROOK: Picture = Picture(3);
    /// The last entry of a table is the king, however long it is.
    pub(super) const KING: Picture = Picture(65);

    /// What it shows.
    fn name(self) -> &'static str {
        NAMES.split(", ").nth(self.0).unwrap_or("king")
    }

    fn resembles(self, other: Picture) -> bool {
        self == other || LOOK_ALIKES.iter().any(|alike| alike.contains(&self.0) && alike.contains(&other.0))
    }

    /// WinBoard has few pictures past the first 22.
    fn exists(self) -> bool {
        !cfg!(windows) || self.0 < 22 || self == Picture::KING
    }
}

/// What each slot shows.
const NAMES: &str = "pawn, knight, bishop, rook, queen, cap, elephant, crossed swords, star, turban, helmet, cannon, \
    armoured horse, crowned bishop, crowned rook, small crown, horse on a tower, hawk, lance, cobra, unicorn, lion, sword, \
    zebra, camel, tower, wolf, top hat, duck, lance, dragon, gnu, cub, shield, pegasus, wizard, plumed helmet, \
    closed helmet, horned helmet, flag, axe, dolphin, leopard, paw, wheel, butterfly, second bishop, second rook, \
    tilted crown, second shield, second king, second queen";
/// Pictures that are taken for each other at a glance. A game gets only one of each set, as long as there are others.
const LOOK_ALIKES: [&[usize]; 4] = [&[1, 12, 20, 23, 34], &[2, 13, 46], &[3, 14, 25, 47], &[4, 15, 48, 51]];

/// The pictures that fit a piece, best first, by its name or its moves, or else by a word of its name.
const FITTING: [(&str, &[usize]); 46] = [
    ("royal", &[50, 48]),
    ("pawn", &[0, 37, 38, 29, 36]),
    ("knight", &[1, 12, 20, 34]),
    ("bishop", &[2, 13, 6]),
    ("rook", &[3, 14, 25]),
    ("queen", &[4, 15, 48]),
    ("king", &[10, 48]),
    ("man", &[10, 37]),
    ("camel", &[24]),
    ("zebra", &[23]),
    ("wazir", &[9]),
    ("ferz", &[5]),
    ("cannon", &[11]),
    ("spear", &[29]),
    ("flag", &[39]),
    ("spy", &[19]),
    ("scout", &[17]),
    ("thief", &[26]),
    ("police", &[37]),
    ("runner", &[42]),
    ("marshal", &[4]),
    ("general", &[8]),
    ("colonel", &[16]),
    ("major", &[14]),
    ("captain", &[36]),
    ("sergeant", &[10]),
    ("N", &[1, 12]),
    ("B", &[2, 13]),
    ("R", &[3, 14]),
    ("Q", &[4, 15]),
    ("K", &[10]),
    ("C", &[24]),
    ("NN", &[12, 31]),
    ("BN", &[7]),
    ("RN", &[8]),
    ("QN", &[21]),
    ("WA", &[6]),
    ("FAD", &[9]),
    ("HFD", &[28]),
    ("WD", &[25, 40]),
    ("BD", &[13, 30]),
    ("R4", &[14, 33]),
    ("vNF", &[17]),
    ("fhNbsWbF", &[20, 42]),
    ("fsRbWbF", &[11]),
    ("fhNfsRbWF", &[16]),
];
/// Slot 18 is left out, since it would act as a pawn.
const SPARE: [usize; 20] = [9, 10, 15, 17, 19, 20, 21, 16, 13, 14, 11, 12, 7, 8, 6, 5, 4, 3, 2, 1];
/// The most piece types that are sure to get a picture and a letter each, beside the tools.
pub(super) const MOST_PIECE_TYPES: usize = SPARE.len() - TOOLS.len();
/// A sword, a hat and a disc.
const TOOLS: [[usize; 2]; 3] = [[22, 7], [27, 9], [44, 8]];

/// Whether pawns take en passant straight ahead, for which XBoard has a parent variant of its own.
pub(super) fn takes_ahead(variant: &Variant) -> bool {
    let is_straight = |piece_type: PieceType, from| {
        let (grid, routes) = (variant.grid(), variant.routes(piece_type.of(Side::White), from));
        routes.iter().any(|route| route.captures && grid.file(route.target) == grid.file(from))
    };
    let mut piece_types = (0..variant.piece_types().len())
        .map(PieceType::new)
        .filter(|&piece_type| variant.piece_type(piece_type).en_passant);
    piece_types.any(|piece_type| variant.grid().squares().any(|from| is_straight(piece_type, from)))
}

/// Whether a piece can step in a way that XBoard, by its picture, would take for en passant or for castling.
pub(super) fn misleads(variant: &Variant, piece_type: PieceType, side: Side) -> bool {
    if !variant.piece_type(piece_type).pawn {
        return strides(variant, piece_type, side);
    }
    let (grid, takes_ahead) = (variant.grid(), takes_ahead(variant));
    let is_odd = |from: Square, to: Square| {
        grid.rank_for(side, grid.rank(from)) >= grid.ranks() / 2
            && (grid.file(to) == grid.file(from)) == takes_ahead
    };
    let has_odd_step = |from: Square| {
        variant
            .routes(piece_type.of(side), from)
            .iter()
            .any(|route| !route.captures && is_odd(from, route.target))
    };
    // XBoard knows the pawns of the games that it has built in.
    variant.about().xboard.is_none() && grid.squares().any(has_odd_step)
}

/// The pictures of a side's piece types, for a game that XBoard follows by itself.
///
/// Unless XBoard leaves the rules to the engine, the piece that castles looks like a rook. With any other picture XBoard
/// would drop the right, and tell a second engine so.
pub(super) fn for_side(variant: &Variant, side: Side, is_only_a_board: bool) -> Vec<Picture> {
    let partner = variant
        .castling_partner(side)
        .filter(|_| !is_only_a_board)
        .map(|piece_type| (piece_type.index(), Picture::ROOK));
    let king = variant.king(side);
    let given =
        partner.into_iter().chain(king.map(|piece_type| (piece_type.index(), Picture::KING))).collect();
    assign(variant, given, |piece_type| !misleads(variant, piece_type, side))
}

/// Whether each piece type is sure to get a picture.
pub(super) fn are_enough(variant: &Variant) -> bool {
    variant.piece_types().len() <= MOST_PIECE_TYPES
}

/// Whether XBoard, shown these pictures, can follow each move of a game with plain turns.
pub(super) fn follows(variant: &Variant) -> bool {
    let has_letters =
        are_enough(variant) && variant.piece_types().iter().all(|piece_type| !piece_type.letter.has_plus);
    // XBoard would take a king's long step for castling.
    has_letters && suffice(variant) && (variant.is_conventional() || !variant.castles_king_to_rook())
}

/// Whether XBoard's own en passant and castling, which go by the pictures, are those of the game.
fn suffice(variant: &Variant) -> bool {
    Side::BOTH.into_iter().all(|side| {
        let pictures = for_side(variant, side, false);
        let strides = variant.king(side).is_some_and(|king| strides(variant, king, side));
        let mut piece_types = variant.piece_types().iter().zip(pictures);
        !(strides && variant.castling_partner(side).is_some())
            && piece_types.all(|(info, picture)| !info.en_passant || picture == Picture::PAWN)
    })
}

/// The pictures of all piece types, followed by those of the tools.
pub(super) fn for_stage(variant: &Variant) -> Vec<Picture> {
    let tool = |slots: [usize; 2]| Picture(slots[usize::from(!Picture(slots[0]).exists())]);
    let king = variant.king(Side::White).map(|piece_type| (piece_type.index(), Picture::KING));
    // XBoard makes a `Q` of a pawn that reaches the edge, so without that letter nothing is drawn as one.
    let has_queen = variant.piece_types().iter().any(|piece_type| piece_type.letter == 'Q');
    assign(variant, (variant.piece_types().len()..).zip(TOOLS.map(tool)).chain(king).collect(), |_| has_queen)
}

/// The key of [`FITTING`] for a picture that a definition asks for.
fn like_picture(picture: &str) -> &str {
    match picture {
        "amazon" => "QN",
        "cardinal" => "BN",
        "chancellor" => "RN",
        "elephant" => "WA",
        "star" => "HFD",
        "shield" => "captain",
        "diamond" => "ferz",
        "cross" => "wazir",
        "mask" => "spy",
        named => named,
    }
}

/// Gives each piece type a picture of its own, unless it is among those `given` by their index.
fn assign(
    variant: &Variant,
    mut given: Vec<(usize, Picture)>,
    may_be_pawn: impl Fn(PieceType) -> bool,
) -> Vec<Picture> {
    let fitting =
        |key: &str| FITTING.iter().find(|(known, _)| *known == key).map_or(&[][..], |(_, slots)| slots);
    for round in 0..6 {
        for (index, info) in variant.piece_types().iter().enumerate() {
            let slots = match round {
                0 => fitting(info.picture.map_or(&info.name, like_picture)).to_vec(),
                1 => fitting(if info.pawn {
                    "pawn"
                } else if info.royal {
                    "royal"
                } else {
                    ""
                })
                .to_vec(),
                2 => fitting(&info.moves).to_vec(),
                3 => info.name.split(' ').flat_map(fitting).copied().collect(),
                _ => SPARE.to_vec(),
            };
            let is_free = |&picture: &Picture| {
                picture.exists()
                    && (picture != Picture::PAWN || info.pawn && may_be_pawn(PieceType::new(index)))
                    && given.iter().all(|&(piece_type, taken)| {
                        piece_type != index
                            && if round < 5 { !taken.resembles(picture) } else { taken != picture }
                    })
            };
            given.extend(slots.into_iter().map(Picture).find(is_free).map(|picture| (index, picture)));
        }
    }
    given.sort_by_key(|&(index, _)| index);
    given.into_iter().map(|(_, picture)| picture).collect()
}

/// What each of some pictures stands for, where that is not what it shows.
pub(super) fn legend(variant: &Variant, pictures: impl Iterator<Item = (PieceType, Picture)>) -> Vec<String> {
    let entry = |(piece_type, picture): (PieceType, Picture)| {
        let PieceTypeInfo { name, moves, .. } = variant.piece_type(piece_type);
        let moves = if moves.is_empty() { String::new() } else { format!(" ({moves})") };
        (picture.name() != name).then(|| format!("the {} is {}{moves}", picture.name(), indefinite(name)))
    };
    pictures.filter_map(entry).collect()
}

/// One colour's half of XBoard's table of pieces.
pub(super) fn table(letters: impl Iterator<Item = (Picture, char)>) -> String {
    let mut table = vec!['.'; if cfg!(windows) { 22 } else { 52 }];
    let mut king = '.';
    letters.for_each(|(Picture(slot), letter)| *table.get_mut(slot).unwrap_or(&mut king) = letter);
    table.into_iter().chain([king]).collect()
}
