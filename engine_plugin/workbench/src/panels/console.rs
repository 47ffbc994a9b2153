//! The commands of `cif console`, on the running story.

use bevy_egui::egui::{
    Id, Key, Label, Modifiers, Panel, RichText, ScrollArea, TextEdit, Ui,
    text::{CCursor, CCursorRange},
};
use cif_authoring::console::Console;

use super::theme;
use crate::editing::{action::Action, session::Session};

#[derive(Default)]
pub(super) struct ConsolePanel {
    line: String,
    /// How many commands back the up arrow has gone.
    recalled: usize,
}

impl ConsolePanel {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
        Panel::bottom("workbench prompt").show(ui, |ui| self.prompt(ui, session, actions));
        ScrollArea::vertical()
            .auto_shrink(false)
            .stick_to_bottom(true)
            .show(ui, |ui| {
                ui.weak("Type help to list the commands. Tab completes, and the up arrow recalls.");
                for (line, answer) in &session.transcript {
                    ui.label(
                        RichText::new(format!("> {line}"))
                            .monospace()
                            .color(theme::ACCENT),
                    );
                    let (Ok(text) | Err(text)) = answer;
                    let colour = if answer.is_ok() {
                        theme::TEXT
                    } else {
                        theme::BAD
                    };
                    ui.add(
                        Label::new(RichText::new(text).monospace().color(colour)).selectable(true),
                    );
                }
            });
    }

    fn prompt(&mut self, ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
        let id = Id::new("workbench command");
        let focused = ui.memory(|memory| memory.has_focus(id));
        let [tab, up, down] = [Key::Tab, Key::ArrowUp, Key::ArrowDown]
            .map(|key| focused && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        if up || down {
            let wanted = if up {
                self.recalled + 1
            } else {
                self.recalled.saturating_sub(1)
            };
            self.recalled = wanted.min(session.transcript.len());
            let earlier = session
                .transcript
                .get(session.transcript.len() - self.recalled);
            self.line = earlier.map(|(line, _)| line.clone()).unwrap_or_default();
        }
        let (start, options) = Console::complete(session.society(), &self.line);
        let mut completion = options.first().filter(|_| tab);
        ui.horizontal(|ui| {
            for option in options.iter().take(10) {
                if ui.small_button(option.as_str()).clicked() {
                    completion = Some(option);
                }
            }
        });
        if let Some(word) = completion {
            self.line.replace_range(start.., word);
        }
        if (up || down || completion.is_some())
            && let Some(mut state) = TextEdit::load_state(ui.ctx(), id)
        {
            state
                .cursor
                .set_char_range(Some(CCursorRange::one(CCursor::new(
                    self.line.chars().count(),
                ))));
            state.store(ui.ctx(), id);
        }
        let field = TextEdit::singleline(&mut self.line)
            .id(id)
            .code_editor()
            .desired_width(f32::INFINITY);
        let response = ui.add(field);
        if response.lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter))
            && !self.line.trim().is_empty()
        {
            actions.push(Action::Command(std::mem::take(&mut self.line)));
            self.recalled = 0;
        }
        if ui.memory(|memory| memory.focused().is_none()) {
            response.request_focus();
        }
    }
}
