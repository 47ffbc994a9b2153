//! Compiles storylines. They come among the named conditions, since each may use the other.

use super::{
    Compiler,
    context::{Context, RoleInfo},
    events::ThirdRole,
    field::{Field, Unique},
    record::Record,
    recorder::Scope,
};
use crate::{
    diagnostic::Problem,
    language::storylines::STAGE,
    limits,
    name::Name,
    rulebook::{
        cause::Basis,
        logic::{Roles, roles_of},
        reaction::Event,
        storyline::{Deadline, Pattern, Stage, Storyline},
        text::capitalised,
    },
    symbols::{Access, SymbolKind},
    syntax::lexer::Tokens,
};

const BASES: [(&str, Basis); 5] = [
    ("Answer", Basis::Answer),
    ("Motive", Basis::Motive),
    ("Response", Basis::Response),
    ("Retelling", Basis::Retelling),
    ("Condition", Basis::Condition),
];

/// A storyline, part of the way through.
struct Draft<'a> {
    context: Context<'a>,
    /// Where the ids of its stages have their meaning.
    scope: Scope,
    ids: Unique,
    stages: Vec<Stage>,
    third_roles: Vec<ThirdRole>,
}

impl Compiler<'_> {
    /// If it has mistakes, it is added with no stages, so that its uses are not reported too.
    pub(super) fn storyline(&mut self, id: Name, record: Record) {
        let errors = self.problems.errors();
        let scope = Scope::At(record.span());
        let mut draft = Draft {
            context: self.context(&[]),
            ids: Unique::new("a stage").defining_in(SymbolKind::Stage, scope.clone()),
            scope,
            stages: Vec::new(),
            third_roles: Vec::new(),
        };
        for (at, field) in record.at_least_one("stages").into_iter().enumerate() {
            if at == limits::STAGES {
                field.report(format!(
                    "a storyline may have at most {} stages",
                    limits::STAGES
                ));
                break;
            }
            draft.add_stage(field.record(&STAGE));
        }

        let Draft {
            mut context,
            mut stages,
            third_roles,
            ..
        } = draft;
        let retold = context.wording(record.get("retold"));
        if self.problems.errors() > errors {
            stages.clear();
        }
        let storyline = Storyline {
            title: record
                .string("title")
                .unwrap_or_else(|| capitalised(&id.replace('_', " ")).into()),
            id,
            roles: context.role_names(),
            sorts: context.roles.iter().map(|role| role.sort).collect(),
            stages,
            retold,
            span: record.span(),
        };
        if !storyline.stages.is_empty() {
            context.leave(0);
        }
        self.book.storylines.push(storyline);
        self.third_roles.extend(third_roles);
    }

    pub(super) fn check_third_roles_of_storylines(&self) {
        for role in &self.third_roles {
            role.check(&self.book, self.problems);
        }
    }
}

impl Draft<'_> {
    fn add_stage(&mut self, record: Record) {
        let id = record.need("id").and_then(|id| self.ids.id(id));
        if self.stages.is_empty() {
            for name in ["because", "within", "since", "unless"] {
                if let Some(field) = record.get(name) {
                    field.report(format!(
                        "nothing comes before the first stage, so it takes no `{name}`"
                    ));
                }
            }
        }
        let unless = record
            .get("unless")
            .map(Field::one_or_more)
            .unwrap_or_default();
        let unless = unless
            .into_iter()
            .filter_map(|field| self.breaker(field))
            .collect();
        let on = record
            .need("on")
            .map(|on| self.alternatives(on))
            .unwrap_or_default();

        let given = self.context.roles.len();
        let stage = Stage {
            id: id.unwrap_or_default(),
            on,
            given,
            when: self.context.when(record, "when"),
            because: record.get("because").and_then(|field| self.earlier(field)),
            through: through(record),
            deadline: self.deadline(record),
            unless,
            says: self.context.wording(record.get("says")),
            span: record.span(),
        };
        self.stages.push(stage);
    }

    /// An `on`. Whichever of its patterns fits, the same roles must be filled.
    fn alternatives(&mut self, on: Field) -> Vec<Pattern> {
        let outer = self.context.roles.len();
        let fields = on.one_or_more().into_iter();
        let patterns: Vec<Pattern> = fields.filter_map(|field| self.pattern(field)).collect();
        for (at, role) in self.context.roles.iter().enumerate().skip(outer) {
            for pattern in patterns.iter().filter(|it| named_by(it) & 1 << at == 0) {
                let message = format!(
                    "this leaves the role `{}` empty, which another of the list fills",
                    role.name
                );
                on.problems.push(
                    Problem::error(pattern.span, message)
                        .help("name it in all of them, or write `_` for it"),
                );
            }
        }
        // A role that is filled by name can't be a `_`.
        let parts = patterns.iter().flat_map(|pattern| &pattern.parts);
        for &(role, _) in parts.flat_map(|part| &part.namesakes) {
            self.context.info(role).uses += RoleInfo::GIVEN_USES;
        }
        patterns
    }

    /// One of an `unless`, which comes before its stage and so has only the earlier roles.
    fn breaker(&mut self, field: Field) -> Option<Pattern> {
        let outer = self.context.roles.len();
        let pattern = self.pattern(field);
        let added = self.context.roles.split_off(outer);
        let Some(role) = added.first() else {
            return pattern;
        };
        let problem = Problem::error(
            role.span,
            format!("no earlier stage fills the role `{}`", role.name),
        );
        field.problems.fail(problem.help("write `_` for anyone"))
    }

    fn pattern(&mut self, field: Field) -> Option<Pattern> {
        let text = field.text()?;
        let parsed = Tokens::parse_all(text, |tokens| tokens.separated("and", Tokens::answered));
        let has_or = text.as_str().contains(") or ");
        let parsed = parsed.map_err(|problem| {
            if has_or {
                problem.help("for alternatives, write a list")
            } else {
                problem
            }
        });
        let written = field.problems.check(parsed)?.into_iter();
        let parts: Vec<_> = written
            .map(|event| self.context.sought(event, field, &mut self.third_roles))
            .collect();
        Some(Pattern {
            parts: parts.into_iter().collect::<Option<_>>()?,
            source: text.as_str().into(),
            span: field.span(),
        })
    }

    fn deadline(&self, record: Record) -> Option<Deadline> {
        if let Some(since) = record
            .get("since")
            .filter(|_| record.get("within").is_none())
        {
            return since.error("`since` says what `within` counts from, and this has none");
        }
        let since = match record.get("since") {
            Some(field) => self.earlier(field),
            None => self.stages.len().checked_sub(1),
        };
        Some(Deadline {
            within: record.int("within", 0..=limits::STEPS)?,
            since: since?,
        })
    }

    /// The position of the earlier stage that a field names.
    fn earlier(&self, field: Field) -> Option<usize> {
        self.stages.first()?;
        field.note(SymbolKind::Stage, self.scope.clone(), Access::Read);
        field.position_in("earlier stage", self.stages.iter().map(|stage| &stage.id))
    }
}

fn through(record: Record) -> Vec<Basis> {
    if let Some(field) = record
        .get("through")
        .filter(|_| record.get("because").is_none())
    {
        field.report("`through` says how this comes `because` of a stage, and it names none");
    }
    let written = record.list("through").into_iter();
    written.filter_map(|field| field.choice(&BASES)).collect()
}

/// The roles that a pattern fills.
fn named_by(pattern: &Pattern) -> Roles {
    let mut roles = 0;
    for part in &pattern.parts {
        if let Event::Write(probe) = &part.event {
            roles |= roles_of(&probe.args);
        }
        roles = part
            .namesakes
            .iter()
            .fold(roles, |all, (role, _)| all | 1 << role);
    }
    roles
}
