//! Carries out one request.

use bevy::prelude::*;
use cif_core::{Error, MemberId, Move, Played, Report, Scene};

use super::Pace;
use crate::{
    BeginConversation, Interrupt, PlayExchange, ReportHappening, Request, SocialError, Speak,
    society::RunningItem,
};

impl RunningItem<'_, '_> {
    /// If it is refused, nothing has changed.
    pub(super) fn carry_out(
        &mut self,
        request: &Request,
        pace: Pace,
        commands: &mut Commands,
    ) -> Result<(), SocialError> {
        match request {
            Request::PlayExchange(play) => self.play_requested(play, pace)?,
            Request::ReportHappening(ReportHappening(report)) => self.report(report)?,
            Request::AdvanceStep(_) => self.end_step_without([]),
            Request::BeginConversation(begin) => self.begin_conversation(begin)?,
            Request::Speak(speak) => self.speak(speak, pace)?,
            Request::Interrupt(Interrupt(entity)) => self.interrupt(self.live.member_of(*entity)?),
            Request::BeginStory(begin) => self.begin_story(&begin.trace, commands)?,
            Request::EndDay(_) => self.end_day()?,
            Request::Undo(_) => self.undo()?,
            Request::Rewind(rewind) => self.rewind(rewind.before)?,
            Request::LoadSave(load) => self.load(&load.save, commands)?,
            Request::FindHint(find) => self.find_hint(&find.goal, commands)?,
        }
        Ok(())
    }

    /// Plays an exchange and tells of it. The triggers follow.
    pub(crate) fn play_exchange(&mut self, the_move: &Move) -> Result<Vec<Played>, Error> {
        let played = self.society_mut().play(the_move)?;
        for played in &played {
            self.outbox.played(&self.live, played.clone());
        }
        self.turn.triggers_due = true;
        Ok(played)
    }

    fn play_requested(&mut self, play: &PlayExchange, pace: Pace) -> Result<(), SocialError> {
        let the_move = self.live.move_for(play)?;
        let under_way = self.prepare_move(&the_move)?;
        let played = self.play_exchange(&the_move)?;
        self.turn.move_under_way = under_way.map(|it| it.with_played(played));

        if pace == Pace::Turns || self.story.is_some() {
            self.end_step_without([the_move.initiator, the_move.responder]);
        }
        Ok(())
    }

    fn report(&mut self, report: &Report<Entity>) -> Result<(), SocialError> {
        let report = report.try_map(|entity| self.live.member_of(entity))?;
        let happening = self.society_mut().report(&report)?.happening;
        let doer = report.doer();
        self.outbox
            .happened(&self.live, &happening, doer.as_slice(), Scene::default());
        self.turn.triggers_due = true;
        Ok(())
    }

    fn begin_conversation(&mut self, begin: &BeginConversation) -> Result<(), SocialError> {
        let members = begin.participants.iter().map(|&it| self.live.member_of(it));
        let members: Vec<MemberId> = members.collect::<Result<_, _>>()?;
        Ok(self.open_conversation(&begin.name, &members)?)
    }

    fn speak(&mut self, speak: &Speak, pace: Pace) -> Result<(), SocialError> {
        let member = self.live.member_of(speak.participant)?;
        let open = self.live.conversation_of(member).cloned();
        let under_way = self.prepare_beat(member, speak.choice.as_ref())?;
        let spoken = self.society_mut().speak(member, speak.choice.as_ref())?;
        self.turn.move_under_way = under_way.map(|it| it.with_played(spoken.played.clone()));
        for played in spoken.played {
            self.outbox.played(&self.live, played);
        }
        if let Some(open) = open.filter(|_| spoken.ended) {
            self.outbox.conversation_ended(&self.live, &open);
        }

        self.turn.triggers_due = true;
        if pace == Pace::Turns || self.turn.move_under_way.is_some() {
            self.end_step_without([]);
        }
        Ok(())
    }
}
