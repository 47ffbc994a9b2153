//! Compiles reactions.

use super::{
    Compiler,
    context::{Context, NewRoles, RoleInfo},
    field::{Field, Unique},
    probes::Usage,
    record::Record,
    scenes::Addressing,
};
use crate::{
    diagnostic::Problem,
    language::reactions::REACTION,
    limits,
    name::Name,
    rulebook::{
        logic::{Argument, Asks, Role},
        reaction::{Event, Learnt, Reaction},
    },
    syntax::{
        condition::{self as ast, Arg},
        lexer::Tokens,
    },
};

const WAYS: [(&str, Learnt); 2] = [("Seen", Learnt::Seen), ("Heard", Learnt::Heard)];

impl Compiler<'_> {
    pub(super) fn reactions(&mut self) {
        let mut names = Unique::new("a reaction");
        for item in self.items(&["Reaction"]) {
            let record = item.record(&REACTION);
            let name = record.need("name").and_then(|name| names.string(name));
            if let Some(reaction) = self.context(&[]).reaction(name.unwrap_or_default(), record) {
                self.book.reactions.push(reaction);
            }
        }
    }
}

impl Context<'_> {
    fn reaction(&mut self, name: Name, record: Record) -> Option<Reaction> {
        let (event, namesakes) = self.event(record.need("to")?)?;
        let by = record.get("by").and_then(|by| self.knower(by));
        let from = record.get("from").and_then(|from| self.knower(from));
        if let Some(field) = record.get("from").filter(|_| from.is_some() && from == by) {
            field.report("nobody hears of anything from themself");
        }
        let learnt = self.learnt(record);
        // The happening fills these roles, so none has to be named again.
        let given = self.roles.len();
        for role in &mut self.roles {
            role.uses += RoleInfo::GIVEN_USES;
        }

        let mut conditions = self.conditions(&record.texts("when"));
        let rules = self.weighted(record, "rules");
        let (act, implied) = self.act(record, Addressing::Unpaired);
        conditions.extend(implied);
        let when = self.query(given, conditions, record.span());
        let roles = self.role_names();
        self.leave(given);

        let group = record.string("group");
        if let Some(rules) = record.get("rules").filter(|_| group.is_none()) {
            rules.report("`rules` choose among the reactions of a `group`, and this has none");
        }
        if ["then", "scene", "scenes", "group"]
            .iter()
            .all(|field| record.get(field).is_none())
        {
            record
                .field
                .warn("this reaction has no effects and no scene");
        }
        Some(Reaction {
            name,
            event,
            namesakes,
            by,
            learnt,
            from,
            given: self.roles.iter().map(|role| role.sort).collect(),
            roles,
            when,
            group,
            rules,
            cooldown: record.int("cooldown", 0..=limits::STEPS).unwrap_or(0),
            after: record.int("after", 0..=limits::STEPS).unwrap_or(0),
            private: record.flag("private").unwrap_or(false),
            act,
            span: record.span(),
        })
    }

    /// A `to`, and the roles in it that are filled by name.
    fn event(&mut self, field: Field) -> Option<(Event, Vec<Role>)> {
        let parsed = Tokens::parse_all(field.text()?, Tokens::answered);
        let mut probe = match self.problems.check(parsed)? {
            ast::Event::Report { name, roles } => {
                return Some((Event::Report(name.name), self.namesakes(&roles)?));
            }
            ast::Event::Probe(probe) => probe,
        };
        if probe.window.is_some() {
            return field
                .error("a reaction answers a happening as it comes, so this takes no window");
        }
        let third_roles = match probe.asks {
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
        self.check_third_roles(&probe.fact.of.id.name, &third_roles)?;
        Some((Event::Write(compiled), self.namesakes(&third_roles)?))
    }

    fn check_third_roles(&self, exchange: &Name, roles: &[Arg]) -> Option<()> {
        for role in roles {
            let Arg::Role(word) = role else {
                continue;
            };
            let outcomes = self.book.leaves_of(self.book.exchange(exchange).ok()?);
            let known: Vec<&str> = outcomes
                .flat_map(|(node, _)| &node.roles[2..])
                .map(Name::as_str)
                .collect();
            if !known.contains(&word.name.as_str()) {
                return self.problems.fail(Problem::unknown(
                    word.span,
                    "role of that exchange",
                    &word.name,
                    known,
                ));
            }
        }
        Some(())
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

    /// A `by` or a `from`, which may be a new role.
    fn knower(&mut self, field: Field) -> Option<Argument> {
        self.problems.note_memory();
        let text = field.text_or_word()?;
        let arg = self.problems.check(Tokens::parse_all(&text, Tokens::arg))?;
        if let Arg::Wildcard(span) = arg {
            return self
                .problems
                .error(span, "`_` can't stand here; name a new role");
        }
        let term = self.person(&arg, NewRoles::Declare)?;
        self.require_character(term, arg.span())?;
        Some(term)
    }

    fn learnt(&self, record: Record) -> Option<Learnt> {
        if record.get("by").is_none()
            && let Some(field) = record.get("learnt").or(record.get("from"))
        {
            return field.error("this needs `by`, to say who learns of it");
        }
        match (record.choice("learnt", &WAYS), record.get("from")) {
            (Some(Learnt::Seen), Some(from)) => {
                from.error("what was seen was not heard from anyone")
            }
            (_, Some(_)) => Some(Learnt::Heard),
            (learnt, None) => learnt,
        }
    }
}
