//! The roles in scope, and the names that conditions, effects and text can use.

use std::sync::Arc;

use super::field::{Field, Problems};
use crate::{
    FactType, MemberKind, Name, Rulebook, limits,
    rulebook::{
        logic::{
            Args, Asks, Atom, BINDING_WIDTH, Query, Role, Roles, Sort, Term, Test, TestBits,
            TestKey, Tests,
        },
        schema::{IntentId, TypeId, wrong_places},
    },
    syntax::{
        Problem, Span,
        condition::{Arg, Fact, IntentName, TypeRef},
        lexer::{Tokens, Word},
    },
};

pub(super) struct Context<'a> {
    pub book: &'a Rulebook,
    /// Where tests are given bits, if they are to have any.
    pub tests: Option<&'a mut Tests>,
    pub problems: &'a Problems,
    pub roles: Vec<RoleInfo>,
    /// Counted roles and wildcards. They fill a binding from the top down.
    pub locals: Vec<RoleInfo>,
    /// Whether `intends(…)` has anything to ask about.
    pub at_run_time: bool,
    /// The depth of the deepest named condition that has been used.
    pub deepest: usize,
}

pub(super) struct RoleInfo {
    pub name: Name,
    pub sort: Option<Sort>,
    pub uses: u32,
    pub span: Span,
}

/// Whether naming a new role declares it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum NewRoles {
    Declare,
    Refuse,
}

pub(super) type Conditions = Vec<(Atom, Span)>;

impl<'a> Context<'a> {
    pub(super) fn new(
        book: &'a Rulebook,
        tests: Option<&'a mut Tests>,
        problems: &'a Problems,
        people: &[&str],
    ) -> Self {
        let mut context = Self {
            book,
            tests,
            problems,
            roles: Vec::new(),
            locals: Vec::new(),
            at_run_time: false,
            deepest: 0,
        };
        people
            .iter()
            .for_each(|&name| context.give(name.into(), Some(Sort::Person)));
        context
    }

    /// Adds a role that something other than a condition fills.
    pub(super) fn give(&mut self, name: Name, sort: Option<Sort>) {
        self.roles.push(RoleInfo {
            name,
            sort,
            uses: 2,
            span: Span::default(),
        });
    }

    /// Adds the roles that a `roles` list names.
    pub(super) fn give_all(&mut self, names: &[Field]) {
        for &field in names {
            match field.id() {
                Some(name) if self.find(&name).is_some() => {
                    _ = field.error::<()>(format!("`{name}` is listed twice"))
                }
                Some(_) if self.roles.len() == limits::ROLES => {
                    self.problems.push(too_many_roles(field.span()))
                }
                Some(name) => self.give(name, None),
                None => {}
            }
        }
    }

    pub(super) fn role_names(&self) -> Vec<Name> {
        self.roles.iter().map(|role| role.name.clone()).collect()
    }

    pub(super) fn find(&self, name: &str) -> Option<Role> {
        let local = self
            .locals
            .iter()
            .rposition(|role| role.name == name)
            .map(|at| BINDING_WIDTH - 1 - at);
        local
            .or_else(|| self.roles.iter().position(|role| role.name == name))
            .map(|at| at as Role)
    }

    pub(super) fn info(&mut self, role: Role) -> &mut RoleInfo {
        let role = usize::from(role);
        if role < self.roles.len() {
            &mut self.roles[role]
        } else {
            &mut self.locals[BINDING_WIDTH - 1 - role]
        }
    }

    pub(super) fn add_local(&mut self, name: Name, span: Span) -> Option<Role> {
        if self.locals.len() == BINDING_WIDTH - limits::ROLES {
            return self.problems.fail(too_many_roles(span));
        }
        self.locals.push(RoleInfo {
            name,
            sort: None,
            uses: 0,
            span,
        });
        Some((BINDING_WIDTH - self.locals.len()) as Role)
    }

    /// A wildcard becomes a local role, for the caller to close.
    pub(super) fn term(&mut self, arg: &Arg, new_roles: NewRoles) -> Option<Term> {
        let role = match arg {
            Arg::Wildcard(span) if new_roles == NewRoles::Refuse => {
                return self
                    .problems
                    .fail(Problem::error(*span, "`_` can't stand here"));
            }
            Arg::Wildcard(span) => self.add_local("_".into(), *span)?,
            Arg::Member(word) => match self.find(&format!("@{}", word.name)) {
                Some(role) => role,
                None => return self.member(&word.name, word.span).map(Term::Member),
            },
            Arg::Role(word) => self
                .find(&word.name)
                .or_else(|| self.new_role(word, new_roles))?,
        };
        self.info(role).uses += 1;
        Some(Term::Role(role))
    }

    fn new_role(&mut self, Word { name, span }: &Word, new_roles: NewRoles) -> Option<Role> {
        let names_member = self
            .book
            .cast_index
            .contains_key(name)
            .then(|| format!("to name that member, write `@{name}`"));
        if new_roles == NewRoles::Refuse {
            let mut problem = Problem::unknown(
                *span,
                "role",
                name,
                self.roles.iter().map(|role| role.name.as_str()),
            );
            problem.message = format!("nothing binds the role `{name}`");
            problem.help = names_member.or(problem.help);
            return self.problems.fail(problem);
        } else if self.roles.len() == limits::ROLES {
            return self.problems.fail(too_many_roles(*span));
        } else if let Some(help) = names_member {
            // Nobody reads the warnings of a condition that is asked at run time.
            let problem = if self.at_run_time && name.chars().count() > 1 {
                Problem::error
            } else {
                Problem::warning
            };
            self.problems.push(
                problem(
                    *span,
                    format!("`{name}` is a role here, which anyone can fill"),
                )
                .help(help),
            );
        }
        self.roles.push(RoleInfo {
            name: name.clone(),
            sort: None,
            uses: 0,
            span: *span,
        });
        Some(self.roles.len() as Role - 1)
    }

    pub(super) fn member(&self, id: &str, span: Span) -> Option<u16> {
        let known = self.book.cast_index.keys().map(Name::as_str);
        self.book.cast_index.get(id).copied().or_else(|| {
            self.problems
                .fail(Problem::unknown(span, "member of the cast", id, known))
        })
    }

    pub(super) fn member_field(&self, field: Field) -> Option<u16> {
        self.member(field.string()?.trim_start_matches('@'), field.span())
    }

    /// A role or `@member` that is a field's whole value.
    pub(super) fn party(&mut self, field: Field) -> Option<Term> {
        let arg = self
            .problems
            .check(Tokens::parse_all(&field.text_or_word()?, Tokens::arg))?;
        let term = self.term(&arg, NewRoles::Refuse)?;
        self.require(term, Sort::Person, arg.span())
    }

    pub(super) fn require(&mut self, term: Term, sort: Sort, span: Span) -> Option<Term> {
        let (name, found) = match term {
            Term::Role(role) => (
                self.info(role).name.clone(),
                *self.info(role).sort.get_or_insert(sort),
            ),
            Term::Member(member) => {
                let profile = &self.book.cast[usize::from(member)];
                (
                    profile.id.clone(),
                    if profile.kind == MemberKind::Item {
                        Sort::Item
                    } else {
                        Sort::Person
                    },
                )
            }
        };
        let what = |sort: Sort| {
            if sort == Sort::Item {
                "an item"
            } else {
                "a person"
            }
        };
        let mismatch = || {
            Problem::error(
                span,
                format!(
                    "`{name}` is {}, but this place takes {}",
                    what(found),
                    what(sort)
                ),
            )
        };
        if found == sort {
            Some(term)
        } else {
            self.problems.fail(mismatch())
        }
    }

    /// The type, or the group's types, that a name means for facts of that many places.
    pub(super) fn types(
        &self,
        TypeRef { category, id }: &TypeRef,
        places: Option<usize>,
    ) -> Option<Vec<&'a FactType>> {
        let schema = &self.book.schema;
        let group = schema.groups.get(&id.name).filter(|_| category.is_none());
        let namesakes = match group {
            Some(group) => group.iter().map(|&of| &schema[of]).collect(),
            None => schema.named(category.as_ref().map(|word| word.name.as_str()), &id.name),
        };
        let fitting: Vec<&FactType> = namesakes
            .iter()
            .copied()
            .filter(|kind| places.is_none_or(|places| kind.places() == places))
            .collect();
        let problem = match (&fitting[..], namesakes.first(), category) {
            ([one, other, ..], ..) if group.is_none() => Problem::error(
                id.span,
                format!("`{}` is in more than one category", id.name),
            )
            .help(format!(
                "write `{}.{}` or `{}.{}`",
                one.category, one.id, other.category, other.id
            )),
            ([_, ..], ..) => return Some(fitting),
            ([], Some(kind), _) => Problem::error(id.span, wrong_places(&id.name, kind.places())),
            ([], None, Some(category)) if schema.by_id.contains_key(&id.name) => {
                let homes = schema
                    .named(None, &id.name)
                    .into_iter()
                    .map(|kind| kind.category.as_str());
                Problem::unknown(
                    category.span,
                    "category for this type",
                    &category.name,
                    homes,
                )
            }
            ([], None, _) => {
                let conditions = self
                    .book
                    .conditions
                    .iter()
                    .map(|condition| condition.id.as_str());
                Problem::unknown(id.span, "type", &id.name, schema.ids().chain(conditions))
            }
        };
        self.problems.fail(problem)
    }

    /// A type that is a field's whole value.
    pub(super) fn type_field(&self, field: Field, places: Option<usize>) -> Option<&'a FactType> {
        match self.types(
            &self
                .problems
                .check(Tokens::parse_all(field.text()?, Tokens::type_ref))?,
            places,
        )?[..]
        {
            [kind] => Some(kind),
            _ => field.error("expected one type, not a group"),
        }
    }

    /// Declares a fact's roles even if its type is wrong, so that one mistake makes one error.
    pub(super) fn fact(
        &mut self,
        fact: &Fact,
        new_roles: NewRoles,
    ) -> Option<(Vec<&'a FactType>, Args)> {
        let terms: Vec<Option<Term>> = fact
            .args
            .iter()
            .map(|arg| self.term(arg, new_roles))
            .collect();
        let kinds = self.types(&fact.of, Some(terms.len()))?;
        let terms: Vec<Term> = terms.into_iter().collect::<Option<_>>()?;
        for (place, (&term, arg)) in terms.iter().zip(&fact.args).enumerate() {
            let item = kinds[0].about_items && place + 1 == terms.len();
            self.require(
                term,
                if item { Sort::Item } else { Sort::Person },
                arg.span(),
            )?;
        }
        if terms.len() == 2 && terms[0] == terms[1] {
            return self.problems.fail(Problem::error(
                fact.span,
                "this fact is about two different members",
            ));
        }
        Some((kinds, [terms[0], terms[terms.len() - 1]]))
    }

    pub(super) fn intent(&self, IntentName { verb, of }: &IntentName) -> Option<IntentId> {
        let schema = &self.book.schema;
        let wanted = schema.named(
            of.category.as_ref().map(|word| word.name.as_str()),
            &of.id.name,
        );
        let wanted: Vec<&FactType> = wanted
            .into_iter()
            .filter(|kind| schema.intent(kind.index, true).is_some())
            .collect();
        let kind = if let [kind] = wanted[..] {
            kind
        } else {
            self.types(of, None)?[0]
        };
        let error = |message: String| Problem::error(of.id.span, message);
        match schema
            .intent(kind.index, verb.up)
            .filter(|_| !wanted.is_empty())
        {
            None => self.problems.fail(
                error(format!("nobody can want `{}`", of.id.name))
                    .help("set `intent: true` on its category"),
            ),
            Some(_) if kind.flag && !verb.flag => self.problems.fail(error(format!(
                "`{}` is a flag: `start` or `stop` it",
                kind.id
            ))),
            Some(_) if !kind.flag && verb.flag => self.problems.fail(error(format!(
                "`{}` is a number: `raise` or `lower` it",
                kind.id
            ))),
            intent => intent,
        }
    }

    pub(super) fn intent_field(&self, field: Field) -> Option<IntentId> {
        self.intent(
            &self
                .problems
                .check(Tokens::parse_all(field.text()?, Tokens::intent))?,
        )
    }

    /// The one test for a key, with bits if this context keeps them.
    pub(super) fn test(&mut self, key: TestKey) -> Arc<Test> {
        let schema = &self.book.schema;
        let kinds = || key.types.iter().map(|&of: &TypeId| &schema[of]);
        let default = match key.asks {
            Asks::Held(comparison, constant) => comparison.holds(
                kinds().map(|kind| kind.default).max().unwrap_or(0).into(),
                constant.into(),
            ),
            Asks::Changed(..) => false,
        };
        let private = kinds().any(|kind| kind.private);
        let Some(tests) = self.tests.as_deref_mut().filter(|_| !private) else {
            return Arc::new(Test {
                key,
                default,
                private,
                bits: None,
                passing: None,
            });
        };
        if let Some(test) = tests.by_key.get(&key) {
            return test.clone();
        }
        let bits = Some(TestBits {
            column: tests.columns,
            row: tests.rows,
        });
        tests.columns += 1 + u32::from(key.binary);
        tests.rows += 2 * u32::from(key.binary);
        let test = Arc::new(Test {
            key: key.clone(),
            default,
            private,
            bits,
            passing: key.passing(),
        });
        tests.by_type.resize(schema.types.len(), Vec::new());
        key.types
            .iter()
            .for_each(|of| tests.by_type[of.index()].push(test.clone()));
        tests.by_key.insert(key, test.clone());
        test
    }

    /// A query that fills the roles declared since there were `outer` of them.
    pub(super) fn query(&mut self, outer: usize, conditions: Conditions, span: Span) -> Query {
        let free = (0..)
            .zip(&mut self.roles)
            .skip(outer)
            .map(|(role, info)| (role, *info.sort.get_or_insert(Sort::Person)))
            .collect();
        let apart = (0..outer)
            .filter(|&role| !self.roles[role].name.starts_with('@'))
            .fold(0, |all, role| all | 1 << role);
        apart_from_members(conditions, free, apart, &[], span)
    }

    /// Ends the local roles opened since there were `outer` of them, as a query that fills them.
    /// They differ from the roles that the conditions and `also` name.
    pub(super) fn close_locals(
        &mut self,
        outer: usize,
        conditions: Conditions,
        also: Option<Args>,
        span: Span,
    ) -> Box<Query> {
        let free: Vec<(Role, Sort)> = (outer..)
            .zip(self.locals.drain(outer..))
            .map(|(at, info)| {
                (
                    (BINDING_WIDTH - 1 - at) as Role,
                    info.sort.unwrap_or(Sort::Person),
                )
            })
            .collect();
        let named: Roles = conditions.iter().fold(
            crate::rulebook::logic::roles_of(also.iter().flatten()),
            |all, (atom, _)| all | atom.roles(),
        );
        let apart = free.iter().fold(named, |all, (role, _)| all & !(1 << role));
        Box::new(apart_from_members(
            conditions,
            free,
            apart,
            also.as_slice(),
            span,
        ))
    }

    /// Ends the roles declared since there were `outer` of them, warning of any that was named once.
    pub(super) fn leave(&mut self, outer: usize) {
        for role in self
            .roles
            .split_off(outer)
            .iter()
            .filter(|role| role.uses == 1 && !role.name.starts_with('_'))
        {
            let near = Name::nearest(
                &role.name,
                self.roles.iter().map(|other| other.name.as_str()),
            );
            let help = match near
                .filter(|&near| role.name.len() > 2 || role.name.eq_ignore_ascii_case(near))
            {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!(
                    "write `_` for “somebody”, or `_{}` to count everyone who fits",
                    role.name
                ),
            };
            self.problems.push(
                Problem::warning(
                    role.span,
                    format!("the role `{}` is named only once", role.name),
                )
                .help(help),
            );
        }
    }
}

/// A free role that shares a fact with a named member is somebody else.
fn apart_from_members(
    mut conditions: Conditions,
    free: Vec<(Role, Sort)>,
    apart: Roles,
    also: &[Args],
    span: Span,
) -> Query {
    let probes = conditions.iter().filter_map(|(atom, _)| match atom {
        Atom::Test { probe, holds } if probe.test.default == *holds => Some(probe.args),
        _ => None,
    });
    let with_member = |args: &Args| match *args {
        [Term::Member(_), Term::Role(role)] | [Term::Role(role), Term::Member(_)] => {
            free.iter().any(|&(open, _)| open == role)
        }
        _ => false,
    };
    let others: Vec<Args> = probes
        .chain(also.iter().copied())
        .filter(with_member)
        .collect();
    conditions.extend(
        others
            .into_iter()
            .map(|args| (Atom::Is { args, same: false }, span)),
    );
    Query::new(conditions, free, apart, span)
}

fn too_many_roles(span: Span) -> Problem {
    Problem::error(
        span,
        format!("there may be at most {} roles here", limits::ROLES),
    )
}
