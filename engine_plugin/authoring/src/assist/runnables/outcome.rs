//! Previews an outcome: with a cast that comes to it if there is one, and with stand-ins if not.

use cif_core::{Exchange, MemberId, MemberKind, Name, Offer, Society, Verdict};

use super::script::{STAND_INS, script};

/// So that a large cast can't keep the editor waiting.
const MOST_PAIRS: usize = 2000;
const MOST_PLAYS: usize = 2000;

pub(super) fn preview(
    society: &Society,
    exchange: Option<&str>,
    outcome: &Name,
    verdict: Verdict,
) -> Result<String, String> {
    let book = society.rulebook();
    let mut ways: Vec<(&Exchange, &[Name])> = Vec::new();
    for candidate in book.exchanges() {
        if exchange.is_none_or(|name| candidate.name == name) {
            let namesakes = book
                .outcomes_of(candidate)
                .filter(|&(name, _)| name == outcome);
            ways.extend(namesakes.map(|(_, roles)| (candidate, roles)));
        }
    }

    let Some(&(first, roles)) = ways.first() else {
        return Err(format!("no exchange leads to `{outcome}`"));
    };
    let fitting = ways
        .iter()
        .find_map(|(exchange, _)| with_fitting_cast(society, exchange, outcome, verdict));
    match fitting {
        Some(text) => Ok(text),
        None => with_stand_ins(society, first, outcome, roles),
    }
}

fn with_fitting_cast(
    society: &Society,
    exchange: &Exchange,
    outcome: &Name,
    verdict: Verdict,
) -> Option<String> {
    let pairs = society
        .on_stage()
        .flat_map(|i| society.on_stage().map(move |r| (i, r)));
    pairs
        .take(MOST_PAIRS)
        .flat_map(|(i, r)| society.castings(i, r, &exchange.name).unwrap_or_default())
        .take(MOST_PLAYS)
        .find_map(|offer| play(society, offer, outcome, verdict))
}

/// The script of an offer, if it comes to this outcome once the responder is overruled.
fn play(society: &Society, offer: Offer, outcome: &Name, verdict: Verdict) -> Option<String> {
    let mut after = society.clone();
    let chain = after.play(&offer.to_move().with_verdict(verdict)).ok()?;
    let played = chain
        .first()
        .filter(|it| it.lineage.last() == Some(outcome))?;

    let mut cast = vec![
        (Name::from("i"), offer.initiator()),
        (Name::from("r"), offer.responder()),
    ];
    cast.extend(offer.roles());
    Some(script(&after, &cast, played))
}

fn with_stand_ins(
    society: &Society,
    exchange: &Exchange,
    outcome: &Name,
    roles: &[Name],
) -> Result<String, String> {
    // Only playing it tells which roles take items, so each set of roles is tried in turn.
    let mut first_error = None;
    for item_roles in (0..1_usize << roles.len()).take(MOST_PLAYS) {
        let cast = stand_ins(society, roles, item_roles);
        let mut after = society.clone();
        match after.force_outcome(Some(exchange.name.as_str()), outcome, &cast) {
            Ok(played) => {
                let script = script(&after, &cast, &played);
                return Ok(format!("{STAND_INS}\n{script}"));
            }
            Err(error) => {
                first_error.get_or_insert(error.to_string());
            }
        }
    }
    Err(first_error.unwrap_or_default())
}

/// A different member for each role, while they last. `item_roles` has a bit for each role.
fn stand_ins(society: &Society, roles: &[Name], item_roles: usize) -> Vec<(Name, MemberId)> {
    let of_kind = |kind: MemberKind| {
        let members = society
            .members()
            .filter(move |(_, profile)| profile.kind == kind);
        members.map(|(member, _)| member)
    };
    let mut people = of_kind(MemberKind::Character).chain(of_kind(MemberKind::Thing));
    let mut items = of_kind(MemberKind::Item);

    let mut cast = Vec::new();
    for (at, role) in roles.iter().enumerate() {
        let takes_item = item_roles & (1 << at) != 0;
        let member = if takes_item {
            items.next()
        } else {
            people.next()
        };
        cast.extend(member.map(|member| (role.clone(), member)));
    }
    cast
}
