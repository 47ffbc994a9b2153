//! Compiles `chance(…)`.
//!
//! Each one has a salt, so that two of them draw apart. It comes from the name of the item and from
//! how many of them came before in it, so that an edit anywhere else leaves the draws as they were.

use std::{
    cell::RefCell,
    collections::{BTreeMap, HashMap},
};

use super::{
    context::{Context, Phase},
    field::Field,
    queries::Conditions,
    text_hash,
};
use crate::{
    diagnostic::Problem,
    rulebook::logic::{Atom, Quantity, Roles},
    sources::Sources,
    span::Span,
    syntax::{Node, Value, condition as ast},
};

/// Gives out the salts of a world.
pub(super) struct Salts<'a> {
    /// By file and offset.
    items: BTreeMap<(u32, u32), &'a Node>,
    given: RefCell<Given>,
}

#[derive(Default)]
struct Given {
    /// The last salt of each item.
    by_item: HashMap<Span, u64>,
    /// A shared node is compiled once for each parent.
    by_place: HashMap<Span, u64>,
}

impl<'a> Salts<'a> {
    pub(super) fn new(items: &[Field<'a>]) -> Self {
        let by_start = |item: &Field<'a>| ((item.node.span.file, item.node.span.start), item.node);
        Self {
            items: items.iter().map(by_start).collect(),
            given: RefCell::default(),
        }
    }

    fn at(&self, span: Span, sources: &Sources) -> u64 {
        let Some((_, item)) = self.items.range(..=(span.file, span.start)).next_back() else {
            return 0;
        };
        let Given { by_item, by_place } = &mut *self.given.borrow_mut();
        *by_place.entry(span).or_insert_with(|| {
            let last = by_item
                .entry(item.span)
                .or_insert_with(|| hash_of(item, sources));
            *last = last.wrapping_add(1);
            *last
        })
    }
}

/// Of an item's kind and name, or of all its text if it has no name.
fn hash_of(item: &Node, sources: &Sources) -> u64 {
    match item
        .field("name")
        .or(item.field("id"))
        .map(|name| &name.value)
    {
        Some(Value::Text(name)) => text_hash(&format!("{}({}", item.name(), name.as_str())),
        _ => text_hash(sources.place(item.span).text()),
    }
}

impl Context<'_> {
    /// Its roles are left for [`draw_for`] to fill in.
    pub(super) fn chance(
        &mut self,
        percent: &ast::Quantity,
        holds: bool,
        span: Span,
    ) -> Option<Atom> {
        let percent = self.quantity(percent, span)?;
        if let Quantity::Constant(percent) = percent
            && !(0..=100).contains(&percent)
        {
            let message = format!("a chance runs from 0 to 100, and this is {percent}");
            self.problems.push(Problem::warning(span, message));
        }
        let salt = match self.phase {
            Phase::World { salts, .. } => salts.at(span, &self.book.sources),
            Phase::RunTime => span.start.into(),
        };
        Some(Atom::Chance {
            percent,
            salt,
            roles: 0,
            holds,
        })
    }
}

/// Makes the chances among some conditions draw once for each way to fill these roles.
pub(super) fn draw_for(conditions: &mut Conditions, in_scope: Roles) {
    for (atom, _) in conditions {
        if let Atom::Chance { roles, .. } = atom {
            *roles = in_scope;
        }
    }
}
