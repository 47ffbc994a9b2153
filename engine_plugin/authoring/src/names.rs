//! Finds what was meant by a name, for the kinds that [`matching`] has no function for.

use cif_core::{Error, Name, Society, inspect::matching};

pub(crate) fn conversation(society: &Society, typed: &str) -> Result<Name, Error> {
    let conversations = society.rulebook().conversations().iter();
    let names = conversations.map(|it| (it.name.as_str(), &it.name));
    matching::pick("conversation", typed, names).cloned()
}

pub(crate) fn template(society: &Society, typed: &str) -> Result<Name, Error> {
    let ids = society.rulebook().templates().map(|id| (id.as_str(), id));
    matching::pick("template", typed, ids).cloned()
}
