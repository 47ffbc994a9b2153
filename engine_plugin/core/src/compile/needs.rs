//! Compiles needs. They are declared with the schema, and connected to intents
//! and traits once those can be named.

use super::{
    Compiler, english,
    field::{Field, Unique},
    formerly::{Renamed, listed},
    probes::probe_of,
    record::{Known, Record},
    recorder::Scope,
    schema::new_type_id,
};
use crate::{
    diagnostic::Problem,
    language::{
        Shape,
        minds::{NEED, NEEDS},
    },
    name::Name,
    rulebook::{
        effect::Effect,
        logic::{Argument, Asks, Atom},
        motive::Need,
        rule::{Act, Trigger},
        schema::{Direction, Drift, FactType, TypeId},
    },
    span::Span,
    symbols::{Access, SymbolKind},
    syntax::operators::{Comparison, Operation, Window},
};

/// The category of every need's level.
const CATEGORY: &str = "need";
/// What follows a need's id in that of its intensity.
pub(super) const INTENSITY_SUFFIX: &str = "_intensity";

impl Compiler<'_> {
    pub(super) fn declare_needs(&mut self) {
        let scope = Scope::Category(CATEGORY.into());
        let mut ids = Unique::new("a need").defining_in(SymbolKind::Type, scope);
        for item in self.items(&["Needs"]) {
            let list = item.record(refusing_external(item, &NEEDS));
            for entry in list.list("types") {
                let fields = refusing_external(entry, &NEED);
                let Some((field, details)) = entry.id_with_details(fields) else {
                    continue;
                };
                let Some(id) = new_type_id(field).filter(|id| ids.add(id, field)) else {
                    continue;
                };

                let shared_growth = list.int("growth", 1..=100);
                let growth = details
                    .int("growth", 1..=100)
                    .or(shared_growth)
                    .unwrap_or(1);
                self.declare_need(id, growth, details, field.span());
            }
        }
    }

    /// Each need is two numbers: its level, which grows, and its intensity.
    fn declare_need(&mut self, id: Name, growth: i32, details: Record, span: Span) {
        let intensity_id = Name::from(format!("{id}{INTENSITY_SUFFIX}"));

        let mut former = listed(details.get("formerly"));
        self.claim(|| Renamed::Type(CATEGORY.into()), &id, &former);
        for (name, _) in &mut former {
            *name = format!("{name}{INTENSITY_SUFFIX}").into();
        }
        self.claim(|| Renamed::Type("intensity".into()), &intensity_id, &former);

        let mut level = FactType {
            default: 100,
            drift: Some(Drift {
                to: 100,
                by: growth,
                every: 1,
            }),
            ..number_type(CATEGORY, id, span)
        };
        self.describe(&mut level, details);
        let title = level.title.to_lowercase();
        level.says = Some(english::need_level(&title).into());

        let intensity = FactType {
            min: -100,
            says: Some(english::need_intensity(&title).into()),
            ..number_type("intensity", intensity_id, span)
        };

        let level = self.book.schema.add(level);
        let intensity = self.book.schema.add(intensity);
        self.book.motives.needs.push(Need {
            level,
            intensity,
            wants: Vec::new(),
            high: Vec::new(),
            low: Vec::new(),
        });
    }

    pub(super) fn connect_needs(&mut self) {
        for item in self.items(&["Needs"]) {
            let list = item.record(refusing_external(item, &NEEDS));
            if let Some(pace) = list.get("initiative") {
                self.book.motives.pace = self.need(pace);
            }

            for entry in list.list("types") {
                let fields = refusing_external(entry, &NEED);
                if let Some((field, details)) = entry.id_with_details(fields)
                    && let Some(at) = self.need(field)
                {
                    self.connect_need(at, details, field.span());
                }
            }
        }
    }

    /// Ties a need to the intents that it drives, and adds the triggers that open
    /// and close its traits.
    fn connect_need(&mut self, at: usize, details: Record, span: Span) {
        let wants = details
            .list("wants")
            .into_iter()
            .filter_map(|intent| self.context(&[]).intent_field(intent))
            .collect();
        let high = self.traits(details, "high");
        let low = self.traits(details, "low");
        self.check_traits_are_writable(details);

        let is_high = Asks::Held(Comparison::AtLeast, Need::OPENS_AT);
        let is_low = Asks::Held(Comparison::AtMost, -Need::OPENS_AT);
        for (traits, asks) in [(&high, is_high), (&low, is_low)] {
            for &of in traits {
                for opens in [true, false] {
                    let trigger = self.trait_trigger(at, of, asks, opens, span);
                    self.book.triggers.push(trigger);
                }
            }
        }

        let need = &mut self.book.motives.needs[at];
        need.wants = wants;
        need.high = high;
        need.low = low;
    }

    /// A need's triggers write its traits, which the game therefore can't own.
    fn check_traits_are_writable(&self, details: Record) {
        let context = self.context(&[]);
        for field in details.list("high").into_iter().chain(details.list("low")) {
            if let Some(kind) = context.type_field(field, Some(1)) {
                context.refuse_external_write(&[kind], field.span());
            }
        }
    }

    /// If it `opens`, a trigger that sets a trait when a need's intensity comes to
    /// pass a test. If not, one that clears it when the intensity stops passing.
    fn trait_trigger(
        &self,
        need: usize,
        of: TypeId,
        asks: Asks,
        opens: bool,
        span: Span,
    ) -> Trigger {
        let schema = &self.book.schema;
        let need = &self.book.motives.needs[need];
        let args = [Argument::Role(0); 2];

        let verb = if opens { "comes" } else { "goes" };
        let name = format!("{} {verb} with {}", schema[of].title, schema[need.level].id);

        let condition = Atom::Test {
            probe: probe_of(&[&schema[need.intensity]], args, asks, Window::NOW),
            holds: opens,
        };
        let act = Act {
            effects: vec![Effect::Write {
                of,
                args,
                operation: Operation::Set(opens.into()),
            }],
            ..Act::default()
        };

        let mut context = self.context(&["x"]);
        context.trigger(name.into(), vec![(condition, span)], act, true, span)
    }

    /// The position of the need that a field names.
    pub(super) fn need(&self, field: Field) -> Option<usize> {
        field.note(
            SymbolKind::Type,
            Scope::Category(CATEGORY.into()),
            Access::Read,
        );

        let needs = self.book.motives.needs.iter();
        field.position_in("need", needs.map(|need| &self.book.schema[need.level].id))
    }

    /// A list of lasting flags about one person.
    pub(super) fn traits(&self, record: Record, list: &str) -> Vec<TypeId> {
        let context = self.context(&[]);
        let mut traits = Vec::new();
        for field in record.list(list) {
            let Some(kind) = context.type_field(field, Some(1)) else {
                continue;
            };
            field.note_written();

            if kind.flag && !kind.about_items && !kind.is_label() {
                traits.push(kind.index);
            } else {
                field.report("expected a flag about one person");
            }
        }
        traits
    }
}

/// The known fields of a need or a list of them. If it has `external`, that is
/// reported and listed too, so that it gets this error alone.
fn refusing_external(item: Field, shape: &'static Shape) -> Known {
    let Some(field) = item.peek("external") else {
        return Known::from(shape);
    };

    let message = "a need can't be external, because the engine makes its level grow";
    let help = "let rules read an external `Numbers` type in its place";
    item.problems
        .push(Problem::error(field.span(), message).help(help));
    Known::from(shape).with("external")
}

/// A number from 0 to 100 about one person.
fn number_type(category: &str, id: Name, span: Span) -> FactType {
    FactType {
        flag: false,
        max: 100,
        ..FactType::new(category.into(), id, Direction::Undirected, span)
    }
}
