//! Declares exchanges ahead of their trees, so that any condition can ask
//! whether one was played.

use super::{
    Compiler,
    field::{Field, Unique},
    formerly::{Renamed, listed},
};
use crate::{
    name::Name,
    rulebook::{
        exchange::Exchange,
        schema::{Direction, FactType},
    },
    symbols::SymbolKind,
    syntax::verdict::Verdict,
};

impl Compiler<'_> {
    /// Finds the exchanges at the top level and below branches, in authored order.
    pub(super) fn declare_exchanges(&mut self) {
        let mut names = Unique::new("an exchange").defining(SymbolKind::Exchange);

        // A stack, so what is to come first goes on last.
        let mut waiting = self.items(&["Exchange", "Branch"]);
        waiting.reverse();

        while let Some(field) = waiting.pop() {
            if field.name() == "Branch" {
                let children = field.peek("leads_to").map(Field::list).unwrap_or_default();
                waiting.extend(children.into_iter().rev());
            } else if field.name() == "Exchange"
                && let Some(name) = field.peek("name").and_then(|name| names.string(name))
            {
                self.declare_exchange(name, field);
            }
        }
    }

    /// Adds an exchange, with a hidden type for each verdict to record its plays.
    fn declare_exchange(&mut self, name: Name, field: Field) {
        self.claim(|| Renamed::Exchange, &name, &listed(field.peek("formerly")));

        let span = field.span();
        let private = field.peek("private").and_then(Field::flag).unwrap_or(false);
        for verdict in Verdict::ALL {
            self.book.schema.add(FactType {
                played: Some(verdict),
                private,
                ..FactType::new(Name::default(), name.clone(), Direction::Directed, span)
            });
        }

        self.book.exchanges.push(Exchange {
            name,
            about: field
                .peek("about")
                .and_then(Field::string)
                .unwrap_or_default(),
            icon: field.peek("icon").and_then(Field::string),
            private,
            nodes: Vec::new(),
            span,
        });
    }
}
