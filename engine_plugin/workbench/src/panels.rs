//! The drawing. Each panel reads a [`Session`], keeps its own view state and asks for [`Action`]s.

mod balance;
mod causes;
mod charts;
mod condition;
mod console;
mod content;
mod editor;
mod form;
mod graph;
mod history;
mod language;
mod memo;
mod plot;
mod problems;
mod rules;
mod scene;
mod state;
mod storylines;
mod theme;
mod tree;
mod trial;
mod volitions;
mod widgets;

use bevy_egui::egui::{
    Align, Area, Button, CentralPanel, Context, Id, Key, Layout, Modifiers, Order, Panel, RichText,
    Sides, Ui, UiBuilder,
};
use cif_authoring::transcript::counted;

use crate::editing::{action::Action, session::Session};

/// The workbench's window, and where the designer has got to in each panel.
#[derive(Default)]
pub struct Screen {
    tab: Tab,
    console: console::ConsolePanel,
    state: state::StatePanel,
    history: history::HistoryPanel,
    causes: causes::CausesPanel,
    storylines: storylines::StorylinesPanel,
    volitions: volitions::VolitionsPanel,
    rules: rules::RulesPanel,
    balance: balance::BalancePanel,
    content: content::ContentPanel,
    editor: editor::EditorPanel,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Tab {
    Console,
    State,
    History,
    Causes,
    Storylines,
    #[default]
    Volitions,
    Rules,
    Balance,
    Content,
    Editor,
    Problems,
}

impl Tab {
    const ALL: [Self; 11] = [
        Self::Console,
        Self::State,
        Self::History,
        Self::Causes,
        Self::Storylines,
        Self::Volitions,
        Self::Rules,
        Self::Balance,
        Self::Content,
        Self::Editor,
        Self::Problems,
    ];
}

impl Screen {
    /// Draws one frame over the whole window and does what the designer asked. Returns whether to stay open.
    pub fn show(&mut self, ctx: &Context, session: &mut Session) -> bool {
        session.tick();
        let (mut actions, mut open, mut locale) = (shortcuts(ctx), true, None);
        cover(ctx, |ui| {
            Panel::top("workbench tabs").show(ui, |ui| open = self.tabs(ui, session, &mut actions));
            Panel::bottom("workbench status").show(ui, |ui| {
                conflicts(ui, session, &mut actions);
                Sides::new().shrink_left().wrap().show(
                    ui,
                    |ui| status(ui, session),
                    |ui| locale = language::menu(ui, session),
                );
            });
            CentralPanel::default().show(ui, |ui| {
                ui.push_id(self.tab, |ui| self.panel(ui, session, &mut actions));
            });
        });
        if let Some(locale) = locale {
            session.set_locale(&locale);
        }
        // An edit belongs to the item that was drawn, so it must come before any move to another.
        actions.sort_by_key(|action| !matches!(action, Action::Rewrite(_)));
        for action in actions {
            let opens = matches!(action, Action::Open { .. } | Action::Create { .. });
            let offset = if let Action::Open { offset, .. } = &action {
                Some(*offset)
            } else {
                None
            };
            if session.apply(action).is_ok() && opens {
                self.tab = Tab::Editor;
                self.editor.opened(offset);
            }
        }
        open
    }

    /// What shows until there is a world.
    pub(crate) fn show_waiting(ctx: &Context) {
        cover(ctx, |ui| {
            ui.centered_and_justified(|ui| {
                ui.label("No world has loaded yet. F1 closes the workbench.")
            });
        });
    }

    fn tabs(&mut self, ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) -> bool {
        let mut open = true;
        ui.horizontal(|ui| {
            for tab in Tab::ALL {
                ui.selectable_value(&mut self.tab, tab, format!("{tab:?}"));
            }
            let problems = session.problems();
            if !problems.is_empty() {
                let colour = if problems.has_errors() {
                    theme::BAD
                } else {
                    theme::WARNING
                };
                ui.colored_label(colour, counted(problems.len(), "problem"));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                open = !ui.button("Close").on_hover_text("F1").clicked();
                if session.in_memory().is_some() && ui.button("Download").clicked() {
                    actions.push(Action::Download);
                }
                let ([undo, redo], unsaved) = (session.next_in_journal(), session.unsaved());
                if ui
                    .add_enabled(!unsaved.is_empty(), Button::new("Save"))
                    .on_hover_text(unsaved.join("\n"))
                    .clicked()
                {
                    actions.push(Action::Save);
                }
                for (verb, next, action) in
                    [("Redo", redo, Action::Redo), ("Undo", undo, Action::Undo)]
                {
                    let label =
                        next.map_or_else(|| verb.to_owned(), |what| format!("{verb} {what}"));
                    if ui.add_enabled(next.is_some(), Button::new(label)).clicked() {
                        actions.push(action);
                    }
                }
                ui.weak(format!(
                    "{}, step {}",
                    session.society().rulebook().name(),
                    session.society().step()
                ));
                if !unsaved.is_empty() {
                    ui.colored_label(theme::WARNING, counted(unsaved.len(), "unsaved file"));
                }
            });
        });
        open
    }

    fn panel(&mut self, ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
        match self.tab {
            Tab::Console => self.console.show(ui, session, actions),
            Tab::State => self.state.show(ui, session, actions),
            Tab::History => {
                let asked = self.history.show(ui, session, actions);
                self.go_to_causes(asked);
            }
            Tab::Causes => self.causes.show(ui, session, actions),
            Tab::Storylines => {
                let asked = self.storylines.show(ui, session);
                self.go_to_causes(asked);
            }
            Tab::Volitions => self
                .volitions
                .show(ui, session, self.content.file(), actions),
            Tab::Rules => self.rules.show(ui, session, self.content.file(), actions),
            Tab::Balance => self.balance.show(ui, session),
            Tab::Content => self.content.show(ui, session, actions),
            Tab::Editor => self.editor.show(ui, session, actions),
            Tab::Problems => problems::show(ui, session, actions),
        }
    }

    fn go_to_causes(&mut self, happening: Option<i64>) {
        if let Some(happening) = happening {
            self.causes.open(happening);
            self.tab = Tab::Causes;
        }
    }
}

/// An opaque sheet over the game, with a style of its own.
fn cover(ctx: &Context, contents: impl FnOnce(&mut Ui)) {
    let window = ctx.content_rect();
    let area = Area::new(Id::new("workbench"))
        .order(Order::Foreground)
        .fixed_pos(window.min);
    area.default_size(window.size())
        .constrain(false)
        .fade_in(false)
        .show(ctx, |ui| {
            theme::apply(ui.style_mut());
            ui.set_clip_rect(window);
            ui.painter().rect_filled(window, 0, ui.visuals().panel_fill);
            ui.expand_to_include_rect(window);
            contents(&mut ui.new_child(UiBuilder::new().max_rect(window)));
        });
}

/// Takes the keys before any text field can, so that there is only one undo.
fn shortcuts(ctx: &Context) -> Vec<Action> {
    let all = [
        (Modifiers::COMMAND | Modifiers::SHIFT, Key::Z, Action::Redo),
        (Modifiers::COMMAND, Key::Y, Action::Redo),
        (Modifiers::COMMAND, Key::Z, Action::Undo),
        (Modifiers::COMMAND, Key::S, Action::Save),
    ];
    let pressed = all
        .into_iter()
        .filter(|&(modifiers, key, _)| ctx.input_mut(|input| input.consume_key(modifiers, key)));
    pressed.map(|(.., action)| action).collect()
}

fn conflicts(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    for path in session.conflicts() {
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(
                theme::WARNING,
                format!("{path} changed on disk while you were editing it."),
            );
            if ui.button("Keep mine").clicked() {
                actions.push(Action::KeepMine(path.to_owned()));
            }
            if ui.button("Take theirs").clicked() {
                actions.push(Action::TakeTheirs(path.to_owned()));
            }
            ui.weak("Either way, a copy of the other version is kept.");
        });
    }
}

fn status(ui: &mut Ui, session: &Session) {
    ui.label(match &session.notice {
        Err(notice) => RichText::new(notice).color(theme::BAD),
        Ok(notice) if !notice.is_empty() => RichText::new(notice),
        Ok(_) if session.problems().has_errors() => {
            RichText::new("While there are errors, the game keeps the last world that had none.")
                .color(theme::WARNING)
        }
        Ok(_) if session.in_memory().is_some() => RichText::new("This world has no folder. Saving puts your edits into the game, and only Download keeps them.").weak(),
Ok(_) => RichText::new("Ctrl+S saves, Ctrl+Z undoes and Ctrl+Y redoes.").weak(),
    });
}
