//! Says what someone means to do, and what for.

use super::{
    english::messages::{PLAN_ABOUT, PLAN_ALONE, PLAN_HOPE, PLAN_WITH},
    narrator::Narrator,
    retell,
};
use crate::{ids::MemberId, name::Name, rulebook::locale::TextKind, state::history::Change};

/// "Ann will try “Gossip” on Bob about Cy, in the hope that Bob's opinion of Cy falls".
pub(crate) fn planned(
    narrator: Narrator,
    exchange: &Name,
    [initiator, responder]: [MemberId; 2],
    third_roles: &[(Name, MemberId)],
    hopes: &[Change],
) -> String {
    let exchange = narrator.plain(TextKind::Title, exchange);
    let message = if responder == initiator {
        &PLAN_ALONE
    } else {
        &PLAN_WITH
    };
    let mut text = narrator.say(
        message,
        &[
            ("a", initiator.into()),
            ("b", responder.into()),
            ("exchange", exchange.into()),
        ],
    );

    if !third_roles.is_empty() {
        let others = narrator.listed(
            third_roles
                .iter()
                .map(|&(_, member)| narrator.name(member).into_owned()),
        );
        text = narrator.say(
            &PLAN_ABOUT,
            &[("move", (&text).into()), ("others", (&others).into())],
        );
    }
    if !hopes.is_empty() {
        let hopes = narrator.listed(hopes.iter().map(|it| retell::hope(narrator, it)));
        text = narrator.say(
            &PLAN_HOPE,
            &[("move", (&text).into()), ("clause", (&hopes).into())],
        );
    }
    text
}
