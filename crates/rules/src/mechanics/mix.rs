//! The mechanics of one game, and the workshop in which they are built.

use bytemuck::Pod;
use motley_board::{Bits, Square, Unit};

use super::{Mechanic, Traits};
use crate::FeatureInfo;
use crate::definition::{Context, Fault};
use crate::feature::FeatureId;
use crate::masks::Masks;
use crate::position::{Store, Words};

#[derive(Default)]
pub(crate) struct Mix<B: Bits> {
    /// In the order in which their hooks run.
    pub(crate) mechanics: Vec<Box<dyn Mechanic<B>>>,
    /// Those of any of them. [`Traits::KEEPS_MATES`] is here only if all have it.
    pub(crate) traits: Traits,
    /// How much of a position's words they use.
    pub(crate) bytes: usize,
    pub(crate) features: Vec<FeatureInfo>,
}

/// What a mechanic is built from. It dereferences to the context of the definition.
pub(crate) struct Workshop<'a, B: Bits> {
    context: &'a Context<'a>,
    pub(super) masks: &'a Masks<B>,
    /// The units of the starting position.
    pub(super) start: &'a [(Square, Unit)],
    names: Vec<&'static str>,
    mix: Mix<B>,
}

impl<'a, B: Bits> std::ops::Deref for Workshop<'a, B> {
    type Target = Context<'a>;

    fn deref(&self) -> &Context<'a> {
        self.context
    }
}

impl<'a, B: Bits> Workshop<'a, B> {
    pub(crate) fn new(context: &'a Context<'a>, masks: &'a Masks<B>, start: &'a [(Square, Unit)]) -> Self {
        Workshop { context, masks, start, names: Vec::new(), mix: Mix::default() }
    }

    /// Builds a mechanic if the definition has settings for it, unless it cannot work with those that are here.
    pub(super) fn add<S, M: Mechanic<B>>(
        &mut self,
        name: &'static str,
        settings: &Option<S>,
        build: fn(&S, &mut Self) -> Result<M, Fault>,
    ) -> Result<(), Fault> {
        let (Some(settings), key) = (settings, format!("mechanics.{name}")) else { return Ok(()) };
        let mechanic = build(settings, self).map_err(|fault| fault.under(&key))?;
        for (other, earlier) in self.names.iter().zip(&self.mix.mechanics) {
            if let Some(reason) = mechanic.traits().clash(earlier.traits()) {
                return Err(Fault::new(key, format!("{name} cannot work with {other}: {reason}")));
            }
        }
        if self.mix.bytes > size_of::<Words>() {
            return Err(Fault::new(key, "the mechanics of this game have too much state together"));
        }
        self.names.push(name);
        self.mix.mechanics.push(Box::new(mechanic));
        Ok(())
    }

    pub(super) fn finish(mut self) -> Mix<B> {
        let traits = || self.mix.mechanics.iter().map(|mechanic| mechanic.traits());
        let keeps_mates = traits().all(|traits| traits.contains(Traits::KEEPS_MATES));
        self.mix.traits = traits().collect();
        self.mix.traits.set(Traits::KEEPS_MATES, keeps_mates);
        self.mix
    }

    /// Sets aside room in every position.
    pub(super) fn store<T: Pod>(&mut self) -> Store<T> {
        Store::after(&mut self.mix.bytes)
    }

    /// Room for what only people need to know, which is no part of the key. It is for a mechanic that works alone.
    pub(super) fn memo<T: Pod>(&self) -> Store<T> {
        Store::after(&mut (size_of::<Words>() - size_of::<T>()))
    }

    /// See [`Mechanic::borrowed_range`]. The mechanics that have been built so far are asked.
    pub(super) fn borrowed_range(&self, unit: Unit, from: Square) -> B {
        let ranges =
            self.mix.mechanics.iter().map(|mechanic| mechanic.borrowed_range(self.masks, unit, from));
        ranges.fold(B::EMPTY, |all, range| all | range)
    }

    /// Declares a feature, with a first guess at its worth.
    pub(super) fn feature(&mut self, name: &'static str, centipawns: i32) -> FeatureId {
        self.mix.features.push(FeatureInfo { name, kind: None, percent: 0, centipawns });
        FeatureId(self.mix.features.len() - 1)
    }

    /// Declares a feature for each kind, worth so much of the kind's value and so many centipawns more.
    pub(super) fn feature_of_kinds(
        &mut self,
        name: &'static str,
        percent: i32,
        centipawns: i32,
    ) -> FeatureId {
        let first = FeatureId(self.mix.features.len());
        let infos = self.context.all_kinds().iter().map(|kind| FeatureInfo {
            name,
            kind: Some(kind),
            percent,
            centipawns,
        });
        self.mix.features.extend(infos);
        first
    }

    /// Refuses a board of more than 64 squares.
    pub(super) fn needs_small_board(&self) -> Result<(), Fault> {
        if B::FILES > 8 { Err(Fault::new("", "this mechanic needs a board of at most 8x8")) } else { Ok(()) }
    }

    /// A table of sets, one for each square.
    pub(super) fn by_square(&self, set: impl Fn(Square) -> B) -> Box<B::Map<B>> {
        let mut map = Box::new(B::map(B::EMPTY));
        self.grid.squares().for_each(|square| map[square] = set(square));
        map
    }

    /// For each square, the squares whose distance from it in files and in ranks passes `test`.
    pub(super) fn by_offset(&self, test: impl Fn(i32, i32) -> bool) -> Box<B::Map<B>> {
        let grid = self.grid;
        self.by_square(|from| {
            grid.squares()
                .filter(|&to| test(grid.file(to) - grid.file(from), grid.rank(to) - grid.rank(from)))
                .collect()
        })
    }
}
