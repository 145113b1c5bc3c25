//! The face-down pieces: what each player observes of them, and guesses at the rest.

use motley_board::{Bits, PieceType, PieceTypes, Side, Square, Wide};
use motley_game::{Action, Form};
use motley_rules::rulebook::{Random, Secrets};

use super::{Contest, Strikes};
use crate::secrets::muster::deal;

impl Strikes {
    /// What a side's face-down pieces are among, in order. Once all are placed that is no secret, since every piece is
    /// shown as it leaves.
    fn stock(&self, state: &Contest, side: Side) -> Vec<PieceType> {
        if state.placed < self.muster.length() {
            return self.muster.army.clone();
        }
        let mut stock: Vec<PieceType> =
            state.hidden(side).into_iter().map(|square| state.board.piece(square).piece_type()).collect();
        stock.sort();
        stock
    }

    fn arrange(&self, state: &mut Contest, side: Side, piece_types: Vec<PieceType>) {
        state
            .hidden(side)
            .into_iter()
            .zip(piece_types)
            .for_each(|(square, piece_type)| state.board.change(square, piece_type));
    }
}

impl Contest {
    fn hidden(&self, side: Side) -> Wide {
        self.face_down & self.board.side(side)
    }
}

impl Secrets<Contest> for Strikes {
    fn hides(&self, state: &Contest, viewer: Side) -> bool {
        state.hidden(!viewer).any()
    }

    fn veil(&self, state: &mut Contest, viewer: Side) {
        self.arrange(state, !viewer, self.stock(state, !viewer));
    }

    fn guess(&self, state: &mut Contest, viewer: Side, random: &mut Random) {
        let (squares, scout): (Vec<Square>, PieceTypes) =
            (state.hidden(!viewer).into_iter().collect(), self.scout.into());
        let option = |&square: &Square| match (state.scouts.contains(square), state.walkers.contains(square))
        {
            (true, _) => scout,
            (_, true) => !scout,
            _ => PieceTypes::ALL,
        };
        let options: Vec<PieceTypes> = squares.iter().map(option).collect();
        let piece_types = deal(
            &options,
            self.stock(state, !viewer),
            |piece, piece_type| self.muster.fondness(!viewer, squares[piece], piece_type),
            random,
        );
        self.arrange(state, !viewer, piece_types.unwrap_or_default());
    }

    fn observe(&self, state: &Contest, action: Action, spelled: String, viewer: Side) -> String {
        let (mut seen, mut after) = (self.muster.observe(state.placed, spelled, viewer), *state);
        self.perform(action, &mut after);
        let (mover, defender) = (action.mover(), state.board.piece(action.target()).piece_type());
        let strikes = action.is(Form::Capture) && self.is_piece(mover);
        if strikes {
            seen += &format!(":shows-{}-{}", self.masks.spelled(mover), self.masks.spelled(defender));
        } else if action.is(Form::Change) && self.is_piece(mover) {
            seen += &format!(":shows-{}", self.masks.spelled(mover));
        } else if state.placed + 1 == self.muster.length() {
            let [white, black] = Side::BOTH
                .map(|side| self.masks.grid.name(after.board.like(self.muster.prize.of(side)).first()));
            seen += &format!(":shows-{white}-{black}");
        }
        if after.chess != state.chess {
            seen += if after.chess == Some(0) { ":stalemate" } else { ":mate" };
        }
        let takes_flag = strikes && defender == self.muster.prize;
        if after.pieces != state.pieces && !takes_flag { seen + ":stuck" } else { seen }
    }

    fn is_face_down(&self, state: &Contest, viewer: Side, square: Square) -> bool {
        state.hidden(!viewer).contains(square)
    }
}
