//! Effects that a person typed, and all that they did.

use crate::{
    error::Error,
    perform::report::{Report, write_external},
    rulebook::schema::Direction,
    society::{Society, mark::Mark},
    state::history::{Change, Happening},
};

/// Applies effects, as a [`Report`] called `name` would, and returns all that they did.
///
/// Unlike history, the result lists changes to [`external`](crate::FactType::external) types too.
/// Effects that write nothing else are not logged.
pub fn apply_effects(society: &mut Society, name: &str, effects: &str) -> Result<Happening, Error> {
    let before = society.clone();

    // A report is always logged, and external facts alone would leave an empty one in history.
    let mut happening = match write_external(society.engine_mut(), effects)? {
        Some(unlogged) => unlogged,
        None => {
            let played = society.report(&Report::new(name, [effects]))?;
            Happening::clone(&played.happening)
        }
    };

    happening
        .changes
        .extend(external_changes(&before, society)?);
    Ok(happening)
}

/// The changes that no happening holds, found by comparing two moments.
fn external_changes(before: &Society, after: &Society) -> Result<Vec<Change>, Error> {
    let mut all = Vec::new();
    for fact in Mark::of(before).changes(after).unwrap_or_default() {
        let is_mirror =
            fact.kind.direction == Direction::Reciprocal && fact.second < Some(fact.first);
        if !fact.kind.external || is_mirror {
            continue;
        }

        all.push(Change {
            key: fact.kind.key.clone(),
            first: fact.first,
            second: fact.second,
            from: before.fact(&fact.kind.key, fact.first, fact.second)?.value,
            to: fact.value,
            lasts: None,
        });
    }
    Ok(all)
}
