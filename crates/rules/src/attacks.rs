//! What each piece can do where it stands, by its own moves.

use motley_board::{Bits, BySide, PieceTypes, Rays, Side};
use motley_game::Attacks;

use crate::board::Board;
use crate::masks::{Masks, pawn_attacks};

/// The piece types that a survey leaves out. The others are its officers.
#[derive(Clone, Copy)]
pub(crate) struct Roles {
    pub(crate) pawns: PieceTypes,
    pub(crate) kings: PieceTypes,
}

/// Some squares, and all that are next to one of them.
#[inline(always)]
fn around<B: Bits>(squares: B) -> B {
    let row = squares | (squares & !B::FIRST_FILE).shift(-1) | (squares & !B::LAST_FILE).shift(1);
    row | row.shift(B::FILES) | row.shift(-B::FILES)
}

/// Four of [`Attacks::counts`] in one word, so that one addition serves them all.
#[inline(always)]
fn lanes(first: u32, second: u32, third: u32, fourth: u32) -> u64 {
    u64::from(first) | u64::from(second) << 16 | u64::from(third) << 32 | u64::from(fourth) << 48
}

/// What some pawns of one side attack.
#[inline(always)]
fn guarded_by<B: Bits>(masks: &Masks<B>, board: &Board<B>, pawns: B, side: Side) -> B {
    if masks.pawns.is_some() {
        return pawn_attacks(pawns, side);
    }
    let mut guarded = B::EMPTY;
    for from in pawns {
        guarded |= masks.of(board.piece(from)).pattern.attacks(from, board.occupied());
    }
    guarded
}

for_each_cpu! {
    /// All squares that a side attacks.
    pub(crate) fn attacked<B: Bits>(masks: &Masks<B>, roles: Roles, board: &Board<B>, side: Side) -> B {
        let pawns = board.piece_types(roles.pawns) & board.side(side);
        let mut attacked = guarded_by(masks, board, pawns, side);
        for from in board.side(side) & !pawns {
            let pattern = &masks.of(board.piece(from)).pattern;
            attacked |= pattern.targets_along::<false>(pattern.rays(), masks.lines, from, board.occupied()).1;
        }
        attacked
    }
}

/// One side's part of a survey.
struct Survey<'a, B: Bits> {
    masks: &'a Masks<B>,
    board: &'a Board<B>,
    side: Side,
    officers: B,
    /// The squares that count as moves, as attacks on the king, and as threats.
    open: B,
    king_zone: B,
    enemies: B,
    /// The squares that the side's pawns attack, and those that the enemy's do.
    backed: B,
    chased: B,
}

impl<B: Bits> Survey<'_, B> {
    /// Appends the sums of some piece types, and returns all that they attack. They only leap and slide if their `rays`
    /// are given.
    #[inline(always)]
    fn run(&self, piece_types: PieceTypes, rays: Option<Rays>, attack_sets: &mut Vec<Attacks>) -> B {
        let (occupied, mut covered) = (self.board.occupied(), B::EMPTY);
        for piece_type in piece_types.iter() {
            let (piece, alike) =
                (piece_type.of(self.side), self.officers & self.board.piece_type(piece_type));
            if alike.is_empty() {
                continue;
            }
            let (pattern, mut sums, mut king_attackers) = (&self.masks.of(piece).pattern, 0_u64, 0);
            for from in alike {
                let (_, seen) = match rays {
                    Some(rays) => pattern.targets_along::<true>(rays, self.masks.lines, from, occupied),
                    None => pattern.targets_along::<false>(pattern.rays(), self.masks.lines, from, occupied),
                };
                let (moves, near_king) = ((seen & self.open).count(), (seen & self.king_zone).count());
                covered |= seen;
                king_attackers += u16::from(near_king > 0);
                sums += lanes(moves, (moves < 2).into(), near_king, (seen & self.enemies).count());
            }
            let rest = lanes((alike & self.chased).count(), (alike & self.backed).count(), 0, alike.count());
            let mut counts = [0; 8];
            for (lane, count) in counts.iter_mut().enumerate() {
                *count = ([sums, rest][lane / 4] >> (16 * (lane % 4))) as u16;
            }
            attack_sets.push(Attacks { piece, king_attackers, counts });
        }
        covered
    }
}

for_each_cpu! {
    pub(crate) fn survey<B: Bits>(masks: &Masks<B>, roles: Roles, board: &Board<B>, attack_sets: &mut Vec<Attacks>) {
        let pawns = board.piece_types(roles.pawns);
        let officers = board.occupied() & !(pawns | board.piece_types(roles.kings));
        let (mut guarded, mut king_zones) = (BySide([B::EMPTY; 2]), BySide([B::EMPTY; 2]));
        for side in Side::BOTH {
            guarded[side] = guarded_by(masks, board, pawns & board.side(side), side);
            king_zones[side] = around(board.side(side) & !(pawns | officers));
        }
        let (first, mut covered, [leapers, orthogonal, diagonal, both]) = (attack_sets.len(), guarded, masks.by_rays);
        for side in Side::BOTH {
            let survey = Survey {
                masks,
                board,
                side,
                officers: officers & board.side(side),
                open: !(board.side(side) | guarded[!side]),
                king_zone: king_zones[!side],
                enemies: officers & board.side(!side),
                backed: guarded[side],
                chased: guarded[!side],
            };
            covered[side] |= survey.run(leapers, Some(Rays::None), attack_sets)
                | survey.run(orthogonal, Some(Rays::Orthogonal), attack_sets)
                | survey.run(diagonal, Some(Rays::Diagonal), attack_sets)
                | survey.run(both, Some(Rays::All), attack_sets)
                | survey.run(masks.winding, None, attack_sets);
        }
        let hanging = |side: Side| board.side(side) & covered[!side] & !(covered[side] | king_zones[side]);
        let hanging = officers & (hanging(Side::White) | hanging(Side::Black));
        if hanging.any() {
            for attacks in &mut attack_sets[first..] {
                attacks.counts[Attacks::HANGING] = (hanging & board.like(attacks.piece)).count() as u16;
            }
        }
    }
}
