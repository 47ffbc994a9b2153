//! How unsaved edits would change who wants to do what.

use std::fmt;

use bevy_cif::cif::{Error, MemberId, Name, Society, Verdict};

use super::story::pairs;

/// One exchange's place among the offers of one character to another.
#[derive(Clone, PartialEq)]
pub(crate) struct Standing {
    pub exchange: Name,
    pub rank: usize,
    pub score: i64,
    pub verdict: Verdict,
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{} {:+} {}", self.rank, self.score, self.verdict)
    }
}

pub(crate) fn standings(
    society: &Society,
    initiator: MemberId,
    responder: MemberId,
) -> Result<Vec<Standing>, Error> {
    let ranked = society.offers(initiator, responder)?.into_iter().zip(1..);
    ranked
        .map(|(offer, rank)| {
            let exchange = offer.exchange().name.clone();
            Ok(Standing {
                exchange,
                rank,
                score: offer.score(),
                verdict: offer.verdict()?,
            })
        })
        .collect()
}

/// A line for each offer that comes, goes, or changes its score or answer. Changed answers come first.
pub(crate) fn impact(before: &Society, after: &Society) -> Result<Vec<String>, Error> {
    let mut lines = Vec::new();
    for (initiator, responder) in pairs(before) {
        if !after.contains(initiator) || !after.contains(responder) {
            continue;
        }
        let (old, new) = (
            standings(before, initiator, responder)?,
            standings(after, initiator, responder)?,
        );
        let gained = new
            .iter()
            .filter(|it| old.iter().all(|known| known.exchange != it.exchange));
        for exchange in old.iter().chain(gained).map(|it| &it.exchange) {
            let sides = [&old, &new].map(|all| all.iter().find(|it| it.exchange == *exchange));
            let [was, is] = sides.map(|side| side.map(|it| (it.verdict, it.score)));
            if was != is {
                let [from, to] = sides.map(|side| {
                    side.map_or_else(|| "not on offer".to_owned(), Standing::to_string)
                });
                let pair = format!("{} to {}", before.name(initiator), before.name(responder));
                let same_answer = was.map(|(verdict, _)| verdict) == is.map(|(verdict, _)| verdict);
                lines.push((
                    same_answer,
                    format!("{pair}, {exchange}: was {from}, now {to}"),
                ));
            }
        }
    }
    lines.sort_by_key(|&(same_answer, _)| same_answer);
    Ok(lines.into_iter().map(|(_, line)| line).collect())
}
