//! What several mechanics are made of.

mod counts;
mod gifted;
mod guests;
mod layer;
mod placing;
mod spot;

pub(super) use counts::{Counters, Stock};
pub(super) use gifted::Gifted;
pub(super) use guests::Guests;
pub(super) use layer::Layer;
pub(super) use placing::{Ban, Placing, Zones};
pub(super) use spot::Spot;
