//! The things that can be counted in a game's states, each with a weight to be learned.

use motley_game::{
    Attacks, BySide, Counts, Grid, Piece, PieceType, PieceTypeInfo, Place, Side, Square, Variant,
};

use crate::ending::SHORTAGES;
use crate::network::DENSE;
use crate::pawns;

/// What a term is called.
#[derive(Clone, Debug)]
pub struct TermName {
    /// In the model of one game.
    pub own: String,
    /// The terms of the shared model that add up to it, where a game has no weight of its own for it.
    pub shared: Vec<String>,
    /// How far its weight is expected to be from zero, in centipawns.
    pub spread: f32,
}

impl TermName {
    /// A term that means the same in every game.
    fn common((name, spread): (String, f32)) -> TermName {
        TermName { own: name.clone(), shared: vec![name], spread }
    }

    /// The worth of each neuron in a network with so many for each player: the mover's, and then the opponent's.
    pub fn of_neurons(neurons: usize) -> impl Iterator<Item = TermName> {
        (0..2 * neurons).map(|neuron| TermName::common((format!("neuron {neuron}"), 50.0)))
    }

    /// The worth of each dense neuron to the mover.
    pub fn of_dense_neurons() -> impl Iterator<Item = TermName> {
        (0..DENSE).map(|neuron| TermName::common((format!("dense neuron {neuron}"), 150.0)))
    }
}

/// The terms that each piece type has once.
const OF_A_KIND: [(&str, f32); 12] = [
    ("value", 60.0),
    ("moves", 4.0),
    ("trapped", 20.0),
    ("siege", 8.0),
    ("threats", 12.0),
    ("chased", 30.0),
    ("backed", 10.0),
    ("hanging", 20.0),
    ("alone", 30.0),
    ("exchange", 1.0),
    ("on board B", 30.0),
    ("on board C", 30.0),
];
const VALUE: usize = 0;
const MOVES: usize = 1;
/// From `MOVES` on, so many are about what a piece attacks.
pub(crate) const ATTACK_TERMS: usize = 7;
const ALONE: usize = 8;
/// It counts in no state. It corrects the value by which static exchange judges captures.
const EXCHANGE: usize = 9;
const BOARDS: usize = 10;

/// The terms of the pawns come first. Then there are these.
pub(crate) const TEMPO: usize = pawns::TERMS;
const KING_ATTACKERS: usize = TEMPO + 1;
const MOST_KING_ATTACKERS: usize = 5;
const PRESSURE: usize = KING_ATTACKERS + MOST_KING_ATTACKERS;
pub(crate) const ENDINGS: usize = PRESSURE + 1;
pub(crate) const FEATURES: usize = ENDINGS + SHORTAGES.len();

pub(crate) fn role(info: &PieceTypeInfo) -> &'static str {
    match info {
        PieceTypeInfo { pawn: true, .. } => "pawn",
        PieceTypeInfo { royal: true, .. } => "king",
        _ => "piece",
    }
}

/// What all piece types are called that have this one's role and moves, in whatever game.
pub(crate) fn kinship(info: &PieceTypeInfo) -> String {
    format!("{} {}", role(info), moves(info))
}

fn moves(info: &PieceTypeInfo) -> String {
    info.moves.split_whitespace().collect()
}

/// Whether a game is about the king's safety. One that is not has nothing to learn from the shared model.
pub fn is_typical(variant: &Variant) -> bool {
    let mut pieces = (0..variant.piece_types().len())
        .flat_map(|piece_type| Side::BOTH.map(|side| PieceType::new(piece_type).of(side)));
    variant.piece_types().iter().any(|info| info.priceless)
        && !pieces.any(|piece| variant.grid().squares().any(|square| variant.is_finish(piece, square)))
}

/// Where the terms of one game are in its list of weights.
pub(crate) struct Terms {
    grid: Grid,

    first_of_piece_types: usize,
    per_piece_type: usize,
    /// How many moves each piece type usually has.
    pub(crate) usual_moves: [i32; PieceType::LIMIT],
}

impl Terms {
    pub(crate) fn new(variant: &Variant, usual_moves: [i32; PieceType::LIMIT]) -> Terms {
        let (grid, first_of_piece_types) = (variant.grid(), FEATURES + variant.features().len());
        let (ranks, files) = (grid.ranks() as usize, (grid.files() as usize).div_ceil(2));
        Terms {
            grid,
            first_of_piece_types,
            per_piece_type: OF_A_KIND.len() + ranks + files + ranks * files,
            usual_moves,
        }
    }

    pub(crate) fn count(&self, variant: &Variant) -> usize {
        self.first_of_piece_types + variant.piece_types().len() * self.per_piece_type
    }

    #[inline]
    fn of(&self, piece_type: PieceType) -> usize {
        self.first_of_piece_types + piece_type.index() * self.per_piece_type
    }

    /// The term for a piece type that has to mate with no help but the king's.
    #[inline]
    pub(crate) fn alone(&self, piece_type: PieceType) -> usize {
        self.of(piece_type) + ALONE
    }

    /// The term for a piece type's value in exchanges.
    pub(crate) fn exchange(&self, piece_type: PieceType) -> usize {
        self.of(piece_type) + EXCHANGE
    }

    /// All terms that count what pieces attack.
    pub(crate) fn of_attacks(&self, variant: &Variant) -> impl Iterator<Item = usize> {
        let firsts = (0..variant.piece_types().len()).map(|it| self.first_of_attacks(PieceType::new(it)));
        firsts.flat_map(|first| first..first + ATTACK_TERMS).chain(KING_ATTACKERS..=PRESSURE)
    }

    /// The terms that a piece has by standing on a square. The wings count alike.
    pub(crate) fn placement(&self, piece: Piece, square: Square) -> impl Iterator<Item = usize> + use<> {
        let (grid, Place { board, file, rank, .. }) = (self.grid, Place::of(self.grid, square));
        let (rank, file) =
            (grid.rank_for(piece.side(), rank) as usize, file.min(grid.files() - 1 - file) as usize);
        let (ranks, files, first) =
            (grid.ranks() as usize, (grid.files() as usize).div_ceil(2), self.of(piece.piece_type()));
        let places =
            [rank, ranks + file, ranks + files + rank * files + file].map(|place| OF_A_KIND.len() + place);
        [VALUE]
            .into_iter()
            .chain(places)
            .chain((board > 0).then(|| BOARDS + board - 1))
            .map(move |term| first + term)
    }

    /// The first of a run of terms for what pieces of one type attack. They are in the order of their first [`Counts`].
    #[inline]
    pub(crate) fn first_of_attacks(&self, piece_type: PieceType) -> usize {
        self.of(piece_type) + MOVES
    }

    /// How often each of those terms counts for the owner. Only moves beyond the usual number do.
    pub(crate) fn count_attacks(&self, piece_type: PieceType, all: &Counts) -> [i32; ATTACK_TERMS] {
        let mut counts: [i32; ATTACK_TERMS] = std::array::from_fn(|index| all[index].into());
        counts[Attacks::MOVES] -= i32::from(all[Attacks::PIECES]) * self.usual_moves[piece_type.index()];
        counts
    }

    /// Counts what the pieces do together, for White.
    #[inline(always)]
    pub(crate) fn count_king_zone_attacks(attacks: &Attacks, mut count: impl FnMut(usize, i32)) {
        let mut pressure = BySide([0_usize; 2]);
        for (piece, counts) in &attacks.officers {
            pressure[piece.side()] += usize::from(counts[Attacks::KING_ZONE]);
        }
        for side in Side::BOTH {
            let (king_attackers, pressure) =
                (usize::from(attacks.siege[side][Attacks::BESIEGERS]), pressure[side]);
            count(KING_ATTACKERS + king_attackers.min(MOST_KING_ATTACKERS - 1), side.forward());
            count(PRESSURE, side.forward() * (pressure.min(12).pow(2) / 8) as i32);
        }
    }

    /// The names of all terms, in order.
    pub(crate) fn names(&self, variant: &Variant) -> Vec<TermName> {
        let general = pawns::names().map(|name| (name, 12.0)).chain([("tempo".to_owned(), 15.0)]);
        let king_attackers = (0..MOST_KING_ATTACKERS).map(|count| (format!("{count} besiegers"), 25.0));
        let king_danger = king_attackers.chain([("pressure".to_owned(), 8.0)]);
        let endings = SHORTAGES.map(|(name, _)| (name.to_owned(), 20.0));
        let mut names: Vec<TermName> =
            general.chain(king_danger).chain(endings).map(TermName::common).collect();
        names.extend(variant.features().iter().map(|info| {
            let letter =
                info.piece_type.map(|piece_type| format!(" {}", variant.piece_type(piece_type).letter));
            TermName {
                own: format!("{}{}", info.name, letter.unwrap_or_default()),
                shared: Vec::new(),
                spread: 50.0,
            }
        }));
        names.extend(variant.piece_types().iter().flat_map(|info| self.names_of_piece_type(info)));
        names
    }

    /// Piece types share their terms if they move alike, and some terms for each atom of movement that they have in
    /// common.
    fn names_of_piece_type(&self, info: &PieceTypeInfo) -> Vec<TermName> {
        let (role, moves, grid) = (role(info), moves(info), self.grid);
        let name = |term: String, spread: f32, families: Vec<String>| {
            let shared = [role.to_owned(), kinship(info)].into_iter().chain(families);
            let is_shared = !term.starts_with("on board") && term != OF_A_KIND[EXCHANGE].0;
            let shared = shared.filter(|_| is_shared).map(|family| format!("{family}: {term}")).collect();
            TermName { own: format!("{} {moves}: {term}", info.letter), shared, spread }
        };
        let atoms: Vec<String> =
            moves.matches(char::is_uppercase).map(|atom| format!("{role} with {atom}")).collect();
        let mut names: Vec<TermName> =
            OF_A_KIND.map(|(term, spread)| name(term.to_owned(), spread, atoms.clone())).into();
        let (ranks, files) = (1..=grid.ranks(), (0..(grid.files() + 1) / 2).map(Grid::file_letter));
        let squares =
            ranks.clone().flat_map(|rank| files.clone().map(move |file| (format!("{file}{rank}"), 6.0)));
        let lines =
            ranks.map(|rank| format!("rank {rank}")).chain(files.clone().map(|file| format!("file {file}")));
        let places = lines.map(|line| (line, 15.0)).chain(squares);
        names.extend(
            places.map(|(place, spread)| name(format!("{place} of {}", grid.ranks()), spread, Vec::new())),
        );
        names
    }
}
