//! Tells a translator who says a text, in which scene, with which roles, and where it was written.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    name::Name,
    rulebook::{
        Book,
        locale::TextKind,
        logic::Argument,
        profile::{MemberKind, Profile},
        scripts::Venue,
        text::Script,
    },
    sources::Sources,
    span::Span,
    syntax::{Node, Value, parse_items},
    translate::texts::{Text, Usage},
    wording::english::clause::Aspect,
};

/// How many of a text's uses are listed.
const MOST_USES: usize = 4;
const RECALLED: &str = "It may be recalled, so any role may be the speaker or the addressee.";

pub(super) struct Context<'a> {
    book: &'a Book,
    /// Where each string of the world stands, in order.
    strings: FxHashMap<Name, Vec<Span>>,
    /// The conditions under which each line plays, by its number.
    venues: FxHashMap<usize, Venue<'a>>,
}

impl<'a> Context<'a> {
    pub(super) fn new(book: &'a Book) -> Self {
        let mut context = Self {
            book,
            strings: FxHashMap::default(),
            venues: FxHashMap::default(),
        };
        for (file, (_, text)) in (0..)
            .zip(book.sources.iter())
            .filter(|(_, (path, _))| !Sources::is_catalogue(path))
        {
            parse_items(file, text)
                .0
                .iter()
                .for_each(|item| context.note_strings(item));
        }
        for (venue, script) in book.scripts() {
            context
                .venues
                .extend(script.lines.iter().map(|line| (line.number, venue.clone())));
        }
        context
    }

    fn note_strings(&mut self, node: &Node) {
        match &node.value {
            Value::Text(text) => self
                .strings
                .entry(text.as_str().into())
                .or_default()
                .push(node.span),
            Value::List(items) | Value::Tuple(_, items) => {
                items.iter().for_each(|item| self.note_strings(item))
            }
            Value::Map(pairs) => pairs
                .iter()
                .flat_map(|(key, value)| [key, value])
                .for_each(|it| self.note_strings(it)),
            Value::Struct(_, fields) => fields
                .iter()
                .for_each(|(_, value)| self.note_strings(value)),
            _ => {}
        }
    }

    /// The first says what the text belongs to, by which an edited one is known again.
    pub(super) fn notes(&self, uses: &[&Text]) -> Vec<String> {
        let owners = distinct(uses.iter().map(|text| text.owner.clone()));
        let mut notes = vec![format!("In: {}", owners.join("; "))];

        let text = uses[0];
        match &text.usage {
            Usage::Name(profile) => notes.push(describe(profile)),
            Usage::Plain => {}
            Usage::Message(message) => notes.push(message.note.to_owned()),
            Usage::Wording { roles, aspect, .. } => {
                notes.extend(aspect.map(|aspect| meaning(aspect).to_owned()));
                if text.kind == TextKind::Says && aspect.is_none() {
                    notes.push(
                        "A condition is a main clause, and a number is a noun phrase.".to_owned(),
                    );
                }
                notes.extend(roles_note(roles));
                if matches!(text.kind, TextKind::Retold | TextKind::Says) {
                    notes.push(RECALLED.to_owned());
                }
            }
            Usage::Line(script, _) => {
                notes.extend(distinct(uses.iter().filter_map(|text| self.speaker(text))));
                notes.extend(roles_note(&script.roles));
            }
        }
        notes
    }

    fn speaker(&self, text: &Text) -> Option<String> {
        let Usage::Line(script, line) = text.usage else {
            return None;
        };
        let called =
            |who: Option<Argument>| Some(self.call(script, &self.venues[&line.number], who?));
        let mut note = format!(
            "Speaker: {}",
            called(line.speaker).as_deref().unwrap_or("the narrator")
        );
        note.extend(called(line.addressee).map(|addressee| format!(", to {addressee}")));
        note.extend(line.emotion.iter().map(|emotion| format!(", {emotion}")));
        Some(note)
    }

    /// A role, with whoever is sure to fill it.
    fn call(&self, script: &Script, venue: &Venue, who: Argument) -> String {
        let member = venue
            .cast_as(who, true)
            .next()
            .map(|member| &self.book.cast[usize::from(member)]);
        let member =
            member.map(|profile| format!("{} ({})", profile.name, profile.pronouns.words()[0]));
        match (who, member) {
            (Argument::Member(_), Some(member)) => member,
            (_, Some(member)) => format!("{}, who is {member}", script.name_of(who, self.book)),
            (_, None) => script.name_of(who, self.book).to_string(),
        }
    }

    /// Each as `path:line`.
    pub(super) fn places(&self, uses: &[&Text]) -> Vec<String> {
        let places = uses
            .iter()
            .filter_map(|text| self.span_of(text))
            .map(|span| self.book.sources.place(span));
        distinct(places.map(|place| format!("{}:{}", place.path(), place.line())))
    }

    /// The string itself, at or after what it belongs to. A text that nobody wrote has its owner's place.
    fn span_of(&self, text: &Text) -> Option<Span> {
        let written = self
            .strings
            .get(&text.source)
            .map_or(&[][..], Vec::as_slice);
        let Some(near) = text.near else {
            return written.first().copied().filter(|_| !text.is_built_in);
        };
        let next =
            written.partition_point(|span| (span.file, span.start) < (near.file, near.start));
        written
            .get(next)
            .copied()
            .filter(|span| span.file == near.file)
            .or(Some(near))
    }
}

fn distinct(all: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = FxHashSet::default();
    all.filter(|text| seen.insert(text.clone()))
        .take(MOST_USES)
        .collect()
}

fn roles_note(roles: &[Name]) -> Option<String> {
    (!roles.is_empty()).then(|| format!("Roles: {}", roles.join(", ")))
}

fn describe(profile: &Profile) -> String {
    let what = match profile.kind {
        MemberKind::Character => "a character",
        _ if profile.plural => "several things",
        _ => "a thing",
    };
    format!(
        "The name of {what} ({}). Add any gender and forms, each after a |.",
        profile.pronouns.words()[0]
    )
}

fn meaning(aspect: Aspect) -> &'static str {
    match aspect {
        Aspect::Is => "A main clause: it is so, or was done.",
        Aspect::Was => "A main clause: it used to be so.",
        Aspect::Began => "A main clause: it has become so.",
        Aspect::Ended | Aspect::IsNoLonger => "A main clause: it has stopped being so.",
        Aspect::IsNot | Aspect::WasNot | Aspect::WasNever => {
            "A main clause: it is not so, or was not done."
        }
    }
}
