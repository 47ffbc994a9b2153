//! The controls for one condition or effect: only those that fit its type.

use bevy_cif::cif::{FactType, Rulebook, syntax::role_ranges};
use bevy_egui::egui::{
    Button, Color32, DragValue, Popup, PopupCloseBehavior, RichText, ScrollArea, TextEdit,
    TextStyle, Ui,
};

use super::{
    theme,
    widgets::{choices, pick, pick_word},
};
use crate::editing::clause::{COMPARISONS, Clause, WRITES, Window, next_role};

const TEXT_ID: &str = "condition text";

/// Returns the new text, if a control was used.
pub(super) fn show(
    ui: &mut Ui,
    text: &str,
    effect: bool,
    book: &Rulebook,
    roles: &[String],
) -> Option<String> {
    // Text that happens to become simple must not turn into controls under the designer's fingers.
    let id = ui.id().with(TEXT_ID);
    let simple = Clause::parse(text).filter(|_| !ui.memory(|memory| memory.has_focus(id)));
    let known = simple
        .and_then(|clause| Some((book.fact_type(&clause.key, clause.args.len()).ok()?, clause)));
    if let Some((kind, clause)) = known {
        let mut new = clause.clone();
        ui.horizontal_wrapped(|ui| controls(ui, &mut new, kind, effect, book, roles));
        return (new != clause).then(|| new.to_string());
    }
    as_text(ui, text, !effect, book, roles)
}

/// A box to type in, over a button for each role. `may_add` lets those bring in a new role.
pub(super) fn as_text(
    ui: &mut Ui,
    text: &str,
    may_add: bool,
    book: &Rulebook,
    roles: &[String],
) -> Option<String> {
    let id = ui.id().with(TEXT_ID);
    let mut new = text.to_owned();
    let mut cycled = None;
    ui.vertical(|ui| {
        let field = TextEdit::multiline(&mut new)
            .id(id)
            .font(TextStyle::Monospace)
            .desired_rows(1)
            .return_key(None);
        ui.add(field.desired_width(f32::INFINITY));
        ui.horizontal_wrapped(|ui| {
            for word in role_ranges(text) {
                if let Some(next) = role(ui, &text[word.clone()], roles, may_add, || {
                    named_members(book)
                }) {
                    cycled = Some(format!(
                        "{}{next}{}",
                        &text[..word.start],
                        &text[word.end..]
                    ));
                }
            }
        });
    });
    cycled.or((new != text).then_some(new))
}

fn controls(
    ui: &mut Ui,
    clause: &mut Clause,
    kind: &FactType,
    effect: bool,
    book: &Rulebook,
    roles: &[String],
) {
    let label = |verb: &'static str| match verb {
        "" if effect => "set",
        "" => "is",
        verb => verb,
    };
    let verbs = Clause::verbs(kind, effect)
        .iter()
        .map(|&verb| (label(verb).to_owned(), verb));
    if let Some(verb) = pick(ui, "verb", label(clause.verb), verbs) {
        clause.verb = verb;
        clause.fit(kind, effect, roles);
    }
    let types = book
        .types()
        .iter()
        .map(|kind| (format!("{} ({})", kind.id, kind.category), kind));
    if let Some(kind) = pick(ui, "type", &clause.key, types) {
        clause.fit(kind, effect, roles);
    }
    for arg in &mut clause.args {
        if let Some(next) = role(ui, arg, roles, !effect, || named_members(book)) {
            *arg = next;
        }
    }
    if let Some((sign, number)) = &mut clause.amount {
        let signs: &[&'static str] = if effect { &WRITES } else { &COMPARISONS };
        if let Some(chosen) = pick_word(ui, "sign", sign, signs.iter().copied()) {
            *sign = chosen;
        }
        ui.add(DragValue::new(number).speed(0.3));
    }
    if effect {
        return;
    }
    let unsaid = if clause.verb == "never" {
        "at all"
    } else {
        "now"
    };
    let current = match clause.window {
        Window::Unsaid => unsaid,
        Window::Within(_) => "within",
        Window::Ever => "ever",
    };
    let windows = [
        (unsaid, Window::Unsaid),
        ("within", Window::Within(5)),
        ("ever", Window::Ever),
    ];
    let windows = windows.map(|(label, window)| (label.to_owned(), window));
    clause.window = pick(ui, "window", current, windows).unwrap_or(clause.window);
    if let Window::Within(steps) = &mut clause.window {
        ui.add(DragValue::new(steps).speed(0.1).suffix(" steps"));
    }
}

/// A role in its colour. A click cycles it, and a right click lists the roles and `others`.
pub(super) fn role(
    ui: &mut Ui,
    current: &str,
    roles: &[String],
    may_add: bool,
    others: impl FnOnce() -> Vec<String>,
) -> Option<String> {
    let chip = Button::new(RichText::new(format!(" {current} ")).color(Color32::BLACK));
    let response = ui.add(chip.fill(theme::role(current, roles)));
    let menu = Popup::context_menu(&response).style(theme::apply);
    let listed = menu
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| {
            let all = roles
                .iter()
                .cloned()
                .chain(others())
                .map(|it| (it.clone(), it))
                .collect();
            ScrollArea::vertical()
                .max_height(300.0)
                .show(ui, |ui| choices(ui, current, all))
                .inner
        });
    let clicked = response
        .on_hover_text("Click for the next role, or right-click to choose")
        .clicked();
    listed
        .and_then(|listed| listed.inner)
        .or_else(|| clicked.then(|| next_role(current, roles, may_add)))
}

fn named_members(book: &Rulebook) -> Vec<String> {
    std::iter::once("_".to_owned())
        .chain(book.cast().map(|profile| format!("@{}", profile.id)))
        .collect()
}
