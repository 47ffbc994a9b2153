//! Refuses what can't be done with an external type. The game owns it, everyone
//! knows it, and it has no past.

use super::{context::Context, record::Record};
use crate::{diagnostic::Problem, rulebook::schema::FactType, span::Span};

/// Reports the fields of an external type that would have the engine change its
/// value or hide it. A type's own `details` override those of its `category`.
pub(super) fn check_external_fields(kind: &FactType, category: Record, details: Record) {
    if !kind.external {
        return;
    }

    let changed_by_game = "only the game changes its value";
    let clashes = [
        ("duration", kind.duration.is_some(), changed_by_game),
        ("drift", kind.drift.is_some(), changed_by_game),
        ("private", kind.private, "everyone knows its value"),
    ];
    for (name, is_set, why) in clashes {
        if is_set && let Some(field) = details.get(name).or(category.get(name)) {
            let message = format!("an external type can't have `{name}`: {why}");
            let help = "keep external types in a category that does not set this";
            field
                .problems
                .push(Problem::error(field.span(), message).help(help));
        }
    }
}

/// Each check takes a type, or the types of a group.
impl Context<'_> {
    /// For a write that the engine would make.
    pub(super) fn refuse_external_write(&self, kinds: &[&FactType], span: Span) -> Option<()> {
        self.refuse_external(
            kinds,
            span,
            "the world can't write it",
            "the game owns it; to ask the game for a change, `emit` a signal instead",
        )
    }

    /// For `tell`, `lie` and `heard`.
    pub(super) fn refuse_external_news(&self, kinds: &[&FactType], span: Span) -> Option<()> {
        self.refuse_external(
            kinds,
            span,
            "nobody tells of it",
            "the game owns it, and everyone knows its value; to reach the game, `emit` a signal",
        )
    }

    /// For a condition or topic that looks back.
    pub(super) fn refuse_external_past(&self, kinds: &[&FactType], span: Span) -> Option<()> {
        self.refuse_external(
            kinds,
            span,
            "it has no past to ask about",
            "ask how it is now, or let a trigger with `edge: true` set a label to ask about",
        )
    }

    fn refuse_external(
        &self,
        kinds: &[&FactType],
        span: Span,
        consequence: &str,
        help: &str,
    ) -> Option<()> {
        let Some(kind) = kinds.iter().find(|kind| kind.external) else {
            return Some(());
        };

        let within = if kinds.len() > 1 {
            " in this group"
        } else {
            ""
        };
        let message = format!("`{}`{within} is external, so {consequence}", kind.id);
        self.problems.fail(Problem::error(span, message).help(help))
    }
}
