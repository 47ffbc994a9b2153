//! Compiles needs and personalities.

use super::{
    Compiler,
    cast::member_record,
    field::{Field, Record, Unique},
    rules::WEIGHTS,
    schema::number_wording,
};
use crate::{
    Direction, FactType, Name, Operation,
    rulebook::{
        logic::{Asks, Atom, Comparison, Effect, Term, Window},
        motive::{AuthoredGoal, Combine, Focus, Mind, Need},
        rule::Act,
        schema::{Drift, TypeId},
    },
};

pub(super) const DEFAULT_GOAL_WEIGHT: i32 = 5;

fn need_details(entry: Field) -> Option<(Record, Field)> {
    if entry.is_text() {
        return Some((Record::empty(entry), entry));
    }
    let details = entry.record("id title icon growth wants high low");
    Some((details, details.need("id")?))
}

impl<'a> Compiler<'a> {
    fn need_lists(&self) -> Vec<Record<'a>> {
        self.items(&["Needs"])
            .into_iter()
            .map(|item| item.record("types growth initiative"))
            .collect()
    }

    /// Each need is two numbers: its level, which grows, and its intensity.
    pub(super) fn declare_needs(&mut self) {
        let mut ids = Unique::default();
        for record in self.need_lists() {
            for (details, field) in record.list("types").into_iter().filter_map(need_details) {
                let Some(id) = self
                    .new_type_id(field)
                    .filter(|id| ids.add("a need", id, field))
                else {
                    continue;
                };
                let number = |category: &str, id: Name| FactType {
                    flag: false,
                    max: 100,
                    says: number_wording(&id, Direction::Undirected),
                    ..FactType::new(category.into(), id, Direction::Undirected, field.span())
                };
                let by = details
                    .int("growth", 1..=100)
                    .or(record.int("growth", 1..=100))
                    .unwrap_or(1);
                let mut level = FactType {
                    default: 100,
                    drift: Some(Drift { to: 100, by }),
                    ..number("need", id.clone())
                };
                self.describe(&mut level, details);
                level.says = format!("{{a's}} need for {}", level.title.to_lowercase()).into();
                let says = format!("the hold of {} on {{a}}", level.title.to_lowercase()).into();
                let intensity = FactType {
                    min: -100,
                    says,
                    ..number("intensity", format!("{id}_intensity").into())
                };
                let (level, intensity) =
                    (self.add_type(level, false), self.add_type(intensity, false));
                self.book.motives.needs.push(Need {
                    level,
                    intensity,
                    wants: Vec::new(),
                    high: Vec::new(),
                    low: Vec::new(),
                });
            }
        }
    }

    pub(super) fn motives(&mut self) {
        for record in self.need_lists() {
            if let Some(pace) = record.get("initiative") {
                self.book.motives.pace = self.need(pace);
            }
            record
                .list("types")
                .into_iter()
                .filter_map(need_details)
                .for_each(|(details, id)| _ = self.connect_need(details, id));
        }
        let mut ids = Unique::default();
        for record in self
            .items(&["Personality"])
            .into_iter()
            .map(|item| item.record("id traits needs focus combine tendencies goals"))
        {
            let Some(id) = record
                .need("id")
                .and_then(|field| field.id().filter(|id| ids.add("a personality", id, field)))
            else {
                continue;
            };
            let mut mind = Mind::default();
            mind.facts
                .extend(self.traits(record, "traits").into_iter().map(|of| (of, 1)));
            let mind = self.mind(record, mind);
            self.book.motives.personalities.insert(id, mind);
        }
        for record in self.items(&["Character"]).into_iter().map(member_record) {
            let known = &self.book.motives.personalities;
            let preset = record.get("personality").and_then(|field| {
                let id = field.string()?;
                known
                    .get(&id)
                    .cloned()
                    .or_else(|| field.unknown("personality", &id, known.keys().map(Name::as_str)))
            });
            if ["needs", "focus", "combine", "tendencies", "goals"]
                .iter()
                .any(|field| record.get(field).is_some())
            {
                let mind = self.mind(record, preset.unwrap_or_default());
                self.book
                    .motives
                    .minds
                    .extend(record.string("id").zip(Some(mind)));
            }
        }
        let motives = &mut self.book.motives;
        for mind in motives
            .minds
            .values_mut()
            .chain(motives.personalities.values_mut())
        {
            for need in &motives.needs {
                let intensity = mind.facts.get(&need.intensity).copied().unwrap_or(0);
                let opened = if intensity > 0 { &need.high } else { &need.low };
                mind.facts.extend(
                    opened
                        .iter()
                        .filter(|_| intensity.abs() >= Need::OPENS_AT)
                        .map(|&of| (of, 1)),
                );
            }
        }
    }

    fn need(&self, field: Field) -> Option<usize> {
        let (id, ids) = (
            field.string()?,
            self.book
                .motives
                .needs
                .iter()
                .map(|need| self.book.schema[need.level].id.as_str()),
        );
        ids.clone()
            .position(|known| id == known)
            .or_else(|| field.unknown("need", &id, ids))
    }

    fn traits(&self, record: Record, list: &str) -> Vec<TypeId> {
        let flag = |field: Field| match self.light_context(&[]).type_field(field, Some(1))? {
            kind if kind.flag && !kind.about_items && !kind.is_label() => Some(kind.index),
            _ => field.error("expected a flag about one person"),
        };
        record.list(list).into_iter().filter_map(flag).collect()
    }

    /// Ties a need to the intents that it drives, and adds the triggers that open and close its traits.
    fn connect_need(&mut self, details: Record, id: Field) -> Option<()> {
        let at = self.need(id)?;
        let wants = details
            .list("wants")
            .into_iter()
            .filter_map(|intent| self.light_context(&[]).intent_field(intent))
            .collect();
        let (high, low) = (self.traits(details, "high"), self.traits(details, "low"));
        let sides = high
            .iter()
            .map(|&of| (of, Comparison::AtLeast, Need::OPENS_AT))
            .chain(
                low.iter()
                    .map(|&of| (of, Comparison::AtMost, -Need::OPENS_AT)),
            );
        for ((of, comparison, bound), opens) in sides.flat_map(|side| [(side, true), (side, false)])
        {
            let mut context = self.context(&["x"]);
            let (book, args) = (context.book, [Term::Role(0); 2]);
            let intensity = &book.schema[book.motives.needs[at].intensity];
            let probe = context.put(
                &[intensity],
                args,
                Asks::Held(comparison, bound),
                Window::NOW,
            );
            let act = Act {
                effects: vec![Effect::Write {
                    of,
                    args,
                    operation: Operation::Set(opens.into()),
                }],
                ..Act::default()
            };
            let name = format!(
                "{} {} with {}",
                book.schema[of].title,
                if opens { "comes" } else { "goes" },
                id.string()?
            );
            let trigger = context.trigger(
                name.into(),
                vec![(
                    Atom::Test {
                        probe,
                        holds: opens,
                    },
                    id.span(),
                )],
                act,
                true,
                id.span(),
            );
            self.book.triggers.push(trigger);
        }
        let need = &mut self.book.motives.needs[at];
        (need.wants, need.high, need.low) = (wants, high, low);
        Some(())
    }

    fn mind(&self, record: Record, mut mind: Mind) -> Mind {
        let intensity = |(need, value): (Field, Field)| {
            Some((
                self.book.motives.needs[self.need(need)?].intensity,
                value.int(-100..=100)?,
            ))
        };
        mind.facts
            .extend(record.map("needs").into_iter().filter_map(intensity));
        let focuses = [
            ("Even", Focus::Even),
            ("Proportional", Focus::Proportional),
            ("Keen", Focus::Keen),
            ("Strongest", Focus::Strongest),
        ];
        mind.focus = record.choice("focus", &focuses).unwrap_or(mind.focus);
        mind.combine = record
            .choice(
                "combine",
                &[
                    ("Sum", Combine::Sum),
                    ("Max", Combine::Max),
                    ("Mean", Combine::Mean),
                ],
            )
            .unwrap_or(mind.combine);
        mind.tendencies.extend(
            record
                .map("tendencies")
                .into_iter()
                .filter_map(|(name, weight)| name.string().zip(weight.int(WEIGHTS))),
        );
        for goal in record
            .list("goals")
            .into_iter()
            .map(|goal| goal.record("wants toward weight why"))
        {
            let mut context = self.light_context(&["i", "r"]);
            let toward = goal
                .get("toward")
                .and_then(|member| context.member_field(member))
                .map(Term::Member);
            let why = context
                .wording(goal.get("why"))
                .unwrap_or_else(|| "{i} has set {i:their} heart on it".into());
            let weight = goal.int("weight", WEIGHTS).unwrap_or(DEFAULT_GOAL_WEIGHT);
            mind.goals.extend(
                goal.need("wants")
                    .and_then(|wants| context.intent_field(wants))
                    .map(|intent| AuthoredGoal {
                        intent,
                        toward,
                        weight,
                        why,
                    }),
            );
        }
        mind
    }
}
