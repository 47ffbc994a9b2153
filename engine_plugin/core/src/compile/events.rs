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
        logic::{Argument, Asks, Role},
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
            *help += "; a third role goes by the name that its exchange gives it";
        }
        problems.fail(problem)
    }
}

impl Context<'_> {
    /// Declares any new roles, and lists the `third_roles` for the caller to check.
    pub(super) fn sought(
        &mut self,
        written: ast::Event,
        field: Field,
        third_roles: &mut Vec<ThirdRole>,
    ) -> Option<Sought> {
        let mut probe = match written {
            ast::Event::Report { name, roles } => {
                return Some(Sought {
                    event: Event::Report(name.name),
                    namesakes: self.namesakes(&roles)?,
                });
            }
            ast::Event::Probe(probe) => probe,
        };
        if probe.window.is_some() {
            return field.error("this is about a happening as it comes, so it takes no window");
        }
        let by_name = match probe.asks {
            ast::Asks::Number(..) => {
                let problem = Problem::error(field.span(), "a comparison is not a happening");
                return self
                    .problems
                    .fail(problem.help("answer `rose` or `fell`, and compare in `when`"));
            }
            ast::Asks::Played(_) if probe.fact.args.len() > 2 => probe.fact.args.split_off(2),
            _ => Vec::new(),
        };
        let compiled = self.probe(&probe, Usage::Counting);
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
        for arg in &by_name {
            if let Arg::Role(role) = arg {
                third_roles.push(ThirdRole {
                    exchange: probe.fact.of.id.name.clone(),
                    role: role.clone(),
                });
            }
        }
        Some(Sought {
            event: Event::Write(compiled),
            namesakes: self.namesakes(&by_name)?,
        })
    }

    fn namesakes(&mut self, written: &[Arg]) -> Option<Vec<Role>> {
        let namesake = |arg: &Arg| {
            let Arg::Role(_) = arg else {
                let problem = Problem::error(
                    arg.span(),
                    "this takes the name that the happening gives to a role",
                );
                return self.problems.fail(problem.help(
                    "leave out the roles that don't matter, and ask `x is @member` in `when`",
                ));
            };
            match self.term(arg, NewRoles::Declare)? {
                Argument::Role(role) => Some(role),
                Argument::Member(_) => None,
            }
        };
        written.iter().map(namesake).collect()
    }
}
