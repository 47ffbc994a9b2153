//! Compiles scenario tests.

use super::{Compiler, field::Field, trees::VERDICTS};
use crate::{
    Name, NamedMove, limits,
    rulebook::{
        rule::Act,
        story::{Scenario, ScenarioStep},
    },
    syntax::{Problem, Text},
};

impl Compiler<'_> {
    pub(super) fn scenarios(&mut self) {
        let scenario = |item: Field| {
            let record = item.record("name steps");
            let steps = record
                .need("steps")?
                .list()
                .into_iter()
                .filter_map(|step| Some((self.step(step)?, step.node.span)))
                .collect();
            Some(Scenario {
                name: record.need("name")?.string()?,
                steps,
            })
        };
        self.book.scenarios = self
            .items(&["Test"])
            .into_iter()
            .filter_map(scenario)
            .collect();
    }

    fn step(&self, field: Field) -> Option<ScenarioStep> {
        let mut context = self.light_context(&[]);
        let texts = |usage: &str| {
            Some(
                field.tuple(1..=1, usage)?[0]
                    .list()
                    .into_iter()
                    .filter_map(Field::text)
                    .collect::<Vec<&Text>>(),
            )
        };
        let usage = |rest: &str| format!("{}(\"initiator\", \"responder\", {rest})", field.name());
        Some(match field.name() {
            "Given" => ScenarioStep::Given(Act {
                effects: context.effects(&texts("Given([\"effect\"])")?),
                ..Act::default()
            }),
            "Expect" => {
                let conditions = context.conditions(&texts("Expect([\"condition\"])")?);
                let query = context.query(0, conditions, field.span());
                // Anyone can fill a role, so the test would pass for the wrong person.
                for role in context
                    .roles
                    .iter()
                    .filter(|role| self.book.cast_index.contains_key(&role.name))
                {
                    let problem = Problem::error(
                        role.span,
                        format!("`{}` is a role here, which anyone can fill", role.name),
                    );
                    self.problems
                        .push(problem.help(format!("write `@{}` for the member", role.name)));
                }
                context.leave(0);
                ScenarioStep::Expect(query)
            }
            "Wait" => ScenarioStep::Wait(field.tuple(1..=1, "Wait(3)")?[0].int(1..=limits::STEPS)?),
            "Play" | "Offered" | "NotOffered" => {
                let values = field.tuple(3..=4, &usage("\"exchange\""))?;
                let named = self.named_move(&values, values.get(3))?;
                if field.name() == "Play" {
                    ScenarioStep::Play(named)
                } else {
                    ScenarioStep::Offered(named, field.name() == "Offered")
                }
            }
            "Verdict" => {
                let values = field.tuple(4..=5, &usage("\"exchange\", Accept"))?;
                ScenarioStep::Verdict(
                    self.named_move(&values, values.get(4))?,
                    values[3].choice(&VERDICTS)?,
                )
            }
            "Ranking" => {
                let values = field.tuple(3..=3, &usage("[\"exchange\"]"))?;
                let order = values[2]
                    .list()
                    .into_iter()
                    .filter_map(|exchange| self.exchange_name(exchange))
                    .collect();
                ScenarioStep::Ranking(
                    [self.character(values[0])?, self.character(values[1])?],
                    order,
                )
            }
            other => {
                return field.unknown(
                    "step",
                    other,
                    [
                        "Given",
                        "Play",
                        "Wait",
                        "Expect",
                        "Verdict",
                        "Offered",
                        "NotOffered",
                        "Ranking",
                    ],
                );
            }
        })
    }

    fn named_move(&self, values: &[Field], roles: Option<&Field>) -> Option<NamedMove> {
        let (initiator, responder, exchange) = (
            self.character(values[0]),
            self.character(values[1]),
            self.exchange_name(values[2]),
        );
        let member = |field: Field| {
            Some(
                self.book.cast[usize::from(self.light_context(&[]).member_field(field)?)]
                    .id
                    .clone(),
            )
        };
        let roles = roles
            .into_iter()
            .flat_map(|roles| roles.map())
            .filter_map(|(role, who)| role.id().zip(member(who)))
            .collect();
        Some(NamedMove {
            initiator: initiator?,
            responder: responder?,
            exchange: exchange?,
            roles,
            verdict: None,
        })
    }

    fn exchange_name(&self, field: Field) -> Option<Name> {
        let name = field.string()?;
        self.light_context(&[])
            .exchange(&name, field.span())
            .map(|_| name)
    }
}
