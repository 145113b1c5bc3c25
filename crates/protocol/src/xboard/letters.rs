//! The letters by which XBoard knows the kinds. They are the game's own, unless it is played under Fairy-Max's name.

use motley_game::{About, BySide, Kind, Side, Symbol, Unit, Variant};

/// Fairy-Max's name for a game, if it has one.
pub(super) fn fairy_name(about: &About) -> Option<String> {
    about.fairy_max.as_ref().map(|[(white, _), (black, _)]| format!("{white}-{black}"))
}

/// Each side's capital letter for each kind. Under Fairy-Max's name a side has only the kinds of its own army.
#[derive(Default)]
pub(super) struct Letters(Option<BySide<[Option<char>; Kind::LIMIT]>>);

impl Letters {
    pub(super) fn fairy_max(variant: &Variant) -> Letters {
        let (grid, units) = (variant.grid(), variant.start().units());
        Letters(variant.about().fairy_max.as_ref().map(|armies| {
            BySide::from_fn(|side| {
                let mut letters = [None; Kind::LIMIT];
                for placed in units.iter().filter(|placed| placed.unit.side() == side) {
                    let (kind, rank) = (placed.unit.kind(), &armies[side as usize].1);
                    letters[kind.index()] = match variant.kind(kind).pawn {
                        true => Some(variant.kind(kind).letter.letter),
                        false => rank.chars().nth(grid.file(placed.square) as usize),
                    };
                }
                letters
            })
        }))
    }

    pub(super) fn capital(&self, variant: &Variant, unit: Unit) -> Option<char> {
        let own = Some(variant.kind(unit.kind()).letter.letter);
        self.0.as_ref().map_or(own, |letters| letters[unit.side()][unit.kind().index()])
    }

    /// Each unit's letter in a FEN of the game's own, and in one of XBoard's.
    pub(super) fn pairs(&self, variant: &Variant) -> Vec<(Unit, [char; 2])> {
        let units =
            (0..variant.kinds().len()).flat_map(|kind| Side::BOTH.map(|side| Kind::new(kind).of(side)));
        let pair = |unit: Unit| {
            let capitals = [variant.kind(unit.kind()).letter.letter, self.capital(variant, unit)?];
            Some((unit, capitals.map(|it| Symbol::from(it).of(unit.side()).letter)))
        };
        units.filter_map(pair).collect()
    }

    pub(super) fn to_xboard(&self, variant: &Variant, fen: &str) -> String {
        self.translate(variant, fen, 0)
    }

    pub(super) fn to_game(&self, variant: &Variant, fen: &str) -> String {
        self.translate(variant, fen, 1)
    }

    fn translate(&self, variant: &Variant, fen: &str, from: usize) -> String {
        let (pairs, (placement, rest)) =
            (self.pairs(variant), fen.split_at(fen.find(' ').unwrap_or(fen.len())));
        let other = |letter| {
            pairs.iter().find(|(_, pair)| pair[from] == letter).map_or(letter, |(_, pair)| pair[1 - from])
        };
        placement.chars().map(other).chain(rest.chars()).collect()
    }
}
