//! Takes what the game asks for to the society that it concerns.

use std::collections::VecDeque;

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use cif_core::Error;

use crate::{
    AdvanceStep, BeginStory, EndDay, FindHint, InSociety, Interrupt, LiveSociety, LoadSave,
    ReportHappening, Request, RequestRefused, Rewind, SocialError, Undo,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Inbox>();
    listen(app, Request::PlayExchange);
    listen(app, Request::ReportHappening);
    listen(app, Request::AdvanceStep);
    listen(app, Request::BeginConversation);
    listen(app, Request::Speak);
    listen(app, Request::Interrupt);
    listen(app, Request::BeginStory);
    listen(app, Request::EndDay);
    listen(app, Request::Undo);
    listen(app, Request::Rewind);
    listen(app, Request::LoadSave);
    listen(app, Request::FindHint);
}

fn listen<E: Event + Clone>(app: &mut App, wrap: fn(E) -> Request) {
    app.add_observer(move |request: On<E>, mut inbox: ResMut<Inbox>| {
        inbox.0.push(wrap(request.event().clone()));
    });
}

/// Requests wait here until newcomers of the same frame have joined. It is emptied once a frame, so
/// an observer that answers each event with a request can't hold a frame for ever.
#[derive(Resource, Default)]
pub(crate) struct Inbox(Vec<Request>);

/// What a society has been asked for.
#[derive(Component, Default)]
pub(crate) struct Requests {
    pub waiting: VecDeque<Request>,
    /// The one that is passing through the stages.
    pub current: Option<Request>,
}

impl Inbox {
    /// Whether a society is about to take up another story, which may have another cast.
    pub(crate) fn will_restart(&self, society: Entity, delivered: &Requests) -> bool {
        let mut all = self.0.iter().chain(&delivered.waiting);
        all.any(|it| it.restarts() && it.addressee() == Some(Addressee::Society(society)))
    }
}

/// How a request says which society it is for.
#[derive(PartialEq)]
enum Addressee {
    Society(Entity),
    Member(Entity),
}

impl Request {
    fn addressee(&self) -> Option<Addressee> {
        let member = match self {
            Self::PlayExchange(play) => play.initiator,
            Self::ReportHappening(ReportHappening(report)) => {
                report.try_map(Err::<(), Entity>).err()?
            }
            Self::BeginConversation(begin) => *begin.participants.first()?,
            Self::Speak(speak) => speak.participant,
            Self::Interrupt(Interrupt(member)) => *member,
            Self::AdvanceStep(AdvanceStep(society))
            | Self::BeginStory(BeginStory { society, .. })
            | Self::EndDay(EndDay(society))
            | Self::Undo(Undo(society))
            | Self::Rewind(Rewind { society, .. })
            | Self::LoadSave(LoadSave { society, .. })
            | Self::FindHint(FindHint { society, .. }) => {
                return Some(Addressee::Society(*society));
            }
        };
        Some(Addressee::Member(member))
    }

    pub(super) fn restarts(&self) -> bool {
        matches!(self, Self::BeginStory(_) | Self::LoadSave(_))
    }
}

pub(super) fn deliver(
    mut commands: Commands,
    mut inbox: ResMut<Inbox>,
    homes: Query<&InSociety, Allow<Disabled>>,
    mut societies: Query<(&mut Requests, Has<LiveSociety>)>,
) {
    for request in inbox.bypass_change_detection().0.drain(..) {
        let society = match request.addressee() {
            Some(Addressee::Society(society)) => Ok(society),
            Some(Addressee::Member(member)) => match homes.get(member) {
                Ok(home) => Ok(home.0),
                Err(_) => Err(SocialError::NotAMember(member)),
            },
            None => {
                let message = "this request names nobody, so its society is unknown";
                Err(Error::Invalid(message.to_owned()).into())
            }
        };

        // A request that restarts a society waits for it to load, and so do any behind that one.
        let queue = society.and_then(|society| match societies.get_mut(society) {
            Ok((queue, runs)) if runs || request.restarts() || !queue.waiting.is_empty() => {
                Ok(queue)
            }
            _ => Err(SocialError::NotRunning(society)),
        });
        match queue {
            Ok(mut queue) => queue.waiting.push_back(request),
            Err(error) => commands.trigger(RequestRefused::logged(None, Some(request), error)),
        }
    }
}
