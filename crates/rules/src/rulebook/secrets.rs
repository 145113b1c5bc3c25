//! How a rulebook keeps secrets.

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

    /// The choices that `viewer` has sealed, and that have yet to be shown.
    fn sealed(&self, state: &S, viewer: Side) -> Vec<Action> {
        Vec::new()
    }

    /// Makes a state fit for a search: takes back all sealed choices, and may make later ones simpler.
    fn imagine(&self, state: &mut S) {}
}
