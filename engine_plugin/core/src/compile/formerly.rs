//! Compiles `formerly`, and works out which made-up names a rename has changed.

use std::collections::{BTreeMap, BTreeSet};

use super::{Compiler, field::Field, text_name};
use crate::{
    diagnostic::Problem,
    name::{Name, is_word_char},
    rulebook::formerly::{FormerNames, respell},
    span::Span,
    syntax::{Node, Value},
};

/// How many earlier wordings of one trigger, rule or post are tried. Each rename in it doubles them.
const MOST_WORDINGS: usize = 256;

/// What has a former name.
pub(super) enum Renamed {
    /// A type of this category.
    Type(Name),
    Member,
    Exchange,
}

/// One entry of a `formerly`.
pub(super) struct Claim {
    of: Renamed,
    former: Name,
    today: Name,
    span: Span,
}

/// The names that a `formerly` lists, and where.
pub(super) fn listed(formerly: Option<Field>) -> Vec<(Name, Span)> {
    let entries = formerly.map(Field::list).unwrap_or_default();
    entries
        .into_iter()
        .filter_map(|entry| Some((entry.string()?, entry.span())))
        .collect()
}

impl Compiler<'_> {
    /// Keeps former names until everything is declared, and they can be checked.
    pub(super) fn claim(&mut self, of: impl Fn() -> Renamed, today: &Name, all: &[(Name, Span)]) {
        self.claims.extend(all.iter().map(|(former, span)| Claim {
            of: of(),
            former: former.clone(),
            today: today.clone(),
            span: *span,
        }));
    }

    pub(super) fn former_names(&mut self) {
        let mut names = FormerNames::default();
        let mut reported = Vec::new();
        for claim in &self.claims {
            // A need's former name is claimed for its intensity too, and one error will do.
            if let Some(problem) = self.admit(claim, &mut names)
                && !reported.contains(&claim.span)
            {
                reported.push(claim.span);
                self.problems.push(problem);
            }
        }

        if !names.is_empty() {
            names.derived = self.former_hashes(&names);
            names.derived.extend(self.former_need_triggers(&names));
        }
        self.book.formerly = names;
    }

    /// Adds a former name, and says what is wrong with it if a save could mean something else by it.
    fn admit(&self, claim: &Claim, names: &mut FormerNames) -> Option<Problem> {
        let book = &self.book;
        let former = &claim.former;
        let today = claim.today.clone();
        let (what, is_in_use, rival) = match &claim.of {
            Renamed::Type(category) => (
                "a type in this category",
                !book.schema.named(Some(category), former).is_empty(),
                names
                    .types
                    .insert((category.clone(), former.clone()), today),
            ),
            Renamed::Member => (
                "a member of the cast",
                book.cast_index.contains_key(former),
                names.members.insert(former.clone(), today),
            ),
            Renamed::Exchange => (
                "an exchange",
                book.exchange_position(former).is_some(),
                names.exchanges.insert(former.clone(), today),
            ),
        };

        let message = if is_in_use {
            format!("`{former}` can't be a former name, since {what} is still called that")
        } else {
            format!("`{former}` is already a former name of `{}`", rival?)
        };
        let help = "a name in a save can mean only one thing; take it out of `formerly`";
        Some(Problem::error(claim.span, message).help(help))
    }

    /// Posts, and triggers and rules with no name, are named by a hash of their text, which a rename edits.
    fn former_hashes(&self, names: &FormerNames) -> BTreeMap<Name, Name> {
        let mut spans = Vec::new();
        for item in self.items(&["Trigger"]) {
            if item.peek("name").is_none() {
                spans.push(item.node.span);
            }
        }
        for item in self.items(&["Post"]) {
            spans.extend(item.peek("text").map(Field::span));
        }

        for item in self.items(&[
            "Rule",
            "Microtheory",
            "Exchange",
            "Branch",
            "Accept",
            "Neutral",
            "Reject",
            "Conversation",
            "Reaction",
        ]) {
            unnamed_rules(item.node, &mut spans);
        }

        let spellings = spellings(names);
        let mut current = BTreeSet::new();
        let mut hashes = BTreeMap::new();
        for span in spans {
            let place = self.book.sources.place(span);
            let today = text_name(place.text());
            for wording in wordings(place.text(), &spellings) {
                hashes.insert(text_name(&wording), today.clone());
            }
            current.insert(today);
        }

        hashes.retain(|former, _| !current.contains(former));
        hashes
    }

    /// The triggers that a need brings have names that end in its id.
    fn former_need_triggers(&self, names: &FormerNames) -> Vec<(Name, Name)> {
        let mut triggers = Vec::new();
        for need in &self.book.motives.needs {
            let level = &self.book.schema[need.level];
            for ((category, former), today) in &names.types {
                if *category != level.category || *today != level.id {
                    continue;
                }

                for trigger in self.book.triggers.iter().filter(|it| it.span == level.span) {
                    if let Some(stem) = trigger.name.strip_suffix(today.as_str()) {
                        let name = Name::from(format!("{stem}{former}"));
                        triggers.push((name, trigger.name.clone()));
                    }
                }
            }
        }
        triggers
    }
}

/// Adds the whole of each rule in a node that has no name.
fn unnamed_rules(node: &Node, spans: &mut Vec<Span>) {
    match &node.value {
        Value::Struct(..)
            if node.field("name").is_none()
                && ["weight", "wants"]
                    .iter()
                    .any(|it| node.field(it).is_some()) =>
        {
            spans.push(node.span)
        }
        Value::Struct(_, fields) => fields.iter().for_each(|(_, it)| unnamed_rules(it, spans)),
        Value::List(items) => items.iter().for_each(|it| unnamed_rules(it, spans)),
        _ => {}
    }
}

/// How conditions and tags write each renamed thing now, and how they did. The `(` and the `@` tell
/// it from prose.
fn spellings(names: &FormerNames) -> Vec<(String, String)> {
    let mut all = Vec::new();
    for ((_, former), today) in &names.types {
        all.push((format!("{today}("), format!("{former}(")));
    }
    for (former, today) in &names.members {
        all.push((format!("@{today}"), format!("@{former}")));
    }
    for (former, today) in &names.exchanges {
        all.push((format!("'{today}'"), format!("'{former}'")));

        // Only a single word can go without quotes.
        if former.chars().all(is_word_char) {
            all.push((format!("'{today}'"), former.to_string()));
            all.push((format!("{today}("), format!("{former}(")));
        } else {
            all.push((format!("{today}("), format!("'{former}'(")));
        }
    }
    all
}

/// A text as it would be with any of the renames undone, since a save may date from between two.
fn wordings(text: &str, spellings: &[(String, String)]) -> Vec<String> {
    let mut all = vec![text.to_owned()];
    for (today, former) in spellings {
        let earlier: Vec<String> = all
            .iter()
            .filter(|wording| wording.contains(today.as_str()))
            .map(|wording| respell(wording, today, former))
            .collect();
        all.extend(earlier);
        all.truncate(MOST_WORDINGS);
    }
    all
}
