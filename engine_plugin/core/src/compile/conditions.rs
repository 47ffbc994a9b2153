//! Compiles conditions into atoms.

use super::{
    context::{Context, NewRoles},
    emissions::counted,
    names::Shape,
    probes::{Usage, probe_of},
    queries::Conditions,
};
use crate::{
    diagnostic::Problem,
    limits,
    name::is_word_char,
    rulebook::{
        logic::{Argument, Asks, Atom, Probe, Standing},
        schema::{FactType, wrong_places},
    },
    span::Span,
    symbols::SymbolKind,
    syntax::{
        Text,
        condition::{self as ast, Arg, Comparing, During, Kind},
        lexer::Tokens,
        operators::{Comparison, Window},
    },
};

impl Context<'_> {
    /// The strings of a `when` list. The roles that they add stay in scope.
    pub(super) fn conditions(&mut self, texts: &[&Text]) -> Conditions {
        let mut conditions = Vec::new();
        for chain in self.parse_chains(texts) {
            if !chain.ordered {
                conditions.extend(self.conjunction(&chain.groups[0]));
                continue;
            }

            let span = chain.groups[0][0].span;
            let atom = self.with_wildcards(true, span, |context| context.ordered(&chain.groups));
            if let Some(atom) = atom {
                conditions.push((atom, span));
            }
        }
        conditions
    }

    /// Parses each string, joining one that opens with `then` to the one before.
    fn parse_chains(&mut self, texts: &[&Text]) -> Vec<ast::Chain> {
        let mut chains: Vec<ast::Chain> = Vec::new();
        for text in texts {
            let parsed = Tokens::parse_all(text, Tokens::chain);
            let Some(chain) = self.problems.check(parsed) else {
                self.presume_roles(text);
                continue;
            };

            if !chain.continues {
                chains.push(chain);
            } else if let Some(last) = chains.last_mut() {
                last.ordered = true;
                last.groups.extend(chain.groups);
            } else {
                let message = "`then` needs a condition before it";
                self.problems.push(Problem::error(text.span, message));
            }
        }
        chains
    }

    /// Lets the words in the brackets of a condition that didn't parse pass as
    /// roles, so that it makes one error.
    fn presume_roles(&mut self, text: &Text) {
        let after_brackets = text.as_str().split('(').skip(1);
        let lists = after_brackets.filter_map(|rest| rest.split(')').next());
        let words = lists.flat_map(|list| list.split(',')).map(str::trim);

        for word in words {
            if !word.chars().all(is_word_char) {
                continue;
            }
            match self.find(word) {
                Some(role) => self.info(role).uses += 1,
                None if self.roles.len() < limits::ROLES => self.give(word.into(), None),
                None => {}
            }
        }
    }

    /// Conditions joined by `and`.
    pub(super) fn conjunction(&mut self, conditions: &[ast::Condition]) -> Conditions {
        let mut atoms = Vec::new();
        for condition in conditions {
            if let Some(atom) = self.atom(condition) {
                atoms.push((atom, condition.span));
            }
        }
        atoms
    }

    /// `None` for a mistake, and for `anyone(…)`, which only declares its role.
    fn atom(&mut self, condition: &ast::Condition) -> Option<Atom> {
        let span = condition.span;
        match &condition.kind {
            Kind::Probe { probe, during } => self.probe_atom(probe, *during, span),
            Kind::Compare(comparing) => self.comparison(comparing, span),
            Kind::Chance { percent, holds } => self.chance(percent, *holds, span),
            Kind::Is { role, other, same } => self.identity(role, other, *same, span),
            Kind::Knows {
                knower,
                source,
                probe,
                holds,
            } => self.with_wildcards(*holds, span, |context| {
                context.knowledge(knower, source.as_ref(), probe)
            }),
            Kind::Intends { intent, holds } if self.at_run_time() => Some(Atom::Intends {
                intent: self.intent(intent)?,
                holds: *holds,
            }),
            Kind::Intends { .. } => {
                let message = "`intends` is for conditions that a game asks at run time";
                self.problems.error(span, message)
            }
        }
    }

    /// Builds an atom in its positive form, lets anybody fill its wildcards, and
    /// negates it unless it `holds`. In that order, `not friends(a, _)` says
    /// that `a` has no friend, rather than that somebody is not their friend.
    fn with_wildcards(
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
            let query = self.close_locals(outer, vec![(atom, span)], None, span);
            atom = Atom::Exists { query, holds: true };
        }
        Some(if holds { atom } else { atom.negated(span) })
    }

    /// Whatever is written like a fact: a test of one, a named condition or quantity, or a word of
    /// the language such as `anyone(…)`.
    pub(super) fn probe_atom(
        &mut self,
        probe: &ast::Probe,
        during: During,
        span: Span,
    ) -> Option<Atom> {
        let fact = &probe.fact;
        let name = &fact.of.id.name;
        if let ast::Asks::Number(comparison, constant) = probe.asks
            && !self.is_fact(fact)
        {
            let comparing = Comparing {
                left: ast::Quantity::Number(fact.clone()),
                comparison,
                right: ast::Quantity::Constant(constant),
                window: probe.window,
                during,
            };
            return self.comparison(&comparing, span);
        }
        if let ast::Asks::Flag(holds) = probe.asks
            && self.is_word_of_the_language(fact)
        {
            if probe.window.is_some() {
                return self.problems.error(
                    span,
                    format!("`{name}` is about the present, and takes only `not`"),
                );
            }
            return self.built_in(fact, holds, span);
        }
        if let Some(storyline) = self.storyline_in(probe) {
            if during == During::Throughout {
                return self
                    .problems
                    .error(span, "a stage of a storyline happens once; write `within`");
            }
            let holds = during == During::Sometime && matches!(probe.asks, ast::Asks::Flag(true));
            return self.with_wildcards(holds, span, |context| {
                Some(Atom::Storyline {
                    probe: context.storyline_probe(storyline, probe)?,
                    knower: None,
                    holds: true,
                })
            });
        }

        let mut definitions = self.book.definitions.iter();
        let named = definitions.position(|known| known.id == *name && known.value.is_none());
        let never = during == During::Never;
        let has_wildcard = fact.args.iter().any(|arg| matches!(arg, Arg::Wildcard(_)));

        match (probe.asks, probe.window, named) {
            // An exchange may share its name with anything else.
            (ast::Asks::Played(_), ..) => self.test(probe, never, span),
            (ast::Asks::Flag(true), None, _) if name == "anyone" && !has_wildcard => {
                self.declare_anyone(&fact.args);
                None
            }
            (ast::Asks::Flag(holds), None, Some(condition)) => {
                self.with_wildcards(holds, span, |context| context.call(condition, fact))
            }
            (_, _, Some(_)) => {
                let message = "a named condition is about the present, and takes only `not`";
                self.problems.error(span, message)
            }
            _ if during == During::Throughout => self.throughout(probe, span),
            (ast::Asks::Flag(false), None, None) => {
                self.with_wildcards(false, span, |context| context.flag_is_set(fact))
            }
            (ast::Asks::Flag(false), Some(_), None) if has_wildcard => {
                let message = "with `_` and a window, write `never` in place of `not`";
                self.problems.error(span, message)
            }
            (ast::Asks::Number(..), ..) if has_wildcard => {
                self.check_denied_wildcard(span);
                self.test(probe, never, span)
            }
            _ => self.test(probe, never, span),
        }
    }

    fn test(&mut self, probe: &ast::Probe, never: bool, span: Span) -> Option<Atom> {
        self.with_wildcards(!never, span, |context| {
            let probe = context.probe(probe, Usage::Present)?;
            Some(Atom::Test { probe, holds: true })
        })
    }

    /// That the opposite was so at no step of the window.
    fn throughout(&mut self, probe: &ast::Probe, span: Span) -> Option<Atom> {
        let opposite = |asks| ast::Probe {
            fact: probe.fact.clone(),
            asks,
            window: probe.window,
        };
        let opposite = match probe.asks {
            ast::Asks::Number(comparison, constant) => {
                opposite(ast::Asks::Number(comparison.negated(), constant))
            }
            ast::Asks::Flag(true) => opposite(ast::Asks::Flag(false)),
            // As with `not` in the present, a wildcard then stands for everybody.
            _ => return self.test(&opposite(ast::Asks::Flag(true)), true, span),
        };
        self.with_wildcards(true, span, |context| {
            let probe = context.probe(&opposite, Usage::Throughout)?;
            if probe
                .types()
                .iter()
                .all(|&of| context.book.schema[of].is_label())
            {
                let problem = Problem::warning(
                    span,
                    "a label lasts for one step, so this needs it to happen at every step",
                );
                context
                    .problems
                    .push(problem.help("for “at some step”, write `within`"));
            }
            Some(Atom::Test {
                probe,
                holds: false,
            })
        })
    }

    /// Whether this is `chance` or a [`Standing`], and the world has no id of its own by that name.
    pub(super) fn is_word_of_the_language(&self, fact: &ast::Fact) -> bool {
        let name = &fact.of.id.name;
        let is_known = name == "chance" || Standing::ALL.iter().any(|it| name == it.word());
        is_known && fact.of.category.is_none() && !self.is_declared(name)
    }

    fn built_in(&mut self, fact: &ast::Fact, holds: bool, span: Span) -> Option<Atom> {
        let name = &fact.of.id.name;
        let standing = Standing::ALL.into_iter().find(|it| name == it.word());
        match (standing, &fact.args[..]) {
            (Some(standing), [who]) => self.with_wildcards(holds, span, |context| {
                let who = context.person(who, NewRoles::Declare)?;
                Some(Atom::Stands {
                    who,
                    standing,
                    holds: true,
                })
            }),
            (Some(_), _) => self.problems.error(span, wrong_places(name, 1)),
            (None, [Arg::Role(word)]) => {
                self.chance(&ast::Quantity::Name(word.clone()), holds, span)
            }
            (None, _) => self
                .problems
                .error(span, "`chance` takes one number, out of 100"),
        }
    }

    fn flag_is_set(&mut self, fact: &ast::Fact) -> Option<Atom> {
        let (kinds, args) = self.fact(fact, NewRoles::Declare)?;
        self.check_shape(&kinds, Shape::Flag, fact)?;

        let asks = Asks::Held(Comparison::Equal, 1);
        let probe = probe_of(&kinds, args, asks, Window::NOW);
        Some(Atom::Test { probe, holds: true })
    }

    /// Declares roles that need not be named again.
    fn declare_anyone(&mut self, args: &[Arg]) {
        for arg in args {
            if let Some(Argument::Role(role)) = self.term(arg, NewRoles::Declare) {
                self.info(role).uses += 1;
            }
        }
    }

    /// A use of the named condition at this position in the book.
    fn call(&mut self, condition: usize, fact: &ast::Fact) -> Option<Atom> {
        self.problems
            .recorder
            .read(&fact.of.id, SymbolKind::Condition);
        let args = self.arguments(condition, &fact.args, fact.span)?;
        if (1..args.len()).any(|at| args[..at].contains(&args[at])) {
            let message = format!("`{}` can never hold of one member twice", fact.of.id.name);
            self.problems.push(Problem::warning(fact.span, message));
        }
        Some(Atom::Named {
            condition,
            args,
            holds: true,
        })
    }

    /// Who fills each role of the named condition or quantity at this position in the book.
    pub(super) fn arguments(
        &mut self,
        definition: usize,
        written: &[Arg],
        span: Span,
    ) -> Option<Vec<Argument>> {
        let named = &self.book.definitions[definition];
        self.deepest = self.deepest.max(named.depth);
        let terms: Vec<Option<Argument>> = written
            .iter()
            .map(|arg| self.term(arg, NewRoles::Declare))
            .collect();
        if terms.len() != named.roles.len() {
            let message = format!(
                "`{}` takes {}",
                named.id,
                counted(named.roles.len(), "role")
            );
            return self.problems.error(span, message);
        }
        let mut args = Vec::with_capacity(terms.len());
        for (at, term) in terms.into_iter().enumerate() {
            let (_, sort) = named.roles[at];
            args.push(self.require(term?, sort, written[at].span())?);
        }
        Some(args)
    }

    /// `a is b`, or its denial. A role takes the sort of a member that it is
    /// compared with.
    fn identity(&mut self, left: &Arg, right: &Arg, same: bool, span: Span) -> Option<Atom> {
        let left = self.term_without_wildcard(left);
        let right = self.term_without_wildcard(right)?;
        let left = left?;

        for (term, other) in [(left, right), (right, left)] {
            if let Argument::Member(member) = other {
                let sort = self.sort_of(member);
                self.require(term, sort, span)?;
            }
        }
        Some(Atom::Is {
            args: [left, right],
            same,
        })
    }

    fn term_without_wildcard(&mut self, arg: &Arg) -> Option<Argument> {
        let new_roles = match arg {
            Arg::Wildcard(_) => NewRoles::Refuse,
            _ => NewRoles::Declare,
        };
        self.term(arg, new_roles)
    }

    /// That someone knows of a fact, or heard of it from a `source`.
    fn knowledge(
        &mut self,
        knower: &Arg,
        source: Option<&Arg>,
        probe: &ast::Probe,
    ) -> Option<Atom> {
        self.problems.note_memory();

        let knower = self.person(knower, NewRoles::Declare);
        let source = source.map(|source| self.person(source, NewRoles::Declare));
        let span = probe.fact.span;
        if let Some(storyline) = self.storyline_in(probe) {
            let probe = self.storyline_probe(storyline, probe)?;
            if source.is_some() {
                return self
                    .problems
                    .error(span, "nobody is told a whole storyline; write `knows`");
            }
            return Some(Atom::Storyline {
                probe,
                knower: Some(knower?),
                holds: true,
            });
        }
        let probe = self.probe(probe, Usage::Knowledge)?;

        if source.is_some() {
            let schema = &self.book.schema;
            let kinds: Vec<&FactType> = probe.types().iter().map(|&of| &schema[of]).collect();
            self.refuse_external_news(&kinds, span)?;
        }
        if source == Some(None) {
            return None;
        }
        Some(Atom::Knows {
            knower: knower?,
            source: source.flatten(),
            probe,
            holds: true,
        })
    }

    /// Groups of happenings, each of which comes after the group before it.
    fn ordered(&mut self, groups: &[Vec<ast::Condition>]) -> Option<Atom> {
        let mut ordered = Vec::with_capacity(groups.len());
        let mut is_sound = true;
        for group in groups {
            let mut probes = Vec::with_capacity(group.len());
            for condition in group {
                match self.ordered_probe(condition) {
                    Some(probe) => probes.push(probe),
                    None => is_sound = false,
                }
            }
            ordered.push(probes);
        }
        is_sound.then_some(Atom::Ordered(ordered))
    }

    fn ordered_probe(&mut self, condition: &ast::Condition) -> Option<Probe> {
        let Kind::Probe {
            probe,
            during: During::Sometime,
        } = &condition.kind
        else {
            let message = "only facts, changes and exchanges can be put in order";
            return self.problems.error(condition.span, message);
        };

        let probe = self.probe(probe, Usage::Past)?;
        if self.book.settings.horizon.is_some() && probe.test.window.oldest.is_none() {
            let message = "in a world with a horizon, this needs a window such as `within 10`";
            return self.problems.error(condition.span, message);
        }
        Some(probe)
    }
}
