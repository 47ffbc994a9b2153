//! Moves and casts that were written down before a rename.

use std::borrow::Cow;

use super::Society;
use crate::{
    name::Name,
    rulebook::{formerly::today, story::NamedMove},
};

impl Society {
    /// The id that a member has now. A game may have given a former id to someone of its own.
    pub(crate) fn id_today(&self, id: &Name) -> Name {
        let state = self.state();
        match state.book.formerly.members.get(id) {
            Some(renamed) if state.cast.called(id).is_none() => renamed.clone(),
            _ => id.clone(),
        }
    }

    /// A move in today's names.
    pub(crate) fn move_today<'a>(&self, named: &'a NamedMove) -> Cow<'a, NamedMove> {
        let names = &self.state().book.formerly;
        if names.is_empty() {
            return Cow::Borrowed(named);
        }

        let roles = named.roles.iter();
        Cow::Owned(NamedMove {
            initiator: self.id_today(&named.initiator),
            responder: self.id_today(&named.responder),
            exchange: today(&names.exchanges, &named.exchange),
            roles: roles
                .map(|(role, id)| (role.clone(), self.id_today(id)))
                .collect(),
            verdict: named.verdict,
            ambition: named.ambition.clone(),
        })
    }
}
