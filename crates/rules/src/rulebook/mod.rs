//! Rulebooks: the ways in which rule masks and mechanics are put together into a game.
//!
//! A rulebook is generic and fully inlined. [`crate::session`] wraps each in the object-safe game interface.

mod mixed;
mod plain;
mod transfer;

pub(crate) use mixed::Mixed;
use motley_board::Bits;
pub(crate) use plain::{Plain, PlainState};
pub(crate) use transfer::{Transfer, TransferSettings};

use crate::board::Board;
use crate::masks::{Masks, Stalemate};
use crate::secrets::Secrets;
use crate::text::{Fields, Setup};
use crate::turn::Turn;
use crate::{Action, Ending, Feature, Node, Outcome, PositionError, Scene, Stage};

/// The rules of a game whose states hold boards of units. A state is copied to play an action, so nothing is undone.
pub(crate) trait Rulebook: Send + Sync + 'static {
    type Bits: Bits;
    type State: Copy + Send + Sync;

    fn masks(&self) -> &Masks<Self::Bits>;

    fn boards<'a>(&self, state: &'a Self::State) -> &'a [Board<Self::Bits>];

    fn turn(state: &Self::State) -> &Turn;

    /// Makes a state from a position that has been read, or says why it is impossible.
    fn state(&self, setup: Setup<Self::Bits>) -> Result<Self::State, PositionError>;

    fn node(&self, state: &Self::State) -> Node;

    /// Appends the legal actions of a stage.
    fn list(&self, state: &Self::State, stage: Stage, actions: &mut Vec<Action>);

    /// The number of legal actions. `scratch` may be used past its end, and is left as it was.
    fn count(&self, state: &Self::State, scratch: &mut Vec<Action>) -> usize;

    /// Plays a legal action, or a pass at the start of a turn. What `state` held is overwritten.
    fn play(&self, before: &Self::State, action: Action, state: &mut Self::State);

    /// Whether the rules leave the player no quiet move.
    fn is_compelled(&self, _state: &Self::State) -> bool {
        false
    }

    /// Appends what counts besides the units on the boards.
    fn features(&self, _state: &Self::State, _features: &mut Vec<Feature>) {}

    /// The spelling of an action, where it is not that of its form.
    fn spell(&self, _state: &Self::State, _action: Action) -> Option<String> {
        None
    }

    /// What a position's text needs beyond FEN.
    fn fields(&self, _state: &Self::State) -> Fields {
        Fields::default()
    }

    fn weight(&self, _state: &Self::State, _outcome: Action) -> u32 {
        1
    }

    /// Adds what is not on a board to a scene, and refines its prompt.
    fn decorate(&self, _state: &Self::State, _scene: &mut Scene) {}

    /// How it keeps secrets, if it has any.
    fn secrets(&self) -> Option<&dyn Secrets<Self::State>> {
        None
    }

    /// Whether draws can be claimed at the start of this turn.
    #[inline(always)]
    fn allows_claims(&self, _state: &Self::State) -> bool {
        true
    }

    /// Whether neither player has the units on the boards to win.
    #[inline(always)]
    fn is_dead(&self, state: &Self::State) -> bool {
        self.masks().dead.covers(self.masks(), self.boards(state))
    }

    /// The result of claiming a draw.
    fn claimed(&self, _state: &Self::State, ending: Ending) -> Outcome {
        Outcome::draw(ending)
    }

    /// The result of a state that has no action.
    fn final_outcome(&self, state: &Self::State) -> Outcome {
        let node = self.node(state);
        let stuck = if node.in_check {
            Outcome::win(!node.side, Ending::Checkmate)
        } else if self.masks().stalemate == Stalemate::Loss {
            Outcome::win(!node.side, Ending::Stalemate)
        } else {
            Outcome::draw(Ending::Stalemate)
        };
        node.outcome.unwrap_or(stuck)
    }
}
