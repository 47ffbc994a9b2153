//! One form for any item. Each control replaces only its own bytes, so comments and layout survive.

use bevy_cif::cif::{
    Rulebook,
    language::{self, Field, Holds, Named, Shape},
    syntax::{Node, Text, Value},
};
use bevy_egui::egui::{CollapsingHeader, DragValue, TextEdit, Ui};

use super::{
    condition, theme,
    widgets::{cell, pick, pick_word},
};
use crate::editing::{
    outline::{text_of, title},
    splice::Splice,
    templates::Blanks,
};

pub(super) struct Form<'a> {
    /// The text that the nodes were parsed from.
    pub source: &'a str,
    pub book: &'a Rulebook,
    pub roles: &'a [String],
    /// The ids that a test has besides the cast's.
    pub stand_ins: &'a [String],
    /// The edit that the designer made this frame.
    pub splice: Option<Splice>,
}

/// Where a value stands, and what belongs there.
#[derive(Clone, Copy)]
struct Slot<'a> {
    /// The nearest record, unless the language has no such thing.
    owner: Option<&'static Shape>,
    field: &'a str,
    holds: Holds,
}

impl Slot<'_> {
    /// A place inside this one. What the language doesn't expect is edited as plain text.
    fn inner(self, holds: Option<Holds>) -> Self {
        Self {
            holds: holds.unwrap_or(Holds::Text),
            ..self
        }
    }
}

impl Form<'_> {
    /// `lineage` ends with the item in its file. What holds it says what a struct without a name is.
    pub(super) fn root(&mut self, ui: &mut Ui, node: &Node, lineage: &[Node]) {
        let shape = shape_of_last(lineage).or_else(|| language::item(node.name()));
        let heading = ui.heading(node.name());
        if let Some(shape) = shape {
            heading.on_hover_text(shape.doc);
        }

        let slot = Slot {
            owner: None,
            field: "",
            holds: shape.map_or(Holds::Text, Holds::Record),
        };
        match &node.value {
            Value::Struct(_, fields) => self.record(ui, node, fields, shape),
            _ => self.value(ui, node, slot),
        }
    }

    fn blanks(&self) -> Blanks<'_> {
        Blanks {
            book: self.book,
            role: self.roles.first().map_or("x", String::as_str),
        }
    }

    fn replace(&mut self, node: &Node, new: &Node) {
        self.splice = Some(Splice {
            range: node.range(),
            text: new.to_string(),
        });
    }

    /// The button that removes the entry from `start` to the end of `last`.
    fn remover(&mut self, ui: &mut Ui, parent: &Node, start: usize, last: &Node) {
        if ui.small_button("×").on_hover_text("Remove").clicked() {
            self.splice = Some(Splice::remove(
                self.source,
                start..last.range().end,
                parent.range().end - 1,
            ));
        }
    }

    fn record(
        &mut self,
        ui: &mut Ui,
        node: &Node,
        fields: &[(Text, Node)],
        shape: Option<&'static Shape>,
    ) {
        for (key, value) in fields {
            let described = shape.and_then(|shape| shape.field(key.as_str()));
            let slot = Slot {
                owner: shape,
                field: key.as_str(),
                holds: described.map_or(Holds::Text, |field| field.holds),
            };
            let is_block = matches!(
                value.value,
                Value::List(_) | Value::Map(_) | Value::Struct(..)
            );
            ui.push_id(slot.field, |ui| {
                ui.horizontal_top(|ui| {
                    self.remover(ui, node, key.source_range(0..0).start, value);
                    cell(ui, 70.0, |ui| {
                        let label = ui.colored_label(theme::ACCENT, slot.field);
                        if let Some(field) = described {
                            label.on_hover_text(field.doc);
                        }
                    });
                    if !is_block {
                        self.value(ui, value, slot);
                    }
                });
                if is_block {
                    ui.indent("block", |ui| self.value(ui, value, slot));
                }
            });
        }

        if let Some(shape) = shape {
            self.field_adder(ui, node, shape);
        }
    }

    /// The menu of the fields that a record lacks.
    fn field_adder(&mut self, ui: &mut Ui, node: &Node, shape: &Shape) {
        let missing: Vec<(String, &Field)> = shape
            .fields
            .iter()
            .filter(|field| node.field(field.name).is_none())
            .map(|field| (field.name.to_owned(), field))
            .collect();

        if !missing.is_empty()
            && let Some(field) = pick(ui, "add field", "Add a field", missing)
        {
            let entry = format!("{}: {}", field.name, self.blanks().field(shape, field));
            self.splice = Some(Splice::append(self.source, node, &entry));
        }
    }

    fn value(&mut self, ui: &mut Ui, node: &Node, slot: Slot) {
        match &node.value {
            Value::Text(text) => self.text(ui, node, text.as_str(), slot),
            &Value::Number(mut number) => {
                let response = ui.add(DragValue::new(&mut number).speed(0.1));
                if response.changed() {
                    self.replace(node, &Node::number(number));
                }
            }
            Value::Word(word) => self.word(ui, node, word, slot.holds),
            Value::List(items) => self.list(ui, node, items, slot),
            Value::Map(pairs) => self.map(ui, node, pairs, slot),
            Value::Tuple(name, items) => {
                let shape = slot.holds.shape(name);
                if shape.is_some_and(is_row) {
                    self.arguments(ui, name, items, shape);
                } else {
                    ui.vertical(|ui| {
                        ui.weak(name);
                        self.arguments(ui, name, items, shape);
                    });
                }
            }
            Value::Struct(name, fields) => {
                let shape = slot.holds.shape(name);
                let short: String = title(node).chars().take(60).collect();
                let words = format!("{name} {short}");
                let words = match words.trim() {
                    "" => shape.map_or("", |shape| shape.title),
                    words => words,
                };
                let header = CollapsingHeader::new(words).id_salt("record");
                ui.vertical(|ui| {
                    header
                        .default_open(short.is_empty())
                        .show(ui, |ui| self.record(ui, node, fields, shape));
                });
            }
            _ => {}
        }
    }

    fn list(&mut self, ui: &mut Ui, node: &Node, items: &[Node], outer: Slot) {
        let slot = outer.inner(outer.holds.entry());
        ui.vertical(|ui| {
            for (at, item) in items.iter().enumerate() {
                ui.push_id(at, |ui| {
                    ui.horizontal_top(|ui| {
                        self.remover(ui, node, item.range().start, item);
                        self.value(ui, item, slot);
                    });
                });
            }

            let label = format!("Add to {}", slot.field);
            let kinds = slot.holds.words();
            let entry = if kinds.is_empty() {
                let is_clicked = ui.small_button(label).clicked();
                is_clicked.then(|| self.blanks().entry(slot.owner, slot.field, slot.holds))
            } else {
                pick_word(ui, "add", &label, kinds).map(|kind| match slot.holds.shape(kind) {
                    Some(shape) => self.blanks().record(shape),
                    None => kind.to_owned(),
                })
            };
            if let Some(entry) = entry {
                self.splice = Some(Splice::append(self.source, node, &entry));
            }
        });
    }

    fn map(&mut self, ui: &mut Ui, node: &Node, pairs: &[(Node, Node)], slot: Slot) {
        let (keys, values) = slot.holds.pair().unwrap_or((Holds::Text, Holds::Text));
        ui.vertical(|ui| {
            for (at, (key, value)) in pairs.iter().enumerate() {
                let key_slot = Slot {
                    holds: keys,
                    ..slot
                };
                let value_slot = Slot {
                    field: text_of(key).unwrap_or_default(),
                    holds: values,
                    ..slot
                };
                ui.push_id(at, |ui| {
                    ui.horizontal_top(|ui| {
                        self.remover(ui, node, key.range().start, value);
                        ui.push_id("key", |ui| {
                            cell(ui, 130.0, |ui| self.value(ui, key, key_slot))
                        });
                        self.value(ui, value, value_slot);
                    });
                });
            }

            if ui.small_button(format!("Add to {}", slot.field)).clicked() {
                let entry = self.blanks().pair(slot.owner, slot.field, keys, values);
                self.splice = Some(Splice::append(self.source, node, &entry));
            }
        });
    }

    /// The values of `Name(a, b)`. A line with no emotion is offered one, before its words.
    fn arguments(
        &mut self,
        ui: &mut Ui,
        name: &str,
        items: &[Node],
        shape: Option<&'static Shape>,
    ) {
        let fields = shape
            .map(|shape| shape.arguments(items.len()))
            .unwrap_or_default();
        let lacks_emotion = shape.is_some_and(|shape| shape.field("emotion").is_some())
            && fields.iter().all(|field| field.name != "emotion");

        for (at, item) in items.iter().enumerate() {
            let holds = fields.get(at).map_or(Holds::Text, |field| field.holds);
            if lacks_emotion
                && matches!(holds, Holds::Dialogue)
                && let Some(emotion) = pick_word(ui, "emotion", "emotion", self.book.emotions())
            {
                let start = item.range().start;
                self.splice = Some(Splice {
                    range: start..start,
                    text: format!("{emotion}, "),
                });
            }

            let slot = Slot {
                owner: shape,
                field: name,
                holds,
            };
            // Counting from the end keeps the words' id when an emotion is put in.
            ui.push_id(items.len() - at, |ui| self.value(ui, item, slot));
        }
    }

    fn text(&mut self, ui: &mut Ui, node: &Node, text: &str, slot: Slot) {
        let book = self.book;
        let new = match slot.holds.options()[0] {
            Holds::Condition => condition::show(ui, text, false, book, self.roles),
            Holds::Effect => condition::show(ui, text, true, book, self.roles),
            Holds::Event => condition::as_text(ui, text, true, book, self.roles),
            Holds::Quantity => condition::as_text(ui, text, false, book, self.roles),
            Holds::Intent => pick_word(ui, "intent", text, book.intents()).map(ToString::to_string),
            Holds::Name(Named::Exchange) => pick_word(
                ui,
                "exchange",
                text,
                book.exchanges().iter().map(|it| it.name.to_string()),
            ),
            Holds::Name(Named::Member) => {
                let cast = book.cast().map(|it| it.id.to_string());
                pick_word(
                    ui,
                    "member",
                    text,
                    self.stand_ins.iter().cloned().chain(cast),
                )
            }
            Holds::Name(Named::Conversation) => {
                let names = book.conversations().iter().map(|it| it.name.to_string());
                pick_word(ui, "conversation", text, names)
            }
            Holds::Name(named @ (Named::Type | Named::Trait)) => {
                let fitting = book
                    .types()
                    .iter()
                    .filter(|it| named == Named::Type || (it.flag && it.places() == 1));
                pick_word(ui, "type", text, fitting.map(|kind| kind.key.to_string()))
            }
            holds => {
                let mut new = text.to_owned();
                let width = if matches!(holds, Holds::Role) {
                    70.0
                } else {
                    ui.available_width()
                };
                let words = TextEdit::multiline(&mut new)
                    .id_salt("words")
                    .desired_rows(1)
                    .return_key(None);
                ui.add(words.desired_width(width));
                Some(new)
            }
        };
        if let Some(new) = new.filter(|new| new != text) {
            self.replace(node, &Node::text(new));
        }
    }

    fn word(&mut self, ui: &mut Ui, node: &Node, word: &str, holds: Holds) {
        let new = match (word.parse::<bool>(), holds.options()[0]) {
            (Ok(mut on), _) => ui.checkbox(&mut on, "").changed().then(|| on.to_string()),
            (_, Holds::Role) => condition::role(ui, word, self.roles, false, Vec::new),
            (_, Holds::Name(Named::Emotion)) => {
                pick_word(ui, "word", word, self.book.emotions()).map(ToString::to_string)
            }
            (_, Holds::Keyword(words)) => {
                pick_word(ui, "word", word, words.iter().copied()).map(str::to_owned)
            }
            _ => {
                ui.label(word);
                None
            }
        };
        if let Some(new) = new {
            self.replace(node, &Node::word(new));
        }
    }
}

/// Follows the language from an item down to the innermost of its parts.
fn shape_of_last(lineage: &[Node]) -> Option<&'static Shape> {
    let mut shape = language::item(lineage.first()?.name())?;
    for (parent, part) in lineage.iter().zip(&lineage[1..]) {
        let holds_part = |value: &Node| value.range().contains(&part.range().start);
        let holder = shape
            .fields
            .iter()
            .find(|field| parent.field(field.name).is_some_and(holds_part))?;
        shape = holder.holds.entry()?.shape(part.name())?;
    }
    Some(shape)
}

/// A range, and a line of a scene, are laid out in a row.
fn is_row(shape: &Shape) -> bool {
    shape.title == "Range"
        || shape
            .fields
            .iter()
            .any(|field| matches!(field.holds, Holds::Dialogue))
}
