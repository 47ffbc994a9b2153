//! Asks societies questions in terms of entities.

use bevy::{
    ecs::{entity_disabling::Disabled, system::SystemParam},
    prelude::*,
};
use cif_core::{Choice, Locked, MemberId, Move, Offer, OpenConversation, Playthrough, SavedStory};

use crate::{
    InSociety, LiveSociety, LiveStory, PastMoves, PlayExchange, Request,
    turn::{Requests, TurnState},
};

/// Scores on demand. For anything else, [`member`](Self::member) leads to the engine's own API.
#[derive(SystemParam)]
pub struct Social<'w, 's> {
    societies: Query<'w, 's, &'static LiveSociety>,
    stories: Query<'w, 's, (&'static LiveStory, &'static PastMoves)>,
    requests: Query<'w, 's, &'static Requests>,
    turns: Query<'w, 's, &'static TurnState>,
    membership: Query<'w, 's, &'static InSociety, Allow<Disabled>>,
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
    /// The member has no entity: they are away, or the game has yet to bring one.
    #[error("`{0}` has no entity at the moment")]
    NoEntity(cif_core::Name),
    /// The society has no story, or none with days left.
    #[error("{0} is not in the middle of a story")]
    NoStory(Entity),
    /// The society keeps no [`PastMoves`].
    #[error("{0} keeps no moves to take back; give it `PastMoves`")]
    NoPastMoves(Entity),
    /// There is no past move at this position.
    #[error("there is no move {0} to take back")]
    NoSuchMove(usize),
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
        let home = self.membership.get(entity);
        let home = home.map_err(|_| SocialError::NotAMember(entity))?;
        let society = self.society(home.0)?;
        Ok((society, society.member_of(entity)?))
    }

    /// The entity of the member with this id.
    pub fn find(&self, society: Entity, id: &str) -> Result<Entity, SocialError> {
        let society = self.society(society)?;
        let member = society.member(id)?;
        let entity = society.entity(member);
        entity.ok_or_else(|| SocialError::NoEntity(id.into()))
    }

    /// The exchanges that one character could try on another, the most wanted first.
    pub fn offers(
        &self,
        initiator: Entity,
        responder: Entity,
    ) -> Result<Vec<SocialOffer<'_>>, SocialError> {
        let (society, initiator) = self.member(initiator)?;
        let offers = society.offers(initiator, society.member_of(responder)?)?;
        Ok(society.wrap(offers))
    }

    /// The offer that a request would play, for its reasons and its preview, or why there is none.
    pub fn offer(&self, request: &PlayExchange) -> Result<SocialOffer<'_>, SocialError> {
        let (society, _) = self.member(request.initiator)?;
        let offer = society.offer(&society.move_for(request)?)?;
        Ok(SocialOffer { offer, society })
    }

    /// Every way of filling one exchange's third roles, the most wanted first.
    pub fn castings(
        &self,
        initiator: Entity,
        responder: Entity,
        exchange: &str,
    ) -> Result<Vec<SocialOffer<'_>>, SocialError> {
        let (society, initiator) = self.member(initiator)?;
        let castings = society.castings(initiator, society.member_of(responder)?, exchange)?;
        Ok(society.wrap(castings))
    }

    /// The exchanges that are not among a pair's [`offers`](Self::offers), each with its reason.
    pub fn locked_offers(
        &self,
        initiator: Entity,
        responder: Entity,
    ) -> Result<Vec<Locked>, SocialError> {
        let (society, initiator) = self.member(initiator)?;
        Ok(society.locked_offers(initiator, society.member_of(responder)?)?)
    }

    /// Whose turn it is in the conversation that a character is in, if they are in one.
    pub fn speaker(&self, participant: Entity) -> Option<Entity> {
        let (society, member) = self.member(participant).ok()?;
        society.entity(society.conversation_of(member)?.chooser)
    }

    /// What a character could say next, the most wanted first. Empty unless it is their turn in a conversation.
    pub fn choices(&self, character: Entity) -> Result<Vec<Choice>, SocialError> {
        let (society, member) = self.member(character)?;
        match society.waiting_for(member) {
            Some(open) => Ok(society.choices(open)?),
            None => Ok(Vec::new()),
        }
    }

    /// What a character could say next if things were otherwise, each with its reason.
    pub fn locked_choices(&self, character: Entity) -> Result<Vec<Locked>, SocialError> {
        let (society, member) = self.member(character)?;
        match society.waiting_for(member) {
            Some(open) => Ok(society.locked_choices(open)?),
            None => Ok(Vec::new()),
        }
    }

    /// A society's story as it stands: its day, turns left, goals, tip and ending. It is a cheap
    /// copy, so playing on it is a preview.
    pub fn story(&self, society: Entity) -> Result<Playthrough, SocialError> {
        let live = self.society(society)?;
        let (story, _) = self.story_of(society)?;
        Ok(story.playthrough(live))
    }

    /// All that [`LoadSave::story`](crate::LoadSave::story) needs to resume a society's story. A move
    /// is in it from [`MoveMade`](crate::MoveMade) on, and never by halves.
    pub fn save_story(&self, society: Entity) -> Result<SavedStory, SocialError> {
        let live = self.society(society)?;
        let (story, past) = self.story_of(society)?;
        let turn = self.turns.get(society).ok();
        Ok(match turn.and_then(|turn| turn.move_under_way.as_ref()) {
            Some(under_way) => story.save(under_way.before(), past),
            None => story.save(&story.playthrough(live), past),
        })
    }

    /// For a system in [`AfterStage`](crate::AfterStage), the request that is passing through a
    /// society's stages, from [`Play`](crate::CifSystems::Play) on. None if it was refused.
    pub fn current_request(&self, society: Entity) -> Option<&Request> {
        self.requests.get(society).ok()?.current.as_ref()
    }

    fn story_of(&self, society: Entity) -> Result<(&LiveStory, &PastMoves), SocialError> {
        let story = self.stories.get(society);
        story.map_err(|_| SocialError::NoStory(society))
    }
}

impl SocialOffer<'_> {
    /// The request that plays it. Pass it to `commands.trigger`.
    pub fn play(&self) -> PlayExchange {
        self.society.request(&self.offer.to_move())
    }
}

/// Between the engine's moves and the plugin's requests.
impl LiveSociety {
    pub(crate) fn request(&self, the_move: &Move) -> PlayExchange {
        let entity = |member| self.entity(member).unwrap_or(Entity::PLACEHOLDER);
        let mut request = PlayExchange::new(
            entity(the_move.initiator),
            entity(the_move.responder),
            the_move.exchange.clone(),
        );
        for (role, member) in &the_move.roles {
            if let Some(entity) = self.entity(*member) {
                request.roles.push((role.clone(), entity));
            } else if let Some(profile) = self.profile(*member) {
                request.unembodied.push((role.clone(), profile.id.clone()));
            }
        }
        request
    }

    pub(crate) fn move_for(&self, request: &PlayExchange) -> Result<Move, SocialError> {
        let mut the_move = Move::new(
            self.member_of(request.initiator)?,
            self.member_of(request.responder)?,
            request.exchange.clone(),
        );
        the_move.verdict = request.verdict;
        for (role, entity) in &request.roles {
            the_move = the_move.with(role.clone(), self.member_of(*entity)?);
        }
        for (role, id) in &request.unembodied {
            if request.roles.iter().all(|(filled, _)| filled != role) {
                the_move = the_move.with(role.clone(), self.member(id)?);
            }
        }
        Ok(the_move)
    }

    fn wrap<'a>(&'a self, offers: Vec<Offer<'a>>) -> Vec<SocialOffer<'a>> {
        let society = self;
        let offers = offers.into_iter();
        offers.map(|offer| SocialOffer { offer, society }).collect()
    }

    /// The conversation in which it is a member's turn.
    fn waiting_for(&self, member: MemberId) -> Option<&OpenConversation> {
        self.conversation_of(member)
            .filter(|open| open.chooser == member)
    }
}
