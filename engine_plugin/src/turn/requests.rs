//! Takes what the game asks for to the society that it concerns, and carries it out.

use bevy::prelude::*;
use cif_core::{Error, MemberId};

use super::{Pace, round::Round};
use crate::{
    AdvanceStep, BeginConversation, InSociety, Interrupt, LiveSociety, PlayExchange,
    ReportHappening, RequestRefused, SocialError, Speak,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Inbox>()
        .add_observer(|it: On<PlayExchange>, mut inbox: ResMut<Inbox>| {
            inbox.0.push(Request::Play(it.event().clone()))
        })
        .add_observer(|it: On<ReportHappening>, mut inbox: ResMut<Inbox>| {
            inbox.0.push(Request::Report(it.event().clone()))
        })
        .add_observer(|it: On<AdvanceStep>, mut inbox: ResMut<Inbox>| {
            inbox.0.push(Request::Advance(it.event().0))
        })
        .add_observer(|it: On<BeginConversation>, mut inbox: ResMut<Inbox>| {
            inbox.0.push(Request::Begin(it.event().clone()))
        })
        .add_observer(|it: On<Speak>, mut inbox: ResMut<Inbox>| {
            inbox.0.push(Request::Speak(it.event().clone()))
        })
        .add_observer(|it: On<Interrupt>, mut inbox: ResMut<Inbox>| {
            inbox.0.push(Request::Interrupt(it.event().0))
        });
}

pub(crate) enum Request {
    Play(PlayExchange),
    Report(ReportHappening),
    Advance(Entity),
    Begin(BeginConversation),
    Speak(Speak),
    Interrupt(Entity),
}

/// Requests wait here until newcomers of the same frame have joined.
#[derive(Resource, Default)]
pub(super) struct Inbox(Vec<Request>);

pub(super) fn deliver(
    mut commands: Commands,
    mut inbox: ResMut<Inbox>,
    membership: Query<&InSociety>,
    mut societies: Query<&mut LiveSociety>,
) {
    for request in inbox.bypass_change_detection().0.drain(..) {
        let subject = match &request {
            Request::Play(play) => Some(play.initiator),
            Request::Report(ReportHappening(report)) => report.try_map(Err::<(), Entity>).err(),
            Request::Begin(begin) => begin.participants.first().copied(),
            Request::Advance(entity)
            | Request::Speak(Speak {
                participant: entity,
                ..
            })
            | Request::Interrupt(entity) => Some(*entity),
        };
        let home = match (subject, &request) {
            (Some(society), Request::Advance(_)) => Ok(society),
            (Some(member), _) => membership
                .get(member)
                .map(|home| home.0)
                .map_err(|_| SocialError::NotAMember(member)),
            (None, _) => Err(Error::Invalid(
                "this request names nobody, so its society is unknown".to_owned(),
            )
            .into()),
        };
        match home.and_then(|home| {
            societies
                .get_mut(home)
                .map_err(|_| SocialError::NotRunning(home))
        }) {
            Ok(mut live) => live.requests.push_back(request),
            Err(error) => commands.trigger(RequestRefused::logged(None, error)),
        }
    }
}

impl LiveSociety {
    pub(super) fn carry_out(&mut self, request: Request, pace: Pace) -> Result<(), SocialError> {
        let ends_step = match request {
            Request::Play(play) => {
                let the_move = self.move_for(&play)?;
                self.play_exchange(&the_move).map(|()| {
                    (pace == Pace::Turns).then(|| vec![the_move.initiator, the_move.responder])
                })?
            }
            Request::Speak(Speak {
                participant,
                choice,
            }) => self
                .play_beat(self.member_of(participant)?, choice.as_ref())
                .map(|()| (pace == Pace::Turns).then(Vec::new))?,
            Request::Advance(_) => Some(Vec::new()),
            Request::Report(ReportHappening(report)) => {
                let report = report.try_map(|entity| self.member_of(entity))?;
                self.society_mut().report(&report)?;
                self.phase.triggers_due = true;
                None
            }
            Request::Begin(BeginConversation { name, participants }) => {
                let participants: Vec<MemberId> = participants
                    .into_iter()
                    .map(|entity| self.member_of(entity))
                    .collect::<Result<_, _>>()?;
                self.society_mut()
                    .begin(&name, &participants)
                    .map(|()| None)?
            }
            Request::Interrupt(entity) => {
                self.interrupt_conversation(self.member_of(entity)?);
                None
            }
        };
        self.phase.round = ends_step.map(Round::without);
        Ok(())
    }
}
