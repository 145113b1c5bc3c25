//! Settings that several mechanics have in common.

use serde::Deserialize;

/// The settings of a mechanic that has none.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Nothing {}

/// The settings of a mechanic that gives some kinds a power.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kinds {
    /// Letters.
    pub kinds: String,
}
