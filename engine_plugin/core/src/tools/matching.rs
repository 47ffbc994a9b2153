//! Finds what a person meant by a name, whatever its case, accents and punctuation.

use crate::{error::Error, ids::MemberId, name::Name, society::Society};

/// The one of `all` whose name is `typed`, or else matches it loosely.
pub fn pick<'a, T>(
    what: &'static str,
    typed: &str,
    all: impl IntoIterator<Item = (&'a str, T)>,
) -> Result<T, Error> {
    let (mut all, folded): (Vec<(&str, T)>, String) =
        (all.into_iter().collect(), Name::fold(typed));
    let found = all
        .iter()
        .position(|(name, _)| *name == typed)
        .or_else(|| all.iter().position(|(name, _)| Name::fold(name) == folded));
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
    pick("member of the cast", typed, ids).or_else(|error| {
        pick(
            "",
            typed,
            society
                .members()
                .map(|(member, profile)| (profile.name.as_str(), member)),
        )
        .map_err(|_| error)
    })
}

/// The name of the exchange that matches loosely.
pub fn exchange(society: &Society, typed: &str) -> Result<Name, Error> {
    pick(
        "exchange",
        typed,
        society
            .rulebook()
            .exchanges()
            .iter()
            .map(|it| (it.name.as_str(), it.name.clone())),
    )
}
