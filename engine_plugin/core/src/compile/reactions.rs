//! Compiles reactions.

use super::{
    Compiler,
    context::{Context, NewRoles, RoleInfo},
    field::{Field, Unique},
    record::Record,
    scenes::Addressing,
};
use crate::{
    language::reactions::REACTION,
    limits,
    name::Name,
    rulebook::{
        logic::Argument,
        reaction::{Learnt, Reaction},
    },
    syntax::{condition::Arg, lexer::Tokens},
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
        let field = record.need("to")?;
        let written = self
            .problems
            .check(Tokens::parse_all(field.text()?, Tokens::answered))?;
        let mut third_roles = Vec::new();
        let to = self.sought(written, field, &mut third_roles)?;
        third_roles
            .iter()
            .try_for_each(|role| role.check(self.book, self.problems))?;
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
            to,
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
