//! Compiles scenario tests.

use super::{
    Compiler,
    context::Context,
    effects::Origin,
    emissions::Channel,
    field::{Field, Unique},
    record::Record,
    trees::VERDICTS,
};
use crate::{
    diagnostic::Problem,
    language::scenarios::{REPORT, STEP, TEST},
    limits,
    name::Name,
    rulebook::{
        logic::Sort,
        rule::Act,
        story::{NamedMove, Scenario, ScenarioReport, ScenarioStep},
    },
    symbols::SymbolKind,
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

        let stand_ins = stand_ins(record);
        let roles: Vec<String> = stand_ins.iter().map(|id| format!("@{id}")).collect();
        let roles: Vec<&str> = roles.iter().map(String::as_str).collect();
        let mut steps = Vec::new();
        for field in record.need("steps")?.list() {
            if let Some(step) = self.context(&roles).scenario_step(field) {
                steps.push((step, field.node.span));
            }
        }

        let name = record.need("name")?.string()?;
        Some(Scenario {
            name,
            stand_ins,
            steps,
        })
    }
}

impl Context<'_> {
    fn scenario_step(&mut self, field: Field) -> Option<ScenarioStep> {
        match field.name() {
            "Given" => {
                let texts = field.wrapped("Given([\"effect\"])")?.texts();
                Some(ScenarioStep::Given(Act {
                    effects: self.effects(&texts, Origin::Given),
                    ..Act::default()
                }))
            }
            "Wait" => {
                let steps = field.wrapped("Wait(3)")?.int(1..=limits::STEPS)?;
                Some(ScenarioStep::Wait(steps))
            }
            "Idle" => Some(ScenarioStep::Idle(
                field.wrapped("Idle(3)")?.int(1..=limits::STEPS)?,
            )),
            "Triggers" => field
                .choice(&[("Triggers", ())])
                .map(|()| ScenarioStep::Triggers),
            "Report" => self
                .report_step(field.record(&REPORT))
                .map(ScenarioStep::Report),
            "Begin" => self.begin_step(field),
            "Speak" => self.speak_step(field),
            "Expect" => self.expect_step(field),
            "Emitted" => self.emitted_step(field),
            "Play" => Some(ScenarioStep::Play(self.move_step(field)?)),
            "Offered" => Some(ScenarioStep::Offered(self.move_step(field)?, true)),
            "NotOffered" => Some(ScenarioStep::Offered(self.move_step(field)?, false)),
            "Verdict" => self.verdict_step(field),
            "Ranking" => self.ranking_step(field),
            "Plans" => Some(ScenarioStep::Plans(self.move_step(field)?)),
            other => field.unknown("step", other, STEP.words()),
        }
    }

    fn expect_step(&mut self, field: Field) -> Option<ScenarioStep> {
        let texts = field.wrapped("Expect([\"condition\"])")?.texts();
        let outer = self.roles.len();
        let conditions = self.conditions(&texts);
        let query = self.query(outer, conditions, field.span());

        // Anyone can fill a role, so the test would pass for the wrong person.
        for role in &self.roles {
            let name = &role.name;
            if self.book.cast_index.contains_key(name) || self.find(&format!("@{name}")).is_some() {
                let message = format!("`{name}` is a role here, which anyone can fill");
                let help = format!("write `@{name}` for the member");
                self.problems
                    .push(Problem::error(role.span, message).help(help));
            }
        }

        let roles = self.role_names();
        self.leave(outer);
        Some(ScenarioStep::Expect(query, roles))
    }

    fn emitted_step(&mut self, field: Field) -> Option<ScenarioStep> {
        let text = field.wrapped("Emitted(\"signal(@member, 3)\")")?.text()?;
        let parsed = Tokens::parse_all(text, Tokens::emitted);
        let written = self.problems.check(parsed)?;
        Some(ScenarioStep::Emitted(
            self.emission(&written, Channel::Signal)?,
        ))
    }

    fn report_step(&mut self, record: Record) -> Option<ScenarioReport> {
        let mut names = Unique::new("a role");
        let by = self.report_roles(record.map("by"), &mut names);
        let about = self.report_roles(record.map("about"), &mut names);
        let texts = record.texts("then");
        let effects = self.effects(&texts, Origin::Game);
        Some(ScenarioReport {
            effects: texts.iter().map(|text| text.as_str().to_owned()).collect(),
            writes: effects
                .iter()
                .flat_map(|effect| effect.types())
                .copied()
                .collect(),
            by,
            about,
            seen_by: record
                .list("seen_by")
                .into_iter()
                .filter_map(|it| self.character(it))
                .collect(),
            private: record.flag("private").unwrap_or(false),
            name: record.need("name")?.string()?,
        })
    }

    /// Brings each role into scope.
    fn report_roles(
        &mut self,
        entries: Vec<(Field, Field)>,
        names: &mut Unique,
    ) -> Vec<(Name, Name)> {
        let mut filled = Vec::new();
        for (field, member) in entries {
            let (Some(role), id) = (names.id(field), self.member_id(member)) else {
                continue;
            };
            if self.roles.len() == limits::ROLES {
                field.report(format!("there may be at most {} roles here", limits::ROLES));
                break;
            }
            // A role whose member is unknown is still a role, so that one mistake makes one error.
            let sort = id.as_ref().map(|id| {
                let authored = self
                    .book
                    .cast_index
                    .get(id)
                    .filter(|_| self.find(&format!("@{id}")).is_none());
                authored.map_or(Sort::Person, |&member| self.sort_of(member))
            });
            self.give(role.clone(), sort);
            self.note_given(field);
            filled.extend(id.map(|id| (role, id)));
        }
        filled
    }

    fn begin_step(&self, field: Field) -> Option<ScenarioStep> {
        let values = field.tuple(2..=2, "Begin(\"conversation\", [\"member\"])")?;
        values[0].note_read(SymbolKind::Conversation);
        let conversations = &self.book.conversations;
        let at = values[0].position_in("conversation", conversations.iter().map(|it| &it.name));
        let members: Vec<_> = values[1]
            .list()
            .into_iter()
            .map(|it| self.character(it))
            .collect();
        let conversation = &conversations[at?];
        if members.len() != conversation.participants.len() {
            return values[1].error(format!(
                "`{}` has {} parts",
                conversation.name,
                conversation.participants.len()
            ));
        }
        Some(ScenarioStep::Begin(
            conversation.name.clone(),
            members.into_iter().collect::<Option<_>>()?,
        ))
    }

    fn speak_step(&self, field: Field) -> Option<ScenarioStep> {
        let values = field.tuple(1..=3, "Speak(\"member\", \"beat\", \"mode\")")?;
        let conversations = self.book.conversations.iter();
        let beats = conversations
            .clone()
            .flat_map(|it| &it.beats)
            .map(|beat| &beat.name);
        let modes = conversations.flat_map(|it| &it.modes).map(|(name, _)| name);
        let beat = values
            .get(1)
            .and_then(|beat| beat.position_in("beat", beats).and(beat.string()));
        let mode = values
            .get(2)
            .and_then(|mode| mode.position_in("mode", modes).and(mode.string()));
        Some(ScenarioStep::Speak {
            member: self.character(values[0])?,
            beat,
            mode,
        })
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
            roles.extend(role.id().zip(self.member_id(member)));
        }
        Some(NamedMove {
            ambition: None,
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

fn stand_ins(test: Record) -> Vec<Name> {
    let fields = test.list("stand_ins");
    if let Some(extra) = fields.get(limits::STAND_INS) {
        extra.report(format!(
            "a test may have at most {} stand-ins",
            limits::STAND_INS
        ));
    }
    let mut ids = Unique::new("a stand-in");
    fields
        .into_iter()
        .take(limits::STAND_INS)
        .filter_map(|field| ids.id(field))
        .collect()
}
