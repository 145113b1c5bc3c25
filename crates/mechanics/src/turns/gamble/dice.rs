//! The three dice of a gamble, and the moves that each calls for.

use motley_board::{Bits, KindSet, Side};
use motley_game::Action;
use motley_rules::board::Passer;
use motley_rules::movegen::{At, Moves, Out, generate_own};
use motley_rules::position::Position;

/// White and black call for a step by a unit of their colour, and red for a capture by the roller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Die {
    White,
    Black,
    Red,
}

impl Die {
    /// In the order in which they are rolled.
    pub(super) const ALL: [Die; 3] = [Die::White, Die::Black, Die::Red];

    pub(super) fn of(side: Side) -> Die {
        Die::ALL[side as usize]
    }

    pub(super) fn name(self) -> &'static str {
        ["white", "black", "red"][self as usize]
    }

    /// The action that picks this die when it has no move.
    pub(super) fn forfeit(self) -> Action {
        Action::option(2 + self as u16)
    }

    /// The die that an action uses up.
    pub(super) fn used_by<B: Bits>(at: At<'_, B>, action: Action) -> Option<Die> {
        match action.victim() {
            Some(_) => Some(Die::Red),
            None if action.is_move() => Some(Die::of(at.board.unit(action.origin()).side())),
            None => Die::ALL.into_iter().find(|die| die.forfeit() == action),
        }
    }

    /// The position as it would be if the owner of the unit that this die moves were starting a turn.
    /// `pushed` is an enemy pawn that the first die has moved two squares.
    pub(super) fn view<B: Bits>(self, at: At<'_, B>, pushed: Option<Passer>) -> Position<B> {
        let (mut view, moves_enemy) = (*at.position, self == Die::of(!at.side()));
        if moves_enemy || at.turn.moves > 0 {
            view.board.clear_passers();
        }
        if moves_enemy {
            view.turn.side = !at.side();
        } else if let Some(passer) = pushed {
            view.board.add_passer(passer);
        }
        view.turn.moves = 0;
        view
    }

    /// Adds its legal moves if it names these kinds.
    pub(super) fn moves<B: Bits>(
        self,
        at: At<'_, B>,
        pushed: Option<Passer>,
        kinds: KindSet,
        out: &mut Out<'_, B>,
    ) {
        if kinds.is_empty() {
            return;
        }
        let (view, named) = (self.view(at, pushed), at.board.kinds(kinds));
        let view = at.rules.at(&view);
        let (guard, in_check) = view.threats();
        generate_own(view, &guard, in_check, out, &|moves| {
            if self == Die::Red {
                only_captures(moves, named);
            } else {
                only_steps(moves, named);
                // The guard knows only the king of the unit's owner.
                moves.sensitive |= B::ALL.when(view.side() != at.side());
            }
        });
    }

    /// The kinds whose naming could give it a move in this turn. `is_first` says that another die may move before it.
    pub(super) fn useful_kinds<B: Bits>(self, at: At<'_, B>, is_first: bool) -> KindSet {
        let units = match self {
            Die::White => at.board.side(Side::White),
            Die::Black => at.board.side(Side::Black),
            Die::Red => at.board.occupied(),
        };
        let promoting = |from| {
            let unit = at.masks().of(at.board.unit(from));
            unit.promotion_zone.any() && {
                let (steps, sees) = unit.pattern.range(from);
                ((steps | sees) & unit.promotion_zone).any()
            }
        };
        let present: KindSet = units.into_iter().map(|square| at.board.unit(square).kind()).collect();
        let lacks_some = present.iter().count() < at.masks().kinds.len();
        if is_first && lacks_some && units.into_iter().any(promoting) { KindSet::ALL } else { present }
    }
}

/// Fills the table with the steps of the `named` units. Castling is a step by the king.
fn only_steps<B: Bits>(moves: &mut Moves<'_, '_, B>, named: B) {
    let at = moves.at;
    moves.movers &= named;
    moves.castlers &= named | !at.masks().kings(&at.board, at.side());
    moves.fill_in();
    for passer in moves.passers() {
        moves.watchers(passer).into_iter().for_each(|from| moves.steps[from] &= !B::of(passer.passed));
    }
    moves.captors = B::EMPTY;
}

/// Fills the table with the captures by and of the `named` units.
fn only_captures<B: Bits>(moves: &mut Moves<'_, '_, B>, named: B) {
    let passed: B =
        moves.passers().filter(|passer| named.contains(passer.stands)).map(|passer| passer.passed).collect();
    (moves.vacant, moves.castlers) = (B::EMPTY, B::EMPTY);
    moves.fill_in();
    (moves.movers & !named).into_iter().for_each(|from| moves.sees[from] &= named | passed);
}
