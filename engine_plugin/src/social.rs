//! Asks societies questions in terms of entities.

use bevy::{ecs::system::SystemParam, prelude::*};
use cif_core::{Choice, MemberId, Move, Offer};

use crate::{InSociety, LiveSociety, PlayExchange};

/// Scores on demand. For anything else, [`member`](Self::member) leads to the engine's own API.
#[derive(SystemParam)]
pub struct Social<'w, 's> {
    societies: Query<'w, 's, &'static LiveSociety>,
    membership: Query<'w, 's, &'static InSociety>,
}

/// Why something could not be asked or done.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SocialError {
    /// The entity has not joined yet, has left, or is in another society.
    #[error("{0} is not a member of this society")]
    NotAMember(Entity),
    /// The entity is no society, or its world has not loaded.
    #[error("{0} is not a running society")]
    NotRunning(Entity),
    /// The engine refused.
    #[error(transparent)]
    Engine(#[from] cif_core::Error),
}

/// An [`Offer`] that can make the request to play it.
#[derive(Clone, Copy, Deref)]
pub struct SocialOffer<'a> {
    #[deref]
    offer: Offer<'a>,
    society: &'a LiveSociety,
}

impl Social<'_, '_> {
    /// A running society.
    pub fn society(&self, society: Entity) -> Result<&LiveSociety, SocialError> {
        self.societies
            .get(society)
            .map_err(|_| SocialError::NotRunning(society))
    }

    /// The society that an entity is in, and which member it is.
    pub fn member(&self, entity: Entity) -> Result<(&LiveSociety, MemberId), SocialError> {
        let society = self.society(
            self.membership
                .get(entity)
                .map_err(|_| SocialError::NotAMember(entity))?
                .0,
        )?;
        Ok((society, society.member_of(entity)?))
    }

    /// The entity of the member with this id.
    pub fn find(&self, society: Entity, id: &str) -> Result<Entity, SocialError> {
        let society = self.society(society)?;
        let member = society.member(id)?;
        society
            .entity(member)
            .ok_or(cif_core::Error::Absent(member).into())
    }

    /// The exchanges that one character could try on another, the most wanted first.
    pub fn offers(
        &self,
        initiator: Entity,
        responder: Entity,
    ) -> Result<Vec<SocialOffer<'_>>, SocialError> {
        let (society, initiator) = self.member(initiator)?;
        Ok(society
            .offers(initiator, society.member_of(responder)?)?
            .into_iter()
            .map(|offer| SocialOffer { offer, society })
            .collect())
    }

    /// What a character could say next, the most wanted first. Empty unless it is their turn in a conversation.
    pub fn choices(&self, character: Entity) -> Result<Vec<Choice>, SocialError> {
        let (society, member) = self.member(character)?;
        Ok(society
            .conversation_of(member)
            .filter(|open| open.chooser == member)
            .map_or(Ok(Vec::new()), |open| society.choices(open))?)
    }
}

impl SocialOffer<'_> {
    /// The request that plays it. Pass it to `commands.trigger`.
    pub fn play(&self) -> PlayExchange {
        self.society.request(&self.offer.to_move())
    }
}

impl LiveSociety {
    pub(crate) fn entity_or_placeholder(&self, member: MemberId) -> Entity {
        self.entity(member).unwrap_or(Entity::PLACEHOLDER)
    }

    pub(crate) fn request(&self, the_move: &Move) -> PlayExchange {
        let [initiator, responder] = [the_move.initiator, the_move.responder]
            .map(|member| self.entity_or_placeholder(member));
        let roles = the_move
            .roles
            .iter()
            .map(|(role, member)| (role.clone(), self.entity_or_placeholder(*member)))
            .collect();
        PlayExchange {
            roles,
            ..PlayExchange::new(initiator, responder, the_move.exchange.clone())
        }
    }

    pub(crate) fn move_for(&self, request: &PlayExchange) -> Result<Move, SocialError> {
        let mut the_move = Move::new(
            self.member_of(request.initiator)?,
            self.member_of(request.responder)?,
            request.exchange.clone(),
        );
        the_move.verdict = request.verdict;
        request
            .roles
            .iter()
            .try_fold(the_move, |the_move, (role, entity)| {
                Ok(the_move.with(role.clone(), self.member_of(*entity)?))
            })
    }
}
