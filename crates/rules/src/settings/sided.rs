//! A setting that can differ between the sides.

use std::fmt;
use std::marker::PhantomData;

use motley_board::BySide;
use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeOwned, Error, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// A keyword or a number for both sides, or a table with one for each: `{ white = "loss", black = "draw" }`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sided<T>(pub BySide<T>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "T: Copy + DeserializeOwned")]
struct Each<T> {
    white: Sided<T>,
    black: Sided<T>,
}

struct Reader<T>(PhantomData<T>);

impl<'de, T: Copy + DeserializeOwned> Visitor<'de> for Reader<T> {
    type Value = Sided<T>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("one value for both sides, or a table with `white` and `black`")
    }

    fn visit_str<E: Error>(self, word: &str) -> Result<Sided<T>, E> {
        T::deserialize(word.to_lowercase().into_deserializer()).map(Sided::both)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Sided<T>, E> {
        T::deserialize(number.into_deserializer()).map(Sided::both)
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Sided<T>, A::Error> {
        let Each { white, black } = Each::<T>::deserialize(MapAccessDeserializer::new(table))?;
        Ok(Sided(BySide([white.0.0[0], black.0.0[1]])))
    }
}

impl<T: Copy> Sided<T> {
    pub fn both(value: T) -> Self {
        Sided(BySide([value; 2]))
    }
}

impl<'de, T: Copy + DeserializeOwned> Deserialize<'de> for Sided<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(Reader(PhantomData))
    }
}
