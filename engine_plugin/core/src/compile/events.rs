//! Compiles the kinds of happening that reactions answer and storylines wait for.

use std::collections::BTreeSet;

use super::{
    context::{Context, NewRoles},
    field::Field,
    probes::Usage,
    problems::Problems,
};
use crate::{
    diagnostic::Problem,
    name::Name,
    rulebook::{
        Book,
        logic::{Argument, Asks, Probe, Role},
        reaction::{Event, Sought},
    },
    syntax::{
        condition::{self as ast, Arg},
        lexer::Word,
    },
};

/// A role that some outcome of an exchange must have. That can be checked only after the trees.
pub(super) struct ThirdRole {
    exchange: Name,
    role: Word,
}

impl ThirdRole {
    pub(super) fn check(&self, book: &Book, problems: &Problems) -> Option<()> {
        let outcomes = book.leaves_of(book.exchange(&self.exchange).ok()?);
        let known: BTreeSet<&str> = outcomes
            .flat_map(|(node, _)| &node.roles[2..])
            .map(Name::as_str)
            .collect();
        let Word { name, span } = &self.role;
        if known.contains(name.as_str()) {
            return Some(());
        }
        let mut problem = Problem::unknown(*span, "role of that exchange", name, known);
        if let Some(help) = &mut problem.help {
            *help +=
                &format!("; to call one `{name}`, add `with {name} as ROLE` after the bracket");
        }
        problems.fail(problem)
    }
}

impl Context<'_> {
    /// Declares any new roles, and lists the `third_roles` for the caller to check.
    pub(super) fn sought(
        &mut self,
        written: ast::Sought,
        field: Field,
        third_roles: &mut Vec<ThirdRole>,
    ) -> Option<Sought> {
        let (event, by_name, exchange) = match written.event {
            ast::Event::Report { name, roles } => (Some(Event::Report(name.name)), roles, None),
            ast::Event::Probe(mut probe) => {
                let is_exchange = matches!(probe.asks, ast::Asks::Played(_));
                if !is_exchange && let Some((_, name)) = written.aliases.first() {
                    return self.problems.error(
                        name.span,
                        "`with` is for the roles of an exchange or a report",
                    );
                }
                let args = &mut probe.fact.args;
                let by_name = if is_exchange {
                    args.split_off(args.len().min(2))
                } else {
                    Vec::new()
                };
                (
                    self.awaited(&probe, field).map(Event::Write),
                    by_name,
                    is_exchange.then_some(probe.fact.of.id.name),
                )
            }
        };

        let mut namesakes = Vec::new();
        let unaliased = by_name.into_iter().map(|arg| (arg, None));
        for (own, alias) in unaliased.chain(
            written
                .aliases
                .into_iter()
                .map(|(own, name)| (own, Some(name))),
        ) {
            let (role, word) = self.namesake(&own)?;
            let name = alias.unwrap_or(word);
            namesakes.push((role, name.name.clone()));
            third_roles.extend(exchange.clone().map(|exchange| ThirdRole {
                exchange,
                role: name,
            }));
        }
        // The roles are declared even if the event is a mistake, so that it makes one error.
        Some(Sought {
            event: event?,
            namesakes,
        })
    }

    /// A change or an exchange. Its wildcards are local roles.
    fn awaited(&mut self, probe: &ast::Probe, field: Field) -> Option<Probe> {
        if probe.window.is_some() {
            return field.error("this is about a happening as it comes, so it takes no window");
        }
        if let ast::Asks::Number(..) = probe.asks {
            let problem = Problem::error(field.span(), "a comparison is not a happening");
            return self
                .problems
                .fail(problem.help("answer `rose` or `fell`, and compare in `when`"));
        }
        let compiled = self.probe(probe, Usage::Counting);
        self.locals.clear();
        let compiled = compiled?;

        let is_ending = matches!(compiled.test.asks, Asks::Changed(_, ..0));
        if is_ending
            && compiled
                .types()
                .iter()
                .all(|&of| self.book.schema[of].is_label())
        {
            field.warn(
                "a label vanishes with no happening, so this answers only an effect that clears it",
            );
        }
        Some(compiled)
    }

    /// A role that is filled by name, and the word for it.
    fn namesake(&mut self, arg: &Arg) -> Option<(Role, Word)> {
        let Arg::Role(word) = arg else {
            let problem = Problem::error(
                arg.span(),
                "this takes the name that the happening gives to a role",
            );
            return self.problems.fail(
                problem.help(
                    "leave out the roles that don't matter, and ask `x is @member` in `when`",
                ),
            );
        };
        match self.term(arg, NewRoles::Declare)? {
            Argument::Role(role) => Some((role, word.clone())),
            Argument::Member(_) => None,
        }
    }
}
