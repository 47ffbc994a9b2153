//! Requests to play an exchange.

use crate::{
    error::Error, ids::MemberId, name::Name, rulebook::story::NamedMove, state::cast::Cast,
    syntax::verdict::Verdict,
};

/// A request to play an exchange. [`Offer::to_move`](crate::Offer::to_move) makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// Who starts it.
    pub initiator: MemberId,
    /// Who answers: the initiator again, under an undirected intent.
    pub responder: MemberId,
    /// The exchange's name.
    pub exchange: Name,
    /// Who fills third roles. Any left out go to the binding that scores best.
    pub roles: Vec<(Name, MemberId)>,
    /// A verdict that overrules the responder.
    pub verdict: Option<Verdict>,
    /// The id of the ambition that it is made for.
    pub ambition: Option<Name>,
}

impl Move {
    /// A move that leaves third roles and the verdict to the rules.
    pub fn new(initiator: MemberId, responder: MemberId, exchange: impl Into<Name>) -> Self {
        Self {
            initiator,
            responder,
            exchange: exchange.into(),
            roles: Vec::new(),
            verdict: None,
            ambition: None,
        }
    }

    /// Fills a third role.
    #[must_use]
    pub fn with(mut self, role: impl Into<Name>, member: MemberId) -> Self {
        self.roles.push((role.into(), member));
        self
    }

    /// Overrules the responder.
    #[must_use]
    pub fn with_verdict(self, verdict: Verdict) -> Self {
        Self {
            verdict: Some(verdict),
            ..self
        }
    }

    /// The same move with its members given by id.
    pub(crate) fn named(&self, cast: &Cast) -> NamedMove {
        let id = |member: MemberId| match cast.profile(member) {
            Some(profile) => profile.id.clone(),
            None => Name::default(),
        };
        NamedMove {
            initiator: id(self.initiator),
            responder: id(self.responder),
            exchange: self.exchange.clone(),
            roles: self
                .roles
                .iter()
                .map(|(role, member)| (role.clone(), id(*member)))
                .collect(),
            verdict: self.verdict,
            ambition: self.ambition.clone(),
        }
    }

    /// The move that a named one means in a cast.
    pub(crate) fn resolve(named: &NamedMove, cast: &Cast) -> Result<Self, Error> {
        let mut roles = Vec::new();
        for (role, id) in &named.roles {
            roles.push((role.clone(), cast.find(id)?));
        }
        Ok(Self {
            initiator: cast.find(&named.initiator)?,
            responder: cast.find(&named.responder)?,
            exchange: named.exchange.clone(),
            roles,
            verdict: named.verdict,
            ambition: named.ambition.clone(),
        })
    }
}
