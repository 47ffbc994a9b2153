//! The roles in scope.
//!
//! A role is a position in a binding. Named roles count up from 0, in the order
//! in which they are first met. Local ones, which are wildcards and the roles
//! that a count ranges over, count down from the top. Both are stacks: a caller
//! notes the height, by custom as `outer`, compiles something that may add
//! roles, and then ends all those above that height.

use std::cell::{Cell, RefCell};

use super::{chance::Salts, field::Field, problems::Problems, recorder::Scope};
use crate::{
    diagnostic::Problem,
    limits,
    name::Name,
    rulebook::{
        Book,
        logic::{Argument, BINDING_WIDTH, Role, Sort},
        text::Wordings,
    },
    span::Span,
    symbols::{Access, SymbolKind},
    syntax::{
        condition::Arg,
        lexer::{Tokens, Word},
    },
};

/// The scope in which conditions, effects and text are compiled.
pub(super) struct Context<'a> {
    pub book: &'a Book,
    pub problems: &'a Problems,
    pub phase: Phase<'a>,
    pub roles: Vec<RoleInfo>,
    /// Counted roles and wildcards.
    pub locals: Vec<RoleInfo>,
    /// The depth of the deepest named condition that has been used.
    pub deepest: usize,
    /// How many of the first roles are sure to be filled by characters.
    pub characters: usize,
}

/// When the compiling happens.
#[derive(Clone, Copy)]
pub(super) enum Phase<'a> {
    /// While a world loads. Each query and line takes the next number from its count.
    World {
        numbered_queries: &'a Cell<u32>,
        numbered_lines: &'a Cell<usize>,
        wordings: &'a RefCell<Wordings>,
        salts: &'a Salts<'a>,
    },
    /// While a game runs, when `intends(…)` has something to ask about.
    RunTime,
}

/// What is known of a role so far.
pub(super) struct RoleInfo {
    pub name: Name,
    /// Settled by the first place that it fills.
    pub sort: Option<Sort>,
    /// How often it has been named. Just once is probably a misspelling.
    pub uses: u32,
    /// Where it was first named.
    pub span: Span,
}

impl RoleInfo {
    /// The uses that a given role starts with, which spare it the warning for
    /// being named only once.
    pub(super) const GIVEN_USES: u32 = 2;

    fn new(name: Name, span: Span) -> Self {
        Self {
            name,
            sort: None,
            uses: 0,
            span,
        }
    }
}

/// Whether naming a new role declares it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum NewRoles {
    Declare,
    Refuse,
}

impl<'a> Context<'a> {
    pub(super) fn new(book: &'a Book, problems: &'a Problems, phase: Phase<'a>) -> Self {
        Self {
            book,
            problems,
            phase,
            roles: Vec::new(),
            locals: Vec::new(),
            deepest: 0,
            characters: 0,
        }
    }

    pub(super) fn at_run_time(&self) -> bool {
        matches!(self.phase, Phase::RunTime)
    }

    /// Adds a role that something other than a condition fills.
    pub(super) fn give(&mut self, name: Name, sort: Option<Sort>) {
        self.roles.push(RoleInfo {
            name,
            sort,
            uses: RoleInfo::GIVEN_USES,
            span: Span::default(),
        });
    }

    /// Adds the roles that a `roles` list names.
    pub(super) fn give_all(&mut self, names: &[Field]) {
        for &field in names {
            let Some(name) = field.id() else {
                continue;
            };
            if self.find(&name).is_some() {
                field.report(format!("`{name}` is listed twice"));
            } else if self.roles.len() == limits::ROLES {
                self.problems.push(too_many_roles(field.span()));
            } else {
                self.give(name, None);
                self.note_given(field);
            }
        }
    }

    /// The name of each named role, by position.
    pub(super) fn role_names(&self) -> Vec<Name> {
        self.roles.iter().map(|role| role.name.clone()).collect()
    }

    /// The innermost role of this name.
    pub(super) fn find(&self, name: &str) -> Option<Role> {
        if let Some(at) = self.locals.iter().rposition(|role| role.name == name) {
            return Some(local_role(at));
        }

        let at = self.roles.iter().position(|role| role.name == name)?;
        Some(at as Role)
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
        let at = self.locals.len();
        if at == BINDING_WIDTH - limits::ROLES {
            return self.problems.fail(too_many_roles(span));
        }

        self.locals.push(RoleInfo::new(name, span));
        Some(local_role(at))
    }

    /// Whom an argument stands for. A wildcard becomes a local role, for the
    /// caller to close.
    pub(super) fn term(&mut self, arg: &Arg, new_roles: NewRoles) -> Option<Argument> {
        let role = match arg {
            Arg::Wildcard(span) if new_roles == NewRoles::Refuse => {
                return self.problems.error(*span, "`_` can't stand here");
            }
            Arg::Wildcard(span) => self.add_local("_".into(), *span)?,
            // At run time, a member who joined later is given as the role `@id`.
            Arg::Member(word) => match self.find(&format!("@{}", word.name)) {
                Some(role) => role,
                None => {
                    self.problems.recorder.read(word, SymbolKind::Member);
                    return self.member(&word.name, word.span).map(Argument::Member);
                }
            },
            Arg::Role(word) => match self.find(&word.name) {
                Some(role) => role,
                None if new_roles == NewRoles::Declare => self.declare(word)?,
                None => return self.problems.fail(self.unbound(word)),
            },
        };

        if let Arg::Role(word) = arg {
            let scope = Scope::of_role(self.info(role).span);
            let recorder = &self.problems.recorder;
            recorder.word(word, SymbolKind::Role, scope, Access::Read);
        }

        self.info(role).uses += 1;
        Some(Argument::Role(role))
    }

    /// A [`term`](Self::term) in a place that takes a person.
    pub(super) fn person(&mut self, arg: &Arg, new_roles: NewRoles) -> Option<Argument> {
        let term = self.term(arg, new_roles)?;
        self.require(term, Sort::Person, arg.span())
    }

    /// A role or `@member` that is a field's whole value.
    pub(super) fn party(&mut self, field: Field) -> Option<Argument> {
        let text = field.text_or_word()?;
        let arg = self.problems.check(Tokens::parse_all(&text, Tokens::arg))?;
        self.person(&arg, NewRoles::Refuse)
    }

    pub(super) fn declare(&mut self, word: &Word) -> Option<Role> {
        let name = &word.name;
        if self.roles.len() == limits::ROLES {
            return self.problems.fail(too_many_roles(word.span));
        }

        if let Some(help) = self.help_if_member(name) {
            let message = format!("`{name}` is a role here, which anyone can fill");
            // Nobody reads the warnings of a condition that is asked at run time.
            let problem = if self.at_run_time() && name.chars().count() > 1 {
                Problem::error(word.span, message)
            } else {
                Problem::warning(word.span, message)
            };
            self.problems.push(problem.help(help));
        }

        self.note_bound(word);

        let role = self.roles.len() as Role;
        self.roles.push(RoleInfo::new(name.clone(), word.span));
        Some(role)
    }

    /// The error for a new role where none may be declared.
    fn unbound(&self, word: &Word) -> Problem {
        let name = &word.name;
        let known = self.roles.iter().map(|role| role.name.as_str());

        let mut problem = Problem::unknown(word.span, "role", name, known);
        problem.message = format!("nothing binds the role `{name}`");
        match self.help_if_member(name) {
            Some(help) => problem.help(help).misnomer(name, Some(&format!("@{name}"))),
            None => problem,
        }
    }

    /// Advice for a role that is spelt like a member, and so may lack its `@`.
    fn help_if_member(&self, name: &Name) -> Option<String> {
        let is_member = self.book.cast_index.contains_key(name);
        is_member.then(|| format!("to name that member, write `@{name}`"))
    }

    /// Checks that a term is of this sort. A role that has none yet takes it.
    pub(super) fn require(&mut self, term: Argument, sort: Sort, span: Span) -> Option<Argument> {
        let found = match term {
            Argument::Role(role) => *self.info(role).sort.get_or_insert(sort),
            Argument::Member(member) => self.sort_of(member),
        };
        if found == sort {
            return Some(term);
        }

        let name = match term {
            Argument::Role(role) => self.info(role).name.clone(),
            Argument::Member(member) => self.book.cast[usize::from(member)].id.clone(),
        };
        let message = format!(
            "`{name}` is {}, but this place takes {}",
            describe(found),
            describe(sort)
        );
        self.problems.error(span, message)
    }

    /// Compiles something that may use the roles in scope, but adds none.
    pub(super) fn closed<T>(&mut self, build: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let outer = self.roles.len();
        let built = build(self);
        let added = self.roles.split_off(outer);
        match added.first() {
            Some(role) => self.problems.fail(self.unbound(&Word {
                name: role.name.clone(),
                span: role.span,
            })),
            None => built,
        }
    }

    /// Ends the roles declared since there were `outer` of them, warning of any
    /// that was named once.
    pub(super) fn leave(&mut self, outer: usize) {
        for role in self.roles.split_off(outer) {
            if role.uses == 1 && !role.name.starts_with('_') {
                self.warn_of_single_use(&role);
            }
        }
    }

    fn warn_of_single_use(&self, role: &RoleInfo) {
        let name = &role.name;
        let others = self.roles.iter().map(|other| other.name.as_str());
        // Any short name is near another, so only a slip of case counts.
        let meant = Name::nearest(name, others)
            .filter(|near| name.len() > 2 || name.eq_ignore_ascii_case(near));
        let help = match meant {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("write `_` for “somebody”, or `_{name}` to count everyone who fits"),
        };

        let message = format!("the role `{name}` is named only once");
        let problem = Problem::warning(role.span, message).help(help);
        self.problems.push(problem.misnomer(name, meant));
    }
}

/// The role of the local at this height in [`Context::locals`].
pub(super) fn local_role(at: usize) -> Role {
    (BINDING_WIDTH - 1 - at) as Role
}

fn describe(sort: Sort) -> &'static str {
    match sort {
        Sort::Person => "a person",
        Sort::Item => "an item",
    }
}

fn too_many_roles(span: Span) -> Problem {
    let message = format!("there may be at most {} roles here", limits::ROLES);
    Problem::error(span, message)
}
