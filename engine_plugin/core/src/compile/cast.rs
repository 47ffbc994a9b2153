//! Declares the cast, and what has always been so about it.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Compiler,
    context::Context,
    field::{Field, Record, Unique},
};
use crate::{
    CustomPronouns, Direction, FactType, MemberKind, Name, Nouns, Operation, Profile, Pronouns,
    limits,
    rulebook::logic::{Args, Effect, Sort, Term},
    syntax::{Problem, Span},
};

const MEMBERS: [&str; 3] = ["Character", "Thing", "Item"];
const PRONOUNS: [(&str, &Pronouns); 4] = [
    ("He", &Pronouns::He),
    ("She", &Pronouns::She),
    ("They", &Pronouns::They),
    ("It", &Pronouns::It),
];

pub(super) fn member_record(item: Field) -> Record {
    item.record(match item.name() {
        "Character" => {
            "id name pronouns about traits facts phrases on_stage personality needs focus combine tendencies goals"
        }
        _ => "id name pronouns about traits facts",
    })
}

impl Compiler<'_> {
    pub(super) fn declare_cast(&mut self) {
        let mut phrases = Unique::default();
        for item in self.items(&["Phrases"]) {
            for (key, words) in item
                .tuple(1..=1, "Phrases({\"greeting\": [\"Hi\"]})")
                .into_iter()
                .flatten()
                .flat_map(Field::map)
            {
                self.book.phrases.extend(
                    key.id()
                        .filter(|id| phrases.add("a phrase", id, key))
                        .zip(Some(phrase_words(words))),
                );
            }
        }
        let mut ids = Unique::default();
        for record in self.items(&MEMBERS).into_iter().map(member_record) {
            let Some(id) = record.need("id").and_then(|field| {
                field
                    .id()
                    .filter(|id| ids.add("a member of the cast", id, field))
            }) else {
                continue;
            };
            if self.book.cast.len() == limits::CAST {
                record
                    .field
                    .error::<()>(format!("a cast may have at most {} members", limits::CAST));
                return;
            }
            if record.flag("on_stage") == Some(false) {
                self.book.off_stage.push(id.clone());
            }
            self.book
                .cast_index
                .insert(id.clone(), self.book.cast.len() as u16);
            self.book.cast.push(Arc::new(self.profile(id, record)));
        }
    }

    fn profile(&self, id: Name, record: Record) -> Profile {
        let (kind, pronouns) = match record.field.name() {
            "Character" => (MemberKind::Character, Pronouns::They),
            "Thing" => (MemberKind::Thing, Pronouns::It),
            _ => (MemberKind::Item, Pronouns::It),
        };
        let phrases = record
            .map("phrases")
            .into_iter()
            .filter_map(|(key, words)| match key.string()? {
                phrase if self.book.phrases.contains_key(&phrase) => {
                    Some((phrase, phrase_words(words)))
                }
                phrase => key.unknown(
                    "phrase",
                    &phrase,
                    self.book.phrases.keys().map(Name::as_str),
                ),
            });
        Profile {
            name: record.string("name").unwrap_or(id.clone()),
            id,
            kind,
            pronouns: record
                .get("pronouns")
                .and_then(read_pronouns)
                .unwrap_or(pronouns),
            about: record.string("about").unwrap_or_default(),
            phrases: phrases.collect(),
            personality: record.string("personality"),
        }
    }

    pub(super) fn starting_facts(&mut self) {
        let mut context = self.light_context(&[]);
        let mut start: Vec<(Effect, Span)> = Vec::new();
        for item in self.items(&[&MEMBERS[..], &["Start"]].concat()) {
            if item.name() == "Start" {
                let texts = item
                    .tuple(1..=1, "Start([\"effect\"])")
                    .into_iter()
                    .flatten()
                    .flat_map(Field::list)
                    .filter_map(Field::text);
                texts.for_each(|text| {
                    start.extend(
                        context
                            .effects(&[text])
                            .into_iter()
                            .map(|effect| (effect, text.span)),
                    )
                });
            } else if let Some(&member) = item
                .peek("id")
                .and_then(|id| context.book.cast_index.get(&id.string()?))
            {
                context.own_facts(Term::Member(member), member_record(item), &mut start);
            }
        }
        let mut written: BTreeMap<(u32, Args), Operation> = BTreeMap::new();
        for &(ref effect, span) in &start {
            let kind = &self.book.schema[effect.types()[0]];
            if kind.is_label() || matches!(effect, Effect::Tell { .. }) {
                self.problems.push(Problem::error(
                    span,
                    "this is something that happens, so it belongs in a `Backstory`",
                ));
            } else if let &Effect::Write {
                mut args,
                operation: operation @ Operation::Set(_),
                ..
            } = effect
            {
                if kind.direction == Direction::Reciprocal {
                    args.sort_unstable();
                }
                match written.insert((kind.index.0, args), operation) {
                    Some(earlier) if earlier == operation => self.problems.push(Problem::warning(
                        span,
                        "this fact is already set at the start",
                    )),
                    Some(_) => self.problems.push(Problem::error(
                        span,
                        "this fact is already set at the start, to another value",
                    )),
                    None => {}
                }
            }
        }
        self.book.start = start.into_iter().map(|(effect, _)| effect).collect();
    }
}

impl Context<'_> {
    fn own_facts(&mut self, owner: Term, record: Record, start: &mut Vec<(Effect, Span)>) {
        let mut set = |context: &mut Self,
                       kind: &FactType,
                       other: Option<Field>,
                       value: Option<Field>,
                       at: Field| {
            let last = if kind.about_items {
                Sort::Item
            } else {
                Sort::Person
            };
            let first = context.require(
                owner,
                if other.is_some() { Sort::Person } else { last },
                at.span(),
            )?;
            let second = other.map_or(Some(first), |other| {
                context.require(
                    Term::Member(context.member_field(other)?),
                    last,
                    other.span(),
                )
            })?;
            let value = match value {
                _ if other.is_some() && first == second => {
                    return at.error("this fact is about two different members");
                }
                Some(value) if kind.flag => value.flag()?.into(),
                Some(value) => value.int(kind.min..=kind.max)?,
                None if kind.flag => 1,
                None => return at.error(format!("`{}` is a number, and needs a value", kind.id)),
            };
            start.push((
                Effect::Write {
                    of: kind.index,
                    args: [first, second],
                    operation: Operation::Set(value),
                },
                at.span(),
            ));
            Some(())
        };
        for field in record.list("traits") {
            self.type_field(field, Some(1))
                .and_then(|kind| set(self, kind, None, None, field));
        }
        for (key, value) in record.map("facts") {
            let Some(kind) = self.type_field(
                key,
                Some(1 + usize::from(value.is_list() || value.is_map())),
            ) else {
                continue;
            };
            if value.is_list() {
                value
                    .list()
                    .into_iter()
                    .for_each(|other| _ = set(self, kind, Some(other), None, other));
            } else if value.is_map() {
                value.map().into_iter().for_each(|(other, value)| {
                    _ = set(self, kind, Some(other), Some(value), other)
                });
            } else {
                set(self, kind, None, Some(value), key);
            }
        }
    }
}

fn phrase_words(field: Field) -> Vec<Name> {
    let words = field.one_or_more();
    let plain = |words: Field| {
        words.string().and_then(|text| {
            if text.contains('{') {
                words.error("a phrase can't hold tags")
            } else {
                Some(text)
            }
        })
    };
    words.into_iter().filter_map(plain).collect()
}

fn read_pronouns(field: Field) -> Option<Pronouns> {
    if !field.name().is_empty() || field.is_text() {
        return field.choice(&PRONOUNS).cloned();
    }
    let record = field.record("they them their theirs themself plural nouns");
    let [they, them, their, theirs, themself] =
        ["they", "them", "their", "theirs", "themself"].map(|form| record.need(form)?.string());
    Some(Pronouns::Other(CustomPronouns {
        plural: record.flag("plural").unwrap_or(false),
        nouns: record
            .choice("nouns", &PRONOUNS)
            .map_or(Nouns::They, Pronouns::nouns),
        ..CustomPronouns::new([they?, them?, their?, theirs?, themself?])
    }))
}
