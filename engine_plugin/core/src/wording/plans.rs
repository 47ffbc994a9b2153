//! Says what someone means to do, and what for.

use super::{english::listed, retell};
use crate::{
    ids::MemberId,
    name::Name,
    state::{State, history::Change},
};

/// "Ann will try “Gossip” on Bob about Cy, in the hope that Bob's opinion of Cy falls".
pub(crate) fn planned(
    state: &State,
    exchange: &Name,
    [initiator, responder]: [MemberId; 2],
    third_roles: &[(Name, MemberId)],
    hopes: &[Change],
) -> String {
    let name = |member: MemberId| state.cast.name(member).to_owned();
    let mut text = format!("{} will try “{exchange}”", name(initiator));
    if responder != initiator {
        text += &format!(" on {}", name(responder));
    }
    if !third_roles.is_empty() {
        text += &format!(
            " about {}",
            listed(third_roles.iter().map(|&(_, member)| name(member)))
        );
    }
    if !hopes.is_empty() {
        text += &format!(
            ", in the hope that {}",
            listed(hopes.iter().map(|it| retell::hope(state, it)))
        );
    }
    text
}
