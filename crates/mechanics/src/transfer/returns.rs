//! Captured pieces that come back. The owner places one at once, which closes the captor's turn.

use motley_board::{Bits, PieceType, Square};
use motley_game::{Action, FeatureInfo, Form, Stage};
use motley_rules::masks::Masks;
use motley_rules::movegen::Out;
use motley_rules::settings::{Context, Fault};

use super::settings::ReturnSettings;
use super::{Transfer, TransferState};
use crate::parts::{Ban, Party, ReturnKeys, Returns};

/// Which pieces come back, and on which board.
pub(super) struct Homecoming<B> {
    pub(super) board: usize,
    pub(super) returns: Returns<B>,
}

impl<B: Bits> Homecoming<B> {
    pub(super) fn new(
        settings: &ReturnSettings,
        board: usize,
        context: &Context<'_>,
        masks: &Masks<B>,
    ) -> Result<Self, Fault> {
        let keys = ReturnKeys {
            gives: Some(&settings.gives),
            to: Party::Victim,
            on: &settings.on,
            may_not_see: Ban::King,
        };
        Ok(Homecoming { board, returns: Returns::new(&keys, context, masks)? })
    }

    /// The owner moves next, so the placement may not put the captor in check, not even as a screen.
    pub(super) fn placements(
        &self,
        rules: &Transfer<B>,
        state: &TransferState<B>,
        piece_type: PieceType,
        out: &mut Out<'_, B>,
    ) {
        let (board, check_info) = (&state.boards[self.board], &state.guards[self.board]);
        let piece = piece_type.of(!state.turn.side);
        let kings = check_info.king & rules.masks.prey(board, piece);
        let is_peaceful = |&square: &Square| {
            (rules.masks.of(piece).pattern.attacks(square, board.occupied()) & kings).is_empty()
        };
        let squares = (self.returns.placing.zone(piece) & !board.occupied() & check_info.check_mask)
            .when(out.stage != Stage::Noisy);
        out.made(squares.into_iter().filter(is_peaceful).collect::<B>(), |square| {
            Action::of(Form::Drop, piece_type).to(B::on_board(square, self.board))
        });
    }
}

/// A piece that is about to be placed is worth as much as on a board.
pub(super) fn feature_infos(piece_types: usize) -> impl Iterator<Item = FeatureInfo> {
    (0..piece_types).map(|piece_type| FeatureInfo {
        name: "to be placed",
        piece_type: Some(PieceType::new(piece_type)),
        percent: 100,
        centipawns: 0,
    })
}
