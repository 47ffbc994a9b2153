//! Reflects the engine's pronouns, since the engine knows nothing of Bevy.

use bevy::{prelude::*, reflect::reflect_remote};
use cif_core::Pronouns;
use serde::{Deserialize, Serialize};

#[reflect_remote(Pronouns)]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
#[reflect(opaque, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct ReflectedPronouns;
