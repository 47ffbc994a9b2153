//! Turns what happened into events, which wait until the components show it.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use cif_core::{
    Cause, Change, Development, Direction, Happening, MemberId, Milestone, OpenConversation,
    Played, Scene,
};

use crate::{
    BeatPlayed, CastChanged, ConversationEnded, ExchangePlayed, Experienced, FactChanged,
    Involvement, LiveSociety, ReactionPlayed, Request, RequestRefused, SignalEmitted, SocialError,
    StorylineAdvanced, StorylineBegan, StorylineBrokeOff, StorylineCompleted, TriggerFired,
};

/// The events that a society has yet to trigger, in order.
#[derive(Component)]
pub(crate) struct Outbox {
    society: Entity,
    events: Vec<Box<dyn FnOnce(&mut Commands) + Send + Sync>>,
}

impl Outbox {
    pub(crate) fn new(society: Entity) -> Self {
        Self {
            society,
            events: Vec::new(),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    pub(crate) fn push<E: for<'a> Event<Trigger<'a>: Default>>(&mut self, event: E) {
        self.events
            .push(Box::new(move |commands| commands.trigger(event)));
    }

    pub(crate) fn send(&mut self, commands: &mut Commands) {
        for trigger in self.events.drain(..) {
            trigger(commands);
        }
    }

    pub(crate) fn refuse(&mut self, request: Option<Request>, error: impl Into<SocialError>) {
        let society = Some(self.society);
        self.push(RequestRefused::logged(society, request, error.into()));
    }

    /// Reports a failure that belongs to no request, and passes on a success.
    pub(crate) fn or_refuse<T>(&mut self, result: Result<T, impl Into<SocialError>>) -> Option<T> {
        result.map_err(|error| self.refuse(None, error)).ok()
    }

    /// Tells of an exchange, a beat, a completion or a reaction.
    pub(crate) fn played(&mut self, live: &LiveSociety, played: Played) {
        let society = self.society;
        let happening = played.happening.clone();
        let scene = played.scene.clone();
        let doers = live.doers(&happening);
        if let Cause::Exchange { .. } = happening.cause {
            let entity = |role: usize| live.entity(happening.roles[role].1);
            self.push(ExchangePlayed {
                society,
                initiator: entity(0).unwrap_or(Entity::PLACEHOLDER),
                responder: entity(1).unwrap_or(Entity::PLACEHOLDER),
                played,
            });
        } else if let Cause::Reaction(_) = happening.cause {
            let by = doers.first().and_then(|&by| live.entity(by));
            self.push(ReactionPlayed {
                society,
                by,
                played,
            });
        } else {
            self.push(BeatPlayed { society, played });
        }
        self.happened(live, &happening, &doers, scene);
    }

    pub(crate) fn fired(&mut self, live: &LiveSociety, happening: &Arc<Happening>) {
        self.push(TriggerFired {
            society: self.society,
            happening: happening.clone(),
        });
        self.happened(live, happening, &[], Scene::default());
    }

    pub(crate) fn conversation_ended(&mut self, live: &LiveSociety, open: &OpenConversation) {
        let participants = open.participants.iter();
        self.push(ConversationEnded {
            society: self.society,
            name: open.name.clone(),
            participants: participants.filter_map(|&it| live.entity(it)).collect(),
        });
    }

    pub(crate) fn developed(&mut self, live: &LiveSociety, developments: &[Development]) {
        let society = self.society;
        for development in developments {
            let found = development.of.clone();
            let entities = live.roster.entities_in(&found.roles);
            match development.milestone {
                Milestone::Began => self.push(StorylineBegan {
                    society,
                    found,
                    entities,
                }),
                Milestone::Completed => self.push(StorylineCompleted {
                    society,
                    found,
                    entities,
                }),
                Milestone::BrokeOff(setback) => self.push(StorylineBrokeOff {
                    society,
                    found,
                    entities,
                    setback,
                }),
                _ => self.push(StorylineAdvanced {
                    society,
                    found,
                    entities,
                }),
            }
        }
    }

    /// Tells everyone who had a part in a happening, and then tells of its effects.
    pub(crate) fn happened(
        &mut self,
        live: &LiveSociety,
        happening: &Arc<Happening>,
        doers: &[MemberId],
        scene: Scene,
    ) {
        let entities: Arc<[_]> = live.roster.entities_in(&happening.roles).into();
        let scene = Arc::new(scene);
        for (member, involvement) in involvements(happening, doers) {
            if let Some(entity) = live.entity(member) {
                self.push(Experienced {
                    entity,
                    society: self.society,
                    involvement,
                    entities: entities.clone(),
                    scene: scene.clone(),
                    happening: happening.clone(),
                });
            }
        }
        self.effects(live, happening);
    }

    /// Tells of what a happening did to facts and to the cast, and of each signal that it emitted.
    pub(crate) fn effects(&mut self, live: &LiveSociety, happening: &Arc<Happening>) {
        for change in &happening.changes {
            for change in [Some(change.clone()), mirrored(live, change)]
                .into_iter()
                .flatten()
            {
                if let Some(entity) = live.entity(change.first) {
                    self.push(FactChanged {
                        entity,
                        toward: change.second.and_then(|second| live.entity(second)),
                        society: self.society,
                        change,
                        happening: happening.clone(),
                    });
                }
            }
        }

        for signal in &happening.signals {
            self.push(SignalEmitted {
                society: self.society,
                entities: live.roster.entities_in(&signal.roles),
                signal: signal.clone(),
                happening: happening.clone(),
            });
        }
        self.cast_changes(live, happening);
        for effect in &happening.skipped {
            warn!("{:?} skipped `{effect}`", happening.cause);
        }
    }

    fn cast_changes(&mut self, live: &LiveSociety, happening: &Arc<Happening>) {
        for &change in &happening.cast_changes {
            let (society, happening) = (self.society, happening.clone());
            // A new character has no entity until the cast is published.
            let tell = move |world: &mut World| {
                let member = world
                    .get::<LiveSociety>(society)
                    .and_then(|live| live.entity(change.member()));
                world.trigger(CastChanged {
                    society,
                    change,
                    member,
                    happening,
                });
            };
            self.events
                .push(Box::new(move |commands| commands.queue(tell)));
        }

        // A conversation that is ended by its own beat is told of with that beat.
        let doers = match happening.cause {
            Cause::Beat { .. } | Cause::Completion(_) => live.doers(happening),
            _ => Vec::new(),
        };
        for open in &happening.interrupted {
            if !doers.iter().any(|doer| open.participants.contains(doer)) {
                self.conversation_ended(live, open);
            }
        }
    }
}

/// Everyone who had a part in a happening: the doers first, and otherwise in cast order.
fn involvements(happening: &Happening, doers: &[MemberId]) -> Vec<(MemberId, Involvement)> {
    let in_roles = happening.roles.iter().map(|&(_, member)| member);
    let changed = happening.changes.iter().map(|change| change.first);

    // A greater part overwrites a lesser.
    let mut parts = BTreeMap::new();
    parts.extend(
        happening
            .witnesses
            .iter()
            .map(|&it| (it, Involvement::Witnessed)),
    );
    parts.extend(
        in_roles
            .chain(changed)
            .map(|it| (it, Involvement::Underwent)),
    );
    parts.extend(doers.iter().map(|&it| (it, Involvement::Did)));

    let mut parts = Vec::from_iter(parts);
    parts.sort_by_key(|&(_, involvement)| involvement);
    parts
}

/// A change to a reciprocal fact, from the other side.
fn mirrored(live: &LiveSociety, change: &Change) -> Option<Change> {
    let second = change.second?;
    let kind = live.rulebook().fact_type(&change.key, 2).ok()?;
    (kind.direction == Direction::Reciprocal).then(|| {
        let mut mirrored = change.clone();
        mirrored.first = second;
        mirrored.second = Some(change.first);
        mirrored
    })
}
