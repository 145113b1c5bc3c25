//! Mechanics: whatever a game does that is not a fixed power of a unit.
//!
//! A mechanic is a set of hooks around the move generator, with a few bytes of state of its own. It is named
//! for what it does, and a definition asks for it by that name.

mod deal;
mod mix;
mod roll;
mod sequence;

use bytemuck::Pod;
pub(crate) use mix::{Mix, Words};
use motley_board::{Bits, Side};
use serde::Deserialize;

use crate::board::Board;
use crate::definition::{Context, Fault};
use crate::masks::Masks;
use crate::movegen::Powers;
use crate::rulebook::{Mixed, MixedState, TransferSettings};
use crate::text::Fields;
use crate::{Action, Assumptions, PositionError, Scene, Stage};

/// The `mechanics` table of a definition.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Settings {
    deal: Option<deal::Settings>,
    roll: Option<roll::Settings>,
    sequence: Option<sequence::Settings>,
    pub(crate) transfer: Option<TransferSettings>,
}

impl Settings {
    /// Whether they leave every turn one unit's move from square to square.
    pub(crate) fn has_plain_turns(&self) -> bool {
        self.roll.is_none() && self.sequence.is_none() && self.transfer.is_none()
    }

    /// Builds the mechanics that work by hooks, in the order in which their hooks run.
    pub(crate) fn build<B: Bits>(&self, context: &Context<'_>, masks: &Masks<B>) -> Result<Mix<B>, Fault> {
        let mut mix = Mix::default();
        if let Some(settings) = &self.deal {
            mix.add("deal", deal::Deal::new(settings, context))?;
        }
        if let Some(settings) = &self.roll {
            mix.add("roll", roll::Roll::new(settings, context, masks))?;
        }
        if let Some(settings) = &self.sequence {
            mix.add("sequence", sequence::Sequence::new(settings, context, masks))?;
        }
        Ok(mix)
    }
}

/// What sort of action comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// The player whose turn it is moves.
    Move,
    /// Chance picks one of the outcomes that a mechanic offers.
    Roll,
}

/// What the rest of the engine must know about a mechanic.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Needs {
    /// What a search may still assume.
    pub(crate) assumptions: Assumptions,
    /// Whether it decides which steps a turn has. Only one mechanic of a game can.
    pub(crate) shapes_turns: bool,
    /// Whether a player can be in check while the other is to move.
    pub(crate) exposes_kings: bool,
}

impl Needs {
    pub(crate) const NOTHING: Needs =
        Needs { assumptions: Assumptions::ALL, shapes_turns: false, exposes_kings: false };

    fn and(self, other: Needs) -> Needs {
        Needs {
            assumptions: self.assumptions.and(other.assumptions),
            shapes_turns: self.shapes_turns || other.shapes_turns,
            exposes_kings: self.exposes_kings || other.exposes_kings,
        }
    }
}

/// A state, as a hook sees it.
#[derive(Clone, Copy)]
pub(crate) struct At<'a, B: Bits> {
    pub(crate) rules: &'a Mixed<B>,
    pub(crate) state: &'a MixedState<B>,
}

impl<'a, B: Bits> At<'a, B> {
    fn masks(self) -> &'a Masks<B> {
        &self.rules.masks
    }

    fn board(self) -> &'a Board<B> {
        &self.state.board
    }

    /// The player whose turn it is.
    fn side(self) -> Side {
        self.state.turn.side
    }

    /// The moves made so far in this turn.
    fn moves_made(self) -> u8 {
        self.state.turn.moves
    }

    /// Calls `found` with each move that the generator allows, whichever step comes next.
    fn each_move(self, found: &mut dyn FnMut(Action)) {
        self.rules.generator(self.state, &self.rules.powers(self.state)).each(Stage::All, found);
    }
}

/// The hooks of a mechanic. `self` holds its settings. Hooks work on whole sets, never one call for each target.
#[expect(unused_variables, reason = "the default hooks do nothing, and their names document the arguments")]
trait Mechanic<B: Bits>: Send + Sync + 'static {
    /// Copied with the position, and hashed into its key. It starts as all zeros.
    type State: Pod;

    fn needs(&self) -> Needs;

    /// The step that must come before the turn's first move, or after the moves made so far. A move that is owed
    /// after the first is skipped if there is none.
    fn owed(&self, at: At<'_, B>, state: &Self::State) -> Option<Step> {
        None
    }

    /// Amends what the mover's units may do.
    fn powers(&self, at: At<'_, B>, state: &Self::State, powers: &mut Powers<B>) {}

    /// Adds legal actions to those of the generator.
    fn offer(&self, at: At<'_, B>, state: &Self::State, found: &mut dyn FnMut(Action)) {}

    /// The weight of an outcome that this mechanic offers, if its outcomes are not equally likely.
    fn weight(&self, at: At<'_, B>, state: &Self::State, outcome: Action) -> Option<u32> {
        None
    }

    /// Takes note of an action that was chosen `at` a state. `board` already shows the move, if it was one.
    fn edit(&self, at: At<'_, B>, action: Action, state: &mut Self::State, board: &mut Board<B>) {}

    /// Forgets what lasts only for one turn.
    fn end_turn(&self, state: &mut Self::State) {}

    /// Whether something has happened in this turn, although nobody has moved.
    fn has_begun_turn(&self, state: &Self::State) -> bool {
        false
    }

    /// Whether the board is not yet complete.
    fn is_setting_up(&self, state: &Self::State) -> bool {
        false
    }

    /// Takes its own fields from a position's text. In `at`, every mechanic's state is still zero.
    fn read(&self, at: At<'_, B>, fields: &mut Fields, state: &mut Self::State) -> Result<(), PositionError> {
        Ok(())
    }

    /// Adds its state to a position's text.
    fn write(&self, at: At<'_, B>, state: &Self::State, fields: &mut Fields) {}

    /// Adds its state to a scene, and refines the prompt.
    fn decorate(&self, at: At<'_, B>, state: &Self::State, scene: &mut Scene) {}
}
