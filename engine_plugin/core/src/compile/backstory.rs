//! Compiles the backstory: what happened before the first step.

use std::sync::Arc;

use super::{
    Compiler,
    context::Context,
    effects::Origin,
    field::Field,
    record::{Known, Record},
    recorder::Scope,
};
use crate::{
    language::cast::BACKSTORY,
    limits,
    name::Name,
    rulebook::{Backstory, cause::Cause, exchange::Node, rule::Act},
    symbols::{Access, SymbolKind},
    syntax::verdict::Verdict,
};

/// Who fills each role, by position in the cast.
type Casting = Vec<(Name, u16)>;

/// The part of a [`Backstory`] that depends on how it is written.
struct Event {
    cause: Cause,
    act: Arc<Act>,
    roles: Casting,
}

impl Compiler<'_> {
    pub(super) fn backstory(&mut self) {
        let mut backstory = Vec::new();
        for item in self.items(&["Backstory"]) {
            if let Some(happening) = self.context(&[]).past_happening(item) {
                backstory.push(happening);
            }
        }

        backstory.sort_by_key(|happening| happening.step);
        self.book.backstory = backstory;
    }
}

impl Context<'_> {
    /// Either an outcome of one of the world's exchanges, or effects of its own.
    fn past_happening(&mut self, item: Field) -> Option<Backstory> {
        let is_exchange = item.peek("exchange").is_some();
        let record = if is_exchange {
            item.record(Known::from(&BACKSTORY).without(&["then", "retold"]))
        } else {
            // `exchange` stays listed, as the way to the other form.
            let known = Known::from(&BACKSTORY).without(&["exchange", "outcome"]);
            item.record(known.with("exchange"))
        };

        let mut roles = Casting::new();
        for (role, member) in record.map("roles").into_iter().take(limits::ROLES) {
            if let Some(filled) = role.id().zip(self.member_field(member)) {
                roles.push(filled);
            }
        }
        let witnesses = record
            .list("witnesses")
            .into_iter()
            .filter_map(|member| self.member_field(member))
            .collect();
        let ago = record.int("ago", 0..=limits::STEPS).unwrap_or(0);

        let event = if is_exchange {
            self.past_exchange(record, &roles)?
        } else {
            self.past_effects(record, roles)
        };
        Some(Backstory {
            step: -ago,
            cause: event.cause,
            act: event.act,
            roles: event.roles,
            witnesses,
        })
    }

    fn past_effects(&mut self, record: Record, roles: Casting) -> Event {
        for (role, member) in &roles {
            let sort = self.sort_of(*member);
            self.give(role.clone(), Some(sort));
        }

        for (role, _) in record.map("roles") {
            self.note_given(role);
        }

        let act = Act {
            effects: self.effects(&record.texts("then"), Origin::Backstory),
            retold: self.wording(record.get("retold")),
            ..Act::default()
        };
        Event {
            cause: Cause::Authored,
            act: Arc::new(act),
            roles,
        }
    }

    fn past_exchange(&self, record: Record, given: &[(Name, u16)]) -> Option<Event> {
        let exchange_field = record.need("exchange")?;
        let outcome_field = record.need("outcome")?;
        let exchange = &self.book.exchanges[self.exchange_field(exchange_field)?];
        let outcome = outcome_field.string()?;

        let found = self
            .book
            .leaves_of(exchange)
            .find(|(node, _)| node.name == outcome);
        let Some((node, leaf)) = found else {
            let known = self
                .book
                .leaves_of(exchange)
                .map(|(node, _)| node.name.as_str());
            return outcome_field.unknown("outcome", &outcome, known);
        };

        // An exchange that is its own outcome lends it its name.
        if node.span == exchange.span {
            outcome_field.note_read(SymbolKind::Exchange);
        } else {
            outcome_field.note(SymbolKind::Outcome, Scope::At(node.span), Access::Read);
        }

        Some(Event {
            roles: self.cast_outcome(record, node, given)?,
            cause: Cause::Exchange {
                exchange: exchange.name.clone(),
                outcome,
                verdict: node.verdict.unwrap_or(Verdict::Accept),
            },
            act: leaf.act.clone(),
        })
    }

    /// Puts the `given` members in the order of an outcome's roles, all of which
    /// they must fill.
    fn cast_outcome(&self, record: Record, node: &Node, given: &[(Name, u16)]) -> Option<Casting> {
        for (role, _) in record.map("roles") {
            self.note_role_of_node(role, node.span);
            if let Some(name) = role.string()
                && !node.roles.contains(&name)
            {
                role.unknown::<()>("role", &name, node.roles.iter().map(Name::as_str));
            }
        }
        for (at, (_, member)) in given.iter().enumerate() {
            if given[..at].iter().any(|(_, earlier)| earlier == member) {
                return record.field.error("one member can't fill two roles");
            }
        }

        let intent = self.book.schema.intents.get(node.intent.0);
        let is_solo = intent.is_some_and(|intent| intent.solo);

        let mut casting = Casting::new();
        for role in &node.roles {
            // Someone who acts alone is their own responder.
            let fills = |name: &Name| name == role || (is_solo && role == "r" && name == "i");
            let Some((_, member)) = given.iter().find(|(name, _)| fills(name)) else {
                let message = format!("this outcome needs someone in the role `{role}`");
                return record.field.error(message);
            };
            casting.push((role.clone(), *member));
        }
        Some(casting)
    }
}
