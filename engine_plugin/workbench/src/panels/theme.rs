//! The workbench's colours and spacing.

use bevy_egui::egui::{Color32, FontId, Style, TextStyle, Visuals, vec2};

pub(super) const GOOD: Color32 = Color32::from_rgb(110, 205, 130);
pub(super) const BAD: Color32 = Color32::from_rgb(245, 125, 110);
pub(super) const WARNING: Color32 = Color32::from_rgb(235, 190, 90);
pub(super) const ACCENT: Color32 = Color32::from_rgb(105, 170, 250);
pub(super) const TEXT: Color32 = Color32::from_gray(210);
pub(super) const FAINT: Color32 = Color32::from_gray(135);
pub(super) const WELL: Color32 = Color32::from_rgb(16, 18, 22);

/// The height of one line of a long list.
pub(super) const ROW: f32 = 18.0;

const ROLES: [Color32; 6] = [
    Color32::from_rgb(125, 185, 255),
    Color32::from_rgb(255, 175, 105),
    Color32::from_rgb(140, 220, 150),
    Color32::from_rgb(220, 160, 250),
    Color32::from_rgb(240, 225, 120),
    Color32::from_rgb(115, 225, 225),
];

/// Replaces whatever style the game has.
pub(super) fn apply(style: &mut Style) {
    *style = Style {
        visuals: Visuals::dark(),
        ..Style::default()
    };
    style.visuals.panel_fill = Color32::from_rgb(26, 28, 34);
    style.visuals.extreme_bg_color = WELL;
    style.visuals.widgets.noninteractive.fg_stroke.color = TEXT;
    style.visuals.widgets.inactive.fg_stroke.color = TEXT;
    style.spacing.item_spacing = vec2(6.0, 3.0);
    style.interaction.selectable_labels = false;
    style
        .text_styles
        .insert(TextStyle::Heading, FontId::proportional(15.0));
    style
        .text_styles
        .insert(TextStyle::Monospace, FontId::monospace(12.0));
}

/// Named members, `_` and roles that nothing binds are grey.
pub(super) fn role(role: &str, roles: &[String]) -> Color32 {
    roles
        .iter()
        .position(|known| known == role)
        .map_or(TEXT, |at| ROLES[at % ROLES.len()])
}

pub(super) fn signed(number: i64) -> Color32 {
    if number < 0 { BAD } else { GOOD }
}
