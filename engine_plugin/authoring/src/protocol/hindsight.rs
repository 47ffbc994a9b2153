//! Answers the requests about causes and storylines.

use std::io::Write;

use cif_core::{Connection, Error, Fact, Inquiry, MemberId, Society, inspect::matching};

use super::request::Inquired;
use crate::json::{
    self, hindsight,
    stream::{self, Failure},
};

/// The links that `follow` finds.
pub(super) fn connections(
    society: &Society,
    asked: &Inquired,
    follow: fn(&Society, &Inquiry) -> Result<Vec<Connection>, Error>,
    out: &mut impl Write,
) -> Result<(), Failure> {
    if !society.rulebook().keeps_causes() {
        let message = "this world keeps no causes; add `causes: true` to its manifest";
        return Err(Error::Invalid(message.to_owned()).into());
    }
    let mut inquiry = Inquiry::new(asked.happening).within(asked.depth.unwrap_or(usize::MAX));
    if let Some(viewer) = viewer(society, asked.viewer.as_deref())? {
        inquiry = inquiry.as_known_by(viewer);
    }
    let all = follow(society, &inquiry)?;
    stream::list(
        out,
        "links",
        all.iter().map(|it| Ok(hindsight::connection(society, it))),
    )
}

pub(super) fn origins(
    society: &Society,
    fact: &Fact,
    who: Option<&str>,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let all = society.origins(fact, viewer(society, who)?)?;
    stream::list(
        out,
        "origins",
        all.iter().map(|it| Ok(json::happening(society, it))),
    )
}

pub(super) fn storylines(
    society: &Society,
    who: Option<&str>,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let viewer = viewer(society, who)?;
    let known = society
        .storylines()
        .filter(|found| viewer.is_none_or(|viewer| society.knows_storyline(viewer, found)));
    stream::list(
        out,
        "storylines",
        known.map(|found| hindsight::storyline(society, found)),
    )
}

fn viewer(society: &Society, typed: Option<&str>) -> Result<Option<MemberId>, Error> {
    typed
        .map(|typed| matching::member(society, typed))
        .transpose()
}
