//! The heat map and the social graph.

use std::f32::consts::TAU;

use bevy_cif::cif::{Direction, FactType, MemberId, Society};
use bevy_egui::egui::{
    Align2, Color32, FontId, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType,
    emath::Rot2, vec2,
};

use super::theme;

fn small() -> FontId {
    FontId::proportional(11.0)
}

/// The start of a name. Where there is room, an ellipsis shows that it was cut.
fn shortened(name: &str, letters: usize) -> String {
    if name.chars().count() > letters && letters > 4 {
        name.chars().take(letters - 1).chain(['…']).collect()
    } else {
        name.chars().take(letters).collect()
    }
}

/// A row for each decider and a column for each target. Returns the pair that was clicked.
pub(super) fn heat_map(
    ui: &mut Ui,
    society: &Society,
    cast: &[MemberId],
    values: &[i64],
    chosen: [Option<MemberId>; 2],
) -> Option<[MemberId; 2]> {
    let (margin, count) = (vec2(66.0, 16.0), cast.len().max(1) as f32);
    let side = ((ui.available_width() - margin.x) / count).clamp(4.0, 44.0);
    let (response, painter) =
        ui.allocate_painter(margin + Vec2::splat(side * count), Sense::hover());
    let origin = response.rect.min + margin;
    let strongest = values
        .iter()
        .map(|value| value.abs())
        .max()
        .unwrap_or(0)
        .max(1) as f32;
    let mut clicked = None;
    for (row, &decider) in cast.iter().enumerate() {
        let (name, middle) = (society.name(decider), (row as f32 + 0.5) * side);
        painter.text(
            origin + vec2(-4.0, middle),
            Align2::RIGHT_CENTER,
            shortened(name, 10),
            small(),
            theme::TEXT,
        );
        let initials = shortened(name, (side / 6.5) as usize);
        painter.text(
            origin + vec2(middle, -2.0),
            Align2::CENTER_BOTTOM,
            initials,
            small(),
            theme::TEXT,
        );
        for (column, &target) in cast.iter().enumerate() {
            let value = values.get(row * cast.len() + column).copied().unwrap_or(0);
            let rect = Rect::from_min_size(
                origin + vec2(column as f32, row as f32) * side,
                Vec2::splat(side - 1.0),
            );
            let hue = if value < 0 {
                Color32::from_rgb(190, 85, 40)
            } else {
                Color32::from_rgb(40, 115, 200)
            };
            painter.rect_filled(
                rect,
                0,
                theme::WELL.lerp_to_gamma(hue, (value.abs() as f32 / strongest).sqrt()),
            );
            if side >= 17.0 && value != 0 {
                painter.text(
                    rect.center(),
                    Align2::CENTER_CENTER,
                    value,
                    FontId::proportional(10.0),
                    Color32::WHITE,
                );
            }
            if chosen == [Some(decider), Some(target)] {
                painter.rect_stroke(
                    rect,
                    0,
                    Stroke::new(2.0, Color32::WHITE),
                    StrokeKind::Inside,
                );
            }
            let label = format!("{name} toward {}", society.name(target));
            let cell = ui.interact(rect, response.id.with((row, column)), Sense::click());
            cell.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &label));
            if cell.on_hover_text(format!("{label}: {value:+}")).clicked() {
                clicked = Some([decider, target]);
            }
        }
    }
    clicked
}

/// The members on a ring, joined where a fact of this type differs from its default. Returns who was clicked.
pub(super) fn graph(
    ui: &mut Ui,
    society: &Society,
    kind: &FactType,
    cast: &[MemberId],
    chosen: Option<MemberId>,
) -> Option<MemberId> {
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
    let radius = (response.rect.size().min_elem() / 2.0 - 60.0).max(10.0);
    let outward = |at: usize| Vec2::angled(TAU * (at as f32 / cast.len() as f32 - 0.25));
    let place = |at: usize| response.rect.center() + outward(at) * radius;
    let seat = |member: MemberId| cast.iter().position(|&known| known == member);
    for fact in society.facts_where(|other| other.key == kind.key && other.places() == 2) {
        let (Some(from), Some(to)) = (seat(fact.first), fact.second.and_then(seat)) else {
            continue;
        };
        let distance = fact.value - kind.default;
        let share = distance.abs() as f32
            / (kind.max - kind.default)
                .max(kind.default - kind.min)
                .max(1) as f32;
        let near = Some(fact.first) == chosen || fact.second == chosen;
        let colour = theme::signed(distance.into()).gamma_multiply(if near { 1.0 } else { 0.35 });
        let (stroke, along) = (
            Stroke::new(1.0 + 1.5 * share, colour),
            (place(to) - place(from)).normalized(),
        );
        let directed = kind.direction == Direction::Directed;
        // Each direction keeps to its own side, so that both can be seen.
        let aside = along.rot90() * if directed { 3.0 } else { 0.0 };
        let (start, tip) = (
            place(from) + along * 11.0 + aside,
            place(to) - along * 11.0 + aside,
        );
        painter.line_segment([start, tip], stroke);
        if directed {
            for angle in [-0.4, 0.4] {
                painter.line_segment([tip, tip - (Rot2::from_angle(angle) * along) * 9.0], stroke);
            }
        }
    }
    let mut clicked = None;
    for (at, &member) in cast.iter().enumerate() {
        let colour = if Some(member) == chosen {
            theme::ACCENT
        } else {
            theme::FAINT
        };
        painter.circle_filled(place(at), 7.0, colour);
        let name = shortened(society.name(member), 12);
        painter.text(
            place(at) + outward(at) * 32.0,
            Align2::CENTER_CENTER,
            name,
            small(),
            theme::TEXT,
        );
        let spot = Rect::from_center_size(place(at), Vec2::splat(22.0));
        if ui
            .interact(spot, response.id.with(at), Sense::click())
            .clicked()
        {
            clicked = Some(member);
        }
    }
    clicked
}
