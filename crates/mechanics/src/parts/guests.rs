//! Pieces inside enemy pieces. A guest goes along with its host, sees nothing, and can step out.

use motley_board::{Bits, Side};
use motley_game::{Action, Feature, FeatureId, Form};
use motley_rules::builder::Builder;
use motley_rules::movegen::{At, Moves};
use motley_rules::position::Position;
use motley_rules::settings::Fault;

use super::Layer;

pub(crate) struct Guests<B> {
    pub(crate) layer: Layer<B>,
    feature: FeatureId,
}

impl<B: Bits> Guests<B> {
    /// A guest is worth so many `percent` of its value.
    pub(crate) fn new(percent: i32, builder: &mut Builder<'_, B>) -> Result<Self, Fault> {
        Ok(Guests {
            layer: Layer::new("guests", builder)?,
            feature: builder.feature_of_piece_types("guest", percent, 0),
        })
    }

    pub(crate) fn offer_exits(&self, moves: &mut Moves<'_, '_, B>) {
        let at = moves.at;
        for host in self.layer.squares(&at) & at.theirs() {
            let guest = self.layer.piece(&at, host);
            let targets = at.masks().of(guest).pattern.steps(host, at.occupied());
            moves.offer_moves(Action::new(Form::Shift, host, host, guest.piece_type()), targets, B::EMPTY);
        }
    }

    /// Carries out an exit, or takes the guests along with an ordinary move.
    pub(crate) fn edit(&self, before: At<'_, B>, action: Action, after: &mut Position<B>) {
        if !action.is(Form::Shift) {
            return self.layer.follow(before, action, after);
        }
        self.layer.set(after, action.origin(), 0);
        after.board.put(action.target(), action.becomes().of(before.side()));
        if let Some(ep_target) =
            before.masks().ep_target(after.occupied(), before.side(), action.in_form(Form::Step))
        {
            after.board.add_ep_target(ep_target);
        }
    }

    pub(crate) fn features(&self, at: At<'_, B>, side: Side, features: &mut Vec<Feature>) {
        for host in self.layer.squares(&at) & at.board.side(!side) {
            self.feature.of(self.layer.piece(&at, host).piece_type()).report(side, 1, features);
        }
    }
}
