//! Finds what a person meant by a name, whatever its case, accents and punctuation.

use crate::{error::Error, ids::MemberId, name::Name, society::Society};

/// The one of `all` whose name is `typed`, or else matches it loosely. If there is none, the error
/// calls it an unknown `what`.
pub fn pick<'a, T>(
    what: &'static str,
    typed: &str,
    all: impl IntoIterator<Item = (&'a str, T)>,
) -> Result<T, Error> {
    let mut all: Vec<(&str, T)> = all.into_iter().collect();
    let folded = Name::fold(typed);

    let exact = all.iter().position(|(name, _)| *name == typed);
    let found = exact.or_else(|| all.iter().position(|(name, _)| Name::fold(name) == folded));
    match found {
        Some(at) => Ok(all.swap_remove(at).1),
        None => Err(Error::unknown(
            what,
            typed,
            all.iter().map(|&(name, _)| name),
        )),
    }
}

/// The member whose id, or else name, matches loosely.
pub fn member(society: &Society, typed: &str) -> Result<MemberId, Error> {
    let ids = society
        .members()
        .map(|(member, profile)| (profile.id.as_str(), member));
    let names = society
        .members()
        .map(|(member, profile)| (profile.name.as_str(), member));

    // The error for ids is the one kept, since an id is what it should suggest.
    pick("member of the cast", typed, ids)
        .or_else(|error| pick("", typed, names).map_err(|_| error))
}

/// The name of the exchange that matches loosely.
pub fn exchange(society: &Society, typed: &str) -> Result<Name, Error> {
    let exchanges = society.rulebook().exchanges().iter();
    let names = exchanges.map(|it| (it.name.as_str(), &it.name));
    pick("exchange", typed, names).cloned()
}
