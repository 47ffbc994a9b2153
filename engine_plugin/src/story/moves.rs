//! Follows one move through the stages, until it can join the past moves.
//!
//! In a story these are the parts of [`Playthrough::take_turn`](cif_core::Playthrough::take_turn),
//! in the same order, so that a trace replays and the planner's lines hold.

use cif_core::{
    Advanced, Choice, Error, MemberId, Move, Name, PastMove, Played, Playthrough, StoryMove,
    StoryTurn, Turn,
};

use crate::{MoveMade, society::RunningItem};

/// A move whose turn, or the unasked one after it, is not over.
pub(crate) struct MoveUnderWay {
    past_move: PastMove,
    result: StoryTurn,
    /// What someone will do unasked in the next pass.
    unasked: Option<Move>,
}

impl MoveUnderWay {
    pub(crate) fn with_played(mut self, played: Vec<Played>) -> Self {
        self.result.turn.played = played;
        self
    }

    /// How things stood before it.
    pub(crate) fn before(&self) -> &Playthrough {
        &self.past_move.before
    }

    /// The turn that is being played.
    fn turn(&mut self) -> &mut Turn {
        self.result
            .unasked
            .as_mut()
            .unwrap_or(&mut self.result.turn)
    }
}

impl RunningItem<'_, '_> {
    /// Checks that the story allows a move, and notes how things stand if it may be taken back.
    pub(crate) fn prepare_move(&self, the_move: &Move) -> Result<Option<MoveUnderWay>, Error> {
        if let Some(story) = &self.story {
            story.progress.allow_turn(&self.live, the_move)?;
        } else if self.past.is_none() {
            return Ok(None);
        }
        let made = StoryMove::Play(self.live.name_move(the_move));
        Ok(Some(self.under_way(made)))
    }

    /// As [`prepare_move`](Self::prepare_move), for a beat of one of the story's own conversations.
    pub(crate) fn prepare_beat(
        &self,
        member: MemberId,
        choice: Option<&Choice>,
    ) -> Result<Option<MoveUnderWay>, Error> {
        let Some((story, open)) = self.story.as_ref().zip(self.live.conversation_of(member)) else {
            return Ok(None);
        };
        if !story.progress.holds_conversation(&self.live, &open.name) {
            return Ok(None);
        }
        story.progress.allow_beat(&self.live, member, choice)?;
        Ok(Some(self.under_way(self.live.name_beat(member, choice))))
    }

    /// Opens a conversation. One of the story's own is a move, and takes a turn.
    pub(crate) fn open_conversation(
        &mut self,
        name: &Name,
        members: &[MemberId],
    ) -> Result<(), Error> {
        let before = self.playthrough();
        let story = self.story.as_mut();
        let Some(story) = story.filter(|it| it.progress.holds_conversation(before.society(), name))
        else {
            return self.society_mut().begin(name, members);
        };
        story
            .progress
            .begin_conversation(self.live.society_mut(), name, members)?;
        let made = self.live.name_opening(name, members);
        self.remember(PastMove::new(before, made));
        Ok(())
    }

    fn under_way(&self, made: StoryMove) -> MoveUnderWay {
        MoveUnderWay {
            past_move: PastMove::new(self.playthrough(), made),
            result: StoryTurn::default(),
            unasked: None,
        }
    }

    pub(crate) fn unasked_turn_may_follow(&self) -> bool {
        let story = self.story.as_ref();
        self.turn.move_under_way.is_some()
            && story.is_some_and(|story| story.progress.warning(&self.live).is_some())
    }

    pub(crate) fn record_aftermath(&mut self, aftermath: Turn) {
        let Some(under_way) = &mut self.turn.move_under_way else {
            return;
        };
        under_way.turn().triggered = aftermath.triggered;
        under_way.turn().reactions = aftermath.reactions;
        under_way.turn().storylines = aftermath.storylines;
        if let Some(story) = &mut self.story {
            let posts = self.outbox.or_refuse(story.progress.draw_posts(&self.live));
            under_way.result.posts.extend(posts.unwrap_or_default());
        }

        // At some paces no step follows.
        if self.turn.is_settled() {
            self.finish_move();
        }
    }

    pub(crate) fn record_step(&mut self, advanced: Advanced) {
        let Some(under_way) = &mut self.turn.move_under_way else {
            return;
        };
        under_way.turn().advanced = advanced;

        let is_exchange = matches!(under_way.past_move.made, StoryMove::Play(_));
        let was_asked = is_exchange && under_way.result.unasked.is_none();
        if let Some(story) = self.story.as_mut().filter(|_| was_asked) {
            under_way.unasked = story.progress.count_turn(&self.live);
            if under_way.unasked.is_some() {
                return;
            }
            self.outbox.or_refuse(story.progress.warn(&self.live));
        }
        self.finish_move();
    }

    /// Plays the turn of someone who had warned that they would act.
    pub(crate) fn play_unasked_turn(&mut self) {
        let under_way = self.turn.move_under_way.as_mut();
        let Some(the_move) = under_way.and_then(|it| it.unasked.take()) else {
            return self.finish_move();
        };
        // An observer of the last turn may have put it out of the question.
        let Ok(played) = self.play_exchange(&the_move) else {
            return self.finish_move();
        };

        if let Some(under_way) = &mut self.turn.move_under_way {
            under_way.result.unasked.insert(Turn::default()).played = played;
        }
        self.end_step_without([the_move.initiator, the_move.responder]);
    }

    fn finish_move(&mut self) {
        if let Some(mut under_way) = self.turn.move_under_way.take() {
            under_way.past_move.result = Some(under_way.result);
            self.remember(under_way.past_move);
        }
    }

    /// Adds a finished move to the past ones, and tells of it.
    pub(super) fn remember(&mut self, past_move: PastMove) {
        if let Some(past) = &mut self.past {
            self.outbox.push(MoveMade {
                society: self.entity,
                position: past.len(),
                past_move: past_move.clone(),
            });
            past.push(past_move);
        }
    }
}
