//! The things that can be counted in a game's states, each with a weight to be learned.

use motley_rules::{BySide, Grid, Kind, KindInfo, Place, Sight, Square, Unit, Variant};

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
const OF_A_KIND: [(&str, f32); 9] = [
    ("value", 60.0),
    ("moves", 4.0),
    ("trapped", 20.0),
    ("siege", 8.0),
    ("threats", 12.0),
    ("chased", 30.0),
    ("backed", 10.0),
    ("on board B", 30.0),
    ("on board C", 30.0),
];
const VALUE: usize = 0;
const MOVES: usize = 1;
const TRAPPED: usize = 2;
const SIEGE: usize = 3;
const THREATS: usize = 4;
const CHASED: usize = 5;
const BACKED: usize = 6;
const BOARDS: usize = 7;

/// The terms of the pawns come first. Then there are these.
pub(crate) const TEMPO: usize = pawns::TERMS;
const BESIEGERS: usize = TEMPO + 1;
const MOST_BESIEGERS: usize = 5;
pub(crate) const FEATURES: usize = BESIEGERS + MOST_BESIEGERS;

/// Where the terms of one game are in its list of weights.
pub(crate) struct Terms {
    grid: Grid,
    boards: usize,
    first_of_kinds: usize,
    per_kind: usize,
    /// How many moves each kind usually has.
    pub(crate) usual_moves: [i32; Kind::LIMIT],
}

impl Terms {
    pub(crate) fn new(variant: &Variant, usual_moves: [i32; Kind::LIMIT]) -> Terms {
        let (grid, first_of_kinds) = (variant.grid(), FEATURES + variant.features().len());
        let (ranks, files) = (grid.ranks() as usize, (grid.files() as usize).div_ceil(2));
        Terms {
            grid,
            boards: variant.boards(),
            first_of_kinds,
            per_kind: OF_A_KIND.len() + ranks + files + ranks * files,
            usual_moves,
        }
    }

    pub(crate) fn count(&self, variant: &Variant) -> usize {
        self.first_of_kinds + variant.kinds().len() * self.per_kind
    }

    #[inline]
    fn of(&self, kind: Kind) -> usize {
        self.first_of_kinds + kind.index() * self.per_kind
    }

    /// The terms that a unit has by standing on a square. The wings count alike.
    pub(crate) fn placement(&self, unit: Unit, square: Square) -> impl Iterator<Item = usize> + use<> {
        let (grid, Place { board, file, rank, .. }) = (self.grid, Place::of(self.grid, self.boards, square));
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

    /// Counts what the pieces see, for White.
    #[inline]
    pub(crate) fn count_sights(&self, sights: &[Sight], mut count: impl FnMut(usize, i32)) {
        let mut besiegers = BySide([0; 2]);
        for &Sight { unit, moves, siege, threats, is_chased, is_backed } in sights {
            let (first, sign) = (self.of(unit.kind()), unit.side().forward());
            count(first + MOVES, sign * (i32::from(moves) - self.usual_moves[unit.kind().index()]));
            count(first + TRAPPED, sign * i32::from(moves < 2));
            count(first + SIEGE, sign * i32::from(siege));
            count(first + THREATS, sign * i32::from(threats));
            count(first + CHASED, sign * i32::from(is_chased));
            count(first + BACKED, sign * i32::from(is_backed));
            besiegers[unit.side()] += usize::from(siege > 0);
        }
        for (besiegers, sign) in besiegers.0.into_iter().zip([1, -1]) {
            count(BESIEGERS + besiegers.min(MOST_BESIEGERS - 1), sign);
        }
    }

    /// The names of all terms, in order.
    pub(crate) fn names(&self, variant: &Variant) -> Vec<TermName> {
        let common =
            |(name, spread): (String, f32)| TermName { own: name.clone(), shared: vec![name], spread };
        let general = pawns::names().map(|name| (name, 12.0)).chain([("tempo".to_owned(), 15.0)]);
        let besiegers = (0..MOST_BESIEGERS).map(|count| (format!("{count} besiegers"), 25.0));
        let mut names: Vec<TermName> = general.chain(besiegers).map(common).collect();
        names.extend(variant.features().iter().map(|info| {
            let letter = info.kind.map(|kind| format!(" {}", variant.kind(kind).letter));
            TermName {
                own: format!("{}{}", info.name, letter.unwrap_or_default()),
                shared: Vec::new(),
                spread: 50.0,
            }
        }));
        names.extend(variant.kinds().iter().flat_map(|info| self.names_of_kind(info)));
        names
    }

    /// Kinds share their terms if they move alike, and some terms for each atom of movement that they have in common.
    fn names_of_kind(&self, info: &KindInfo) -> Vec<TermName> {
        let role = if info.pawn {
            "pawn"
        } else if info.royal {
            "king"
        } else {
            "piece"
        };
        let (moves, grid): (String, _) = (info.moves.split_whitespace().collect(), self.grid);
        let name = |term: String, spread: f32, families: Vec<String>| {
            let shared = [role.to_owned(), format!("{role} {moves}")].into_iter().chain(families);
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
