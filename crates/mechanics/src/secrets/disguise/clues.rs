//! What play has shown of the discs of one army.

use motley_board::{Bits, Kind, KindSet, Narrow, Side, Square};
use motley_game::{PositionError, Symbol};
use motley_rules::board::Board;
use motley_rules::fen::Fields;
use motley_rules::masks::{Masks, PAWN};

use super::Disguise;
use crate::secrets::field;

/// What one disc can be. A state has one for each square, so it keeps its two sets in a byte each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Clue([u8; 2]);

/// The discs that one side has lost, by the kind that they showed.
#[derive(Clone, Copy, Default)]
pub(super) struct Losses {
    /// Those that were certainly placed as this kind.
    sure: [u8; 8],
    /// Those that may also have been placed as a pawn.
    doubtful: [u8; 8],
}

impl Clue {
    #[inline(always)]
    fn new(placed: KindSet, promoted: KindSet) -> Clue {
        Clue([placed, promoted].map(|kinds| kinds.to_bits() as u8))
    }

    /// The kinds as which it may have been placed, and still be.
    #[inline(always)]
    pub(super) fn placed(self) -> KindSet {
        KindSet::from_bits(self.0[0].into())
    }

    /// The kinds to which it may have been promoted.
    #[inline(always)]
    pub(super) fn promoted(self) -> KindSet {
        KindSet::from_bits(self.0[1].into())
    }

    /// The kinds as which it may have been placed.
    pub(super) fn origins(self) -> KindSet {
        if self.promoted().is_empty() { self.placed() } else { self.placed() | PAWN.into() }
    }

    /// What is left once the disc is known to be of one of these kinds now.
    #[inline(always)]
    pub(super) fn among(self, kinds: KindSet) -> Clue {
        Clue::new(self.placed() & kinds, self.promoted() & kinds)
    }

    /// What is left after the disc has made a move.
    #[inline(always)]
    pub(super) fn after_move(
        self,
        masks: &Masks<Narrow>,
        board: &Board<Narrow>,
        from: Square,
        to: Square,
    ) -> Clue {
        let (side, occupied) = (board.unit(from).side(), board.occupied());
        let could = |kind: &Kind| {
            let (steps, sees) = masks.of(kind.of(side)).pattern.targets::<true>(masks.lines, from, occupied);
            if occupied.contains(to) { sees } else { steps }.contains(to)
        };
        let clue = self.among((self.placed() | self.promoted()).iter().filter(could).collect());
        match clue.placed().contains(PAWN) && masks.of(PAWN.of(side)).promotion_zone.contains(to) {
            true => Clue::new(clue.placed() & !KindSet::from(PAWN), masks.promotions(PAWN.of(side), to)),
            false => clue,
        }
    }
}

impl Losses {
    pub(super) fn add(&mut self, clue: Clue, shown: Kind) {
        match (clue.placed().contains(shown), clue.promoted().contains(shown)) {
            (true, true) => self.doubtful[shown.index()] += 1,
            (true, false) => self.sure[shown.index()] += 1,
            (false, _) => self.sure[PAWN.index()] += 1,
        }
    }

    /// The kinds as which each doubtful one may have been placed.
    pub(super) fn doubts(&self) -> impl Iterator<Item = KindSet> {
        each(self.doubtful).map(|kind| KindSet::from(kind) | PAWN.into())
    }

    /// The units of an army that are not certainly lost, unless more are lost than it has.
    pub(super) fn rest(&self, army: &[Kind]) -> Option<Vec<Kind>> {
        each(self.sure).try_fold(army.to_vec(), |mut rest, lost| {
            rest.remove(rest.iter().position(|&kind| kind == lost)?);
            Some(rest)
        })
    }
}

fn each(counts: [u8; 8]) -> impl Iterator<Item = Kind> {
    counts
        .into_iter()
        .enumerate()
        .flat_map(|(index, count)| std::iter::repeat_n(Kind::new(index), count.into()))
}

impl Disguise {
    /// The clue of a disc that has done nothing.
    pub(super) fn blank(&self) -> Clue {
        Clue::new(self.muster.kinds, KindSet::EMPTY)
    }

    fn promotions(&self, side: Side) -> KindSet {
        self.masks.promotions(PAWN.of(side), self.masks.of(PAWN.of(side)).promotion_zone.first())
    }

    /// Without a field for them, the losses are whatever the board lacks.
    pub(super) fn read_losses(
        &self,
        board: &Board<Narrow>,
        side: Side,
        fields: &mut Fields,
    ) -> Result<Losses, PositionError> {
        let counts = |text: &str, allowed: KindSet| {
            Symbol::each(text).try_fold([0_u8; 8], |mut counts, letter| {
                let kind = Some(self.masks.unit(letter)?.kind()).filter(|&kind| allowed.contains(kind))?;
                let count = &mut counts[kind.index()];
                *count = count.checked_add(1)?;
                Some(counts)
            })
        };
        let lost =
            fields.take(&field(side, "lost"), "letters of units", |text| counts(text, self.muster.kinds))?;
        let doubtful =
            fields.take(&field(side, "doubtful"), "letters of kinds to which a pawn promotes", |text| {
                counts(text, self.promotions(side))
            })?;
        Ok(match (lost, doubtful) {
            (None, None) => {
                let mut sure: [u8; 8] =
                    std::array::from_fn(|index| self.muster.missing(board, side, Kind::new(index)) as u8);
                sure[PAWN.index()] = sure[PAWN.index()].saturating_sub(self.surplus(board, side) as u8);
                Losses { sure, ..Losses::default() }
            }
            (sure, doubtful) => {
                Losses { sure: sure.unwrap_or_default(), doubtful: doubtful.unwrap_or_default() }
            }
        })
    }

    /// The number of a side's pieces that can only have come from promotions.
    fn surplus(&self, board: &Board<Narrow>, side: Side) -> u32 {
        self.muster
            .kinds
            .iter()
            .map(|kind| board.like(kind.of(side)).count().saturating_sub(self.muster.size(kind)))
            .sum()
    }

    /// Without a field for them, any disc may be anything.
    pub(super) fn read_clues(
        &self,
        board: &Board<Narrow>,
        side: Side,
        fields: &mut Fields,
        clues: &mut <Narrow as Bits>::Map<Clue>,
    ) -> Result<(), PositionError> {
        let (zone, mut listed) = (self.masks.of(PAWN.of(side)).promotion_zone, Narrow::EMPTY);
        let promotions = self.promotions(side);
        fields.take_each(
            &field(side, "discs"),
            "discs with what they can be, such as c3:N,d8:RQ+NBRQ",
            |item| {
                let (square, kinds) = item.split_once(':')?;
                let (placed, promoted) = kinds.split_once('+').unwrap_or((kinds, ""));
                let square =
                    self.masks.grid.named(square).filter(|&square| board.side(side).contains(square))?;
                clues[square] =
                    Clue::new(self.masks.kinds(placed)?, self.masks.kinds(promoted)? & promotions);
                listed |= Narrow::of(square);
                Some(())
            },
        )?;
        let has_promoted = listed.is_empty() && self.surplus(board, side) > 0;
        for square in board.side(side) & !listed {
            clues[square] =
                Clue::new(self.muster.kinds, if has_promoted { promotions } else { KindSet::EMPTY });
        }
        (board.side(side) & zone).into_iter().for_each(|square| {
            clues[square] = Clue::new(clues[square].placed() & !KindSet::from(PAWN), clues[square].promoted())
        });
        Ok(())
    }

    pub(super) fn write_clues(&self, state: &super::Masquerade, side: Side, fields: &mut Fields) {
        let item = |square: Square| {
            let (placed, promoted) = (state.clues[square].placed(), state.clues[square].promoted());
            let plus = if promoted.is_empty() { "" } else { "+" };
            format!(
                "{}:{}{plus}{}",
                self.masks.grid.name(square),
                self.masks.letters(placed),
                self.masks.letters(promoted)
            )
        };
        fields.add_list(
            &field(side, "discs"),
            state
                .board
                .side(side)
                .into_iter()
                .filter(|&square| state.clues[square] != self.blank())
                .map(item),
        );
        for (name, counts) in [("lost", state.losses[side].sure), ("doubtful", state.losses[side].doubtful)] {
            fields.add(
                &field(side, name),
                each(counts).map(|kind| self.masks.letter(kind.of(Side::White))).collect(),
            );
        }
    }
}
