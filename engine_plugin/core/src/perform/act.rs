//! The one runner behind outcomes, beats, reactions and reports.

use std::sync::Arc;

use super::{chronicle, effects};
use crate::{
    decide::{offer::Response, scene::choose},
    error::Error,
    eval::{Engine, binding::Binding},
    ids::MemberId,
    name::Name,
    rulebook::{
        Witnesses,
        cause::{Basis, Cause},
        logic::{Role, Sort},
        rule::Act,
    },
    state::{
        State,
        cast::{Cast, Slot},
        history::{Happening, Topic},
        link::{Citation, Link},
    },
    wording::scene::{Scene, stage},
};

/// An outcome, a beat or a reaction that has played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played {
    /// Its entry in history: who, what, and what changed.
    pub happening: Arc<Happening>,
    /// What was said.
    pub scene: Scene,
    /// For an exchange, how the responder took it.
    pub response: Option<Response>,
    /// For an exchange, the names of the nodes from the root of its tree to the outcome.
    pub lineage: Vec<Name>,
}

/// Whether anyone will read about it. Either way the story is the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    Full,
    Bare,
}

/// An act, and who plays it.
pub(super) struct Performance<'a> {
    pub cause: Cause,
    pub act: &'a Act,
    pub roles: &'a [Name],
    pub binding: Binding,
    /// Those who take part. The first is where it happens.
    pub present: &'a [MemberId],
    /// Nobody else sees it.
    pub private: bool,
    pub origin: Origin,
}

/// Where a performance comes from.
#[derive(Default)]
pub(super) struct Origin {
    pub links: Vec<Link>,
    pub ambition: Option<Citation>,
}

impl From<Vec<Link>> for Origin {
    fn from(links: Vec<Link>) -> Self {
        Self {
            links,
            ambition: None,
        }
    }
}

impl Performance<'_> {
    /// Words the scene as things stand, applies the effects, and logs it for all who saw.
    pub(super) fn play(mut self, engine: &mut Engine, detail: Detail) -> Result<Played, Error> {
        let state = engine.state();
        let mut draft = Happening::draft(
            state.now,
            self.cause.clone(),
            self.binding.named(self.roles, &state.cast),
        );
        draft.witnesses = self.witnesses(state);
        draft.retold.clone_from(&self.act.retold);
        draft.private = self.private;
        draft.links = std::mem::take(&mut self.origin.links);
        draft.ambition = self.origin.ambition.take().map(Box::new);

        // History holds a scene's topics, so they are found even if nobody reads it.
        let mut scene = Scene::default();
        if detail == Detail::Full || !self.act.script.topics.is_empty() {
            let staged = engine.look(|view| stage(view, &self.act.script, &self.binding))?;
            scene = staged.scene;
            draft.topics = staged.topics;
            for &(_, topic) in &draft.topics {
                if let Topic::Happening(recalled) = topic
                    && engine.state().history.get(recalled).is_some()
                {
                    draft.links.push(Link::new(recalled, Basis::Retelling));
                }
            }
        }

        if detail == Detail::Full && !self.act.variants.is_empty() {
            scene = self.variant(engine)?;
        }

        effects::apply(engine, &self.act.effects, &self.binding, &mut draft);
        engine.write(|state| {
            note_played(state, &draft);
            state.moves += 1;
        });
        let happening = chronicle::log(engine, draft);
        Ok(Played {
            happening,
            scene,
            response: None,
            lineage: Vec::new(),
        })
    }

    /// Words one of several scenes. History keeps nothing of it, so that any would give the same story.
    fn variant(&self, engine: &mut Engine) -> Result<Scene, Error> {
        let scene = engine
            .look(|view| {
                // Whoever reacts does so to what they know.
                let reactor = self
                    .present
                    .first()
                    .filter(|_| self.is_by_reactor(view.state));
                let viewer = reactor.and_then(|&member| view.state.cast.slot(member));
                let (variant, binding) = choose(
                    view.seen_by_or_true(viewer),
                    &self.act.variants,
                    &self.binding,
                )?;
                Some(Scene {
                    id: Some(variant.id.clone()),
                    ..stage(view, &variant.script, &binding).scene
                })
            })?
            .unwrap_or_default();
        if let Some(id) = &scene.id {
            engine.write(|state| state.scenes.note(id.clone()));
        }
        Ok(scene)
    }

    fn is_by_reactor(&self, state: &State) -> bool {
        matches!(&self.cause, Cause::Reaction(name) if state.book.reaction(name).is_some_and(|it| it.by.is_some()))
    }

    /// Those who take part or have a line, and any onlookers.
    fn witnesses(&self, state: &State) -> Vec<MemberId> {
        let mut witnesses = self.present.to_vec();
        let speakers = self.act.script.lines.iter().filter_map(|line| line.speaker);
        witnesses.extend(speakers.filter_map(|speaker| self.binding.member(speaker, &state.cast)));

        let host = self.present.first().and_then(|&host| state.cast.slot(host));
        if let Some(host) = host.filter(|_| !self.private) {
            witnesses.extend(
                onlookers(state, host)
                    .into_iter()
                    .map(|slot| state.cast[slot].id),
            );
        }
        witnesses
    }
}

/// A different member for each of the `wanted` roles, for a rehearsal. Those on stage come first, and
/// the `taken` have parts already.
pub(super) fn stand_ins(
    cast: &Cast,
    names: &[Name],
    wanted: impl Iterator<Item = (Role, Sort)>,
    taken: &[Slot],
) -> Result<Binding, Error> {
    let mut binding = Binding::EMPTY;
    for (role, sort) in wanted {
        let free = cast
            .of_sort(sort)
            .filter(|member| !binding.slots().contains(member) && !taken.contains(member));
        let Some(stand_in) = free.min_by_key(|&member| !cast[member].is_on_stage()) else {
            let role = &names[usize::from(role)];
            return Err(Error::Invalid(format!("nobody is left to be `{role}`")));
        };
        binding.set(role, stand_in);
    }
    Ok(binding)
}

/// Applies effects that the world's author wrote for one moment, and returns their happening.
pub(crate) fn draft_authored(engine: &mut Engine, act: &Act, binding: &Binding) -> Happening {
    let mut draft = Happening::draft(engine.state().now, Cause::Authored, Vec::new());
    effects::apply(engine, &act.effects, binding, &mut draft);
    draft
}

/// Keeps what `played` conditions and freshness need to know about an exchange.
pub(super) fn note_played(state: &mut State, draft: &Happening) {
    if let Cause::Exchange {
        exchange,
        outcome,
        verdict,
    } = &draft.cause
        && let Some(position) = state.book.exchange_position(exchange)
        && let Some([Some(initiator), Some(responder)]) = draft
            .players()
            .map(|players| players.map(|member| state.cast.slot(member)))
    {
        let of = state.book.schema.played(position, *verdict);
        state.record(of, [initiator, responder], [0, 1], None);
        state
            .seen
            .insert_mut((exchange.clone(), outcome.clone()), state.now);
    }
}

/// Those who see what happens where a member is.
fn onlookers(state: &State, host: Slot) -> Vec<Slot> {
    match state.book.settings.witnesses {
        Witnesses::Involved => Vec::new(),
        Witnesses::OnStage => state.cast.on_stage().collect(),
        Witnesses::Sharing(at) => {
            let is_at = |member: Slot, place: Slot| {
                member != place && state.value(at, [member, place]) == 1
            };
            // A flag that is set by default holds with no fact to say so.
            if state.book.schema[at].default == 1 {
                let places = || state.cast.present().map(|(place, _)| place);
                let is_near =
                    |&other: &Slot| places().any(|place| is_at(host, place) && is_at(other, place));
                return state.cast.on_stage().filter(is_near).collect();
            }
            let mut onlookers = Vec::new();
            for (place, _) in state
                .facts
                .held_by(host)
                .filter(|&(place, _)| is_at(host, place))
            {
                let visitors = state.facts.holders(place).iter().copied();
                onlookers.extend(
                    visitors
                        .filter(|&other| state.cast[other].is_on_stage() && is_at(other, place)),
                );
            }
            onlookers
        }
    }
}
