//! Looks up what a world has declared: members, types, intents and exchanges.

use super::{
    context::{Context, NewRoles},
    emissions::signal_as_type,
    field::Field,
};
use crate::{
    diagnostic::Problem,
    name::Name,
    rulebook::{
        logic::{Args, Argument, Sort, Standing},
        profile::MemberKind,
        schema::{FactType, IntentId, wrong_places},
    },
    span::Span,
    symbols::SymbolKind,
    syntax::{
        condition::{Fact, IntentName, TypeRef},
        lexer::Tokens,
    },
};

/// Words of the language that are written like types, and long enough to be told from a slip.
const WORDS: [&str; 7] = [
    "on_stage",
    "talking",
    "character",
    "player",
    "chance",
    "highest",
    "lowest",
];

impl<'a> Context<'a> {
    /// The types that a fact names, and whom it is about. Its roles are declared
    /// even if its type is wrong, so that one mistake makes one error.
    pub(super) fn fact(
        &mut self,
        fact: &Fact,
        new_roles: NewRoles,
    ) -> Option<(Vec<&'a FactType>, Args)> {
        let terms: Vec<Option<Argument>> = fact
            .args
            .iter()
            .map(|arg| self.term(arg, new_roles))
            .collect();
        let kinds = self.types(&fact.of, Some(terms.len()))?;
        let terms: Vec<Argument> = terms.into_iter().collect::<Option<_>>()?;

        let last = terms.len() - 1;
        for (place, (&term, arg)) in terms.iter().zip(&fact.args).enumerate() {
            let sort = if place == last {
                last_sort(kinds[0])
            } else {
                Sort::Person
            };
            self.require(term, sort, arg.span())?;
            if kinds.iter().all(|kind| kind.for_characters) {
                self.require_character(term, arg.span())?;
            }
        }

        if terms.len() == 2 && terms[0] == terms[1] {
            return self
                .problems
                .error(fact.span, "this fact is about two different members");
        }
        Some((kinds, [terms[0], terms[last]]))
    }

    /// The type, or the group's types, that a name means for facts of that many
    /// places. There is at least one.
    pub(super) fn types(&self, name: &TypeRef, places: Option<usize>) -> Option<Vec<&'a FactType>> {
        let schema = &self.book.schema;
        let id = &name.id;

        let group = schema
            .groups
            .get(&id.name)
            .filter(|_| name.category.is_none());
        let namesakes: Vec<&FactType> = match group {
            Some(group) => group.iter().map(|&of| &schema[of]).collect(),
            None => schema.named(category_of(name), &id.name),
        };
        let Some(first) = namesakes.first() else {
            return self.problems.fail(self.unknown_type(name));
        };

        let fitting: Vec<&FactType> = namesakes
            .iter()
            .copied()
            .filter(|kind| places.is_none_or(|places| kind.places() == places))
            .collect();
        match fitting[..] {
            [] => self
                .problems
                .error(id.span, wrong_places(&id.name, first.places())),
            [one, other, ..] if group.is_none() => {
                let message = format!("`{}` is in more than one category", id.name);
                let help = format!(
                    "write `{}.{}` or `{}.{}`",
                    one.category, one.id, other.category, other.id
                );
                self.problems
                    .fail(Problem::error(id.span, message).help(help))
            }
            _ => {
                match group {
                    Some(_) => self.problems.recorder.read(id, SymbolKind::Group),
                    None => self.note_type(name, fitting[0]),
                }
                Some(fitting)
            }
        }
    }

    /// The error for a name that means no type. It blames the category if the id
    /// is in some other one.
    fn unknown_type(&self, name: &TypeRef) -> Problem {
        let schema = &self.book.schema;
        let id = &name.id;

        if let Some(category) = &name.category
            && schema.by_id.contains_key(&id.name)
        {
            let namesakes = schema.named(None, &id.name);
            let homes = namesakes.iter().map(|kind| kind.category.as_str());
            return Problem::unknown(
                category.span,
                "category for this type",
                &category.name,
                homes,
            );
        }

        let first = name.category.as_ref().unwrap_or(id);
        if self.is_storyline(&first.name) {
            let message = format!("`{}` is a storyline, not a type", first.name);
            let help = "it can be asked for, known or recalled, but not set, compared, counted, put in order or answered";
            return Problem::error(first.span, message).help(help);
        }
        let storylines = || self.book.storylines.iter().map(|known| known.id.as_str());
        if name.category.is_some() && Name::nearest(&first.name, storylines()).is_some() {
            return Problem::unknown(first.span, "storyline", &first.name, storylines());
        }
        if self.is_signal(&id.name) {
            return signal_as_type(id.span, &id.name);
        }

        if let Some(help) = self
            .help_for_other_meaning(&id.name)
            .filter(|_| !self.is_declared(&id.name))
        {
            return Problem::error(id.span, format!("`{}` is not a type", id.name)).help(help);
        }
        let definitions = &self.book.definitions;
        if let Some(named) = definitions.iter().find(|known| known.id == id.name) {
            let (what, help) = if named.value.is_some() {
                (
                    "quantity",
                    "it is worked out, so it can be compared (`> 50`), but not set, put in order or used in \
                 `times` or `knows`",
                )
            } else {
                (
                    "condition",
                    "it is about the present and takes only `not`, so it can't be put in order, set, or \
                 used in `times` or `knows`",
                )
            };
            let message = format!("`{}` is a named {what}, not a type", id.name);
            return Problem::error(id.span, message).help(help);
        }
        let known = || {
            schema
                .ids()
                .chain(definitions.iter().map(|known| known.id.as_str()))
                .chain(storylines())
        };
        let is_unlike_any = Name::nearest(&id.name, known()).is_none();
        match Name::nearest(&id.name, WORDS).filter(|&near| is_unlike_any && id.name != near) {
            Some(near) => Problem::unknown(id.span, "type", &id.name, [near]).about_type(),
            None => Problem::unknown(id.span, "type", &id.name, known()).about_type(),
        }
    }

    /// Advice for a word that is written like a type, and means something else.
    fn help_for_other_meaning(&self, word: &str) -> Option<String> {
        Some(match word {
            "off_stage" => "write `not on_stage(x)`".to_owned(),
            "spawn" => "write `spawn child`, with no brackets".to_owned(),
            _ if Standing::ALL.iter().any(|it| it.word() == word) => {
                "it has no past; set a label beside whatever changes it, and use that".to_owned()
            }
            _ if self.book.exchange(word).is_ok() => {
                format!("it is an exchange; write `played {word}(a, b)`")
            }
            _ => return None,
        })
    }

    /// Whether the world has a type, group, condition, quantity or storyline with this id. If so, that is
    /// what the word means, whatever it would otherwise mean in the language.
    pub(super) fn is_declared(&self, id: &str) -> bool {
        self.is_type(id)
            || self.book.definitions.iter().any(|known| known.id == id)
            || self.is_storyline(id)
    }

    fn is_storyline(&self, id: &str) -> bool {
        self.book.storylines.iter().any(|known| known.id == id)
    }

    pub(super) fn is_type(&self, id: &str) -> bool {
        let schema = &self.book.schema;
        schema.by_id.contains_key(id) || schema.groups.contains_key(id)
    }

    /// A type that is a field's whole value.
    pub(super) fn type_field(&self, field: Field, places: Option<usize>) -> Option<&'a FactType> {
        let parsed = Tokens::parse_all(field.text()?, Tokens::type_ref);
        let name = self.problems.check(parsed)?;

        let kinds = self.types(&name, places)?;
        match kinds[..] {
            [kind] => Some(kind),
            _ => field.error("expected one type, not a group"),
        }
    }

    /// Checks that a fact is a flag or a number, as its use demands.
    pub(super) fn check_shape(&self, kinds: &[&FactType], shape: Shape, fact: &Fact) -> Option<()> {
        let name = &fact.of.id.name;
        let span = fact.of.id.span;

        match shape {
            Shape::Number if kinds[0].flag => self
                .problems
                .error(span, format!("`{name}` is a flag, not a number")),
            Shape::Flag if !kinds[0].flag => {
                let problem = Problem::error(span, format!("`{name}` is a number, not a flag"));
                let help = "a condition compares it (`> 50`); an effect writes it (`+= 10`)";
                self.problems.fail(problem.help(help))
            }
            _ => Some(()),
        }
    }

    /// An intent such as `start dating`. Of several types with one id, it means
    /// the one that can be wanted.
    pub(super) fn intent(&self, name: &IntentName) -> Option<IntentId> {
        let schema = &self.book.schema;
        let IntentName { verb, of } = name;
        let span = of.id.span;

        let mut wanted = schema.named(category_of(of), &of.id.name);
        wanted.retain(|kind| schema.intent(kind.index, true).is_some());
        let kind = match wanted[..] {
            [kind] => {
                self.note_type(of, kind);
                kind
            }
            _ => self.types(of, None)?[0],
        };

        let intent = schema.intent(kind.index, verb.up);
        if intent.is_none() || wanted.is_empty() {
            let problem = Problem::error(span, format!("nobody can want `{}`", of.id.name));
            return self
                .problems
                .fail(problem.help("set `intent: true` on its category"));
        }

        if kind.flag != verb.flag {
            let message = if kind.flag {
                format!("`{}` is a flag: `start` or `stop` it", kind.id)
            } else {
                format!("`{}` is a number: `raise` or `lower` it", kind.id)
            };
            return self.problems.error(span, message);
        }
        intent
    }

    /// An intent that is a field's whole value.
    pub(super) fn intent_field(&self, field: Field) -> Option<IntentId> {
        let parsed = Tokens::parse_all(field.text()?, Tokens::intent);
        let name = self.problems.check(parsed)?;
        self.intent(&name)
    }

    /// The position of an exchange in the book.
    pub(super) fn exchange(&self, name: &str, span: Span) -> Option<usize> {
        let known = self
            .book
            .exchanges
            .iter()
            .map(|exchange| exchange.name.as_str());
        let position = known.clone().position(|other| other == name);
        position.or_else(|| {
            self.problems
                .fail(Problem::unknown(span, "exchange", name, known))
        })
    }

    /// An exchange that is a field's whole value.
    pub(super) fn exchange_field(&self, field: Field) -> Option<usize> {
        field.note_read(SymbolKind::Exchange);
        self.exchange(&field.string()?, field.span())
    }

    /// The position of a member in the cast.
    pub(super) fn member(&self, id: &str, span: Span) -> Option<u16> {
        let cast = &self.book.cast_index;
        if let Some(&member) = cast.get(id) {
            return Some(member);
        }

        let mut known: Vec<&str> = Vec::new();
        if self.problems.charge_spelling(cast.len()) {
            known.extend(cast.keys().map(Name::as_str));
        }

        // A running game can name whoever has joined, with nothing declared.
        let advice = format!(
            "for someone whom the game brings, declare `Character(id: \"{id}\", supplied: true)`"
        );
        let advice = (!self.at_run_time()).then_some(advice.as_str());
        let problem = Problem::unknown_with_advice(span, "member of the cast", id, known, advice);
        self.problems.fail(problem)
    }

    /// A member that is a field's whole value, with or without its `@`.
    pub(super) fn member_field(&self, field: Field) -> Option<u16> {
        let id = field.string()?;
        field.note_read(SymbolKind::Member);
        self.member(id.trim_start_matches('@'), field.span())
    }

    /// The id of the character that is a field's whole value.
    pub(super) fn character(&self, field: Field) -> Option<Name> {
        if let Some(id) = self.stand_in(field) {
            return Some(id);
        }
        let member = self.member_field(field)?;
        let profile = &self.book.cast[usize::from(member)];
        if profile.kind != MemberKind::Character {
            return field.error(format!("`{}` is not a character", profile.id));
        }
        Some(profile.id.clone())
    }

    /// The id of the member that is a field's whole value.
    pub(super) fn member_id(&self, field: Field) -> Option<Name> {
        if let Some(id) = self.stand_in(field) {
            return Some(id);
        }
        let member = self.member_field(field)?;
        Some(self.book.cast[usize::from(member)].id.clone())
    }

    /// The id of a test's stand-in, if the field names one.
    fn stand_in(&self, field: Field) -> Option<Name> {
        let written = field.is_text().then(|| field.string())??;
        let id = written.trim_start_matches('@');
        self.find(&format!("@{id}")).map(|_| id.into())
    }

    pub(super) fn sort_of(&self, member: u16) -> Sort {
        if self.book.cast[usize::from(member)].kind == MemberKind::Item {
            Sort::Item
        } else {
            Sort::Person
        }
    }
}

/// What a condition or effect takes a fact to be.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    Flag,
    Number,
}

/// What fills a type's last place. A person fills any place before that.
pub(super) fn last_sort(kind: &FactType) -> Sort {
    if kind.about_items {
        Sort::Item
    } else {
        Sort::Person
    }
}

fn category_of(name: &TypeRef) -> Option<&str> {
    name.category.as_ref().map(|word| word.name.as_str())
}
