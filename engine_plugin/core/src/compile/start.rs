//! Compiles what has always been so: each member's own facts, and `Start` items.

use std::collections::BTreeMap;

use super::{
    Compiler, cast::member_record, context::Context, effects::Origin, field::Field,
    names::last_sort, record::Record,
};
use crate::{
    diagnostic::Problem,
    rulebook::{
        effect::Effect,
        logic::{Args, Argument, Sort},
        schema::{Direction, Exclusive, FactType, TypeId},
    },
    span::Span,
    syntax::operators::Operation,
};

/// Effects, each with where it was written.
type Start = Vec<(Effect, Span)>;

/// One fact in a member's `traits` or `facts`.
struct OwnFact<'a> {
    kind: &'a FactType,
    /// Who fills the second place, if there is one.
    other: Option<Field<'a>>,
    /// A flag with no value is set.
    value: Option<Field<'a>>,
    /// Where its mistakes are reported.
    at: Field<'a>,
}

impl Compiler<'_> {
    pub(super) fn starting_facts(&mut self) {
        let mut context = self.context(&[]);
        let mut start = Start::new();
        for item in self.items(&["Character", "Thing", "Item", "Start"]) {
            if item.name() == "Start" {
                context.start_item(item, &mut start);
            } else if let Some(id) = item.peek("id").and_then(Field::string)
                && let Some(&member) = self.book.cast_index.get(&id)
            {
                context.own_facts(Argument::Member(member), member_record(item), &mut start);
            }
        }

        self.check_start(&start);
        self.check_exclusive(&start);
        self.book.start = start.into_iter().map(|(effect, _)| effect).collect();
    }

    /// Reports happenings, which need a time, and facts that are set twice.
    fn check_start(&self, start: &[(Effect, Span)]) {
        let mut written: BTreeMap<(TypeId, Args), Operation> = BTreeMap::new();
        for (effect, span) in start {
            let kind = &self.book.schema[effect.types()[0]];
            if kind.is_label() || matches!(effect, Effect::Tell { .. }) {
                let message = "this is something that happens, so it belongs in a `Backstory`";
                self.problems.push(Problem::error(*span, message));
                continue;
            }

            let Effect::Write {
                mut args,
                operation: operation @ Operation::Set(_),
                ..
            } = *effect
            else {
                continue;
            };
            if kind.direction == Direction::Reciprocal {
                args.sort_unstable();
            }

            let Some(earlier) = written.insert((kind.index, args), operation) else {
                continue;
            };
            let problem = if earlier == operation {
                Problem::warning(*span, "this fact is already set at the start")
            } else {
                Problem::error(
                    *span,
                    "this fact is already set at the start, to another value",
                )
            };
            self.problems.push(problem);
        }
    }

    /// Reports flags that can't all have always been so.
    fn check_exclusive(&self, start: &[(Effect, Span)]) {
        let mut taken = BTreeMap::new();
        for (effect, span) in start {
            let Effect::Write {
                of,
                args,
                operation: Operation::Set(1),
            } = *effect
            else {
                continue;
            };
            let kind = &self.book.schema[of];
            let [first, last] = args;
            let is_mutual = kind.direction == Direction::Reciprocal;
            let fact = (
                of,
                if is_mutual {
                    [first.min(last), first.max(last)]
                } else {
                    args
                },
            );
            let mut is_clash = false;
            for seat in kind.seats(args) {
                is_clash |= *taken.entry((&kind.category, seat)).or_insert(fact) != fact;
            }
            if is_clash {
                let message = if kind.exclusive == Some(Exclusive::OneEach) {
                    format!(
                        "a member can start with only one fact of `{}`",
                        kind.category
                    )
                } else {
                    format!("`{}` can start with only one holder", kind.id)
                };
                self.problems.push(Problem::error(*span, message));
            }
        }
    }
}

impl Context<'_> {
    fn start_item(&mut self, item: Field, start: &mut Start) {
        let Some(list) = item.wrapped("Start([\"effect\"])") else {
            return;
        };
        for text in list.texts() {
            for effect in self.effects(&[text], Origin::Start) {
                start.push((effect, text.span));
            }
        }
    }

    /// The `traits` and `facts` of one member, who fills their first place.
    fn own_facts(&mut self, owner: Argument, record: Record, start: &mut Start) {
        let mut facts = Vec::new();
        for field in record.list("traits") {
            if let Some(kind) = self.type_field(field, Some(1)) {
                field.note_written();
                facts.push(OwnFact {
                    kind,
                    other: None,
                    value: None,
                    at: field,
                });
            }
        }
        for (key, value) in record.map("facts") {
            let places = if value.is_list() || value.is_map() {
                2
            } else {
                1
            };
            if let Some(kind) = self.type_field(key, Some(places)) {
                key.note_written();
                facts.extend(facts_of_entry(kind, key, value));
            }
        }

        for fact in facts {
            if let Some(effect) = self.own_fact(owner, &fact) {
                start.push((effect, fact.at.span()));
            }
        }
    }

    fn own_fact(&mut self, owner: Argument, fact: &OwnFact) -> Option<Effect> {
        let OwnFact {
            kind,
            other,
            value,
            at,
        } = *fact;

        let args = match other {
            None => [self.require(owner, last_sort(kind), at.span())?; 2],
            Some(other) => {
                let first = self.require(owner, Sort::Person, at.span())?;
                let member = Argument::Member(self.member_field(other)?);
                let second = self.require(member, last_sort(kind), other.span())?;
                if first == second {
                    return at.error("this fact is about two different members");
                }
                [first, second]
            }
        };

        if kind.for_characters {
            for term in args {
                self.require_character(term, at.span())?;
            }
        }
        let value = match value {
            Some(value) if kind.flag => i32::from(value.flag()?),
            Some(value) => value.int(kind.min..=kind.max)?,
            None if kind.flag => 1,
            None => return at.error(format!("`{}` is a number, and needs a value", kind.id)),
        };
        Some(Effect::Write {
            of: kind.index,
            args,
            operation: Operation::Set(value),
        })
    }
}

/// An entry of `facts` holds a list of others, a map from others to values, or
/// one value.
fn facts_of_entry<'a>(kind: &'a FactType, key: Field<'a>, value: Field<'a>) -> Vec<OwnFact<'a>> {
    let toward = |other: Field<'a>, value: Option<Field<'a>>| OwnFact {
        kind,
        other: Some(other),
        value,
        at: other,
    };

    if value.is_list() {
        let others = value.list().into_iter();
        others.map(|other| toward(other, None)).collect()
    } else if value.is_map() {
        let entries = value.map().into_iter();
        entries
            .map(|(other, value)| toward(other, Some(value)))
            .collect()
    } else {
        vec![OwnFact {
            kind,
            other: None,
            value: Some(value),
            at: key,
        }]
    }
}
