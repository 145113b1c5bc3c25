//! How a rulebook keeps secrets.

use std::sync::Arc;

use motley_board::{Side, Square};
use motley_game::Action;

/// The generator behind guesses.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// How a rulebook with states of type `S` keeps its secrets.
#[expect(unused_variables, reason = "the default hooks do nothing, and their names document the arguments")]
pub trait Secrets<S> {
    /// Whether the state has anything that `viewer` cannot see. That much is itself no secret.
    fn hides(&self, state: &S, viewer: Side) -> bool;

    /// Wipes that out, so that any two states that look alike to `viewer` become equal.
    fn veil(&self, state: &mut S, viewer: Side);

    /// Fills a veiled state with secrets that fit its clues. Every way to do so has a fair chance.
    fn guess(&self, state: &mut S, viewer: Side, random: &mut Random);

    /// What `viewer` sees of a legal action that is `spelled` so.
    fn observe(&self, state: &S, action: Action, spelled: String, viewer: Side) -> String;

    /// Whether `viewer` sees only the back of the piece on a square.
    fn is_face_down(&self, state: &S, viewer: Side, square: Square) -> bool {
        false
    }

    /// The squares of which `viewer` sees nothing at all.
    fn fog(&self, state: &S, viewer: Side) -> Vec<Square> {
        Vec::new()
    }

    /// Where moves are hidden, no state can hold all the clues. Then this gives some states that fit all that `viewer`
    /// has seen of a game, and takes the place of [`Secrets::guess`] in a search.
    fn recall(&self, states: &[S], history: &[Action], viewer: Side) -> Option<Arc<[S]>> {
        None
    }

    /// Likewise, a state that fits an observed action need not follow from the guess before it. This gives the player
    /// who has seen `text`, the action as far as it is known, and such a state. `find` reads a legal action's spelling.
    fn follow(
        &self,
        state: &S,
        text: &str,
        find: &dyn Fn(&str) -> Option<Action>,
    ) -> Option<(Side, Action, S)> {
        None
    }

    /// The choices that `viewer` has sealed, and that have yet to be shown.
    fn sealed(&self, state: &S, viewer: Side) -> Vec<Action> {
        Vec::new()
    }

    /// See [`motley_game::Game::key_without_costs`].
    fn key_without_costs(&self, _state: &S) -> Option<u64> {
        None
    }

    /// Makes a state fit for a search: takes back all sealed choices, and may make later ones simpler.
    fn imagine(&self, state: &mut S) {}

    /// Whether the pieces that lie face down carry numbers.
    fn numbers_discs(&self) -> bool {
        false
    }
}
