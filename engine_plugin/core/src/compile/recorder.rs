//! Notes each name as it is resolved, for the index. Unless one is wanted, it does nothing.

use std::{cell::RefCell, collections::HashMap, rc::Rc};

use super::{context::Context, field::Field, needs::INTENSITY_SUFFIX};
use crate::{
    name::Name,
    rulebook::{exchange::Exchange, schema::FactType},
    span::Span,
    symbols::{Access, Notation, SymbolKind},
    syntax::{Value, condition::TypeRef, lexer::Word},
};

/// A handle on the notes of one compilation. The default keeps none.
#[derive(Clone, Default)]
pub(super) struct Recorder(Option<Rc<RefCell<Notes>>>);

#[derive(Default)]
pub(super) struct Notes {
    pub names: Vec<Note>,
    /// Pairs of topics that share an answer because they are written alike.
    pub repeats: Vec<(Span, Span)>,
    /// The roles in scope at each node of a tree, by any path, and where each was bound.
    node_roles: HashMap<Span, Vec<(Name, Span)>>,
}

/// One sight of a name. It may turn out to mean nothing, and a place may be seen many times.
pub(super) struct Note {
    pub key: Key,
    pub span: Span,
    pub access: Access,
    pub notation: Notation,
    /// What ends the word at `span`, but is no part of the name.
    pub suffix: &'static str,
}

/// What tells one symbol from another.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub kind: SymbolKind,
    pub scope: Scope,
    pub name: Name,
}

/// Where a name has its meaning.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Scope {
    World,
    Category(Name),
    /// It belongs to, or was bound by, what is written here.
    At(Span),
    /// The top-level item in which it stands.
    Item,
}

impl Scope {
    /// The scope of a role that was bound at `span`. One that the language gives has no place.
    pub(super) fn of_role(span: Span) -> Self {
        if span == Span::default() {
            Self::Item
        } else {
            Self::At(span)
        }
    }
}

impl Recorder {
    pub(super) fn recording() -> Self {
        Self(Some(Rc::default()))
    }

    pub(super) fn is_on(&self) -> bool {
        self.0.is_some()
    }

    pub(super) fn into_notes(self) -> Notes {
        self.0.map(|notes| notes.take()).unwrap_or_default()
    }

    fn add(&self, note: impl FnOnce() -> Note) {
        if let Some(notes) = &self.0 {
            notes.borrow_mut().names.push(note());
        }
    }

    /// Notes a word of a condition, an effect or a tag.
    pub(super) fn word(&self, word: &Word, kind: SymbolKind, scope: Scope, access: Access) {
        self.add(|| Note::of_word(word, kind, scope, access));
    }

    /// Notes a word that reads something which the whole world knows.
    pub(super) fn read(&self, word: &Word, kind: SymbolKind) {
        self.word(word, kind, Scope::World, Access::Read);
    }

    /// Notes that a topic shares the answer of an earlier one.
    pub(super) fn repeated(&self, first: Span, again: Span) {
        if let Some(notes) = &self.0 {
            notes.borrow_mut().repeats.push((first, again));
        }
    }

    /// Makes a write of the name that was just read, if it lies within `span`. Lookups are shared
    /// by conditions and effects, so only their callers know.
    pub(super) fn written(&self, span: Span) {
        let Some(notes) = &self.0 else {
            return;
        };

        let mut notes = notes.borrow_mut();
        if let Some(last) = notes.names.last_mut()
            && span.contains(last.span)
        {
            last.access = Access::Write;
        }
    }
}

impl Note {
    fn of_word(word: &Word, kind: SymbolKind, scope: Scope, access: Access) -> Self {
        let name = word.name.clone();
        Self {
            key: Key { kind, scope, name },
            span: word.span,
            access,
            notation: Notation::Word,
            suffix: "",
        }
    }
}

impl Field<'_> {
    /// Notes the name that is this string. A member's may have an `@` before it.
    pub(super) fn note(self, kind: SymbolKind, scope: Scope, access: Access) {
        let Value::Text(text) = &self.node.value else {
            return;
        };

        self.problems.recorder.add(|| {
            let whole = text.as_str();
            let name = match kind {
                SymbolKind::Member => whole.trim_start_matches('@'),
                _ => whole,
            };
            Note {
                key: Key {
                    kind,
                    scope,
                    name: name.into(),
                },
                span: text.span_of(whole.len() - name.len()..whole.len()),
                access,
                notation: Notation::Text,
                suffix: "",
            }
        });
    }

    /// Notes that this string reads something which the whole world knows.
    pub(super) fn note_read(self, kind: SymbolKind) {
        self.note(kind, Scope::World, Access::Read);
    }

    /// Notes that the name which was just read from this string is written to.
    pub(super) fn note_written(self) {
        self.problems.recorder.written(self.span());
    }

    /// Notes that this string names a node of a tree.
    pub(super) fn note_node(self, node: Field, access: Access) {
        let own = Scope::At(node.span());
        match node.name() {
            "Exchange" => self.note(SymbolKind::Exchange, Scope::World, access),
            "Branch" => self.note(SymbolKind::Branch, own, access),
            _ => self.note(SymbolKind::Outcome, own, access),
        }
    }
}

impl Context<'_> {
    /// Notes a type, after any category. A need's intensity counts as the need.
    pub(super) fn note_type(&self, name: &TypeRef, kind: &FactType) {
        let recorder = &self.problems.recorder;
        if let Some(category) = &name.category {
            recorder.read(category, SymbolKind::Category);
        }

        recorder.add(|| {
            let needs = &self.book.motives.needs;
            let (named, suffix) = match needs.iter().find(|need| need.intensity == kind.index) {
                Some(need) => (&self.book.schema[need.level], INTENSITY_SUFFIX),
                None => (kind, ""),
            };

            let scope = Scope::Category(named.category.clone());
            let mut note = Note::of_word(&name.id, SymbolKind::Type, scope, Access::Read);
            note.key.name = named.id.clone();
            note.suffix = suffix;
            note
        });
    }

    /// Notes a word that binds a role.
    pub(super) fn note_bound(&self, word: &Word) {
        let scope = Scope::At(word.span);
        let recorder = &self.problems.recorder;
        recorder.word(word, SymbolKind::Role, scope, Access::Definition);
    }

    /// Notes that this string is where a given role got its name.
    pub(super) fn note_given(&mut self, field: Field) {
        if self.problems.recorder.is_on()
            && let Value::Text(text) = &field.node.value
            && let Some(role) = self.find(&Name::from(text.as_str()))
        {
            self.info(role).span = field.span();
            field.note(
                SymbolKind::Role,
                Scope::At(field.span()),
                Access::Definition,
            );
        }
    }

    /// Keeps the roles in scope at a node, for the tests and backstory that fill them by name.
    pub(super) fn note_node_roles(&self, node: Span) {
        let Some(notes) = &self.problems.recorder.0 else {
            return;
        };

        let mut notes = notes.borrow_mut();
        let known = notes.node_roles.entry(node).or_default();
        known.extend(self.roles.iter().map(|role| (role.name.clone(), role.span)));
    }

    /// Notes a string that names a role of this node.
    pub(super) fn note_role_of_node(&self, field: Field, node: Span) {
        let Some(notes) = &self.problems.recorder.0 else {
            return;
        };
        let Value::Text(text) = &field.node.value else {
            return;
        };

        let wanted = Name::from(text.as_str());
        let known = notes.borrow().node_roles.get(&node).cloned();
        for (name, bound_at) in known.unwrap_or_default() {
            if name == wanted {
                field.note(SymbolKind::Role, Scope::of_role(bound_at), Access::Read);
            }
        }
    }

    /// Notes a string that names a role of an exchange, or of its outcomes.
    pub(super) fn note_role_of_exchange(&self, field: Field, exchange: &Exchange) {
        if self.problems.recorder.is_on() {
            for (outcome, _) in self.book.leaves_of(exchange) {
                self.note_role_of_node(field, outcome.span);
            }
        }
    }
}
