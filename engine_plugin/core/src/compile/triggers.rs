//! Compiles triggers.

use std::collections::BTreeSet;

use super::{
    Compiler, content_name,
    context::{Context, RoleInfo},
    field::{Field, Unique},
    queries::Conditions,
    scenes::Addressing,
};
use crate::{
    diagnostic::Problem,
    language::rules::TRIGGER,
    name::Name,
    rulebook::{
        effect::Effect,
        logic::Query,
        rule::{Act, Trigger},
    },
    span::Span,
};

impl Compiler<'_> {
    pub(super) fn triggers(&mut self) {
        let mut names = Unique::new("a trigger");
        for item in self.items(&["Trigger"]) {
            let trigger = self.authored_trigger(item, &mut names);
            self.book.triggers.push(trigger);
        }
    }

    fn authored_trigger(&self, item: Field, names: &mut Unique) -> Trigger {
        let record = item.record(&TRIGGER);
        let name = match record.get("name") {
            Some(field) => names.string(field).unwrap_or_default(),
            None => content_name(&self.book.sources, item.node.span),
        };

        let mut context = self.context(&[]);
        let listed = record.list("roles");
        context.give_all(&listed);
        let when = record.texts("when");
        let conditions = context.conditions(&when);
        record.need("then");
        let (act, _) = context.act(record, Addressing::Unpaired);

        for (field, role) in listed.iter().zip(&context.roles) {
            if role.uses == RoleInfo::GIVEN_USES {
                field.report("the trigger never names this role");
            }
        }

        let edge = record.flag("edge").unwrap_or(false);
        if edge && when.is_empty() {
            context.problems.push(edge_without_conditions(item.span()));
        }

        context.trigger(name, conditions, act, edge, item.span())
    }
}

impl Context<'_> {
    /// Ends every role in scope, as a trigger that fills them.
    pub(super) fn trigger(
        &mut self,
        name: Name,
        conditions: Conditions,
        act: Act,
        edge: bool,
        span: Span,
    ) -> Trigger {
        let when = self.query(0, conditions, span);
        let roles = self.role_names();
        self.leave(0);

        // With no roles it has one binding, so there is no next firing to affect.
        let feeds_itself = !roles.is_empty() && self.can_affect(&act, &when);
        Trigger {
            name,
            when,
            feeds_itself,
            roles,
            act,
            edge,
            span,
        }
    }

    /// Whether playing an act can change the answer to a query.
    fn can_affect(&self, act: &Act, query: &Query) -> bool {
        let mut reads = BTreeSet::new();
        query.reads(&self.book.definitions, &mut reads);

        let changes_cast =
            |effect: &Effect| matches!(effect, Effect::Stage { .. } | Effect::Spawn { .. });
        if act.effects.iter().any(changes_cast) {
            return true;
        }
        let schema = &self.book.schema;
        let mut writes = act.effects.iter().flat_map(|effect| effect.types());
        writes.any(|&of| {
            // Any secret that it logs takes room in someone's memory, and can
            // push another out.
            let is_remembered = self.book.schema[of].private && self.problems.asks_memory();
            let displaces = reads.iter().any(|&read| schema[of].excludes(&schema[read]));
            reads.contains(&of) || displaces || is_remembered
        })
    }
}

/// The warning for an edge trigger that has nothing to become true.
fn edge_without_conditions(span: Span) -> Problem {
    let message = "with no `when`, this edge trigger holds from the start";
    let help = "what holds at the start never fires; give it a `when` that becomes true later";
    Problem::warning(span, message).help(help)
}
