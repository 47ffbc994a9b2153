//! Finds an earlier happening for a scene to bring up, and tells of it.

use std::sync::Arc;

use super::writer::{Parties, Writer};
use crate::{
    eval::{binding::Binding, view::View},
    ids::MemberId,
    name::Name,
    rulebook::{
        logic::{Asks, Probe, Roles, Test, roles_of},
        schema::FactType,
    },
    state::history::Happening,
};

/// A recall draws among this many of the latest happenings that fit.
const RECALLED_AMONG: usize = 3;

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

    /// The latest happenings that fit. A private one comes from the speaker's memory, true or not.
    pub(super) fn latest(&self) -> Vec<&'a Arc<Happening>> {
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
                .take(1)
                .collect();
        }
        let in_reach = state
            .history
            .iter()
            .rev()
            .take_while(|happening| happening.step >= first);
        in_reach.filter(fits).take(RECALLED_AMONG).collect()
    }

    /// Tells of a happening in its own words if it has any, and otherwise in those of the fact.
    pub(super) fn tell(
        &self,
        happening: Option<&Happening>,
        parties: Parties,
        writer: &mut Writer,
    ) {
        if let Some(Happening {
            retold: Some(retold),
            roles,
            ..
        }) = happening
        {
            return writer.push_wording(retold, roles, parties);
        }
        let kind = self.kind_told(happening);
        let change = happening.and_then(|happening| {
            happening
                .changes
                .iter()
                .find(|change| change.key == kind.key)
        });
        let first = self.members[0].or(change.map(|change| change.first));
        let second = self.members[1].or(change.and_then(|change| change.second));
        let roles: Vec<(Name, MemberId)> = [("a", first), ("b", second)]
            .into_iter()
            .filter_map(|(role, member)| Some((role.into(), member?)))
            .collect();

        let is_fall = matches!(self.test.asks, Asks::Changed(_, ..0));
        let says = if kind.flag && is_fall {
            &kind.says_not
        } else {
            &kind.says
        };
        writer.push_wording(says, &roles, parties);
        if !kind.flag {
            writer
                .text
                .push_str(if is_fall { " fell" } else { " rose" });
        }
    }

    fn fits(&self, happening: &Happening) -> bool {
        let mut writes = self
            .kinds()
            .flat_map(|kind| happening.writes(kind, self.members));
        writes.any(|(from, to)| match self.test.asks {
            Asks::Held(comparison, constant) => comparison.holds(to.into(), constant.into()),
            Asks::Changed(least, most) => (least..=most).contains(&(to - from)),
        })
    }

    /// Of a group's types, the one that the happening wrote, or else one that is so now.
    fn kind_told(&self, happening: Option<&Happening>) -> &'a FactType {
        let state = self.view.state;
        let slots = self.members.map(|member| state.cast.slot(member?));
        let is_told = |kind: &&FactType| match (happening, slots) {
            (Some(happening), _) => happening.writes(kind, self.members).next().is_some(),
            (None, [Some(first), Some(second)]) => state.value(kind.index, [first, second]) == 1,
            (None, _) => false,
        };
        self.kinds()
            .find(is_told)
            .unwrap_or(&self.view.book.schema[self.test.types[0]])
    }

    fn kinds(&self) -> impl Iterator<Item = &'a FactType> + use<'a> {
        let schema = &self.view.book.schema;
        self.test.types.iter().map(move |&of| &schema[of])
    }
}
