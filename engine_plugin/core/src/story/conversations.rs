//! Conversations within a story.

use super::playthrough::{Playthrough, StoryMove, StoryTurn};
use crate::{
    decide::beats::{Choice, opening},
    error::Error,
    ids::MemberId,
    name::Name,
    perform::act::Detail,
    rulebook::conversation::Conversation,
    society::Society,
};

/// The most beats of one conversation that a search or a random run follows. One may go round for ever.
pub(super) const LONGEST: usize = 32;

/// The most ways to hand out one conversation's parts that are tried.
const CASTINGS: usize = 1000;

impl Playthrough {
    /// Opens a conversation among `participants`, for one of the day's turns. A story must list it, and
    /// let the player control one of them.
    pub fn begin(&mut self, conversation: &str, participants: &[MemberId]) -> Result<(), Error> {
        self.progress
            .begin_conversation(&mut self.society, conversation, participants)
    }

    /// Plays the next beat of the conversation that `member` is in, and lets a step pass. The player
    /// chooses only for those whom they control; with no choice, the chooser draws for themselves.
    pub fn speak(&mut self, member: MemberId, choice: Option<&Choice>) -> Result<StoryTurn, Error> {
        self.progress.allow_beat(&self.society, member, choice)?;
        let played = self.society.speak(member, choice)?.played;
        let mut posts = Vec::new();
        let turn = self.end_turn(played, Detail::Full, &mut posts)?;
        Ok(StoryTurn {
            turn,
            unasked: None,
            posts,
        })
    }

    /// A [`Begin`](StoryMove::Begin) for each way in which the player could open one of the story's
    /// conversations now.
    pub fn openings(&self) -> Result<Vec<StoryMove>, Error> {
        let society = &self.society;
        let mut openings = Vec::new();
        for name in self
            .story()
            .into_iter()
            .flat_map(|story| &story.conversations)
        {
            for cast in castings(society, society.rulebook().conversation(name)?) {
                if !cast.iter().any(|&member| self.controls(member)) {
                    continue;
                }
                match opening(society.engine(), name, &cast) {
                    Ok(_) => openings.push(society.name_opening(name, &cast)),
                    Err(Error::NotOnOffer { .. }) => {}
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(openings)
    }

    /// Each way to go on with the first of the story's conversations that is open.
    pub(super) fn beats(&self) -> Result<Vec<StoryMove>, Error> {
        let society = &self.society;
        let mut all = society.conversations().iter();
        let Some(open) = all.find(|open| self.progress.holds_conversation(society, &open.name))
        else {
            return Ok(Vec::new());
        };
        let choices = if self.controls(open.chooser) {
            society.choices(open)?
        } else {
            Vec::new()
        };
        if choices.is_empty() {
            return Ok(vec![society.name_beat(open.chooser, None)]);
        }
        Ok(choices
            .iter()
            .map(|choice| society.name_beat(open.chooser, Some(choice)))
            .collect())
    }
}

/// Ways to hand out the parts among those who are free, in cast order.
fn castings(society: &Society, conversation: &Conversation) -> Vec<Vec<MemberId>> {
    let free: Vec<MemberId> = society
        .on_stage()
        .filter(|&member| society.is_free(member))
        .collect();
    let mut all = vec![Vec::new()];
    for _ in &conversation.participants {
        let longer = all.iter().flat_map(|cast: &Vec<MemberId>| {
            let others = free.iter().filter(|member| !cast.contains(member));
            others.map(|&member| [&cast[..], &[member]].concat())
        });
        all = longer.take(CASTINGS).collect();
    }
    all
}

/// Conversations as a trace holds them.
#[doc(hidden)]
impl Society {
    /// The move that opens a conversation.
    pub fn name_opening(&self, conversation: &Name, participants: &[MemberId]) -> StoryMove {
        StoryMove::Begin {
            conversation: conversation.clone(),
            participants: participants
                .iter()
                .map(|&member| self.id_of(member))
                .collect(),
        }
    }

    /// The move that plays a beat.
    pub fn name_beat(&self, member: MemberId, choice: Option<&Choice>) -> StoryMove {
        StoryMove::Speak {
            member: self.id_of(member),
            beat: choice.map(|choice| choice.beat.clone()),
            mode: choice.and_then(|choice| choice.mode.clone()),
        }
    }

    fn id_of(&self, member: MemberId) -> Name {
        self.profile(member)
            .map(|profile| profile.id.clone())
            .unwrap_or_default()
    }
}
