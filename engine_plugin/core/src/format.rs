//! The version at the head of whatever is stored.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// Writes `VERSION`, and refuses to read a later one. As a first field it does so before the rest,
/// which a later version may have changed in any way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Format<const VERSION: u32>;

impl<const VERSION: u32> Serialize for Format<VERSION> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(VERSION)
    }
}

impl<'de, const VERSION: u32> Deserialize<'de> for Format<VERSION> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            format if format <= VERSION => Ok(Self),
            format => Err(D::Error::custom(format_args!(
                "it is from a newer version: its format is {format}, and this one reads {VERSION}"
            ))),
        }
    }
}
