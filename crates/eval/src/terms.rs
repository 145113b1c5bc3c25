//! The things that can be counted in a game's states, each with a weight to be learned.

use motley_game::{Grid, Kind, KindInfo, Place, Side, Sight, Square, Unit, Variant};

use crate::ending::SHORTAGES;
use crate::network::NEURONS;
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

/// The terms that each kind has once.
const OF_A_KIND: [(&str, f32); 11] = [
    ("value", 60.0),
    ("moves", 4.0),
    ("trapped", 20.0),
    ("siege", 8.0),
    ("threats", 12.0),
    ("chased", 30.0),
    ("backed", 10.0),
    ("hanging", 20.0),
    ("alone", 30.0),
    ("on board B", 30.0),
    ("on board C", 30.0),
];
const VALUE: usize = 0;
const MOVES: usize = 1;
/// From `MOVES` on, so many are about what a piece sees.
pub(crate) const SIGHT_TERMS: usize = 7;
const ALONE: usize = 8;
const BOARDS: usize = 9;

/// The terms of the pawns come first. Then there are these.
pub(crate) const TEMPO: usize = pawns::TERMS;
const BESIEGERS: usize = TEMPO + 1;
const MOST_BESIEGERS: usize = 5;
const PRESSURE: usize = BESIEGERS + MOST_BESIEGERS;
pub(crate) const ENDINGS: usize = PRESSURE + 1;
/// The place of the first of the mover's neurons among any game's terms. The opponent's follow them.
pub const FIRST_NEURON: usize = ENDINGS + SHORTAGES.len();
pub(crate) const FEATURES: usize = FIRST_NEURON + 2 * NEURONS;

pub(crate) fn role(info: &KindInfo) -> &'static str {
    match info {
        KindInfo { pawn: true, .. } => "pawn",
        KindInfo { royal: true, .. } => "king",
        _ => "piece",
    }
}

/// What all kinds are called that have this one's role and moves, in whatever game.
pub(crate) fn family(info: &KindInfo) -> String {
    format!("{} {}", role(info), moves(info))
}

fn moves(info: &KindInfo) -> String {
    info.moves.split_whitespace().collect()
}

/// Whether a game is about the king's safety. One that is not has nothing to learn from the others.
fn is_typical(variant: &Variant) -> bool {
    let mut units =
        (0..variant.kinds().len()).flat_map(|kind| Side::BOTH.map(|side| Kind::new(kind).of(side)));
    variant.kinds().iter().any(|info| info.priceless)
        && !units.any(|unit| variant.grid().squares().any(|square| variant.is_finish(unit, square)))
}

/// Where the terms of one game are in its list of weights.
pub(crate) struct Terms {
    grid: Grid,

    first_of_kinds: usize,
    per_kind: usize,
    /// How many moves each kind usually has.
    pub(crate) usual_moves: [i32; Kind::LIMIT],
}

impl Terms {
    pub(crate) fn new(variant: &Variant, usual_moves: [i32; Kind::LIMIT]) -> Terms {
        let (grid, first_of_kinds) = (variant.grid(), FEATURES + variant.features().len());
        let (ranks, files) = (grid.ranks() as usize, (grid.files() as usize).div_ceil(2));
        Terms { grid, first_of_kinds, per_kind: OF_A_KIND.len() + ranks + files + ranks * files, usual_moves }
    }

    pub(crate) fn count(&self, variant: &Variant) -> usize {
        self.first_of_kinds + variant.kinds().len() * self.per_kind
    }

    #[inline]
    fn of(&self, kind: Kind) -> usize {
        self.first_of_kinds + kind.index() * self.per_kind
    }

    /// The term for a kind that has to mate with no help but the king's.
    #[inline]
    pub(crate) fn alone(&self, kind: Kind) -> usize {
        self.of(kind) + ALONE
    }

    /// The terms that a unit has by standing on a square. The wings count alike.
    pub(crate) fn placement(&self, unit: Unit, square: Square) -> impl Iterator<Item = usize> + use<> {
        let (grid, Place { board, file, rank, .. }) = (self.grid, Place::of(self.grid, square));
        let (rank, file) =
            (grid.rank_for(unit.side(), rank) as usize, file.min(grid.files() - 1 - file) as usize);
        let (ranks, files, first) =
            (grid.ranks() as usize, (grid.files() as usize).div_ceil(2), self.of(unit.kind()));
        let places =
            [rank, ranks + file, ranks + files + rank * files + file].map(|place| OF_A_KIND.len() + place);
        [VALUE]
            .into_iter()
            .chain(places)
            .chain((board > 0).then(|| BOARDS + board - 1))
            .map(move |term| first + term)
    }

    /// The first of a run of terms for what a piece sees, and how often each counts for its owner.
    #[inline]
    pub(crate) fn of_sight(&self, sight: &Sight) -> (usize, [i32; SIGHT_TERMS]) {
        let Sight { unit, moves, siege, threats, is_chased, is_backed, is_hanging, .. } = *sight;
        let more_moves = i32::from(moves) - self.usual_moves[unit.kind().index()];
        let [trapped, chased, backed, hanging] = [moves < 2, is_chased, is_backed, is_hanging].map(i32::from);
        (
            self.of(unit.kind()) + MOVES,
            [more_moves, trapped, siege.into(), threats.into(), chased, backed, hanging],
        )
    }

    /// Counts what the pieces do together, for White.
    #[inline]
    pub(crate) fn count_sieges(sights: &[Sight], mut count: impl FnMut(usize, i32)) {
        for side in Side::BOTH {
            let sieges =
                sights.iter().map(|sight| usize::from(sight.siege) * usize::from(sight.unit.side() == side));
            let (besiegers, pressure) =
                sieges.fold((0, 0), |(many, sum), it| (many + usize::from(it > 0), sum + it));
            count(BESIEGERS + besiegers.min(MOST_BESIEGERS - 1), side.forward());
            count(PRESSURE, side.forward() * (pressure.min(12).pow(2) / 8) as i32);
        }
    }

    /// The names of all terms, in order.
    pub(crate) fn names(&self, variant: &Variant) -> Vec<TermName> {
        let common =
            |(name, spread): (String, f32)| TermName { own: name.clone(), shared: vec![name], spread };
        let general = pawns::names().map(|name| (name, 12.0)).chain([("tempo".to_owned(), 15.0)]);
        let besiegers = (0..MOST_BESIEGERS).map(|count| (format!("{count} besiegers"), 25.0));
        let sieges = besiegers.chain([("pressure".to_owned(), 8.0)]);
        let endings = SHORTAGES.map(|(name, _)| (name.to_owned(), 20.0));
        let neurons = (0..2 * NEURONS).map(|neuron| (format!("neuron {neuron}"), 50.0));
        let mut names: Vec<TermName> =
            general.chain(sieges).chain(endings).chain(neurons).map(common).collect();
        names.extend(variant.features().iter().map(|info| {
            let letter = info.kind.map(|kind| format!(" {}", variant.kind(kind).letter));
            TermName {
                own: format!("{}{}", info.name, letter.unwrap_or_default()),
                shared: Vec::new(),
                spread: 50.0,
            }
        }));
        names.extend(variant.kinds().iter().flat_map(|info| self.names_of_kind(info)));
        if !is_typical(variant) {
            names.iter_mut().for_each(|name| name.shared.clear());
        }
        names
    }

    /// Kinds share their terms if they move alike, and some terms for each atom of movement that they have in common.
    fn names_of_kind(&self, info: &KindInfo) -> Vec<TermName> {
        let (role, moves, grid) = (role(info), moves(info), self.grid);
        let name = |term: String, spread: f32, families: Vec<String>| {
            let shared = [role.to_owned(), family(info)].into_iter().chain(families);
            let is_shared = !term.starts_with("on board");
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
