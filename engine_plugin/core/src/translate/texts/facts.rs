//! Lists the ways of saying each fact.

use std::collections::BTreeSet;

use super::{List, Usage};
use crate::{
    name::Name,
    rulebook::{
        Book,
        locale::TextKind,
        schema::{FactType, TypeId},
    },
    wording::{
        english::{
            clause::{Aspect, without_verb_tags},
            facts::number,
            messages,
        },
        facts::Flag,
    },
};

impl List<'_> {
    pub(super) fn facts(&mut self) {
        let book = self.book;
        let needs = book
            .motives
            .needs
            .iter()
            .flat_map(|need| [need.level, need.intensity]);
        let needs = BTreeSet::from_iter(needs);
        for kind in book.types() {
            let owner = format!("the type {}", kind.key);
            self.plain(&kind.title, &owner).near = Some(kind.span);
            if kind.flag {
                self.flag(Flag::of(kind), &owner, |aspect| is_derived(kind, aspect));
            } else {
                let text = self.wording(TextKind::Says, &number(kind), &owner, &places(kind));
                (text.near, text.is_built_in) = (
                    Some(kind.span),
                    kind.says.is_none() || needs.contains(&kind.index),
                );
            }
        }
        for (id, types) in book
            .schema
            .groups
            .iter()
            .filter(|(_, types)| types.len() > 1)
        {
            self.flag(group(book, types), &format!("the group {id}"), |_| true);
        }
        for named in &book.definitions {
            let owner = format!("the condition or quantity {}", named.id);
            let roles = Vec::from_iter(named.roles.iter().map(|(role, _)| role.clone()));
            match &named.says {
                Some(says) => self.wording(TextKind::Says, says, &owner, &roles),
                None => self.plain(&named.id.replace('_', " "), &owner),
            };
        }
    }

    fn flag(&mut self, flag: Flag, owner: &str, is_built_in: impl Fn(Aspect) -> bool) {
        let first = &self.book.schema[flag.types[0]];
        for (aspect, sentence) in flag.sentences(self.book) {
            let usage = Usage::Wording {
                key: sentence.as_str().into(),
                roles: places(first),
                aspect: Some(aspect),
            };
            let text = self.add(TextKind::Says, &without_verb_tags(&sentence), owner, usage);
            (text.near, text.is_built_in) = (Some(first.span), is_built_in(aspect));
        }
    }
}

fn group<'a>(book: &Book, types: &'a [TypeId]) -> Flag<'a> {
    Flag {
        types,
        is_alone: book.schema[types[0]].places() == 1,
    }
}

fn places(kind: &FactType) -> Vec<Name> {
    messages::MEMBERS[..kind.places()]
        .iter()
        .map(|&role| role.into())
        .collect()
}

/// Whether the engine has a part in saying this of a flag.
fn is_derived(kind: &FactType, aspect: Aspect) -> bool {
    match aspect {
        Aspect::Is => kind.says.is_none(),
        Aspect::IsNot | Aspect::IsNoLonger => kind.says_not.is_none(),
        _ => true,
    }
}
