//! The units on one board, with their castling rights and en passant chances, and the key of all that.

use motley_board::{Bits, BySide, Kind, KindSet, Side, Square, Unit};

use crate::masks::Masks;
use crate::{Action, Change, Form};

/// SplitMix64's mixing function: turns distinct numbers into keys that look unrelated.
pub(crate) const fn scramble(number: u64) -> u64 {
    let mut bits = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

const SQUARES: usize = 128;

/// A key for each unit on each square, and then one for a right to castle on each square.
static KEYS: [u64; (Unit::LIMIT + 1) * SQUARES] = {
    let mut keys = [0; (Unit::LIMIT + 1) * SQUARES];
    let mut index = 0;
    while index < keys.len() {
        keys[index] = scramble(index as u64);
        index += 1;
    }
    keys
};

/// A unit that has just made a double step, and the square that it passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Passer {
    pub(crate) passed: Square,
    pub(crate) stands: Square,
}

impl Passer {
    fn key(self) -> u64 {
        scramble((1 << 32 | self.passed.index() << 8 | self.stands.index()) as u64)
    }
}

/// One board. Every change goes through a method that keeps the key up to date.
#[derive(Clone, Copy)]
pub(crate) struct Board<B: Bits> {
    by_kind: [B; Kind::LIMIT],
    by_side: BySide<B>,
    /// What stands on each occupied square. Empty squares hold leftovers.
    units: B::Map<Unit>,
    /// The kings and rooks that may still castle with each other.
    castlers: B,
    key: u64,
    /// A turn of two moves can expose two pawns. The first place is filled first.
    passers: [Option<Passer>; 2],
}

impl<B: Bits> Board<B> {
    pub(crate) fn empty() -> Self {
        Board {
            by_kind: [B::EMPTY; Kind::LIMIT],
            by_side: BySide::default(),
            units: B::map(Unit::default()),
            castlers: B::EMPTY,
            key: 0,
            passers: [None; 2],
        }
    }

    #[inline(always)]
    pub(crate) fn key(&self) -> u64 {
        self.key
    }

    #[inline(always)]
    pub(crate) fn side(&self, side: Side) -> B {
        self.by_side[side]
    }

    #[inline(always)]
    pub(crate) fn kind(&self, kind: Kind) -> B {
        self.by_kind[kind.index()]
    }

    #[inline(always)]
    pub(crate) fn kinds(&self, kinds: KindSet) -> B {
        kinds.iter().fold(B::EMPTY, |units, kind| units | self.kind(kind))
    }

    #[inline(always)]
    pub(crate) fn like(&self, unit: Unit) -> B {
        self.kind(unit.kind()) & self.side(unit.side())
    }

    #[inline(always)]
    pub(crate) fn occupied(&self) -> B {
        self.by_side[Side::White] | self.by_side[Side::Black]
    }

    /// The units that stand on a square that `squares` lists for their kind.
    #[inline(always)]
    pub(crate) fn standing_on(&self, squares: &[B; Kind::LIMIT]) -> B {
        let mut units = B::EMPTY;
        for (&kind, &squares) in self.by_kind.iter().zip(squares) {
            units |= kind & squares;
        }
        units
    }

    /// The unit on an occupied square.
    #[inline(always)]
    pub(crate) fn unit(&self, square: Square) -> Unit {
        self.units[square]
    }

    pub(crate) fn unit_if_any(&self, square: Square) -> Option<Unit> {
        self.occupied().contains(square).then(|| self.units[square])
    }

    #[inline(always)]
    fn toggle(&mut self, square: Square, unit: Unit) {
        let bit = B::of(square);
        self.by_side[unit.side()] ^= bit;
        self.by_kind[unit.kind().index()] ^= bit;
        self.key ^= KEYS[unit.index() * SQUARES + bit.first().index() % SQUARES];
    }

    /// Puts a unit on an empty square.
    #[inline(always)]
    pub(crate) fn put(&mut self, square: Square, unit: Unit) {
        self.toggle(square, unit);
        self.units[square] = unit;
    }

    /// Takes away the unit on an occupied square, and its right to castle.
    #[inline(always)]
    pub(crate) fn lift(&mut self, square: Square, masks: &Masks<B>) -> Unit {
        let unit = self.units[square];
        if self.castlers.contains(square) {
            self.revoke_castling(square, masks);
        }
        self.toggle(square, unit);
        unit
    }

    /// Gives a unit another kind where it stands.
    pub(crate) fn change(&mut self, square: Square, kind: Kind, masks: &Masks<B>) {
        let side = self.lift(square, masks).side();
        self.put(square, kind.of(side));
    }

    #[inline(always)]
    pub(crate) fn castlers(&self) -> B {
        self.castlers
    }

    #[inline(always)]
    pub(crate) fn set_castlers(&mut self, castlers: B) {
        for square in self.castlers ^ castlers {
            self.key ^= KEYS[Unit::LIMIT * SQUARES + square.index() % SQUARES];
        }
        self.castlers = castlers;
    }

    #[inline(always)]
    fn revoke_castling(&mut self, square: Square, masks: &Masks<B>) {
        let side = self.units[square].side();
        let left = self.castlers & self.side(side) & !B::of(square);
        let can_castle = left.several() && (left & masks.kings(self, side)).any();
        self.set_castlers(self.castlers & self.side(!side) | left.when(can_castle));
    }

    #[inline(always)]
    pub(crate) fn has_passers(&self) -> bool {
        self.passers[0].is_some()
    }

    #[inline(always)]
    pub(crate) fn passers(&self) -> impl Iterator<Item = Passer> + use<B> {
        self.passers.into_iter().flatten()
    }

    /// Lets a unit be taken en passant. Returns false if there is no room for another.
    pub(crate) fn add_passer(&mut self, passer: Passer) -> bool {
        let Some(place) = self.passers.iter_mut().find(|place| place.is_none()) else { return false };
        *place = Some(passer);
        self.key ^= passer.key();
        true
    }

    #[inline(always)]
    pub(crate) fn clear_passers(&mut self) {
        if self.has_passers() {
            self.key = self.passers().fold(self.key, |key, passer| key ^ passer.key());
            self.passers = [None; 2];
        }
    }

    /// Forgets the passers that `keep` rejects.
    pub(crate) fn retain_passers(&mut self, mut keep: impl FnMut(Passer) -> bool) {
        let passers = self.passers();
        self.clear_passers();
        for passer in passers.filter(|&passer| keep(passer)) {
            self.add_passer(passer);
        }
    }

    /// Carries out an ordinary move by `side`. Other actions change nothing here.
    #[inline(always)]
    pub(crate) fn apply(&mut self, masks: &Masks<B>, side: Side, action: Action) {
        let (origin, target) = (action.origin(), action.target());
        if action.is(Form::Capture) {
            self.lift(target, masks);
        } else if !action.is(Form::Step) {
            std::hint::cold_path();
            match action.form() {
                Form::EnPassant => self.take_passer(masks, target),
                Form::Castle => return self.castle(masks, side, action),
                _ => return,
            }
        }
        self.lift(origin, masks);
        self.put(target, action.becomes().of(side));
    }

    fn take_passer(&mut self, masks: &Masks<B>, passed: Square) {
        if let Some(passer) = self.passers().find(|passer| B::of(passer.passed) == B::of(passed)) {
            self.lift(passer.stands, masks);
        }
    }

    fn castle(&mut self, masks: &Masks<B>, side: Side, action: Action) {
        let wing = masks.wing(side, action.origin(), action.target());
        let (king, rook) = (self.lift(action.origin(), masks), self.lift(action.target(), masks));
        self.put(wing.king_to, king);
        self.put(wing.rook_to, rook);
    }

    /// Appends the changes that lead from `before` to this board, whose squares are numbered from `first`.
    #[inline(always)]
    pub(crate) fn changes(&self, before: &Self, first: i32, changes: &mut Vec<Change>) {
        let mut changed = self.side(Side::White) ^ before.side(Side::White);
        for (&now, &then) in self.by_kind.iter().zip(&before.by_kind) {
            changed |= now ^ then;
        }
        for (board, added) in [(before, false), (self, true)] {
            for square in changed & board.occupied() {
                changes.push(Change { unit: board.unit(square), square: square.plus(first), added });
            }
        }
    }
}
