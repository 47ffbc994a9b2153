//! Compiles the backstory.

use std::sync::Arc;

use super::{
    Compiler,
    context::Context,
    field::{Field, Record},
};
use crate::{
    Cause, MemberKind, Name, Verdict, limits,
    rulebook::{Backstory, logic::Sort, rule::Act},
};

type Roles = Vec<(Name, u16)>;

impl Compiler<'_> {
    pub(super) fn backstory(&mut self) {
        let happening = |item: Field| {
            let whole = item.peek("exchange").is_some();
            let record = item.record(if whole {
                "ago exchange outcome roles witnesses"
            } else {
                "ago then retold roles witnesses exchange"
            });
            let mut context = self.light_context(&[]);
            let roles: Roles = record
                .map("roles")
                .into_iter()
                .take(limits::ROLES)
                .filter_map(|(role, member)| role.id().zip(context.member_field(member)))
                .collect();
            let witnesses = record
                .list("witnesses")
                .into_iter()
                .filter_map(|member| context.member_field(member))
                .collect();
            let step = -record.int("ago", 0..=limits::STEPS).unwrap_or(0);
            let (cause, act, roles) = if whole {
                context.whole_exchange(record, &roles)?
            } else {
                context.loose_effects(record, roles)
            };
            Some(Backstory {
                step,
                cause,
                act,
                roles,
                witnesses,
            })
        };
        self.book.backstory = self
            .items(&["Backstory"])
            .into_iter()
            .filter_map(happening)
            .collect();
        self.book.backstory.sort_by_key(|past| past.step);
    }
}

impl Context<'_> {
    fn loose_effects(&mut self, record: Record, roles: Roles) -> (Cause, Arc<Act>, Roles) {
        for (role, member) in &roles {
            let is_item = self.book.cast[usize::from(*member)].kind == MemberKind::Item;
            self.give(
                role.clone(),
                Some(if is_item { Sort::Item } else { Sort::Person }),
            );
        }
        (Cause::Authored, Arc::new(self.act(record, false).0), roles)
    }

    fn whole_exchange(&self, record: Record, given: &Roles) -> Option<(Cause, Arc<Act>, Roles)> {
        let (field, outcome) = (record.need("exchange")?, record.need("outcome")?);
        let (exchange, name) = (
            &self.book.exchanges[self.exchange(&field.string()?, field.span())?],
            outcome.string()?,
        );
        let Some((node, leaf)) = self
            .book
            .leaves_of(exchange)
            .find(|(node, _)| node.name == name)
        else {
            return outcome.unknown(
                "outcome",
                &name,
                self.book
                    .leaves_of(exchange)
                    .map(|(node, _)| node.name.as_str()),
            );
        };
        for (role, _) in record.map("roles") {
            role.string()
                .filter(|name| !node.roles.contains(name))
                .and_then(|name| {
                    role.unknown::<()>("role", &name, node.roles.iter().map(Name::as_str))
                });
        }
        if (1..given.len()).any(|at| given[..at].iter().any(|(_, member)| *member == given[at].1)) {
            return record.field.error("one member can't fill two roles");
        }
        let solo = self
            .book
            .intents()
            .get(node.intent.0)
            .is_some_and(|intent| intent.solo);
        let fill = |role: &Name| {
            let found = given
                .iter()
                .find(|(name, _)| name == role || (solo && role == "r" && name == "i"));
            found
                .map(|&(_, member)| (role.clone(), member))
                .or_else(|| {
                    record
                        .field
                        .error(format!("this outcome needs someone in the role `{role}`"))
                })
        };
        let cause = Cause::Exchange {
            exchange: exchange.name.clone(),
            outcome: name,
            verdict: node.verdict.unwrap_or(Verdict::Accept),
        };
        Some((
            cause,
            leaf.act.clone(),
            node.roles.iter().map(fill).collect::<Option<_>>()?,
        ))
    }
}
