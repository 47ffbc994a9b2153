//! Compiles effects.

use super::context::{Context, NewRoles};
use crate::{
    Operation,
    rulebook::logic::{Effect, Sort},
    syntax::{
        Problem, Text,
        condition::{self as ast, Arg, Write},
        lexer::Tokens,
    },
};

impl Context<'_> {
    pub(super) fn effects(&mut self, texts: &[&Text]) -> Vec<Effect> {
        let parsed: Vec<ast::Effect> = texts
            .iter()
            .filter_map(|text| {
                self.problems.check(Tokens::parse_all(text, |tokens| {
                    tokens.separated("and", Tokens::effect)
                }))
            })
            .flatten()
            .collect();
        parsed
            .iter()
            .filter_map(|effect| self.effect(effect))
            .flatten()
            .collect()
    }

    /// Clearing a group makes one effect for each of its flags.
    fn effect(&mut self, effect: &ast::Effect) -> Option<Vec<Effect>> {
        match effect {
            ast::Effect::Write { fact, write } => self.write(fact, *write),
            ast::Effect::Tell {
                teller,
                hearer,
                fact,
                truthful,
            } => {
                self.problems.note_memory();
                let [teller, hearer] = [teller, hearer].map(|arg| {
                    self.term(arg, NewRoles::Refuse)
                        .and_then(|term| self.require(term, Sort::Person, arg.span()))
                });
                let (kinds, args) = self.fact(fact, NewRoles::Refuse)?;
                self.check_shape(&kinds, true, fact)?;
                if !truthful && kinds.len() > 1 {
                    return self.problems.fail(Problem::error(
                        fact.span,
                        "a lie claims one fact, not a group",
                    ));
                }
                let types = kinds.iter().map(|kind| kind.index).collect();
                Some(vec![Effect::Tell {
                    teller: teller?,
                    hearer: hearer?,
                    types,
                    args,
                    truthful: *truthful,
                }])
            }
        }
    }

    fn write(&mut self, fact: &ast::Fact, write: Write) -> Option<Vec<Effect>> {
        let toward_all = match (&fact.args[..], write) {
            ([Arg::Wildcard(_), Arg::Wildcard(_)], _) | (_, Write::Number(_)) => None,
            ([member, Arg::Wildcard(_)], _) => Some((member, true)),
            ([Arg::Wildcard(_), member], _) => Some((member, false)),
            _ => None,
        };
        let (kinds, args) = match toward_all {
            Some((arg, outward)) => {
                let (term, kinds) = (
                    self.term(arg, NewRoles::Refuse),
                    self.types(&fact.of, Some(2))?,
                );
                let sort = if kinds[0].about_items && !outward {
                    Sort::Item
                } else {
                    Sort::Person
                };
                (kinds, [self.require(term?, sort, arg.span())?; 2])
            }
            None => self.fact(fact, NewRoles::Refuse)?,
        };
        self.check_shape(&kinds, matches!(write, Write::Flag(_)), fact)?;
        let operation = match write {
            Write::Flag(true) if kinds.len() > 1 => {
                return self.problems.fail(Problem::error(
                    fact.span,
                    "a group can be cleared, but not set; name one of its flags",
                ));
            }
            Write::Flag(value) => Operation::Set(value.into()),
            Write::Number(operation) => operation,
        };
        let (min, max) = (kinds[0].min, kinds[0].max);
        if matches!(operation, Operation::Set(value) if !(min..=max).contains(&value)) {
            self.problems.push(Problem::warning(
                fact.span,
                format!("this value will be clamped to the range {min} to {max}"),
            ));
        }
        let effect = |kind: &&crate::FactType| match (toward_all, operation) {
            (Some((_, outward)), Operation::Set(value)) => Effect::WriteAll {
                of: kind.index,
                member: args[0],
                outward,
                value,
            },
            _ => Effect::Write {
                of: kind.index,
                args,
                operation,
            },
        };
        Some(kinds.iter().map(effect).collect())
    }
}
