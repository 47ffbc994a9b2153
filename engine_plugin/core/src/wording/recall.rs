//! Finds an earlier happening for a scene to bring up, and tells of it.

use std::sync::Arc;

use super::{
    english::{
        clause::Aspect,
        messages::{CHANGED, FELL, ROSE},
    },
    facts::Flag,
    narrator::{Narrator, Who},
};
use crate::{
    eval::{binding::Binding, view::View},
    ids::MemberId,
    rulebook::{
        locale::TextKind,
        logic::{Asks, Probe, Roles, Test, roles_of},
        schema::FactType,
    },
    state::history::Happening,
};

/// What a scene wants to recall, as its speaker knows things.
pub(super) struct Recall<'a> {
    view: View<'a>,
    test: &'a Test,
    /// Whom it is about. None stands for anyone.
    members: [Option<MemberId>; 2],
}

impl<'a> Recall<'a> {
    pub(super) fn new(
        view: View<'a>,
        probe: &'a Probe,
        wildcards: Roles,
        binding: &Binding,
    ) -> Self {
        let members = probe.args.map(|term| {
            let is_wildcard = roles_of([&term]) & wildcards != 0;
            binding
                .member(term, &view.state.cast)
                .filter(|_| !is_wildcard)
        });
        Self {
            view,
            test: &probe.test,
            members,
        }
    }

    /// At most so many of the latest happenings that fit. A private one comes from the speaker's memory, true or not.
    pub(super) fn latest(&self, most: usize) -> Vec<&'a Arc<Happening>> {
        let state = self.view.state;
        let (first, last) = state.clock().steps(self.test.window);
        let fits = |happening: &&Arc<Happening>| {
            (first..=last).contains(&happening.step) && self.fits(happening)
        };

        if let Some(speaker) = self.view.viewer.filter(|_| self.test.private) {
            let remembered = state.memories.of(speaker).iter().rev();
            return remembered
                .map(|memory| &memory.happening)
                .filter(fits)
                .take(most)
                .collect();
        }
        let in_reach = state
            .history
            .iter()
            .rev()
            .take_while(|happening| happening.step >= first);
        in_reach.filter(fits).take(most).collect()
    }

    /// Tells of a happening in its own words if it has any, and otherwise in those of the fact.
    pub(super) fn tell(&self, happening: Option<&Happening>, narrator: Narrator) -> String {
        if let Some(happening) = happening.filter(|happening| self.knows_all_of(happening))
            && let Some(retold) = &happening.retold
        {
            return narrator.clause(TextKind::Retold, retold, &happening.roles);
        }

        let told = happening.and_then(|happening| self.write_in(happening));
        let members = match told {
            Some((_, members)) => self.in_order(members).map(Some),
            None => self.members,
        };
        let held = self.kind_held(members);
        let is_over = held.is_none() && !members.contains(&None);
        self.fact(
            told.map(|(kind, _)| kind).or(held),
            is_over,
            members.map(Who::from),
            narrator,
        )
    }

    /// A happening's own words may tell of more than a speaker can know of it.
    fn knows_all_of(&self, happening: &Happening) -> bool {
        let state = self.view.state;
        let Some(speaker) = self.view.viewer.and_then(|speaker| state.cast.id(speaker)) else {
            return true;
        };
        if !happening.confidants.is_empty() {
            return happening.confidants.contains(&speaker);
        }
        let is_open = happening.is_open(&state.book);
        // A private test's happening is a memory, which holds only the words that were passed on.
        is_open || self.test.private || happening.witnesses.contains(&speaker)
    }

    /// The words of one of the test's types, or else of them all.
    fn fact(
        &self,
        kind: Option<&FactType>,
        is_over: bool,
        members: [Who; 2],
        narrator: Narrator,
    ) -> String {
        let first = &self.view.book.schema[self.test.types[0]];
        let is_fall = matches!(self.test.asks, Asks::Changed(_, ..0));
        if !first.flag {
            let message = match self.test.asks {
                Asks::Held(..) => &CHANGED,
                Asks::Changed(..) if is_fall => &FELL,
                Asks::Changed(..) => &ROSE,
            };
            return narrator.say(
                message,
                &[("number", (&narrator.number(first, members)).into())],
            );
        }

        let flag = match kind.filter(|kind| kind.played.is_none()) {
            Some(kind) => Flag::of(kind),
            None => Flag {
                types: &self.test.types,
                is_alone: !self.test.binary,
            },
        };
        let aspect = match self.test.asks {
            Asks::Held(..) if is_over && !flag.is_deed(self.view.book) => Aspect::Was,
            Asks::Held(..) => Aspect::Is,
            Asks::Changed(..) if is_fall => Aspect::Ended,
            Asks::Changed(..) => Aspect::Began,
        };
        narrator.flag(flag, aspect, members)
    }

    /// A reciprocal fact may have been written the other way round.
    fn in_order(&self, [first, second]: [MemberId; 2]) -> [MemberId; 2] {
        if self.members[0] == Some(second) || self.members[1] == Some(first) {
            [second, first]
        } else {
            [first, second]
        }
    }

    fn fits(&self, happening: &Happening) -> bool {
        self.write_in(happening).is_some()
    }

    /// The type and members of a happening's first write that fits.
    fn write_in(&self, happening: &Happening) -> Option<(&'a FactType, [MemberId; 2])> {
        self.kinds().find_map(|kind| {
            let mut writes = happening.writes(kind, self.members);
            let (members, ..) = writes.find(|&(_, from, to)| match self.test.asks {
                Asks::Held(comparison, constant) => comparison.holds(to.into(), constant.into()),
                Asks::Changed(least, most) => (least..=most).contains(&(to - from)),
            })?;
            Some((kind, members))
        })
    }

    /// Of the test's flags, one that is set as the speaker knows things.
    fn kind_held(&self, members: [Option<MemberId>; 2]) -> Option<&'a FactType> {
        let cast = &self.view.state.cast;
        let [first, second] = members.map(|member| cast.slot(member?));
        let pair = [first?, second?];
        self.kinds()
            .find(|kind| self.view.value(kind.index, pair) == 1)
    }

    fn kinds(&self) -> impl Iterator<Item = &'a FactType> + use<'a> {
        let schema = &self.view.book.schema;
        self.test.types.iter().map(move |&of| &schema[of])
    }
}
