//! One form for any item. Each control replaces only its own bytes, so comments and layout survive.

use bevy_cif::cif::{
    Rulebook,
    syntax::{Node, Text, Value},
};
use bevy_egui::egui::{CollapsingHeader, DragValue, TextEdit, Ui};

use super::{
    condition, theme,
    widgets::{cell, pick_word},
};
use crate::editing::{
    outline::{text_of, title},
    splice::Splice,
    templates,
};

pub(super) struct Form<'a> {
    /// The text that the nodes were parsed from.
    pub source: &'a str,
    pub book: &'a Rulebook,
    pub roles: &'a [String],
    /// The edit that the designer made this frame.
    pub splice: Option<Splice>,
}

/// Where a value stands: the kind of the nearest struct, and the field of it.
#[derive(Clone, Copy)]
struct Slot<'a> {
    kind: &'a str,
    field: &'a str,
}

impl Form<'_> {
    /// `lineage` ends with the item in its file. What holds it says what a struct without a name is.
    pub(super) fn root(&mut self, ui: &mut Ui, node: &Node, lineage: &[Node]) {
        let (kind, field) = match lineage {
            [
                ..,
                parent @ Node {
                    value: Value::Struct(_, fields),
                    ..
                },
                own,
            ] => {
                let holder = fields
                    .iter()
                    .find(|(_, value)| value.range().contains(&own.range().start));
                (parent.name(), holder.map_or("", |(key, _)| key.as_str()))
            }
            _ => ("", ""),
        };
        ui.heading(node.name());
        match &node.value {
            Value::Struct(_, fields) => self.record(ui, node, fields, Slot { kind, field }),
            _ => self.value(
                ui,
                node,
                Slot {
                    kind: node.name(),
                    field: "",
                },
            ),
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

    fn record(&mut self, ui: &mut Ui, node: &Node, fields: &[(Text, Node)], outer: Slot) {
        for (key, value) in fields {
            let slot = Slot {
                kind: node.name(),
                field: key.as_str(),
            };
            let is_block = matches!(
                value.value,
                Value::List(_) | Value::Map(_) | Value::Struct(..)
            );
            ui.push_id(slot.field, |ui| {
                ui.horizontal_top(|ui| {
                    self.remover(ui, node, key.source_range(0..0).start, value);
                    cell(ui, 70.0, |ui| {
                        _ = ui.colored_label(theme::ACCENT, slot.field)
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
        let known = templates::fields(node.name(), outer.field, outer.kind);
        let missing: Vec<&str> = known
            .split_whitespace()
            .filter(|name| node.field(name).is_none())
            .collect();
        if !missing.is_empty()
            && let Some(name) = pick_word(ui, "add field", "Add a field", missing)
        {
            let entry = format!("{name}: {}", templates::field(node.name(), name, self.book));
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
            Value::Word(word) => self.word(ui, node, word, slot.field),
            Value::List(items) => self.list(ui, node, items, slot),
            Value::Map(pairs) => self.map(ui, node, pairs, slot),
            Value::Tuple(name, items) if matches!(name.as_str(), "Say" | "SayTo" | "Narrate") => {
                self.line(ui, name, items);
            }
            Value::Tuple(name, items) => {
                ui.vertical(|ui| {
                    ui.weak(name);
                    for (at, item) in items.iter().enumerate() {
                        ui.push_id(at, |ui| {
                            self.value(
                                ui,
                                item,
                                Slot {
                                    field: name,
                                    ..slot
                                },
                            )
                        });
                    }
                });
            }
            Value::Struct(name, fields) => {
                let short: String = title(node).chars().take(60).collect();
                let header =
                    CollapsingHeader::new(format!("{name} {short}").trim()).id_salt("record");
                ui.vertical(|ui| {
                    header
                        .default_open(short.is_empty())
                        .show(ui, |ui| self.record(ui, node, fields, slot));
                });
            }
            _ => {}
        }
    }

    fn list(&mut self, ui: &mut Ui, node: &Node, items: &[Node], slot: Slot) {
        ui.vertical(|ui| {
            for (at, item) in items.iter().enumerate() {
                ui.push_id(at, |ui| {
                    ui.horizontal_top(|ui| {
                        self.remover(ui, node, item.range().start, item);
                        self.value(ui, item, slot);
                    });
                });
            }
            let role = self.roles.first().map_or("x", String::as_str);
            let entry = match templates::entry_kinds(slot.field) {
                [] => ui
                    .small_button(format!("Add to {}", slot.field))
                    .clicked()
                    .then(|| {
                        let entry = templates::entry(slot.kind, slot.field, role, self.book);
                        match items.last() {
                            Some(last) if matches!(last.value, Value::List(_)) => {
                                format!("[{entry}]")
                            }
                            Some(last) if entry == "\"\"" && text_of(last).is_none() => {
                                self.source[last.range()].to_owned()
                            }
                            _ => entry,
                        }
                    }),
                kinds => pick_word(ui, "add", &format!("Add to {}", slot.field), kinds)
                    .map(|kind| templates::item(kind, self.book)),
            };
            if let Some(entry) = entry {
                self.splice = Some(Splice::append(self.source, node, &entry));
            }
        });
    }

    fn map(&mut self, ui: &mut Ui, node: &Node, pairs: &[(Node, Node)], slot: Slot) {
        ui.vertical(|ui| {
            for (at, (key, value)) in pairs.iter().enumerate() {
                ui.push_id(at, |ui| {
                    ui.horizontal_top(|ui| {
                        self.remover(ui, node, key.range().start, value);
                        ui.push_id("key", |ui| cell(ui, 130.0, |ui| self.value(ui, key, slot)));
                        self.value(
                            ui,
                            value,
                            Slot {
                                field: text_of(key).unwrap_or_default(),
                                ..slot
                            },
                        );
                    });
                });
            }
            if ui.small_button(format!("Add to {}", slot.field)).clicked() {
                let entry = match (slot.field, pairs.last()) {
                    ("facts" | "phrases" | "topics", _) => {
                        templates::entry(slot.kind, slot.field, "", self.book)
                    }
                    ("wants", _) => {
                        format!("{}: 1", templates::entry(slot.kind, "wants", "", self.book))
                    }
                    (_, last) => format!(
                        "\"\": {}",
                        last.map_or("1", |(_, value)| &self.source[value.range()])
                    ),
                };
                self.splice = Some(Splice::append(self.source, node, &entry));
            }
        });
    }

    /// A line of a scene: speaker, addressee, emotion and words.
    fn line(&mut self, ui: &mut Ui, name: &str, items: &[Node]) {
        let parties = ["Narrate", "Say", "SayTo"]
            .iter()
            .position(|&known| known == name)
            .unwrap_or(0);
        for (at, item) in items.iter().enumerate() {
            let is_last = at + 1 == items.len();
            if is_last
                && at == parties
                && parties > 0
                && let Some(emotion) = pick_word(ui, "emotion", "emotion", self.book.emotions())
            {
                let start = item.range().start;
                self.splice = Some(Splice {
                    range: start..start,
                    text: format!("{emotion}, "),
                });
            }
            let field = match at {
                _ if is_last => "text",
                _ if at < parties => "by",
                _ => "emotion",
            };
            ui.push_id(items.len() - at, |ui| {
                self.value(ui, item, Slot { kind: name, field })
            });
        }
    }

    fn text(&mut self, ui: &mut Ui, node: &Node, text: &str, slot: Slot) {
        let book = self.book;
        let new = match slot.field {
            "when" | "any" | "wanted" | "until" | "Expect" => {
                condition::show(ui, text, false, book, self.roles)
            }
            "then" | "start" | "Start" | "Given" => {
                condition::show(ui, text, true, book, self.roles)
            }
            "wants" | "intent" => {
                pick_word(ui, "intent", text, book.intents()).map(ToString::to_string)
            }
            "exchange" => pick_word(
                ui,
                "exchange",
                text,
                book.exchanges().iter().map(|it| it.name.to_string()),
            ),
            "star" | "toward" | "cast" | "witnesses" => {
                pick_word(ui, "member", text, book.cast().map(|it| it.id.to_string()))
            }
            "traits" | "high" | "low" | "facts" => {
                let fitting = book
                    .types()
                    .iter()
                    .filter(|it| slot.field == "facts" || (it.flag && it.places() == 1));
                pick_word(ui, "type", text, fitting.map(|kind| kind.key.to_string()))
            }
            field => {
                let mut new = text.to_owned();
                let width = if field == "by" {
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

    fn word(&mut self, ui: &mut Ui, node: &Node, word: &str, field: &str) {
        let options = match field {
            "direction" => "Undirected Directed Reciprocal",
            "pronouns" | "nouns" => "He She They It",
            "only" => "Initiating Responding",
            "of" => "People Items",
            "kind" => "Tutorial Puzzle Campaign",
            "focus" => "Even Proportional Keen Strongest",
            "combine" => "Sum Max Mean",
            "witnesses" => "Involved OnStage",
            "verdict" => "Accept Neutral Reject",
            _ => "",
        };
        let new = match (word.parse::<bool>(), field) {
            (Ok(mut on), _) => ui.checkbox(&mut on, "").changed().then(|| on.to_string()),
            (_, "by" | "to" | "chooser") => condition::role(ui, word, self.roles, false, Vec::new),
            (_, "emotion") => {
                pick_word(ui, "word", word, self.book.emotions()).map(ToString::to_string)
            }
            _ if options.is_empty() => {
                ui.label(word);
                None
            }
            _ => pick_word(ui, "word", word, options.split(' ')).map(str::to_owned),
        };
        if let Some(new) = new {
            self.replace(node, &Node::word(new));
        }
    }
}
