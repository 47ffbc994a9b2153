//! What characters want and would do.

use super::{Society, offer::Offer};
use crate::{
    decide::{
        beats::{self, Choice},
        initiative::{self, Initiative},
        locked::{self, Locked},
        moves::Move,
        offer::{self, Outcomes},
        parts::part_score,
        reason::{Reason, explain, volition_grounds},
    },
    error::Error,
    eval::motive::urge,
    ids::MemberId,
    name::Name,
    perform::autonomy,
    rulebook::{logic::Role, rule::Occasion, schema::Intent},
    state::{
        cast::{NOBODY, Pair},
        conversations::OpenConversation,
    },
    wording::reasons::Obstacle,
};

/// Volitions and offers. None of these changes anything.
impl Society {
    /// The decider's volition for each of the world's [`intents`](crate::Rulebook::intents) toward
    /// another. Undirected intents are wanted toward oneself.
    pub fn volitions(&self, decider: MemberId, toward: MemberId) -> Result<Vec<i64>, Error> {
        self.volitions_toward(decider, &[toward])
    }

    /// [`volitions`](Self::volitions) toward several others, which is faster than asking for each.
    /// The list holds every intent toward the first of them, then toward the second, and so on.
    pub fn volitions_toward(
        &self,
        decider: MemberId,
        others: &[MemberId],
    ) -> Result<Vec<i64>, Error> {
        let cast = &self.state().cast;
        let decider = cast.require(decider)?;
        let intents = self.rulebook.intents().len();
        let mut all = vec![0; intents * others.len()];
        self.look(|view| {
            for (at, &other) in others.iter().enumerate() {
                let scores = &mut all[at * intents..][..intents];
                view.volitions(
                    [decider, cast.require(other)?],
                    Occasion::Initiating,
                    scores,
                );
            }
            Ok(all)
        })?
    }

    /// The reasons behind one volition, strongest first. They add up to it exactly.
    pub fn volition_reasons(
        &self,
        decider: MemberId,
        toward: MemberId,
        intent: &Intent,
    ) -> Result<Vec<Reason>, Error> {
        let pair = self.pair(decider, toward)?;
        let intent = self.rulebook.book.intent_id(intent)?;
        self.look(|view| {
            explain(
                view.state,
                volition_grounds(view, pair, intent, Occasion::Initiating),
            )
        })
    }

    /// How pressing each of a character's needs is, from 0 to 100, under the id of its type.
    pub fn urges(&self, member: MemberId) -> impl Iterator<Item = (&str, i64)> {
        let state = self.state();
        let slot = state.cast.slot(member).unwrap_or(NOBODY);
        let needs = state.book.motives.needs.iter();
        needs.map(move |need| {
            (
                state.book.schema[need.level].id.as_str(),
                urge(state, slot, need),
            )
        })
    }

    /// The exchanges that `initiator` could try on `responder`, the most wanted first. Pass the same
    /// character twice for what they could do alone. [`why_not`](Self::why_not) explains an absence.
    pub fn offers(
        &self,
        initiator: MemberId,
        responder: MemberId,
    ) -> Result<Vec<Offer<'_>>, Error> {
        self.offers_from([initiator, responder], i64::MIN)
    }

    /// Those of a pair's [`offers`](Self::offers) that score at least so much.
    pub(crate) fn offers_from(
        &self,
        pair: [MemberId; 2],
        least: i64,
    ) -> Result<Vec<Offer<'_>>, Error> {
        match offer::free_pair(self.state(), pair)? {
            Some(pair) => self
                .look(|view| offer::ranked(view, pair, least, |reached| Offer::new(self, reached))),
            None => Ok(Vec::new()),
        }
    }

    /// Every way of filling one exchange's third roles, the most wanted first.
    pub fn castings(
        &self,
        initiator: MemberId,
        responder: MemberId,
        exchange: &str,
    ) -> Result<Vec<Offer<'_>>, Error> {
        let exchange = self.rulebook.exchange(exchange)?;
        let castings = match offer::free_pair(self.state(), [initiator, responder])? {
            Some(pair) => self.look(|view| offer::castings(view, pair, exchange))?,
            None => Vec::new(),
        };
        Ok(castings
            .into_iter()
            .map(|reached| Offer::new(self, reached))
            .collect())
    }

    /// The offer that a move would play, or why there is none.
    pub fn offer(&self, the_move: &Move) -> Result<Offer<'_>, Error> {
        offer::offer_for(&self.engine, the_move).map(|reached| Offer::new(self, reached))
    }

    /// Why an exchange is not on offer between two characters, or `None` if it is.
    pub fn why_not(
        &self,
        initiator: MemberId,
        responder: MemberId,
        exchange: &str,
    ) -> Result<Option<String>, Error> {
        match self.offer(&Move::new(initiator, responder, exchange)) {
            Ok(_) => Ok(None),
            Err(Error::NotOnOffer { reason, .. }) => Ok(Some(reason)),
            Err(other) => Err(other),
        }
    }

    /// The exchanges that are not among a pair's [`offers`](Self::offers), each with its reason.
    pub fn locked_offers(
        &self,
        initiator: MemberId,
        responder: MemberId,
    ) -> Result<Vec<Locked>, Error> {
        locked::exchanges(&self.engine, [initiator, responder])
    }

    /// The outcomes that could play if `initiator` pursued one intent toward `responder`.
    pub fn outcomes(
        &self,
        initiator: MemberId,
        responder: MemberId,
        intent: &Intent,
    ) -> Result<Outcomes, Error> {
        let pair = self.pair(initiator, responder)?;
        let intent = self.rulebook.book.intent_id(intent)?;
        self.look(|view| offer::outcomes(view, pair, intent))
    }

    /// One exchange between two of those on stage, drawn in proportion to volition. If nobody
    /// wants anything, the least unwanted; `None` if nothing is on offer.
    pub fn draw_move(&self) -> Result<Option<Move>, Error> {
        self.look(initiative::draw_move)
    }

    /// What a character would start now, alone or with those within `reach`, by seeded draw.
    ///
    /// Their pace decides whether they start anything. They then make the first move of any
    /// [`plan`](Self::plan). With none, they draw a goal, and a part in a conversation that serves it;
    /// failing that, an exchange that they want.
    pub fn initiative(
        &self,
        member: MemberId,
        reach: &[MemberId],
    ) -> Result<Option<Initiative>, Error> {
        autonomy::initiative(&self.engine, member, reach, None)
    }

    /// How much a character wants each part in a conversation, in the order of its participants.
    pub fn part_scores(&self, member: MemberId, conversation: &str) -> Result<Vec<i64>, Error> {
        let member = self.state().cast.require(member)?;
        let conversation = self.rulebook.conversation(conversation)?;
        let parts = 0..conversation.participants.len() as Role;
        self.look(|view| {
            parts
                .map(|part| part_score(view, member, conversation, part))
                .collect()
        })
    }

    /// Every conversation in progress.
    pub fn conversations(&self) -> &[OpenConversation] {
        self.state().conversations.all()
    }

    /// The one conversation that a character is in.
    pub fn conversation_of(&self, member: MemberId) -> Option<&OpenConversation> {
        self.state().conversations.of(member)
    }

    /// What could play next, the most wanted first.
    pub fn choices(&self, open: &OpenConversation) -> Result<Vec<Choice>, Error> {
        beats::choices(&self.engine, open)
    }

    /// The beats that could come next if their conditions held, each with its reason.
    pub fn locked_choices(&self, open: &OpenConversation) -> Result<Vec<Locked>, Error> {
        beats::locked(&self.engine, open)
    }

    /// How much `member` wants to take one beat of a conversation with `target`: in one mode, or
    /// summed over all. `None` if it can't start, or that beat is not theirs to take next.
    pub fn beat_score(
        &self,
        conversation: &str,
        member: MemberId,
        target: MemberId,
        beat: &str,
        mode: Option<&str>,
    ) -> Result<Option<i64>, Error> {
        beats::beat_score(&self.engine, conversation, [member, target], beat, mode)
    }

    /// The first of a member's choices that is this beat, in this mode if one is given; or why there is none.
    pub(crate) fn choice(
        &self,
        member: MemberId,
        beat: &Name,
        mode: Option<&Name>,
    ) -> Result<Choice, Error> {
        let Some(open) = self.conversation_of(member) else {
            return Err(Error::Invalid(format!(
                "{} is in no conversation",
                self.name(member)
            )));
        };
        let is_meant =
            |it: &Choice| it.beat == *beat && (mode.is_none() || it.mode.as_ref() == mode);
        if let Some(choice) = self.choices(open)?.into_iter().find(is_meant) {
            return Ok(choice);
        }
        match self
            .locked_choices(open)?
            .into_iter()
            .find(|locked| locked.name == *beat)
        {
            Some(Locked { name, reason, .. }) => Err(Error::NotOnOffer { name, reason }),
            None => Err(Obstacle::NotNext.refuse(self.state(), beat)),
        }
    }

    /// The slots of two members.
    pub(crate) fn pair(&self, first: MemberId, second: MemberId) -> Result<Pair, Error> {
        let cast = &self.state().cast;
        Ok([cast.require(first)?, cast.require(second)?])
    }
}
