//! Remove: some units capture without displacing. A shooter stays where it is, and a butter steps next to its victims.

use motley_board::{Bits, BySide, KindSet, Lines, Side, Square};
use motley_game::{Action, Form};
use motley_rules::movegen::{At, Mechanic, Moves};
use motley_rules::position::Position;
use motley_rules::settings::Fault;
use motley_rules::traits::Traits;
use motley_rules::workshop::Workshop;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// Letters.
    #[serde(default)]
    shooters: String,
    #[serde(default)]
    butters: String,
    /// The numbers of enemies captured at which a whole army shoots, or butts.
    #[serde(default)]
    shoot_at: Vec<u32>,
    #[serde(default)]
    butt_at: Vec<u32>,
}

pub struct Remove<B: Bits> {
    /// For each side, and each number of its enemies on the board, the kinds that shoot and that butt.
    ways: BySide<Vec<(KindSet, KindSet)>>,
    around: Box<B::Map<B>>,
    butts: bool,
    /// Whether the number of captures matters.
    counts: bool,
}

impl<B: Bits> Remove<B> {
    pub fn new(settings: &Settings, shop: &mut Workshop<'_, B>) -> Result<Self, Fault> {
        let usual = (shop.kinds("shooters", &settings.shooters)?, shop.kinds("butters", &settings.butters)?);
        if usual.0.meets(usual.1) || settings.shoot_at.iter().any(|tally| settings.butt_at.contains(tally)) {
            return Err(Fault::new("", "a unit cannot both shoot and butt"));
        }
        let ways = BySide::from_fn(|side| {
            let army = shop.start.iter().filter(|(_, unit)| unit.side() != side).count() as u32;
            let way = |left: u32| match army.saturating_sub(left) {
                tally if settings.shoot_at.contains(&tally) => (KindSet::ALL, KindSet::EMPTY),
                tally if settings.butt_at.contains(&tally) => (KindSet::EMPTY, KindSet::ALL),
                _ => usual,
            };
            (0..=shop.masks.squares.count()).map(way).collect()
        });
        let around = shop.by_offset(|files, ranks| files.abs().max(ranks.abs()) == 1);
        Ok(Remove {
            ways,
            around,
            counts: !settings.shoot_at.is_empty() || !settings.butt_at.is_empty(),
            butts: !usual.1.is_empty() || !settings.butt_at.is_empty(),
        })
    }

    /// A side's shooters and its butters.
    #[inline]
    fn units(&self, at: At<'_, B>, side: Side) -> (B, B) {
        let (shooters, butters) = self.ways[side][at.board.side(!side).count() as usize];
        (at.units(shooters, side), at.units(butters, side))
    }

    fn offer_shots(moves: &mut Moves<'_, '_, B>, shooters: B) {
        let board = &moves.at.position.board;
        for from in shooters {
            let mut victims = moves.victims(from);
            for passer in moves.passers() {
                victims |= B::of(passer.stands).when(moves.watchers(passer).contains(from));
            }
            for victim in victims {
                let shot = Action::capture(
                    Form::Shot,
                    from,
                    victim,
                    board.unit(from).kind(),
                    board.unit(victim).kind(),
                );
                moves.offer(shot, B::of(victim));
            }
        }
    }

    fn offer_butts(&self, moves: &mut Moves<'_, '_, B>, butters: B) {
        let at = moves.at;
        for from in butters {
            let prey = prey(at, from);
            for to in moves.steps[from] & moves.vacant {
                let victims = self.around[to] & prey;
                if let Some(victim) = victims.into_iter().map(|square| at.board.unit(square).kind()).max() {
                    moves.steps[from] ^= B::of(to);
                    let butt = Action::capture(Form::Butt, from, to, at.board.unit(from).kind(), victim);
                    moves.offer_move(butt, B::of(from) | B::of(to) | victims);
                }
            }
        }
    }
}

/// The enemies that the unit on `from` could butt.
pub(super) fn prey<B: Bits>(at: At<'_, B>, from: Square) -> B {
    at.theirs() & at.masks().prey(&at.board, at.board.unit(from)) & !at.masks().guarded(&at.board, !at.side())
}

/// The squares whose change could let a butter step next to the king.
pub(super) fn approaches<B: Bits>(at: At<'_, B>, around_king: B, butters: B) -> B {
    let mut approaches = B::EMPTY;
    for from in butters {
        let pattern = &at.masks().of(at.board.unit(from)).pattern;
        for to in pattern.range(from).0 & around_king {
            let line = at.masks().lines.between(from, to).when(!pattern.reach(from).step_leaps.contains(to));
            let path = if pattern.is_plain() { line | B::of(to) } else { B::ALL };
            // No action but castling, which is always tested, opens a way that has two of the mover's units on it.
            let is_shut = pattern.is_plain() && (path & at.ours()).several();
            approaches |= if (path & at.occupied()).is_empty() { B::ALL } else { path.when(!is_shut) };
        }
    }
    approaches
}

impl<B: Bits> Mechanic<B> for Remove<B> {
    fn traits(&self) -> Traits {
        Traits::DISPLACES
            | Traits::PER_BOARD.when(!self.counts)
            | Traits::OFFERS
            | Traits::ODD_EXCHANGES
            | (Traits::ADDS_CHECKS | Traits::SOFTENS_CHECKS).when(self.butts)
    }

    fn amend(&self, moves: &mut Moves<'_, '_, B>) {
        let at = moves.at;
        let ((shooters, butters), (_, enemy_butters)) =
            (self.units(at, at.side()), self.units(at, !at.side()));
        moves.captors &= !shooters & !butters;
        for king in moves.guard.king.when(enemy_butters.any()) {
            moves.sensitive |= approaches(at, self.around[king], enemy_butters);
            let mut reach = B::EMPTY;
            for from in enemy_butters {
                let pattern = &at.masks().of(at.board.unit(from)).pattern;
                reach |= if pattern.is_plain() {
                    pattern.steps(from, at.occupied() ^ B::of(king))
                } else {
                    B::ALL
                };
            }
            let targets = (moves.steps[king] | moves.sees[king]) & !at.ours();
            moves.doubts[king] |= targets.into_iter().filter(|&to| (self.around[to] & reach).any()).collect();
        }
    }

    fn offer(&self, moves: &mut Moves<'_, '_, B>) {
        let (shooters, butters) = self.units(moves.at, moves.at.side());
        Remove::offer_shots(moves, shooters & moves.movers);
        self.offer_butts(moves, butters & moves.movers);
    }

    fn edit(&self, before: At<'_, B>, action: Action, after: &mut Position<B>) {
        let victims = match action.form() {
            Form::Shot => B::of(action.target()),
            Form::Butt => {
                before.masks().make(&mut after.board, before.side(), action.in_form(Form::Step));
                self.around[action.target()] & prey(before, action.origin())
            }
            _ => return,
        };
        for victim in victims {
            after.board.lift(victim);
        }
    }

    fn checkers(&self, at: At<'_, B>, king: Square, by: Side, checkers: &mut B) {
        let (_, butters) = self.units(at, by);
        *checkers &= !butters;
        for from in butters & at.board.kinds(at.masks().checking_kinds[by]) {
            let steps = at.masks().of(at.board.unit(from)).pattern.steps(from, at.occupied());
            *checkers |= B::of(from).when((steps & self.around[king]).any());
        }
    }
}
