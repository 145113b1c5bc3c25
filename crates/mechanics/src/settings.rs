//! Settings that several mechanics have in common.

use serde::Deserialize;

/// The settings of a mechanic that has none.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Nothing {}

/// The settings of a mechanic that gives some piece types a power.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PieceTypeList {
    /// Letters.
    #[serde(rename = "kinds")]
    pub piece_types: String,
}
