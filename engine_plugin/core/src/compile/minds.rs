//! Compiles personalities, and the minds of characters who have their own.

use super::{
    Compiler,
    cast::member_record,
    english,
    field::{Field, Unique},
    record::Record,
    rules::{PAIR, WEIGHTS},
};
use crate::{
    language::minds::{PERSONAL_GOAL, PERSONALITY},
    name::Name,
    rulebook::{
        logic::Argument,
        motive::{AuthoredGoal, Combine, Focus, Mind, Need},
    },
    symbols::SymbolKind,
};

pub(super) const DEFAULT_GOAL_WEIGHT: i32 = 5;

/// A character with any of these has a mind of their own.
const MIND_FIELDS: [&str; 5] = ["needs", "focus", "combine", "tendencies", "goals"];
const FOCUSES: [(&str, Focus); 4] = [
    ("Even", Focus::Even),
    ("Proportional", Focus::Proportional),
    ("Keen", Focus::Keen),
    ("Strongest", Focus::Strongest),
];
const COMBINES: [(&str, Combine); 3] = [
    ("Sum", Combine::Sum),
    ("Max", Combine::Max),
    ("Mean", Combine::Mean),
];

impl Compiler<'_> {
    pub(super) fn minds(&mut self) {
        self.personalities();
        self.own_minds();

        // This comes last, since a character may change the intensities that
        // they take from a personality.
        let motives = &mut self.book.motives;
        for mind in motives.minds.values_mut() {
            open_traits(mind, &motives.needs);
        }
        for mind in motives.personalities.values_mut() {
            open_traits(mind, &motives.needs);
        }
    }

    fn personalities(&mut self) {
        let mut ids = Unique::new("a personality").defining(SymbolKind::Personality);
        for item in self.items(&["Personality"]) {
            let record = item.record(&PERSONALITY);
            let Some(id) = record.need("id").and_then(|field| ids.id(field)) else {
                continue;
            };

            let mut mind = Mind::default();
            for of in self.traits(record, "traits") {
                mind.facts.insert(of, 1);
            }
            self.read_mind(record, &mut mind);
            self.book.motives.personalities.insert(id, mind);
        }
    }

    fn own_minds(&mut self) {
        for item in self.items(&["Character"]) {
            let record = member_record(item);
            let personality = record
                .get("personality")
                .and_then(|field| self.personality(field));
            if MIND_FIELDS.iter().all(|field| record.get(field).is_none()) {
                continue;
            }

            let mut mind = personality.cloned().unwrap_or_default();
            self.read_mind(record, &mut mind);
            if let Some(id) = record.string("id") {
                self.book.motives.minds.insert(id, mind);
            }
        }
    }

    pub(super) fn personality(&self, field: Field) -> Option<&Mind> {
        field.note_read(SymbolKind::Personality);

        let id = field.string()?;
        let known = &self.book.motives.personalities;
        known
            .get(&id)
            .or_else(|| field.unknown("personality", &id, known.keys().map(Name::as_str)))
    }

    /// Lays a record's [`MIND_FIELDS`] over what a mind already has.
    fn read_mind(&self, record: Record, mind: &mut Mind) {
        for (need, value) in record.map("needs") {
            if let Some(at) = self.need(need)
                && let Some(intensity) = value.int(-100..=100)
            {
                need.note_written();
                mind.facts
                    .insert(self.book.motives.needs[at].intensity, intensity);
            }
        }

        mind.focus = record.choice("focus", &FOCUSES).unwrap_or(mind.focus);
        mind.combine = record.choice("combine", &COMBINES).unwrap_or(mind.combine);

        for (name, weight) in record.map("tendencies") {
            if let Some((name, weight)) = name.string().zip(weight.int(WEIGHTS)) {
                mind.tendencies.insert(name, weight);
            }
        }
        for field in record.list("goals") {
            if let Some(goal) = self.authored_goal(field) {
                mind.goals.push(goal);
            }
        }
    }

    fn authored_goal(&self, field: Field) -> Option<AuthoredGoal> {
        let record = field.record(&PERSONAL_GOAL);
        let mut context = self.context(&PAIR);

        let toward = record
            .get("toward")
            .and_then(|member| context.member_field(member));
        let why = context.wording(record.get("why"));
        let weight = record.int("weight", WEIGHTS);
        let intent = context.intent_field(record.need("wants")?)?;

        Some(AuthoredGoal {
            intent,
            toward: toward.map(Argument::Member),
            weight: weight.unwrap_or(DEFAULT_GOAL_WEIGHT),
            why: why.unwrap_or_else(|| english::GOAL.into()),
        })
    }
}

/// Starts a mind with the traits that its intensities open up.
fn open_traits(mind: &mut Mind, needs: &[Need]) {
    for need in needs {
        let intensity = mind.facts.get(&need.intensity).copied().unwrap_or(0);
        if intensity.abs() < Need::OPENS_AT {
            continue;
        }

        let opened = if intensity > 0 { &need.high } else { &need.low };
        for &of in opened {
            mind.facts.insert(of, 1);
        }
    }
}
