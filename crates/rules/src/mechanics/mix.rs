//! Any number of mechanics, chosen at run time, behind the hooks of one.

use std::ops::Range;

use motley_board::Bits;

use super::{At, Mechanic, Needs, Step};
use crate::board::Board;
use crate::definition::Fault;
use crate::movegen::Powers;
use crate::text::Fields;
use crate::{Action, PositionError, Scene};

/// The states of all of a game's mechanics. Each has its own share of the words.
pub(crate) type Words = [u64; 4];

/// The object-safe twin of [`Mechanic`].
trait Slot<B: Bits>: Send + Sync {
    fn owed(&self, at: At<'_, B>) -> Option<Step>;
    fn powers(&self, at: At<'_, B>, powers: &mut Powers<B>);
    fn offer(&self, at: At<'_, B>, found: &mut dyn FnMut(Action));
    fn weight(&self, at: At<'_, B>, outcome: Action) -> Option<u32>;
    fn edit(&self, at: At<'_, B>, action: Action, words: &mut Words, board: &mut Board<B>);
    fn end_turn(&self, words: &mut Words);
    fn has_begun_turn(&self, at: At<'_, B>) -> bool;
    fn is_setting_up(&self, at: At<'_, B>) -> bool;
    fn read(&self, at: At<'_, B>, fields: &mut Fields, words: &mut Words) -> Result<(), PositionError>;
    fn write(&self, at: At<'_, B>, fields: &mut Fields);
    fn decorate(&self, at: At<'_, B>, scene: &mut Scene);
}

/// A mechanic, and which bytes of the words are its state.
struct Placed<M> {
    mechanic: M,
    bytes: Range<usize>,
}

impl<M> Placed<M> {
    fn state<'a, B: Bits>(&self, at: At<'a, B>) -> &'a M::State
    where
        M: Mechanic<B>,
    {
        bytemuck::from_bytes(&bytemuck::bytes_of(&at.state.words)[self.bytes.clone()])
    }

    fn state_mut<'a, S: bytemuck::Pod>(&self, words: &'a mut Words) -> &'a mut S {
        bytemuck::from_bytes_mut(&mut bytemuck::bytes_of_mut(words)[self.bytes.clone()])
    }
}

impl<B: Bits, M: Mechanic<B>> Slot<B> for Placed<M> {
    fn owed(&self, at: At<'_, B>) -> Option<Step> {
        self.mechanic.owed(at, self.state(at))
    }

    fn powers(&self, at: At<'_, B>, powers: &mut Powers<B>) {
        self.mechanic.powers(at, self.state(at), powers);
    }

    fn offer(&self, at: At<'_, B>, found: &mut dyn FnMut(Action)) {
        self.mechanic.offer(at, self.state(at), found);
    }

    fn weight(&self, at: At<'_, B>, outcome: Action) -> Option<u32> {
        self.mechanic.weight(at, self.state(at), outcome)
    }

    fn edit(&self, at: At<'_, B>, action: Action, words: &mut Words, board: &mut Board<B>) {
        self.mechanic.edit(at, action, self.state_mut(words), board);
    }

    fn end_turn(&self, words: &mut Words) {
        self.mechanic.end_turn(self.state_mut(words));
    }

    fn has_begun_turn(&self, at: At<'_, B>) -> bool {
        self.mechanic.has_begun_turn(self.state(at))
    }

    fn is_setting_up(&self, at: At<'_, B>) -> bool {
        self.mechanic.is_setting_up(self.state(at))
    }

    fn read(&self, at: At<'_, B>, fields: &mut Fields, words: &mut Words) -> Result<(), PositionError> {
        self.mechanic.read(at, fields, self.state_mut(words))
    }

    fn write(&self, at: At<'_, B>, fields: &mut Fields) {
        self.mechanic.write(at, self.state(at), fields);
    }

    fn decorate(&self, at: At<'_, B>, scene: &mut Scene) {
        self.mechanic.decorate(at, self.state(at), scene);
    }
}

/// The mechanics of one game. Each method runs the hook of that name for all of them.
pub(crate) struct Mix<B: Bits> {
    slots: Vec<Box<dyn Slot<B>>>,
    needs: Needs,
    words: usize,
}

impl<B: Bits> Default for Mix<B> {
    fn default() -> Self {
        Mix { slots: Vec::new(), needs: Needs::NOTHING, words: 0 }
    }
}

impl<B: Bits> Mix<B> {
    /// Adds a mechanic, unless it could not be built or cannot work with those that are here.
    pub(super) fn add<M: Mechanic<B>>(
        &mut self,
        name: &str,
        mechanic: Result<M, Fault>,
    ) -> Result<(), Fault> {
        let key = format!("mechanics.{name}");
        let mechanic = mechanic.map_err(|fault| fault.under(&key))?;
        if mechanic.needs().shapes_turns && self.needs.shapes_turns {
            return Err(Fault::new(
                key,
                "another mechanic of this game already decides which steps a turn has",
            ));
        }
        let bytes = 8 * self.words..8 * self.words + size_of::<M::State>();
        if bytes.end > size_of::<Words>() {
            return Err(Fault::new(key, "the mechanics of this game have too much state together"));
        }
        self.words = bytes.end.div_ceil(8);
        self.needs = self.needs.and(mechanic.needs());
        self.slots.push(Box::new(Placed { mechanic, bytes }));
        Ok(())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    pub(crate) fn needs(&self) -> Needs {
        self.needs
    }

    /// How many of the words are in use.
    #[inline(always)]
    pub(crate) fn words(&self) -> usize {
        self.words
    }

    #[inline(always)]
    pub(crate) fn owed(&self, at: At<'_, B>) -> Option<Step> {
        self.slots.iter().find_map(|slot| slot.owed(at))
    }

    #[inline(always)]
    pub(crate) fn powers(&self, at: At<'_, B>, powers: &mut Powers<B>) {
        self.slots.iter().for_each(|slot| slot.powers(at, powers));
    }

    #[inline(always)]
    pub(crate) fn offer(&self, at: At<'_, B>, found: &mut dyn FnMut(Action)) {
        self.slots.iter().for_each(|slot| slot.offer(at, found));
    }

    pub(crate) fn weight(&self, at: At<'_, B>, outcome: Action) -> u32 {
        self.slots.iter().find_map(|slot| slot.weight(at, outcome)).unwrap_or(1)
    }

    #[inline(always)]
    pub(crate) fn edit(&self, at: At<'_, B>, action: Action, words: &mut Words, board: &mut Board<B>) {
        self.slots.iter().for_each(|slot| slot.edit(at, action, words, board));
    }

    #[inline(always)]
    pub(crate) fn end_turn(&self, words: &mut Words) {
        self.slots.iter().for_each(|slot| slot.end_turn(words));
    }

    #[inline(always)]
    pub(crate) fn has_begun_turn(&self, at: At<'_, B>) -> bool {
        self.slots.iter().any(|slot| slot.has_begun_turn(at))
    }

    pub(crate) fn is_setting_up(&self, at: At<'_, B>) -> bool {
        self.slots.iter().any(|slot| slot.is_setting_up(at))
    }

    pub(crate) fn read(&self, at: At<'_, B>, fields: &mut Fields) -> Result<Words, PositionError> {
        let mut words = Words::default();
        self.slots.iter().try_for_each(|slot| slot.read(at, fields, &mut words))?;
        Ok(words)
    }

    pub(crate) fn write(&self, at: At<'_, B>) -> Fields {
        let mut fields = Fields::default();
        self.slots.iter().for_each(|slot| slot.write(at, &mut fields));
        fields
    }

    pub(crate) fn decorate(&self, at: At<'_, B>, scene: &mut Scene) {
        self.slots.iter().for_each(|slot| slot.decorate(at, scene));
    }
}
