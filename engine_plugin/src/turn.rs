//! Carries out requests, lets characters act, runs triggers and advances steps.

use std::{collections::BTreeSet, time::Duration};

use bevy::{platform::time::Instant, prelude::*};
use cif_core::{Choice, Error, Initiative, MemberId, Move, OpenConversation};

use crate::{
    AdvanceStep, BeatPlayed, BeginConversation, CifSystems, ConversationEnded, ExchangePlayed,
    InSociety, Interrupt, LiveSociety, PlayExchange, ReportHappening, RequestRefused, SocialError,
    Speak, StepAdvanced, TriggerFired,
    reach::{Layout, Reaches},
};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<Pace>()
        .register_type::<Budget>()
        .register_type::<Autonomous>()
        .register_type::<crate::Reach>();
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
        })
        .add_systems(PostUpdate, (deliver, play).chain().in_set(CifSystems::Play))
        .add_systems(PostUpdate, run_triggers.in_set(CifSystems::Triggers))
        .add_systems(PostUpdate, advance.in_set(CifSystems::Advance));
}

/// When steps pass in a society.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component)]
#[non_exhaustive]
pub enum Pace {
    /// After each exchange or beat that the game asks for.
    #[default]
    Turns,
    /// Only on [`AdvanceStep`], so any number of exchanges can share a step.
    Manual,
    /// At this interval of virtual time.
    RealTime(Duration),
}

/// Makes a character choose and play for itself, once a step, among those in its [`Reach`](crate::Reach).
///
/// Characters act in cast order and by seeded draws, so the same seed gives the same story.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component)]
pub struct Autonomous;

/// Roughly how long a society may spend in one frame on autonomous characters, and again on
/// [`Volitions`](crate::Volitions). The rest waits for later frames, and so does the step.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component)]
pub struct Budget(pub Duration);

impl Budget {
    /// A test of whether the time is up, counted from now.
    pub(crate) fn start(budget: Option<&Self>) -> impl Fn() -> bool + use<> {
        let deadline = budget.and_then(|budget| Instant::now().checked_add(budget.0));
        move || deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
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
struct Inbox(Vec<Request>);

/// How far the current step has got.
#[derive(Default)]
pub(crate) struct Phase {
    waited: Duration,
    triggers_due: bool,
    /// Set while the step is ending.
    round: Option<Round>,
}

/// The autonomous characters' turns at the end of a step.
#[derive(Default)]
struct Round {
    last: Option<MemberId>,
    /// Those who have acted, or been acted on.
    busy: BTreeSet<MemberId>,
    done: bool,
}

fn deliver(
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

fn play(
    time: Option<Res<Time>>,
    mut societies: Query<(&mut LiveSociety, &Pace, Option<&Budget>)>,
    autonomous: Query<(), With<Autonomous>>,
    reaches: Reaches,
) {
    for (mut live, &pace, budget) in &mut societies {
        if let (Pace::RealTime(interval), Some(time)) = (pace, &time) {
            let phase = &mut live.bypass_change_detection().phase;
            phase.waited += time.delta();
            if phase.waited >= interval && phase.round.is_none() {
                (phase.waited, phase.round) = (
                    (phase.waited - interval).min(interval),
                    Some(Round::default()),
                );
            }
        }
        let time_is_up = Budget::start(budget);
        while live.phase.round.is_some() || !live.requests.is_empty() {
            if live.phase.round.as_ref().is_some_and(|round| !round.done) {
                let layout = (!autonomous.is_empty()).then(|| reaches.layout(&live));
                live.continue_round(
                    |entity| autonomous.contains(entity),
                    layout.as_ref(),
                    &time_is_up,
                );
            }
            if live.requests.is_empty()
                || live.phase.round.as_ref().is_some_and(|round| !round.done)
            {
                break;
            }
            // The later sets finish the last request. Earlier ones of the same frame are finished here.
            live.finish_triggers();
            live.finish_step();
            if let Some(request) = live.requests.pop_front() {
                let result = live.carry_out(request, pace);
                live.or_refuse(result);
            }
        }
    }
}

fn run_triggers(mut societies: Query<&mut LiveSociety>) {
    let due = |live: &Mut<LiveSociety>| {
        live.phase.triggers_due && live.phase.round.as_ref().is_none_or(|round| round.done)
    };
    societies
        .iter_mut()
        .filter(due)
        .for_each(|mut live| live.finish_triggers());
}

fn advance(mut societies: Query<&mut LiveSociety>) {
    societies
        .iter_mut()
        .filter(|live| live.phase.round.is_some())
        .for_each(|mut live| live.finish_step());
}

impl LiveSociety {
    fn carry_out(&mut self, request: Request, pace: Pace) -> Result<(), SocialError> {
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
        self.phase.round = ends_step.map(|busy| Round {
            busy: busy.into_iter().collect(),
            ..Round::default()
        });
        Ok(())
    }

    fn continue_round(
        &mut self,
        is_autonomous: impl Fn(Entity) -> bool,
        layout: Option<&Layout>,
        time_is_up: &impl Fn() -> bool,
    ) {
        let Some(mut round) = self.phase.round.take() else {
            return;
        };
        round.done = true;
        if let Some(layout) = layout {
            let waiting = self.on_stage().filter(|&member| {
                Some(member) > round.last && self.entity(member).is_some_and(&is_autonomous)
            });
            for (at, member) in waiting.collect::<Vec<MemberId>>().into_iter().enumerate() {
                if at > 0 && time_is_up() {
                    round.done = false;
                    break;
                }
                round.last = Some(member);
                let acted = if round.busy.contains(&member) {
                    Ok(Vec::new())
                } else {
                    self.act(member, layout, &round.busy)
                };
                round
                    .busy
                    .extend(self.or_refuse(acted).into_iter().flatten());
            }
        }
        self.phase.triggers_due = true;
        self.phase.round = Some(round);
    }

    /// Lets one character act, and returns those whom that kept busy.
    fn act(
        &mut self,
        member: MemberId,
        layout: &Layout,
        busy: &BTreeSet<MemberId>,
    ) -> Result<Vec<MemberId>, Error> {
        if self.conversation_of(member).is_none() {
            let mut reach = layout.around(self, member);
            reach.retain(|other| !busy.contains(other));
            match self.initiative(member, &reach)? {
                Some(Initiative::Exchange(it)) => {
                    return self
                        .play_exchange(&it)
                        .map(|()| vec![it.initiator, it.responder]);
                }
                Some(Initiative::Conversation {
                    name, participants, ..
                }) => self.society_mut().begin(&name, &participants)?,
                _ => {}
            }
        }
        match self
            .conversation_of(member)
            .filter(|open| open.chooser == member)
            .map(|open| open.participants.clone())
        {
            Some(participants) => self.play_beat(member, None).map(|()| participants),
            None => Ok(Vec::new()),
        }
    }

    fn play_exchange(&mut self, the_move: &Move) -> Result<(), Error> {
        for played in self.society_mut().play(the_move)? {
            let [initiator, responder] =
                [0, 1].map(|role| self.entity_or_placeholder(played.happening.roles[role].1));
            self.emit(ExchangePlayed {
                society: self.own,
                initiator,
                responder,
                played,
            });
        }
        self.phase.triggers_due = true;
        Ok(())
    }

    fn play_beat(&mut self, member: MemberId, choice: Option<&Choice>) -> Result<(), Error> {
        let open = self.conversation_of(member).cloned();
        let spoken = self.society_mut().speak(member, choice)?;
        spoken.played.into_iter().for_each(|played| {
            self.emit(BeatPlayed {
                society: self.own,
                played,
            })
        });
        open.filter(|_| spoken.ended)
            .iter()
            .for_each(|open| self.announce_end(open));
        self.phase.triggers_due = true;
        Ok(())
    }

    pub(crate) fn interrupt_conversation(&mut self, member: MemberId) {
        self.society_mut()
            .interrupt(member)
            .iter()
            .for_each(|open| self.announce_end(open));
    }

    fn announce_end(&mut self, open: &OpenConversation) {
        let participants = open
            .participants
            .iter()
            .filter_map(|&member| self.entity(member))
            .collect();
        self.emit(ConversationEnded {
            society: self.own,
            name: open.name.clone(),
            participants,
        });
    }

    fn finish_triggers(&mut self) {
        if std::mem::take(&mut self.phase.triggers_due) {
            let fired = self.society_mut().run_triggers();
            self.or_refuse(fired)
                .into_iter()
                .flatten()
                .for_each(|happening| {
                    self.emit(TriggerFired {
                        society: self.own,
                        happening,
                    })
                });
        }
    }

    fn finish_step(&mut self) {
        if self.phase.round.take_if(|round| round.done).is_some() {
            let advanced = self.society_mut().advance();
            advanced
                .timed_out
                .iter()
                .for_each(|open| self.announce_end(open));
            self.emit(StepAdvanced {
                society: self.own,
                step: self.step(),
                advanced,
            });
        }
    }
}
