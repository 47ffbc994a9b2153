//! Compiles scenario tests.

use super::{Compiler, context::Context, effects::Origin, field::Field, trees::VERDICTS};
use crate::{
    diagnostic::Problem,
    language::scenarios::{STEP, TEST},
    limits,
    name::Name,
    rulebook::{
        rule::Act,
        story::{NamedMove, Scenario, ScenarioStep},
    },
    syntax::lexer::Tokens,
};

impl Compiler<'_> {
    pub(super) fn scenarios(&mut self) {
        for item in self.items(&["Test"]) {
            if let Some(scenario) = self.scenario(item) {
                self.book.scenarios.push(scenario);
            }
        }
    }

    fn scenario(&self, item: Field) -> Option<Scenario> {
        let record = item.record(&TEST);

        let mut steps = Vec::new();
        for field in record.need("steps")?.list() {
            if let Some(step) = self.context(&[]).scenario_step(field) {
                steps.push((step, field.node.span));
            }
        }

        let name = record.need("name")?.string()?;
        Some(Scenario { name, steps })
    }
}

impl Context<'_> {
    fn scenario_step(&mut self, field: Field) -> Option<ScenarioStep> {
        match field.name() {
            "Given" => {
                let texts = field.wrapped("Given([\"effect\"])")?.texts();
                Some(ScenarioStep::Given(Act {
                    effects: self.effects(&texts, Origin::SetUp),
                    ..Act::default()
                }))
            }
            "Wait" => {
                let steps = field.wrapped("Wait(3)")?.int(1..=limits::STEPS)?;
                Some(ScenarioStep::Wait(steps))
            }
            "Expect" => self.expect_step(field),
            "Emitted" => self.emitted_step(field),
            "Play" => Some(ScenarioStep::Play(self.move_step(field)?)),
            "Offered" => Some(ScenarioStep::Offered(self.move_step(field)?, true)),
            "NotOffered" => Some(ScenarioStep::Offered(self.move_step(field)?, false)),
            "Verdict" => self.verdict_step(field),
            "Ranking" => self.ranking_step(field),
            other => field.unknown("step", other, STEP.words()),
        }
    }

    fn expect_step(&mut self, field: Field) -> Option<ScenarioStep> {
        let texts = field.wrapped("Expect([\"condition\"])")?.texts();
        let conditions = self.conditions(&texts);
        let query = self.query(0, conditions, field.span());

        // Anyone can fill a role, so the test would pass for the wrong person.
        for role in &self.roles {
            let name = &role.name;
            if self.book.cast_index.contains_key(name) {
                let message = format!("`{name}` is a role here, which anyone can fill");
                let help = format!("write `@{name}` for the member");
                self.problems
                    .push(Problem::error(role.span, message).help(help));
            }
        }

        let roles = self.role_names();
        self.leave(0);
        Some(ScenarioStep::Expect(query, roles))
    }

    fn emitted_step(&mut self, field: Field) -> Option<ScenarioStep> {
        let text = field.wrapped("Emitted(\"signal(@member, 3)\")")?.text()?;
        let parsed = Tokens::parse_all(text, Tokens::emitted);
        let written = self.problems.check(parsed)?;
        Some(ScenarioStep::Emitted(self.emission(&written)?))
    }

    /// The move in a step that holds nothing else.
    fn move_step(&self, field: Field) -> Option<NamedMove> {
        let values = field.tuple(3..=4, &usage(field, "\"exchange\""))?;
        self.named_move(&values, values.get(3).copied())
    }

    fn verdict_step(&self, field: Field) -> Option<ScenarioStep> {
        let values = field.tuple(4..=5, &usage(field, "\"exchange\", Accept"))?;
        let named_move = self.named_move(&values, values.get(4).copied())?;
        let verdict = values[3].choice(&VERDICTS)?;
        Some(ScenarioStep::Verdict(named_move, verdict))
    }

    fn ranking_step(&self, field: Field) -> Option<ScenarioStep> {
        let values = field.tuple(3..=3, &usage(field, "[\"exchange\"]"))?;
        let order = values[2]
            .list()
            .into_iter()
            .filter_map(|exchange| self.exchange_name(exchange))
            .collect();

        let initiator = self.character(values[0])?;
        let responder = self.character(values[1])?;
        Some(ScenarioStep::Ranking([initiator, responder], order))
    }

    /// `values` start with the initiator, the responder and the exchange.
    fn named_move(&self, values: &[Field], third_roles: Option<Field>) -> Option<NamedMove> {
        let initiator = self.character(values[0]);
        let responder = self.character(values[1]);
        let exchange = self.exchange_name(values[2]);

        let mut roles = Vec::new();
        for (role, member) in third_roles.map(Field::map).unwrap_or_default() {
            if let Some(exchange) = exchange
                .as_ref()
                .and_then(|name| self.book.exchange(name).ok())
            {
                self.note_role_of_exchange(role, exchange);
            }
            if let Some((role, member)) = role.id().zip(self.member_field(member)) {
                let id = self.book.cast[usize::from(member)].id.clone();
                roles.push((role, id));
            }
        }

        Some(NamedMove {
            initiator: initiator?,
            responder: responder?,
            exchange: exchange?,
            roles,
            verdict: None,
        })
    }

    fn exchange_name(&self, field: Field) -> Option<Name> {
        let exchange = self.exchange_field(field)?;
        Some(self.book.exchanges[exchange].name.clone())
    }
}

/// How to write a step that starts with a pair.
fn usage(step: Field, rest: &str) -> String {
    format!("{}(\"initiator\", \"responder\", {rest})", step.name())
}
