//! Counts what the pieces on one board attack, for the evaluation.
//!
//! It first gathers each side's attacks, and then compares the two. It knows the pieces by their own moves alone, and takes
//! a king to guard all squares around it. Learned weights rest on each count, so none may change its meaning or its place.

use std::ops::Range;

use motley_board::{Bits, Lines, Piece, PieceTypes, Rays, Side, Square};
use motley_game::{Attacks, Counts, Forces};

use crate::attacks::{Roles, guarded_by};
use crate::board::Board;
use crate::masks::{Masks, pawn_attacks};

/// A pawn is advanced if it steps onto one of so many last ranks.
const LAST_RANKS: i32 = 3;
/// Where pieces are a burden, each one that a side has fewer than this is counted.
const FEW_PIECES: u16 = 4;

/// So many ranks at White's end.
#[inline(always)]
fn first_ranks<B: Bits>(number: i32) -> B {
    B::below(Square::new((number * B::FILES) as usize))
}

/// The squares one rank ahead of some. A plain shift would bring those of the last rank around to the first.
#[inline(always)]
fn ahead_of<B: Bits>(squares: B, side: Side) -> B {
    let inside = if side == Side::White { first_ranks::<B>(B::RANKS - 1) } else { !first_ranks::<B>(1) };
    (squares & inside).shift(side.forward() * B::FILES)
}

/// Some squares, and all that are next to one of them.
#[inline(always)]
fn around<B: Bits>(squares: B) -> B {
    let row = squares | (squares & !B::FIRST_FILE).shift(-1) | (squares & !B::LAST_FILE).shift(1);
    row | ahead_of(row, Side::White) | ahead_of(row, Side::Black)
}

#[inline(always)]
fn count<B: Bits>(squares: B) -> u16 {
    squares.count() as u16
}

/// One side's pieces, and the squares that they attack.
struct Army<B: Bits> {
    side: Side,
    pawns: B,
    officers: B,
    kings: B,
    /// The squares at and around those kings.
    king_zone: B,
    by_pawns: B,
    /// Where the officers of each type could step or capture.
    targets: B::ByPieceType,
    by_tier: [B; Forces::TIERS],
    /// The squares that a pawn or an officer attacks.
    covered: B,
    /// Those that it attacks twice, of which a king may be one.
    twice: B,
    /// How many officers attack the enemy's king zone.
    besiegers: u16,
}

impl<B: Bits> Army<B> {
    /// The officers have yet to be looked at.
    #[inline(always)]
    fn new(masks: &Masks<B>, roles: Roles, board: &Board<B>, side: Side) -> Self {
        let pawns = board.piece_types(roles.pawns) & board.side(side);
        let kings = board.piece_types(roles.kings) & board.side(side) & !pawns;
        let by_pawns = guarded_by(masks, board, pawns, side) & masks.squares;
        let king_zone = around(kings) & masks.squares;
        Army {
            side,
            pawns,
            officers: board.side(side) & !(pawns | kings),
            kings,
            king_zone,
            by_pawns,
            targets: Default::default(),
            by_tier: [B::EMPTY; Forces::TIERS],
            covered: by_pawns,
            twice: B::EMPTY,
            besiegers: 0,
        }
    }

    /// All squares that it attacks, those of its kings among them.
    #[inline(always)]
    fn held(&self) -> B {
        self.covered | self.king_zone
    }

    /// The squares that it attacks with a pawn, or with an officer below a tier.
    #[inline(always)]
    fn by_less_than(&self, tier: u8) -> B {
        let lower = |lower: u8| self.by_tier[usize::from(lower)].when(lower < tier);
        self.by_pawns | lower(0) | lower(1) | lower(2)
    }
}

/// What is known before any piece is looked at.
#[derive(Clone, Copy)]
struct Field<'a, B: Bits> {
    masks: &'a Masks<B>,
    forces: &'a Forces,
    board: &'a Board<B>,
}

/// The lines that lead to a king.
struct Approach<B> {
    king: Square,
    /// Their squares up to the first piece, and those behind it.
    open: B,
    shut: B,
}

impl<B: Bits> Field<'_, B> {
    /// Adds the attacks of all officers to an army, and starts a group of counts for each type.
    #[inline(always)]
    fn gather(self, ours: &mut Army<B>, theirs: &Army<B>, groups: &mut Vec<(Piece, Counts)>) {
        let [leapers, orthogonal, diagonal, both] = self.masks.by_rays;
        self.gather_some(leapers, Some(Rays::None), ours, theirs, groups);
        self.gather_some(orthogonal, Some(Rays::Orthogonal), ours, theirs, groups);
        self.gather_some(diagonal, Some(Rays::Diagonal), ours, theirs, groups);
        self.gather_some(both, Some(Rays::All), ours, theirs, groups);
        self.gather_some(self.masks.winding, None, ours, theirs, groups);
        ours.twice |= ours.covered & ours.king_zone;
    }

    /// The same for some piece types. They only leap and slide if their `rays` are given.
    #[inline(always)]
    fn gather_some(
        self,
        piece_types: PieceTypes,
        rays: Option<Rays>,
        ours: &mut Army<B>,
        theirs: &Army<B>,
        groups: &mut Vec<(Piece, Counts)>,
    ) {
        let Field { masks, forces, board } = self;
        let (occupied, open) = (board.occupied(), !(board.side(ours.side) | theirs.by_pawns));
        for piece_type in piece_types.iter() {
            let (piece, alike) = (piece_type.of(ours.side), ours.officers & board.piece_type(piece_type));
            if alike.is_empty() && !forces.in_hand[ours.side].contains(piece_type) {
                continue;
            }
            let (pattern, mut sums) = (&masks.of(piece).pattern, 0_u64);
            let (mut all_steps, mut all_seen) = (B::EMPTY, B::EMPTY);
            for from in alike {
                let (steps, seen) = match rays {
                    Some(rays) => pattern.targets_along::<true>(rays, masks.lines, from, occupied),
                    None => pattern.targets_along::<false>(pattern.rays(), masks.lines, from, occupied),
                };
                let (moves, near_king) = (count(seen & open), count(seen & theirs.king_zone));
                let is_trapped = u16::from(moves < 2);
                // Four counts share a word, so that one addition serves them all.
                sums +=
                    bytemuck::cast::<_, u64>([moves, is_trapped, near_king, count(seen & theirs.officers)]);
                ours.besiegers += u16::from(near_king > 0);
                ours.twice |= ours.covered & seen;
                ours.covered |= seen;
                (all_steps, all_seen) = (all_steps | steps, all_seen | seen);
            }
            ours.targets[piece_type.index()] = all_steps & !occupied | all_seen & board.side(theirs.side);
            ours.by_tier[usize::from(forces.tiers[piece_type.index()]) % Forces::TIERS] |= all_seen;
            let mut counts = Counts::default();
            counts[..4].copy_from_slice(&bytemuck::cast::<_, [u16; 4]>(sums));
            groups.push((piece, counts));
        }
    }

    /// Finishes the groups of one side's officers, and adds to its other counts.
    #[inline(always)]
    fn compare(self, ours: &Army<B>, theirs: &Army<B>, groups: Range<usize>, attacks: &mut Attacks) {
        let Field { forces, board, .. } = self;
        let approach = theirs.kings.any().then(|| self.approach(theirs.kings.first()));
        // A check is safe where nothing can take the piece, or only a king that it is protected from.
        let by_king_alone = ours.held() & !theirs.covered;
        let safe_for_drops = (!theirs.held() | by_king_alone) & !board.occupied();
        let safe_for_moves = !theirs.held() | by_king_alone & ours.twice;
        for (piece, counts) in &mut attacks.officers[groups] {
            let (piece_type, alike) = (piece.piece_type(), ours.officers & board.like(*piece));
            let checks = approach.as_ref().map_or(B::EMPTY, |it| self.checking_squares(it, *piece));
            let moves = checks & ours.targets[piece_type.index()];
            let drops = checks.when(forces.in_hand[ours.side].contains(piece_type));
            counts[4..].copy_from_slice(&[
                // Those that are chased, backed and hanging.
                count(alike & theirs.by_pawns),
                count(alike & ours.by_pawns),
                count(alike & theirs.covered & !ours.held()),
                count(alike),
                count(alike & theirs.held()),
                count(alike & theirs.by_less_than(forces.tiers[piece_type.index()])),
                // Safe checks, and whether there are others.
                count(moves & safe_for_moves | drops & safe_for_drops).min(3),
                u16::from((moves & !safe_for_moves).any()),
            ]);
        }
        let add = |sums: &mut Counts, counts: Counts| {
            sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
        };
        if let Some(approach) = &approach {
            add(&mut attacks.siege[ours.side], self.siege(ours, theirs, approach));
        }
        add(&mut attacks.ground[ours.side], self.ground(ours, theirs));
        if forces.are_a_burden {
            add(&mut attacks.offers.get_or_insert_default()[ours.side], self.offers(ours, theirs));
        }
    }

    #[inline(always)]
    fn approach(self, king: Square) -> Approach<B> {
        let open = self.masks.lines.slides(Rays::All, king, self.board.occupied());
        Approach { king, open, shut: self.masks.lines.slides(Rays::All, king, B::EMPTY) & !open }
    }

    /// Where a piece would seem to give check. A winding one does so from where its enemy twin would attack, if that stood
    /// in the king's place.
    #[inline(always)]
    fn checking_squares(self, approach: &Approach<B>, piece: Piece) -> B {
        let (masks, piece_type) = (self.masks, piece.piece_type());
        let unblocked = if masks.winding.contains(piece_type) {
            masks.of(piece_type.of(!piece.side())).pattern.attacks(approach.king, self.board.occupied())
        } else {
            !approach.shut.when(!masks.by_rays[0].contains(piece_type))
        };
        masks.checking[piece.side()][approach.king][piece_type.index()] & unblocked
    }

    #[inline(always)]
    fn siege(self, ours: &Army<B>, theirs: &Army<B>, &Approach { king, open, shut }: &Approach<B>) -> Counts {
        let Field { masks, board, .. } = self;
        let (zone, surroundings, defenders) =
            (theirs.king_zone, around(theirs.king_zone), board.side(theirs.side));
        let weak = zone & ours.held() & !theirs.covered;
        let aiming = board.standing_on(&masks.checking[ours.side][king]) & board.side(ours.side);
        let behind_one_piece = masks.lines.slides(Rays::All, king, board.occupied() & !open) & shut;
        [
            ours.besiegers,
            count(weak),
            count(weak & ours.twice),
            count(zone & ours.twice),
            count(zone & ours.by_pawns),
            // The king's flight squares.
            count(zone & !defenders & !ours.held()),
            count(surroundings & ours.held()),
            count(surroundings & ours.twice),
            count(surroundings & theirs.covered),
            // How exposed it is.
            count(open & masks.squares & !defenders),
            count(aiming),
            // Pins, discovered checks, and cannons that only lack a screen.
            count(aiming & (behind_one_piece | open)),
        ]
    }

    #[inline(always)]
    fn ground(self, ours: &Army<B>, theirs: &Army<B>) -> Counts {
        let (masks, side) = (self.masks, ours.side);
        let ahead = ahead_of(ours.pawns, side) & masks.squares;
        let steps = ahead & !self.board.occupied() & !theirs.by_pawns & (ours.held() | !theirs.held());
        let outnumbered = ours.twice & !theirs.twice & !theirs.by_pawns;
        let promotions = steps & self.last_ranks(side, 1);
        let their_half = self.last_ranks(side, masks.grid.ranks() / 2);
        [
            count(steps),
            count(steps & self.last_ranks(side, LAST_RANKS)),
            count(promotions),
            // The officers that such a step would attack.
            count(pawn_attacks(steps ^ promotions, side).when(masks.pawns.is_some()) & theirs.officers),
            count(ahead & theirs.pawns),
            count(theirs.pawns & ours.held() & !theirs.held()),
            count(theirs.pawns & outnumbered),
            count(ours.pawns),
            count(theirs.officers & outnumbered),
            count(theirs.officers & !theirs.held()),
            count(their_half & ours.held() & !theirs.held()),
            count(their_half & ours.twice & !theirs.by_pawns),
        ]
    }

    /// An *offer* is a step onto a square that the enemy attacks. It is *clean* if no friend would have to recapture. Officers
    /// of one type that can reach the same square count once.
    #[inline(always)]
    fn offers(self, ours: &Army<B>, theirs: &Army<B>) -> Counts {
        let (own, attacked) = (self.board.side(ours.side), theirs.held());
        let empty = self.masks.squares & !self.board.occupied();
        let piece_types = self.masks.by_rays.into_iter().fold(self.masks.winding, |all, some| all | some);
        let steps_onto = |squares: B| -> u16 {
            piece_types.iter().map(|it| count(ours.targets[it.index()] & empty & squares)).sum()
        };
        let pushes_onto = |squares: B| count(ahead_of(ours.pawns, ours.side) & empty & squares);
        let (clean_steps, clean_pushes) =
            (steps_onto(attacked & !ours.twice), pushes_onto(attacked & !ours.held()));
        let (waiting_steps, waiting_pushes) = (steps_onto(!attacked), pushes_onto(!attacked));
        [
            steps_onto(attacked),
            clean_steps,
            steps_onto(attacked & !theirs.twice),
            steps_onto(theirs.by_pawns),
            waiting_steps,
            pushes_onto(attacked),
            clean_pushes,
            waiting_pushes,
            // Whether it has to offer a piece, whether it can do so cleanly, and whether it already does.
            u16::from(waiting_steps + waiting_pushes == 0),
            u16::from(clean_steps + clean_pushes > 0),
            u16::from((own & attacked).any()),
            FEW_PIECES.saturating_sub(count(own)),
        ]
    }

    /// So many ranks at the enemy's end, but never all.
    #[inline(always)]
    fn last_ranks(self, side: Side, number: i32) -> B {
        let ranks = self.masks.grid.ranks();
        let number = number.min(ranks - 1);
        if side == Side::White { !first_ranks::<B>(ranks - number) } else { first_ranks(number) }
    }
}

for_each_cpu! {
    /// Adds the counts of one board to `attacks`.
    pub(crate) fn survey<B: Bits>(masks: &Masks<B>, roles: Roles, forces: &Forces, board: &Board<B>, attacks: &mut Attacks) {
        let (field, first) = (Field { masks, forces, board }, attacks.officers.len());
        let white = &mut Army::new(masks, roles, board, Side::White);
        let black = &mut Army::new(masks, roles, board, Side::Black);
        field.gather(white, black, &mut attacks.officers);
        let middle = attacks.officers.len();
        field.gather(black, white, &mut attacks.officers);
        field.compare(white, black, first..middle, attacks);
        field.compare(black, white, middle..attacks.officers.len(), attacks);
    }
}
