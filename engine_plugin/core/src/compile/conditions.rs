//! Compiles conditions.

use super::{
    context::{Conditions, Context, NewRoles},
    field::{Field, Record},
};
use crate::{
    FactType, Verdict, limits,
    name::is_word_char,
    rulebook::logic::{
        Args, Asks, Atom, Comparison, NamedCondition, Probe, Quantity, Query, Scale, Sort, Term,
        TestKey, Window,
    },
    syntax::{
        Problem, Span, Text,
        condition::{self as ast, Arg, Kind},
        lexer::{Tokens, Word},
    },
};

/// What a probe is for, which sets its window when none is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Usage {
    Present,
    /// A label is known ever after, but other facts only while they last.
    Knowledge,
    Past,
    Counting,
}

impl<'a> Context<'a> {
    /// The `when` of a record, as a query over the roles that it adds.
    pub(super) fn when(&mut self, record: Record, field: &str) -> Query {
        let outer = self.roles.len();
        let conditions = self.conditions(&record.texts(field));
        self.query(outer, conditions, record.span())
    }

    pub(super) fn conditions(&mut self, texts: &[&Text]) -> Conditions {
        let mut chains: Vec<ast::Chain> = Vec::new();
        for text in texts {
            let Some(chain) = self.problems.check(Tokens::parse_all(text, Tokens::chain)) else {
                self.presume_roles(text);
                continue;
            };
            match chains.last_mut().filter(|_| chain.continues) {
                Some(last) => {
                    last.ordered = true;
                    last.groups.extend(chain.groups);
                }
                None if chain.continues => self.problems.push(Problem::error(
                    text.span,
                    "`then` needs a condition before it",
                )),
                None => chains.push(chain),
            }
        }
        let mut all = Vec::new();
        for chain in chains {
            if chain.ordered {
                let span = chain.groups[0][0].span;
                all.extend(
                    self.maybe_anyone(true, span, |context| {
                        context.ordered(&chain.groups).map(Atom::Ordered)
                    })
                    .map(|atom| (atom, span)),
                );
            } else {
                all.extend(self.conjunction(&chain.groups[0]));
            }
        }
        all
    }

    /// Lets the words of a condition that didn't parse pass as roles, so that it makes one error.
    fn presume_roles(&mut self, text: &Text) {
        let lists = text
            .as_str()
            .split('(')
            .skip(1)
            .filter_map(|rest| rest.split(')').next());
        for word in lists
            .flat_map(|list| list.split(','))
            .map(str::trim)
            .filter(|word| word.chars().all(is_word_char))
        {
            match self.find(word) {
                Some(role) => self.info(role).uses += 1,
                None if self.roles.len() < limits::ROLES => self.give(word.into(), None),
                None => {}
            }
        }
    }

    pub(super) fn conjunction(&mut self, conditions: &[ast::Condition]) -> Conditions {
        conditions
            .iter()
            .filter_map(|condition| Some((self.atom(condition)?, condition.span)))
            .collect()
    }

    /// None for a mistake, and for `anyone(…)`, which only declares its role.
    fn atom(&mut self, &ast::Condition { ref kind, span }: &ast::Condition) -> Option<Atom> {
        match kind {
            Kind::Probe { probe, never } => self.probe_atom(probe, *never, span),
            Kind::Compare {
                left,
                comparison,
                right,
                constant,
            } => {
                let (left, right) = (
                    self.quantity(left, span),
                    right.as_ref().map(|right| self.quantity(right, span)),
                );
                Some(Atom::Compare {
                    left: left?,
                    comparison: *comparison,
                    right: right.map_or(Some(None), |right| right.map(Some))?,
                    constant: *constant,
                })
            }
            Kind::Is { role, other, same } => {
                let [a, b] = [role, other].map(|arg| {
                    self.term(
                        arg,
                        if matches!(arg, Arg::Wildcard(_)) {
                            NewRoles::Refuse
                        } else {
                            NewRoles::Declare
                        },
                    )
                });
                for (term, member) in [(a?, b?), (b?, a?)] {
                    if let Term::Member(member) = member {
                        let is_item =
                            self.book.cast[usize::from(member)].kind == crate::MemberKind::Item;
                        self.require(term, if is_item { Sort::Item } else { Sort::Person }, span)?;
                    }
                }
                Some(Atom::Is {
                    args: [a?, b?],
                    same: *same,
                })
            }
            Kind::Knows {
                knower,
                source,
                probe,
                holds,
            } => self.maybe_anyone(*holds, span, |context| {
                context.problems.note_memory();
                let mut person = |arg: &Arg| {
                    context
                        .term(arg, NewRoles::Declare)
                        .and_then(|term| context.require(term, Sort::Person, arg.span()))
                };
                let (knower, source) = (person(knower), source.as_ref().map(&mut person));
                let probe = context.unindexed(|context| {
                    context.probe(probe, Usage::Knowledge, NewRoles::Declare)
                })?;
                Some(Atom::Knows {
                    knower: knower?,
                    source: source.map_or(Some(None), |source| source.map(Some))?,
                    probe,
                    holds: true,
                })
            }),
            Kind::Intends { intent, holds } if self.at_run_time => Some(Atom::Intends {
                intent: self.intent(intent)?,
                holds: *holds,
            }),
            Kind::Intends { .. } => self.problems.fail(Problem::error(
                span,
                "`intends` is for conditions that a game asks at run time",
            )),
        }
    }

    fn probe_atom(&mut self, probe: &ast::Probe, never: bool, span: Span) -> Option<Atom> {
        let (name, args) = (&probe.fact.of.id.name, &probe.fact.args);
        let named = self
            .book
            .conditions
            .iter()
            .position(|condition| condition.id == *name);
        let wild = args.iter().any(|arg| matches!(arg, Arg::Wildcard(_)));
        match (probe.asks, probe.window) {
            (ast::Asks::Played(_), _) => {}
            (ast::Asks::Flag(true), None) if name == "anyone" && !wild => {
                for role in args
                    .iter()
                    .filter_map(|arg| self.term(arg, NewRoles::Declare))
                    .collect::<Vec<Term>>()
                {
                    if let Term::Role(role) = role {
                        self.info(role).uses += 1;
                    }
                }
                return None;
            }
            (ast::Asks::Flag(holds), None) if let Some(condition) = named => {
                return self
                    .maybe_anyone(holds, span, |context| context.call(condition, &probe.fact));
            }
            _ if named.is_some() => {
                return self.problems.fail(Problem::error(
                    span,
                    "a named condition is about the present, and takes only `not`",
                ));
            }
            (ast::Asks::Flag(false), None) => {
                let asks = Asks::Held(Comparison::Equal, 1);
                return self.maybe_anyone(false, span, |context| {
                    let (kinds, args) = context.fact(&probe.fact, NewRoles::Declare)?;
                    context.check_shape(&kinds, true, &probe.fact)?;
                    Some(Atom::Test {
                        probe: context.put(&kinds, args, asks, Window::NOW),
                        holds: true,
                    })
                });
            }
            (ast::Asks::Flag(false), Some(_)) if wild => {
                return self.problems.fail(Problem::error(
                    span,
                    "with `_` and a window, write `never` in place of `not`",
                ));
            }
            _ => {}
        }
        self.maybe_anyone(!never, span, |context| {
            Some(Atom::Test {
                probe: context.probe(probe, Usage::Present, NewRoles::Declare)?,
                holds: true,
            })
        })
    }

    /// Builds an atom in its positive form, lets anybody fill its wildcards, and negates it unless it `holds`.
    pub(super) fn maybe_anyone(
        &mut self,
        holds: bool,
        span: Span,
        build: impl FnOnce(&mut Self) -> Option<Atom>,
    ) -> Option<Atom> {
        let outer = self.locals.len();
        let Some(mut atom) = build(self) else {
            self.locals.truncate(outer);
            return None;
        };
        if self.locals.len() > outer {
            atom = Atom::Exists {
                query: self.close_locals(outer, vec![(atom, span)], None, span),
                holds: true,
            };
        }
        Some(if holds { atom } else { atom.negated(span) })
    }

    pub(super) fn unindexed<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let tests = self.tests.take();
        let built = build(self);
        self.tests = tests;
        built
    }

    fn call(&mut self, condition: usize, fact: &ast::Fact) -> Option<Atom> {
        let terms: Vec<Option<Term>> = fact
            .args
            .iter()
            .map(|arg| self.term(arg, NewRoles::Declare))
            .collect();
        let NamedCondition {
            id, roles, depth, ..
        } = &self.book.conditions[condition];
        self.deepest = self.deepest.max(*depth);
        if terms.len() != roles.len() {
            return self.problems.fail(Problem::error(
                fact.span,
                format!("`{id}` takes {} roles", roles.len()),
            ));
        }
        let args = terms
            .into_iter()
            .zip(roles)
            .zip(&fact.args)
            .map(|((term, &(_, sort)), arg)| self.require(term?, sort, arg.span()));
        Some(Atom::Named {
            condition,
            args: args.collect::<Option<_>>()?,
            holds: true,
        })
    }

    fn ordered(&mut self, groups: &[Vec<ast::Condition>]) -> Option<Vec<Vec<Probe>>> {
        let mut member = |condition: &ast::Condition| {
            let Kind::Probe {
                probe,
                never: false,
            } = &condition.kind
            else {
                return self.problems.fail(Problem::error(
                    condition.span,
                    "only facts, changes and exchanges can be put in order",
                ));
            };
            let probe = self.probe(probe, Usage::Past, NewRoles::Declare)?;
            if self.book.settings.horizon.is_some() && probe.test.key.window.oldest.is_none() {
                return self.problems.fail(Problem::error(
                    condition.span,
                    "in a world with a horizon, this needs a window such as `within 10`",
                ));
            }
            Some(probe)
        };
        let groups: Vec<Vec<Option<Probe>>> = groups
            .iter()
            .map(|group| group.iter().map(&mut member).collect())
            .collect();
        groups
            .into_iter()
            .map(|group| group.into_iter().collect())
            .collect()
    }

    pub(super) fn probe(
        &mut self,
        probe: &ast::Probe,
        usage: Usage,
        new_roles: NewRoles,
    ) -> Option<Probe> {
        const FAR: i32 = 2 * limits::NUMBER;
        let ast::Probe { fact, asks, window } = probe;
        let (kinds, args) = match asks {
            ast::Asks::Played(verdict) => self.played(fact, *verdict, new_roles)?,
            _ => self.fact(fact, new_roles)?,
        };
        let label = kinds.iter().all(|kind| kind.is_label());
        let (flag, asks) = match *asks {
            ast::Asks::Played(_) => (true, Asks::Changed(1, 1)),
            ast::Asks::Flag(_) if usage == Usage::Counting => {
                (true, Asks::Changed(i32::from(!label), 1))
            }
            ast::Asks::Flag(value) => (true, Asks::Held(Comparison::Equal, value.into())),
            ast::Asks::Number(..) if usage == Usage::Counting => {
                return self.problems.fail(Problem::error(
                    fact.span,
                    "`times` counts labels, changes and exchanges; try `rose` or `fell`",
                ));
            }
            ast::Asks::Number(comparison, constant) => (false, Asks::Held(comparison, constant)),
            ast::Asks::Changed { verb, by } if verb.up => {
                (verb.flag, Asks::Changed(by.unwrap_or(1).max(1), FAR))
            }
            ast::Asks::Changed { verb, by } => {
                (verb.flag, Asks::Changed(-FAR, -by.unwrap_or(1).max(1)))
            }
        };
        self.check_shape(&kinds, flag, fact)?;
        let lasting = !label && matches!(asks, Asks::Held(..));
        let window = window.unwrap_or(
            if usage == Usage::Present || (usage == Usage::Knowledge && lasting) {
                Window::NOW
            } else {
                Window::EVER
            },
        );
        let cleared = asks == Asks::Held(Comparison::Equal, 0) && flag;
        if let Some(horizon) = self.book.settings.horizon {
            if window.oldest.unwrap_or(window.newest) > horizon {
                return self.problems.fail(Problem::error(
                    fact.span,
                    format!("this window reaches past the world's horizon of {horizon} steps"),
                ));
            } else if window.oldest.is_none() && cleared && kinds.len() > 1 {
                return self.problems.fail(Problem::error(
                    fact.span,
                    "in a world with a horizon, `not` on a group needs a window with an end",
                ));
            }
        }
        if cleared && label && window.oldest != Some(window.newest) && !self.at_run_time {
            let problem = Problem::warning(
                fact.span,
                "this holds if the label was absent at any step of the window, which is nearly always",
            );
            self.problems
                .push(problem.help("for “not once”, write `never` in place of `not`"));
        }
        Some(self.put(&kinds, args, asks, window))
    }

    pub(super) fn put(
        &mut self,
        kinds: &[&FactType],
        args: Args,
        asks: Asks,
        window: Window,
    ) -> Probe {
        let key = TestKey {
            types: kinds.iter().map(|kind| kind.index).collect(),
            binary: args[0] != args[1],
            asks,
            window,
        };
        Probe {
            test: self.test(key),
            args,
        }
    }

    pub(super) fn check_shape(
        &self,
        kinds: &[&FactType],
        flag: bool,
        fact: &ast::Fact,
    ) -> Option<()> {
        let Word { name, span } = &fact.of.id;
        match kinds[0].flag {
            true if !flag => self.problems.fail(Problem::error(
                *span,
                format!("`{name}` is a flag, not a number"),
            )),
            false if flag => self.problems.fail(
                Problem::error(*span, format!("`{name}` is a number, not a flag"))
                    .help("a condition compares it (`> 50`); an effect writes it (`+= 10`)"),
            ),
            _ => Some(()),
        }
    }

    fn played(
        &mut self,
        fact: &ast::Fact,
        verdict: Option<Verdict>,
        new_roles: NewRoles,
    ) -> Option<(Vec<&'a FactType>, Args)> {
        let terms: Vec<Option<Term>> = fact
            .args
            .iter()
            .map(|arg| {
                self.term(arg, new_roles)
                    .and_then(|term| self.require(term, Sort::Person, arg.span()))
            })
            .collect();
        let (exchange, schema) = (
            self.exchange(&fact.of.id.name, fact.of.id.span)?,
            &self.book.schema,
        );
        let verdicts = Verdict::ALL
            .into_iter()
            .filter(|&each| verdict.is_none_or(|verdict| verdict == each));
        match terms[..] {
            [a] | [a, _] => Some((
                verdicts
                    .map(|verdict| &schema[schema.played(exchange, verdict)])
                    .collect(),
                [a?, terms[terms.len() - 1]?],
            )),
            _ => self.problems.fail(Problem::error(
                fact.span,
                "an exchange is played by one, or by one on another",
            )),
        }
    }

    pub(super) fn exchange(&self, name: &str, span: Span) -> Option<usize> {
        let names = self
            .book
            .exchanges
            .iter()
            .map(|exchange| exchange.name.as_str());
        names.clone().position(|known| known == name).or_else(|| {
            self.problems
                .fail(Problem::unknown(span, "exchange", name, names))
        })
    }

    fn quantity(&mut self, quantity: &ast::Quantity, span: Span) -> Option<Quantity> {
        let outer = self.locals.len();
        let built = self.open_quantity(quantity, outer, span);
        self.locals.truncate(outer);
        built
    }

    fn open_quantity(
        &mut self,
        quantity: &ast::Quantity,
        outer: usize,
        span: Span,
    ) -> Option<Quantity> {
        let number = |context: &mut Self, fact: &ast::Fact| {
            let before = context.locals.len();
            let (kinds, args) = context.fact(fact, NewRoles::Declare)?;
            context.check_shape(&kinds, false, fact)?;
            if context.locals.len() > before {
                return context.problems.fail(Problem::error(
                    fact.span,
                    "`_` has no one value; name a role, or use `average`",
                ));
            }
            Some((kinds[0].index, args))
        };
        Some(match quantity {
            ast::Quantity::Number(fact) => {
                number(self, fact).map(|(of, args)| Quantity::Number(of, args))?
            }
            ast::Quantity::Count { roles, when } => {
                let conditions = self.counted(roles, when)?;
                self.check_counted(outer)?;
                Quantity::Count(self.close_locals(outer, conditions, None, span))
            }
            ast::Quantity::Average {
                roles,
                number: fact,
                when,
            } => {
                let conditions = self.counted(roles, when)?;
                let (of, args) = number(self, fact)?;
                self.check_counted(outer)?;
                Quantity::Average(
                    self.close_locals(outer, conditions, Some(args), span),
                    of,
                    args,
                )
            }
            ast::Quantity::Times(probe) => {
                let probe = self.unindexed(|context| {
                    context.probe(probe, Usage::Counting, NewRoles::Declare)
                })?;
                Quantity::Times(
                    self.close_locals(outer, Vec::new(), Some(probe.args), span),
                    probe,
                )
            }
        })
    }

    /// Opens local roles and compiles the conditions on them.
    pub(super) fn counted(
        &mut self,
        roles: &[Word],
        when: &[ast::Condition],
    ) -> Option<Conditions> {
        for role in roles {
            self.add_local(role.name.clone(), role.span)?;
        }
        Some(self.conjunction(when))
    }

    pub(super) fn check_counted(&self, outer: usize) -> Option<()> {
        match self.locals[outer..].iter().find(|role| role.uses == 0) {
            Some(role) => self.problems.fail(Problem::error(
                role.span,
                format!("nothing here says anything about `{}`", role.name),
            )),
            None => Some(()),
        }
    }

    /// A `per` field. It may use the rule's roles, but adds none.
    pub(super) fn scale(&mut self, field: Field) -> Option<Scale> {
        let ast::Scale {
            quantity,
            shift,
            divisor,
        } = self
            .problems
            .check(Tokens::parse_all(field.text()?, Tokens::scale))?;
        let outer = self.roles.len();
        let quantity = self.quantity(&quantity, field.span());
        match self.roles.split_off(outer).first() {
            Some(role) => self.problems.fail(Problem::error(
                role.span,
                format!("nothing binds the role `{}`", role.name),
            )),
            None => Some(Scale {
                quantity: quantity?,
                shift,
                divisor,
            }),
        }
    }
}

impl Atom {
    pub(super) fn negated(mut self, span: Span) -> Self {
        match &mut self {
            Self::Test { holds, .. }
            | Self::Exists { holds, .. }
            | Self::Named { holds, .. }
            | Self::Knows { holds, .. }
            | Self::Intends { holds, .. }
            | Self::Is { same: holds, .. } => *holds = !*holds,
            Self::Compare { .. } | Self::Ordered(_) => {
                return Self::Exists {
                    query: Box::new(Query::new(vec![(self, span)], Vec::new(), 0, span)),
                    holds: false,
                };
            }
        }
        self
    }
}
