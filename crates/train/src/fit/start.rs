//! What a fit starts from, and is pulled back to where its games say little.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use motley_eval::Model;
use motley_eval::network::{Layout, Network};
use motley_game::Variant;

use crate::samples::Shape;

/// The bands of neurons that a family's network gets.
const FAMILY_BANDS: usize = 2;

/// The weight of each term, by its name.
pub(super) type Terms = BTreeMap<String, [i32; 2]>;

/// What a fit does about the network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neurons {
    /// There is none.
    None,
    /// It learns what each neuron is worth: of the games' own network if they all have the same, or else of the shared
    /// one.
    Keep,
    /// It also changes what the neurons of the shared network respond to.
    Learn,
    /// It does that for the games' own network, which it makes if they have none.
    Family,
}

pub(crate) struct Start {
    pub(crate) shape: Shape,
    /// There is none if it is to be new, or if there is to be none.
    pub(super) network: Option<Arc<Network>>,
    pub(super) learns_rows: bool,
    /// The terms that the games share, and each game's own.
    pub(super) shared: Terms,
    pub(super) own: Vec<Terms>,
}

fn native_network(model: &Model) -> Option<&Arc<Network>> {
    model.network.as_ref().filter(|network| network.layout() != Layout::Stretched)
}

impl Start {
    /// `like` is the model of a game whose family the games are to join.
    pub(crate) fn new(
        variants: &[Variant],
        neurons: Neurons,
        counts_attacks: bool,
        shared: &Model,
        like: Option<&Model>,
    ) -> Result<Start> {
        let models: Vec<Model> =
            variants.iter().map(|it| Model::embedded(it.name()).unwrap_or_default()).collect();
        let first_native = models.iter().find(|model| native_network(model).is_some());
        let leader = match (like, neurons) {
            (Some(like), _) if native_network(like).is_none() => {
                bail!("{} has no network of its own family; leave out --like", like.variant)
            }
            (Some(_), Neurons::None | Neurons::Learn) => {
                bail!("--like needs --network keep or --network family")
            }
            (Some(like), _) => Some(like),
            (None, Neurons::Family) => first_native,
            (None, Neurons::Keep) => {
                first_native.filter(|it| models.iter().all(|model| model.network == it.network))
            }
            (None, _) => None,
        };
        if leader.is_none() && neurons != Neurons::Family {
            // The shared terms were fitted beside the network, and are wrong without it.
            let shared = if neurons == Neurons::None { &Model::default() } else { shared };
            return Ok(Start {
                shape: Shape { layout: Layout::Stretched, bands: 1, counts_attacks },
                network: shared.network.clone(),
                learns_rows: neurons == Neurons::Learn,
                shared: shared.terms.clone(),
                own: vec![Terms::new(); variants.len()],
            });
        }
        let network = leader.and_then(native_network).cloned();
        let layout =
            network.as_ref().map_or_else(|| Layout::native(&variants[0]), |network| network.layout());
        for variant in variants {
            let (name, boards) = (variant.name(), Layout::native(variant));
            ensure!(layout.suits(variant), "this family's network is for {layout}, but {name} has {boards}");
        }
        let own = |model: &Model| {
            let source = leader.map(|leader| if model.network == network { model } else { leader });
            source.map(|model| model.terms.clone()).unwrap_or_default()
        };
        let bands = network.as_ref().map_or(FAMILY_BANDS, |network| network.bands());
        Ok(Start {
            shape: Shape { layout, bands, counts_attacks },
            learns_rows: neurons == Neurons::Family,
            shared: Terms::new(),
            own: models.iter().map(own).collect(),
            network,
        })
    }

    /// Whether it makes a network from nothing.
    pub(super) fn is_new(&self) -> bool {
        self.learns_rows && self.network.is_none()
    }

    /// Whether it makes the dense neurons from nothing.
    pub(super) fn has_new_dense_neurons(&self) -> bool {
        self.learns_rows && self.network.as_ref().is_none_or(|network| network.dense_blocks().is_empty())
    }
}
