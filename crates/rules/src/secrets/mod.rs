//! Rulebooks in which a player can know something that the other does not.
//!
//! A state holds the truth, and beside it the **clues**: all that play has shown of each secret. So a player's view is
//! the state with the opponent's secrets wiped, and a guess needs no look at the history.

mod cards;
mod chase;
mod disguise;
mod mines;
mod muster;
mod orders;
mod strikes;

pub(crate) use cards::Cards;
pub(crate) use chase::Chase;
pub(crate) use disguise::Disguise;
pub(crate) use mines::Mines;
use motley_board::{Side, Square};
pub(crate) use muster::Settings as MusterSettings;
pub(crate) use orders::{Orders, Settings as OrdersSettings};
pub(crate) use strikes::{Settings as StrikesSettings, Strikes};

use crate::Action;

/// The generator behind guesses.
pub(crate) type Luck = rand::rngs::Xoshiro256PlusPlus;

/// How a rulebook with states of type `S` keeps its secrets.
#[expect(unused_variables, reason = "the default hooks do nothing, and their names document the arguments")]
pub(crate) trait Secrets<S> {
    /// Whether the state has anything that `viewer` cannot see. That much is itself no secret.
    fn hides(&self, state: &S, viewer: Side) -> bool;

    /// Wipes that out, so that any two states that look alike to `viewer` become equal.
    fn veil(&self, state: &mut S, viewer: Side);

    /// Fills a veiled state with secrets that fit its clues. Every way to do so has a fair chance.
    fn guess(&self, state: &mut S, viewer: Side, luck: &mut Luck);

    /// What `viewer` sees of a legal action that is `spelled` so.
    fn observe(&self, state: &S, action: Action, spelled: String, viewer: Side) -> String;

    /// Whether `viewer` sees only the back of the unit on a square.
    fn is_face_down(&self, state: &S, viewer: Side, square: Square) -> bool {
        false
    }

    /// The choices that `viewer` has sealed, and that have yet to be shown.
    fn sealed(&self, state: &S, viewer: Side) -> Vec<Action> {
        Vec::new()
    }

    /// Makes a state fit for a search: takes back all sealed choices, and sets its [`Foresight`].
    fn imagine(&self, state: &mut S) {}
}

/// A search can solve one round of sealed choices, but not a tree of them. So it imagines the later ones simpler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Foresight {
    /// The real game.
    Exact,
    /// The present round is the last with sealed choices.
    OneRound,
    Simplified,
}

/// The name of one side's field: `white-clear`.
fn field(side: Side, name: &str) -> String {
    format!("{side}-{name}").to_lowercase()
}
