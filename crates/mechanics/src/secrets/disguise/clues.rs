//! What play has shown of the discs of one army.

use motley_board::{Bits, Narrow, PieceType, PieceTypes, Side, Square};
use motley_game::{PositionError, Symbol};
use motley_rules::board::Board;
use motley_rules::fen::Fields;
use motley_rules::masks::{Masks, PAWN};

use super::Disguise;
use crate::secrets::field;

/// What one disc can be. A state has one for each square, so it keeps its two sets in a byte each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Clue([u8; 2]);

/// The discs that one side has lost, by the piece type that they showed.
#[derive(Clone, Copy, Default)]
pub(super) struct Losses {
    /// Those that were certainly placed as this piece type.
    sure: [u8; 8],
    /// Those that may also have been placed as a pawn.
    doubtful: [u8; 8],
}

impl Clue {
    #[inline(always)]
    fn new(placed: PieceTypes, promoted: PieceTypes) -> Clue {
        Clue([placed, promoted].map(|piece_types| piece_types.to_bits() as u8))
    }

    /// The piece types as which it may have been placed, and still be.
    #[inline(always)]
    pub(super) fn placed(self) -> PieceTypes {
        PieceTypes::from_bits(self.0[0].into())
    }

    /// The piece types to which it may have been promoted.
    #[inline(always)]
    pub(super) fn promoted(self) -> PieceTypes {
        PieceTypes::from_bits(self.0[1].into())
    }

    /// The piece types as which it may have been placed.
    pub(super) fn origins(self) -> PieceTypes {
        if self.promoted().is_empty() { self.placed() } else { self.placed() | PAWN.into() }
    }

    /// What is left once the disc is known to be of one of these piece types now.
    #[inline(always)]
    pub(super) fn among(self, piece_types: PieceTypes) -> Clue {
        Clue::new(self.placed() & piece_types, self.promoted() & piece_types)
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
        let (side, occupied) = (board.piece(from).side(), board.occupied());
        let could = |piece_type: &PieceType| {
            let (steps, attacks) =
                masks.of(piece_type.of(side)).pattern.targets::<true>(masks.lines, from, occupied);
            if occupied.contains(to) { attacks } else { steps }.contains(to)
        };
        let clue = self.among((self.placed() | self.promoted()).iter().filter(could).collect());
        match clue.placed().contains(PAWN) && masks.of(PAWN.of(side)).promotion_zone.contains(to) {
            true => Clue::new(clue.placed() & !PieceTypes::from(PAWN), masks.promotions(PAWN.of(side), to)),
            false => clue,
        }
    }
}

impl Losses {
    pub(super) fn add(&mut self, clue: Clue, shown: PieceType) {
        match (clue.placed().contains(shown), clue.promoted().contains(shown)) {
            (true, true) => self.doubtful[shown.index()] += 1,
            (true, false) => self.sure[shown.index()] += 1,
            (false, _) => self.sure[PAWN.index()] += 1,
        }
    }

    /// The piece types as which each doubtful one may have been placed.
    pub(super) fn needs_test(&self) -> impl Iterator<Item = PieceTypes> {
        each(self.doubtful).map(|piece_type| PieceTypes::from(piece_type) | PAWN.into())
    }

    /// The pieces of an army that are not certainly lost, unless more are lost than it has.
    pub(super) fn rest(&self, army: &[PieceType]) -> Option<Vec<PieceType>> {
        each(self.sure).try_fold(army.to_vec(), |mut rest, lost| {
            rest.remove(rest.iter().position(|&piece_type| piece_type == lost)?);
            Some(rest)
        })
    }
}

fn each(counts: [u8; 8]) -> impl Iterator<Item = PieceType> {
    counts
        .into_iter()
        .enumerate()
        .flat_map(|(index, count)| std::iter::repeat_n(PieceType::new(index), count.into()))
}

impl Disguise {
    /// The clue of a disc that has done nothing.
    pub(super) fn blank(&self) -> Clue {
        Clue::new(self.muster.piece_types, PieceTypes::EMPTY)
    }

    fn promotions(&self, side: Side) -> PieceTypes {
        self.masks.promotions(PAWN.of(side), self.masks.of(PAWN.of(side)).promotion_zone.first())
    }

    /// Without a field for them, the losses are whatever the board lacks.
    pub(super) fn read_losses(
        &self,
        board: &Board<Narrow>,
        side: Side,
        fields: &mut Fields,
    ) -> Result<Losses, PositionError> {
        let counts = |text: &str, allowed: PieceTypes| {
            Symbol::each(text).try_fold([0_u8; 8], |mut counts, letter| {
                let piece_type = Some(self.masks.piece(letter)?.piece_type())
                    .filter(|&piece_type| allowed.contains(piece_type))?;
                let count = &mut counts[piece_type.index()];
                *count = count.checked_add(1)?;
                Some(counts)
            })
        };
        let lost = fields
            .take(&field(side, "lost"), "letters of pieces", |text| counts(text, self.muster.piece_types))?;
        let doubtful = fields.take(
            &field(side, "doubtful"),
            "letters of the piece types to which a pawn promotes",
            |text| counts(text, self.promotions(side)),
        )?;
        Ok(match (lost, doubtful) {
            (None, None) => {
                let mut sure: [u8; 8] = std::array::from_fn(|index| {
                    self.muster.missing(board, side, PieceType::new(index)) as u8
                });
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
            .piece_types
            .iter()
            .map(|piece_type| {
                board.like(piece_type.of(side)).count().saturating_sub(self.muster.size(piece_type))
            })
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
                let (square, piece_types) = item.split_once(':')?;
                let (placed, promoted) = piece_types.split_once('+').unwrap_or((piece_types, ""));
                let square =
                    self.masks.grid.named(square).filter(|&square| board.side(side).contains(square))?;
                clues[square] = Clue::new(
                    self.masks.piece_types(placed)?,
                    self.masks.piece_types(promoted)? & promotions,
                );
                listed |= Narrow::of(square);
                Some(())
            },
        )?;
        let has_promoted = listed.is_empty() && self.surplus(board, side) > 0;
        for square in board.side(side) & !listed {
            clues[square] =
                Clue::new(self.muster.piece_types, if has_promoted { promotions } else { PieceTypes::EMPTY });
        }
        (board.side(side) & zone).into_iter().for_each(|square| {
            clues[square] =
                Clue::new(clues[square].placed() & !PieceTypes::from(PAWN), clues[square].promoted())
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
                each(counts).map(|piece_type| self.masks.letter(piece_type.of(Side::White))).collect(),
            );
        }
    }
}
