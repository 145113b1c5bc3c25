//! Dead material: positions in which no sequence of moves can win.

use motley_board::{Bits, Kind, KindSet, Side, Square};
use serde::Deserialize;

use crate::board::Board;
use crate::masks::{Masks, Stalemate};
use crate::mechanics::Traits;

/// Which positions a definition calls dead, from the most to none.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Deadness {
    /// Those with units that cannot mate, worked out from how they move.
    #[default]
    Mateless,
    BareKings,
    Never,
}

impl Deadness {
    /// The most that can be shown to be dead. The arguments hold only for orthodox kings that have to be mated.
    pub(crate) fn provable<B: Bits>(masks: &Masks<B>, traits: Traits) -> Deadness {
        let orthodox_king = |side: Side| {
            let Some(king) = masks.royal[side] else { return false };
            let pattern = &masks.of(king.of(side)).pattern;
            masks.grid.squares().all(|from| pattern.range(from) == (around(masks, from), around(masks, from)))
        };
        let is_orthodox =
            masks.check && masks.stalemate == Stalemate::Draw && Side::BOTH.into_iter().all(orthodox_king);
        if !is_orthodox || traits.contains(Traits::ARMS_KINGS) {
            Deadness::Never
        } else if traits.contains(Traits::KEEPS_MATES) {
            Deadness::Mateless
        } else {
            Deadness::BareKings
        }
    }
}

/// Which units cannot win.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DeadMaterial {
    bare_kings: bool,
    /// Kinds of which one, with its king, cannot mate a bare king.
    harmless_alone: KindSet,
    /// Kinds that never change the colour of their square. However many stand on one colour, a king in check
    /// always has a free square of the other colour beside it.
    colour_bound: KindSet,
}

impl DeadMaterial {
    pub(crate) fn new<B: Bits>(masks: &Masks<B>, kinds: KindSet, rule: Deadness) -> DeadMaterial {
        if rule == Deadness::Never || !masks.racers.is_empty() {
            return DeadMaterial::default();
        }
        let of_both_sides = |test: fn(&Masks<B>, Kind, Side) -> bool| {
            let fixed = |kind: Kind, side: Side| masks.of(kind.of(side)).promotion_zone.is_empty();
            let passes = |&kind: &Kind| {
                Side::BOTH.into_iter().all(|side| fixed(kind, side) && test(masks, kind, side))
            };
            if rule == Deadness::Mateless { kinds.iter().filter(passes).collect() } else { KindSet::EMPTY }
        };
        DeadMaterial {
            bare_kings: true,
            harmless_alone: of_both_sides(|masks, kind, side| !can_mate_alone(masks, kind, side)),
            colour_bound: of_both_sides(is_colour_bound),
        }
    }

    #[inline(always)]
    pub(crate) fn covers<B: Bits>(&self, masks: &Masks<B>, boards: &[Board<B>]) -> bool {
        let forces = |board: &Board<B>| {
            board.occupied() & !board.kinds(masks.royals[Side::White] | masks.royals[Side::Black])
        };
        let [board] = boards else {
            return self.bare_kings && boards.iter().all(|board| forces(board).is_empty());
        };
        let units = forces(board);
        if !self.bare_kings || units.is_empty() {
            return self.bare_kings && board.occupied().count() == 2;
        }
        let first = units.first();
        let bound_like_first = |square: Square| {
            self.colour_bound.contains(board.unit(square).kind())
                && masks.grid.is_dark(square) == masks.grid.is_dark(first)
        };
        let is_harmless = !units.several() && self.harmless_alone.contains(board.unit(first).kind())
            || units.into_iter().all(bound_like_first);
        // A second king can help to mate.
        is_harmless && (board.occupied() ^ units).count() == 2
    }
}

fn around<B: Bits>(masks: &Masks<B>, square: Square) -> B {
    let block: B =
        (-1..=1).flat_map(|x| (-1..=1).filter_map(move |y| masks.grid.offset(square, x, y))).collect();
    block ^ B::of(square)
}

fn is_colour_bound<B: Bits>(masks: &Masks<B>, kind: Kind, side: Side) -> bool {
    masks.grid.squares().all(|from| {
        let (steps, sees) = masks.of(kind.of(side)).pattern.range(from);
        (steps | sees).into_iter().all(|to| masks.grid.is_dark(to) == masks.grid.is_dark(from))
    })
}

/// Whether some position with two kings and one unit of this kind is mate.
fn can_mate_alone<B: Bits>(masks: &Masks<B>, kind: Kind, side: Side) -> bool {
    let Some(king) = masks.royal[side] else { return true };
    let steps = |square: Square| masks.of(king.of(side)).pattern.range(square).0;
    let pattern = &masks.of(kind.of(side)).pattern;
    masks.grid.squares().any(|victim| {
        let flights = steps(victim);
        // The helping king matters only next to a flight square.
        let helpers =
            flights.into_iter().fold(B::EMPTY, |all, flight| all | steps(flight)) & !flights & !B::of(victim);
        masks.aiming[side][victim][kind.index()].into_iter().any(|from| {
            (helpers & !B::of(from)).into_iter().any(|helper| {
                let seen = pattern.sees(from, B::of(helper));
                seen.contains(victim) && (flights & !seen & !steps(helper)).is_empty()
            })
        })
    })
}
