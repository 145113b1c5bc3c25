//! Blast: some kinds may step next to enemies, and be removed together with them. That is a way to give check too.

use motley_board::{Bits, BySide, Side, Square};
use motley_game::{Action, Feature, Form};
use motley_rules::movegen::{At, Mechanic, Moves};
use motley_rules::position::Position;
use motley_rules::settings::Fault;
use motley_rules::traits::Traits;
use motley_rules::workshop::Workshop;

use super::remove::{approaches, prey};
use crate::parts::Gifted;
use crate::settings::Kinds;

pub struct Blast<B: Bits> {
    blasters: Gifted,
    around: Box<B::Map<B>>,
    /// For each square, those to which a blaster could step from there by a borrowed power in some position.
    borrowed_range: BySide<Box<B::Map<B>>>,
}

impl<B: Bits> Blast<B> {
    pub fn new(settings: &Kinds, shop: &mut Workshop<'_, B>) -> Result<Self, Fault> {
        let kinds = shop.commoners("kinds", &settings.kinds)?;
        if !shop.masks.vital.is_empty() {
            return Err(Fault::new("", "a blast could meet goal.capture for both players at once"));
        }
        let borrowed_range = BySide::from_fn(|side| {
            shop.by_square(|from| {
                kinds.iter().fold(B::EMPTY, |range, kind| range | shop.borrowed_range(kind.of(side), from))
            })
        });
        Ok(Blast {
            around: shop.by_offset(|files, ranks| files.abs().max(ranks.abs()) == 1),
            blasters: Gifted::new(kinds, "units that blast", 80, shop),
            borrowed_range,
        })
    }

    /// The empty squares on which the unit on `from` could go off, if they are among the `wanted`.
    #[inline]
    fn sites(&self, at: At<'_, B>, from: Square, wanted: B) -> B {
        let unit = at.board.unit(from);
        let mut sites = at.masks().of(unit).pattern.steps(from, at.occupied());
        if (self.borrowed_range[unit.side()][from] & wanted).any() {
            at.each_borrowed(unit.side(), B::of(from), |_, steps, _| sites |= steps & at.empty());
        }
        sites & wanted
    }
}

impl<B: Bits> Mechanic<B> for Blast<B> {
    fn traits(&self) -> Traits {
        Traits::DISPLACES | Traits::OFFERS | Traits::ODD_EXCHANGES | Traits::ADDS_CHECKS
    }

    /// Doubts the moves that could let an enemy step next to the king.
    fn amend(&self, moves: &mut Moves<'_, '_, B>) {
        let (at, enemies) = (moves.at, self.blasters.of(moves.at, !moves.at.side()));
        for king in moves.guard.king.when(enemies.any()) {
            let (mut printed, mut borrowed) = (B::EMPTY, B::EMPTY);
            for from in enemies {
                let pattern = &at.masks().of(at.board.unit(from)).pattern;
                printed |= match pattern.is_plain() {
                    true => pattern.steps(from, at.occupied() ^ B::of(king)),
                    false => pattern.range(from).0,
                };
                borrowed |= self.borrowed_range[!at.side()][from];
            }
            moves.sensitive |= approaches(at, self.around[king], enemies);
            moves.sensitive |= B::ALL.when((borrowed & self.around[king]).any());
            let targets = (moves.steps[king] | moves.sees[king]) & !at.ours();
            let is_exposed = |&to: &Square| (self.around[to] & (printed | borrowed)).any();
            moves.doubts[king] |= targets.into_iter().filter(is_exposed).collect();
        }
    }

    fn offer(&self, moves: &mut Moves<'_, '_, B>) {
        let at = moves.at;
        for from in self.blasters.of(at, at.side()) & moves.movers {
            let (prey, mover) = (prey(at, from), at.board.unit(from).kind());
            for to in self.sites(at, from, B::ALL) {
                let victims = self.around[to] & prey;
                if let Some(victim) = victims.into_iter().map(|square| at.board.unit(square).kind()).max() {
                    moves.offer(Action::capture(Form::Blast, from, to, mover, victim), B::of(from) | victims);
                }
            }
        }
    }

    fn edit(&self, before: At<'_, B>, action: Action, after: &mut Position<B>) {
        if action.is(Form::Blast) {
            for square in
                self.around[action.target()] & prey(before, action.origin()) | B::of(action.origin())
            {
                after.board.lift(square);
            }
        }
    }

    fn checkers(&self, at: At<'_, B>, king: Square, by: Side, checkers: &mut B) {
        for from in at.units(self.blasters.kinds & at.masks().checking_kinds[by], by) {
            *checkers |= B::of(from).when(self.sites(at, from, self.around[king]).any());
        }
    }

    fn features(&self, at: At<'_, B>, side: Side, features: &mut Vec<Feature>) {
        self.blasters.report(at, side, features);
    }

    fn spell(&self, at: At<'_, B>, action: Action) -> Option<String> {
        let name = |square: Square| at.masks().grid.name(square);
        action.is(Form::Blast).then(|| format!("{}{}:blast", name(action.origin()), name(action.target())))
    }
}
