//! The units on one board, with their castling rights and en passant chances, and the key of all that.

use motley_board::{Bits, BySide, Huge, Kind, KindSet, Side, Square, Unit};
use motley_game::{Action, Change, Form};

/// SplitMix64's mixing function: turns distinct numbers into keys that look unrelated.
pub const fn scramble(number: u64) -> u64 {
    let mut bits = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// A key for each unit on each square, and then one for a right to castle on each square.
static KEYS: [u64; (Unit::LIMIT + 1) * Huge::SPAN] = {
    let mut keys = [0; (Unit::LIMIT + 1) * Huge::SPAN];
    let mut index = 0;
    while index < keys.len() {
        keys[index] = scramble(index as u64);
        index += 1;
    }
    keys
};

/// A unit that has just made a double step, and the square that it passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passer {
    pub passed: Square,
    pub stands: Square,
}

impl Passer {
    fn key(self) -> u64 {
        scramble((1 << 32 | self.passed.index() << 8 | self.stands.index()) as u64)
    }
}

/// One board. Every change goes through a method that keeps the key up to date.
#[derive(Clone, Copy)]
pub struct Board<B: Bits> {
    by_kind: B::ByKind,
    by_side: BySide<B>,
    /// What stands on each occupied square. Empty squares hold leftovers.
    units: B::Map<Unit>,
    /// The kings and rooks that may still castle with each other.
    castlers: B,
    /// Where each side's king stands, as long as it is among those.
    castling_kings: BySide<Square>,
    key: u64,
    /// A turn of two moves can expose two pawns. The first place is filled first.
    passers: [Option<Passer>; 2],
}

impl<B: Bits> Board<B> {
    pub fn empty() -> Self {
        Board {
            by_kind: B::ByKind::default(),
            by_side: BySide::default(),
            units: B::map(Unit::default()),
            castlers: B::EMPTY,
            castling_kings: BySide::default(),
            key: 0,
            passers: [None; 2],
        }
    }

    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.key
    }

    #[inline(always)]
    pub fn side(&self, side: Side) -> B {
        self.by_side[side]
    }

    #[inline(always)]
    pub fn kind(&self, kind: Kind) -> B {
        self.by_kind[kind.index() % B::KINDS]
    }

    #[inline(always)]
    pub fn kinds(&self, kinds: KindSet) -> B {
        kinds.iter().fold(B::EMPTY, |units, kind| units | self.kind(kind))
    }

    #[inline(always)]
    pub fn like(&self, unit: Unit) -> B {
        self.kind(unit.kind()) & self.side(unit.side())
    }

    #[inline(always)]
    pub fn occupied(&self) -> B {
        self.by_side[Side::White] | self.by_side[Side::Black]
    }

    /// The units that stand on a square that `squares` lists for their kind.
    #[inline(always)]
    pub fn standing_on(&self, squares: &B::ByKind) -> B {
        let mut units = B::EMPTY;
        for (&kind, &squares) in self.by_kind.as_ref().iter().zip(squares.as_ref()) {
            units |= kind & squares;
        }
        units
    }

    /// The unit on an occupied square.
    #[inline(always)]
    pub fn unit(&self, square: Square) -> Unit {
        self.units[square]
    }

    pub fn unit_if_any(&self, square: Square) -> Option<Unit> {
        self.occupied().contains(square).then(|| self.units[square])
    }

    #[inline(always)]
    fn toggle(&mut self, square: Square, unit: Unit) {
        let bit = B::of(square);
        self.by_side[unit.side()] ^= bit;
        self.by_kind[unit.kind().index() % B::KINDS] ^= bit;
        self.key ^= KEYS[unit.index() * B::SPAN + square.index() % B::SPAN];
    }

    /// Puts a unit on an empty square.
    #[inline(always)]
    pub fn put(&mut self, square: Square, unit: Unit) {
        self.toggle(square, unit);
        self.units[square] = unit;
    }

    /// Takes away the unit on an occupied square, and its right to castle.
    #[inline(always)]
    pub fn lift(&mut self, square: Square) -> Unit {
        let unit = self.units[square];
        if self.castlers.contains(square) {
            self.revoke_castling(square);
        }
        self.toggle(square, unit);
        unit
    }

    /// Gives a unit another kind where it stands.
    pub fn change(&mut self, square: Square, kind: Kind) {
        let side = self.lift(square).side();
        self.put(square, kind.of(side));
    }

    #[inline(always)]
    pub fn castlers(&self) -> B {
        self.castlers
    }

    /// Says which kings and rooks may castle. `kings` are the squares of all kings.
    pub fn grant_castling(&mut self, castlers: B, kings: B) {
        self.set_castlers(castlers);
        for king in castlers & kings {
            self.castling_kings[self.units[king].side()] = king;
        }
    }

    /// The king of a side that may still castle, if it has one.
    #[inline(always)]
    pub fn castling_king(&self, side: Side) -> B {
        B::of(self.castling_kings[side]) & self.castlers & self.side(side)
    }

    #[inline(always)]
    fn set_castlers(&mut self, castlers: B) {
        for square in self.castlers ^ castlers {
            self.key ^= KEYS[Unit::LIMIT * B::SPAN + square.index() % B::SPAN];
        }
        self.castlers = castlers;
    }

    #[inline(always)]
    fn revoke_castling(&mut self, square: Square) {
        let side = self.units[square].side();
        let left = self.castlers & self.side(side) & !B::of(square);
        let can_castle = left.several() && left.contains(self.castling_kings[side]);
        self.set_castlers(self.castlers & self.side(!side) | left.when(can_castle));
    }

    #[inline(always)]
    pub fn has_passers(&self) -> bool {
        self.passers[0].is_some()
    }

    #[inline(always)]
    pub fn passers(&self) -> impl Iterator<Item = Passer> + use<B> {
        self.passers.into_iter().flatten()
    }

    /// Lets a unit be taken en passant. Returns false if there is no room for another.
    pub fn add_passer(&mut self, passer: Passer) -> bool {
        let Some(place) = self.passers.iter_mut().find(|place| place.is_none()) else { return false };
        *place = Some(passer);
        self.key ^= passer.key();
        true
    }

    #[inline(always)]
    pub fn clear_passers(&mut self) {
        if self.has_passers() {
            self.key = self.passers().fold(self.key, |key, passer| key ^ passer.key());
            self.passers = [None; 2];
        }
    }

    /// Forgets the passers that `keep` rejects.
    pub fn retain_passers(&mut self, mut keep: impl FnMut(Passer) -> bool) {
        let passers = self.passers();
        self.clear_passers();
        for passer in passers.filter(|&passer| keep(passer)) {
            self.add_passer(passer);
        }
    }

    /// Where the victim of a capture by displacement or en passant stands.
    #[inline(always)]
    pub fn victim_square(&self, action: Action) -> Option<Square> {
        if action.is(Form::Capture) {
            Some(action.target())
        } else if action.is(Form::EnPassant) {
            self.passers()
                .find(|passer| B::of(passer.passed) == B::of(action.target()))
                .map(|passer| passer.stands)
        } else {
            None
        }
    }

    /// Appends the changes that lead from `before` to this board, whose squares are numbered from `first`.
    #[inline(always)]
    pub fn changes(&self, before: &Self, first: i32, changes: &mut Vec<Change>) {
        let mut changed = self.side(Side::White) ^ before.side(Side::White);
        for (&now, &then) in self.by_kind.as_ref().iter().zip(before.by_kind.as_ref()) {
            changed |= now ^ then;
        }
        for (board, added) in [(before, false), (self, true)] {
            for square in changed & board.occupied() {
                changes.push(Change { unit: board.unit(square), square: square.plus(first), added });
            }
        }
    }
}
