//! Who could react to a piece of news, and which reaction of a group is best.

use std::cmp::Reverse;

use super::events::{Match, bind, matches};
use crate::{
    eval::{binding::Binding, view::View},
    ids::{MemberId, Step},
    name::Name,
    rulebook::{
        logic::{Atom, Query, Role},
        reaction::{Learnt, Reaction},
    },
    state::{
        State,
        cast::{NOBODY, Slot},
        draw::{Dice, Purpose},
        reactions::News,
    },
};

/// A reaction, and who fills its roles.
#[derive(Clone, Copy)]
pub(crate) struct Candidate<'a> {
    pub reaction: &'a Reaction,
    pub binding: Binding,
}

/// Each way to fill the roles that a reaction takes from some news, in cast order.
pub(crate) fn occasions(state: &State, reaction: &Reaction, news: &News) -> Vec<Binding> {
    let mut all = Vec::new();
    for found in matches(state, &reaction.to, reaction.roles.len(), &news.happening) {
        let binding = found.binding;
        match reaction.by {
            Some(by) => all.extend(
                knowers(state, reaction, news, &found)
                    .into_iter()
                    .filter_map(|knower| {
                        let binding = bind(state, binding, by, knower)?;
                        match reaction.from.zip(news.telling) {
                            Some((from, (teller, _))) => bind(state, binding, from, teller),
                            None => Some(binding),
                        }
                    }),
            ),
            None if news.telling.is_none() => all.push(binding),
            None => {}
        }
    }
    all.retain(|binding| has_right_sorts(state, reaction, binding));
    all.sort_unstable();
    all.dedup();
    all
}

/// Those who learn of a match by this news, in the way that the reaction asks for.
fn knowers(state: &State, reaction: &Reaction, news: &News, found: &Match) -> Vec<MemberId> {
    let happening = &news.happening;
    match (news.telling, reaction.learnt) {
        (Some(_), Some(Learnt::Seen)) | (None, Some(Learnt::Heard)) => Vec::new(),
        (Some((_, hearer)), _) => vec![hearer],
        (None, Some(Learnt::Seen)) => happening.witnesses.clone(),
        // Nobody is there to see a trigger fire, and yet everyone knows what it made public.
        (None, None) if found.is_public && happening.witnesses.is_empty() && !happening.private => {
            state
                .cast
                .on_stage()
                .map(|slot| state.cast[slot].id)
                .collect()
        }
        (None, None) => [&happening.witnesses[..], &found.concerned].concat(),
    }
}

fn has_right_sorts(state: &State, reaction: &Reaction, binding: &Binding) -> bool {
    let mut roles = reaction.given.iter().zip(binding.slots());
    roles
        .all(|(&sort, &slot)| slot != NOBODY && (sort.is_none() || sort == state.cast[slot].sort()))
}

impl<'a> Candidate<'a> {
    /// A reaction that has waited, with whoever of its members are still in the story. Its own roles
    /// may be left open, since the world may have been edited meanwhile.
    pub(crate) fn resumed(
        state: &State,
        reaction: &'a Reaction,
        roles: &[(Name, MemberId)],
    ) -> Option<Self> {
        let mut binding = Binding::EMPTY;
        for (name, member) in roles {
            if let Some(role) = reaction.roles.iter().position(|known| known == name) {
                binding.set(role as Role, state.cast.slot(*member)?);
            }
        }
        has_right_sorts(state, reaction, &binding).then_some(Self { reaction, binding })
    }

    /// Who reacts, unless the world does.
    pub(crate) fn reactor(&self, state: &State) -> Option<Slot> {
        self.reaction
            .by
            .map(|by| self.binding.resolve(by, &state.cast))
    }

    /// Each way to fill its open roles under which it could fire now, in cast order.
    pub(crate) fn completions(self, view: View) -> Vec<Self> {
        let Self { reaction, binding } = self;
        if !self.is_ready(view.state) {
            return Vec::new();
        }
        let all = self.view(view).all(&reaction.when, &binding);
        all.into_iter()
            .map(|binding| Self { reaction, binding })
            .collect()
    }

    /// How one that has waited fires, if it still can. Its chances have come up already.
    pub(crate) fn when_due(self, view: View) -> Option<Self> {
        let Self { reaction, binding } = self;
        let when = &reaction.when;
        let conditions = when
            .conditions()
            .filter(|(atom, _)| !matches!(atom, Atom::Chance { .. }));
        let filled = (0..reaction.roles.len() as Role).filter(|&role| binding.get(role) != NOBODY);
        let rest = Query::new(
            conditions.collect(),
            when.free.clone(),
            when.apart,
            when.span,
        )
        .given(filled.map(|role| 1 << role).sum());
        let binding = *self.view(view).all(&rest, &binding).first()?;
        self.is_ready(view.state)
            .then_some(Self { reaction, binding })
    }

    /// Whether it can still fire, with all its roles filled.
    pub(crate) fn holds(&self, view: View) -> bool {
        let mut atoms = self.reaction.when.atoms.iter();
        self.is_ready(view.state) && atoms.all(|atom| self.view(view).holds(atom, &self.binding))
    }

    /// Whether whoever reacts is on stage, and their cooldown has passed.
    fn is_ready(&self, state: &State) -> bool {
        let is_there = self
            .reactor(state)
            .is_none_or(|by| by != NOBODY && state.cast[by].is_on_stage());
        is_there
            && self
                .fired_at(state)
                .is_none_or(|step| state.now - step >= self.reaction.cooldown)
    }

    fn fired_at(&self, state: &State) -> Option<Step> {
        let by = self.reactor(state).and_then(|by| state.cast.id(by));
        state.reactions.fired_at(&self.reaction.name, by)
    }

    /// The view of whoever reacts.
    pub(crate) fn view<'v>(&self, truth: View<'v>) -> View<'v> {
        truth.seen_by_or_true(self.reactor(truth.state))
    }
}

/// The best score wins; then whichever fired longest ago or never; then a seeded draw.
pub(crate) fn best<'a>(view: View, candidates: &[Candidate<'a>]) -> Option<Candidate<'a>> {
    let merit = |candidate: &Candidate| {
        let score = candidate
            .view(view)
            .total(&candidate.reaction.rules, &candidate.binding);
        (score, Reverse(candidate.fired_at(view.state)))
    };
    let mut all: Vec<_> = candidates.iter().map(|it| (merit(it), *it)).collect();
    let best = all.iter().map(|&(merit, _)| merit).max()?;
    all.retain(|&(merit, _)| merit == best);
    Dice::new(view.state, Purpose::Reaction)
        .pick(0, &all)
        .map(|&(_, candidate)| candidate)
}
