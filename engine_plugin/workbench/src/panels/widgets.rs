//! Controls that several panels share.

use std::{fmt::Debug, hash::Hash};

use bevy_cif::cif::{MemberId, Society};
use bevy_egui::egui::{
    ComboBox, Frame, Margin, PopupCloseBehavior, ScrollArea, TextEdit, TextWrapMode, Ui,
    style::StyleModifier,
};

use super::theme;

/// A drop-down list, which gains a filter when it is long. Returns what was just chosen.
pub(super) fn pick<T>(
    ui: &mut Ui,
    id: impl Hash + Debug,
    current: &str,
    options: impl IntoIterator<Item = (String, T)>,
) -> Option<T> {
    let list = ComboBox::from_id_salt(id)
        .selected_text(current)
        .width(0.0)
        .height(340.0);
    let list = list.popup_style(StyleModifier::new(theme::apply));
    let list = list.close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    list.show_ui(ui, |ui| choices(ui, current, options.into_iter().collect()))
        .inner
        .flatten()
}

/// The inside of a popup.
pub(super) fn choices<T>(ui: &mut Ui, current: &str, options: Vec<(String, T)>) -> Option<T> {
    // Popups share the workbench's order, and a click brings the workbench to the front of it.
    ui.ctx().move_to_top(ui.layer_id());
    ui.set_min_width(130.0);
    let id = ui.id().with("filter");
    let mut filter = ui
        .data(|data| data.get_temp::<String>(id))
        .unwrap_or_default();
    if options.len() > 14 {
        ui.add(
            TextEdit::singleline(&mut filter)
                .hint_text("Filter")
                .desired_width(130.0),
        );
    }
    let (wanted, mut chosen) = (filter.to_lowercase(), None);
    for (label, value) in options
        .into_iter()
        .filter(|(label, _)| label.to_lowercase().contains(&wanted))
    {
        if ui
            .selectable_label(label == current, label.as_str())
            .clicked()
        {
            chosen = Some(value);
            filter.clear();
            ui.close();
        }
    }
    ui.data_mut(|data| data.insert_temp(id, filter));
    chosen
}

/// [`pick`] among things that are their own labels.
pub(super) fn pick_word<T: ToString>(
    ui: &mut Ui,
    id: impl Hash + Debug,
    current: &str,
    options: impl IntoIterator<Item = T>,
) -> Option<T> {
    pick(
        ui,
        id,
        current,
        options
            .into_iter()
            .map(|option| (option.to_string(), option)),
    )
}

/// A choice of one of `among`, which falls back to the first of them.
pub(super) fn pick_member(
    ui: &mut Ui,
    id: impl Hash + Debug,
    society: &Society,
    among: &[MemberId],
    choice: &mut Option<MemberId>,
) -> Option<MemberId> {
    let current = choice
        .filter(|member| among.contains(member))
        .or(among.first().copied());
    let options = among
        .iter()
        .map(|&member| (society.name(member).to_owned(), member));
    *choice = pick(
        ui,
        id,
        current.map_or("nobody", |member| society.name(member)),
        options,
    )
    .or(current);
    *choice
}

/// A list of one-line rows, of which only those in sight are drawn.
pub(super) fn rows(ui: &mut Ui, id: &str, count: usize, mut row: impl FnMut(&mut Ui, usize)) {
    ScrollArea::vertical()
        .id_salt(id)
        .auto_shrink(false)
        .show_rows(ui, theme::ROW, count, |ui, visible| {
            ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
            for at in visible {
                ui.horizontal(|ui| row(ui, at));
            }
        });
}

/// Fills what room is left, and scrolls.
pub(super) fn scroll(ui: &mut Ui, id: &str, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical()
        .id_salt(id)
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .show(ui, contents);
}

/// Keeps the contents clear of the panels on either side.
pub(super) fn inset(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    Frame::NONE
        .inner_margin(Margin::symmetric(8, 2))
        .show(ui, contents);
}

/// A stretch of a row with a fixed width, so that columns line up.
pub(super) fn cell(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    ui.scope(|ui| {
        ui.set_width(width);
        contents(ui);
    });
}

/// Whether lower-case `text` holds every word of `filter`.
pub(super) fn matches_filter(text: &str, filter: &str) -> bool {
    filter
        .split_whitespace()
        .all(|word| text.contains(&word.to_lowercase()))
}
