//! Writes that a game makes directly.

use std::sync::Arc;

use super::chronicle;
use crate::{
    error::Error,
    eval::Engine,
    ids::MemberId,
    name::Name,
    rulebook::{cause::Cause, schema::FactType},
    state::{State, cast::Pair, facts::FactKey, history::Happening, listing::places},
    syntax::operators::Operation,
};

/// A write that a game makes directly.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edit {
    /// The [`key`](FactType::key) of the fact's type.
    pub key: Name,
    /// Whom it is about.
    pub first: MemberId,
    /// Toward whom, unless it is undirected.
    pub second: Option<MemberId>,
    /// What to do to it.
    pub operation: Operation,
}

impl Edit {
    /// An edit to the fact of this type about `first`, and toward `second` if the type is about two.
    pub fn new(
        key: impl Into<Name>,
        first: MemberId,
        second: Option<MemberId>,
        operation: Operation,
    ) -> Self {
        Self {
            key: key.into(),
            first,
            second,
            operation,
        }
    }

    /// The fact that it would write, or why it can't.
    pub(crate) fn check<'a>(&self, state: &'a State) -> Result<(&'a FactType, Pair), Error> {
        let kind = state.book.fact_type(&self.key, places(self.second))?;
        let pair = state.cast.pair_for(kind, self.first, self.second)?;
        if kind.flag && !matches!(self.operation, Operation::Set(0 | 1)) {
            return Err(Error::Invalid(format!(
                "`{}` is a flag, which is either set or not",
                kind.key
            )));
        }
        Ok((kind, pair))
    }
}

/// Makes all the edits or none, and logs them as one happening if anything with a history changed.
pub(crate) fn edit(engine: &mut Engine, edits: &[Edit]) -> Result<Option<Arc<Happening>>, Error> {
    let state = engine.state();
    let mut writes = Vec::new();
    for edit in edits {
        let (kind, pair) = edit.check(state)?;
        writes.push((kind.index, pair, edit.operation));
    }

    let mut draft = Happening::draft(state.now, Cause::Edit, Vec::new());
    engine.write(|state| {
        for (of, pair, operation) in writes {
            state.write(FactKey { of, pair }, operation, None, &mut draft.changes);
        }
    });
    Ok((!draft.changes.is_empty()).then(|| chronicle::log(engine, draft)))
}
