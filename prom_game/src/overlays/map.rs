//! The social map.

use std::f32::consts::TAU;

use bevy::prelude::{Commands, In, Result};
use bevy_cif::cif::{Direction, FactType, MemberId, Name, Society};
use bevy_egui::egui::{
    Align2, Button, Color32, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2,
};

use super::{Overlay, Panel, sheet::networks};
use crate::{
    school::{School, Session},
    ui::{
        Canvas,
        theme::{self, BAD, GOOD, INK, PAPER},
        widgets,
    },
};

const HEAD: f32 = 68.0;
/// A number is drawn if it is this far from its default, as a share of its range.
const NOTABLE: f32 = 0.14;
const BOND_COLOURS: [Color32; 3] = [GOOD, Color32::from_rgb(0xe0, 0x44, 0x8c), INK];

pub(super) fn draw(In(network): In<Option<Name>>, mut panel: Panel, school: School) -> Result {
    let session = school.session()?;
    let shown = networks(session.society).find(|kind| Some(&kind.key) == network.as_ref());
    panel.show(
        "Who feels what",
        vec2(1000.0, 630.0),
        |ui, canvas, commands| {
            ui.horizontal(|ui| tabs(ui, session.society, shown, commands));
            circle(ui, canvas, &session, shown, commands);
        },
    )
}

/// Bonds and each network, then a legend for the one that is shown.
fn tabs(ui: &mut Ui, society: &Society, shown: Option<&FactType>, commands: &mut Commands) {
    let key = |kind: Option<&FactType>| kind.map(|kind| kind.key.clone());
    for kind in std::iter::once(None).chain(networks(society).map(Some)) {
        let tab = Button::new(kind.map_or("Bonds", |kind| &kind.title));
        if ui.add(tab.selected(key(kind) == key(shown))).clicked() {
            commands.insert_resource(Overlay::Map(key(kind)));
        }
    }

    let symbol = |kind: &FactType| format!("{} {}", theme::icon(kind.icon.as_deref()), kind.title);
    ui.label(theme::faded(match shown {
        Some(kind) => format!(
            "Solid is well above the usual {}, dashed well below. Point at someone to see only theirs.",
            kind.default
        ),
        None => Vec::from_iter(bonds(society).map(symbol)).join("    "),
    }));
}

/// Everyone's heads in a ring, with the ties between them.
fn circle(
    ui: &Ui,
    canvas: Canvas,
    session: &Session,
    shown: Option<&FactType>,
    commands: &mut Commands,
) {
    let society = session.society;
    let cast = session.cast();
    let area = ui.available_rect_before_wrap().shrink2(vec2(110.0, 58.0));
    let place = |at: usize| {
        area.center()
            + Vec2::angled(TAU * (at as f32 / cast.len() as f32 - 0.25)) * area.size() / 2.0
    };
    let heads: Vec<(MemberId, Rect)> = cast
        .iter()
        .enumerate()
        .map(|(at, &member)| (member, Rect::from_center_size(place(at), Vec2::splat(HEAD))))
        .collect();
    let mut focus = None;
    for &(member, rect) in &heads {
        let response = widgets::hit_area(ui, rect, &format!("{} on the map", society.name(member)));
        focus = focus.or((response.hovered() || response.has_focus()).then_some(member));
        if response.clicked() {
            commands.insert_resource(Overlay::Sheet(member));
        }
    }
    let painter = ui.painter();
    for (&(from, start), &(to, end)) in heads
        .iter()
        .flat_map(|from| heads.iter().map(move |to| (from, to)))
    {
        if from != to && focus.is_none_or(|focus| focus == from || focus == to) {
            tie(
                painter,
                society,
                shown,
                [from, to],
                [start.center(), end.center()],
            );
        }
    }
    for &(member, rect) in &heads {
        canvas.paint_head(ui, rect, society, member);
        let side = if rect.center().y < area.center().y {
            -1.0
        } else {
            1.0
        };
        painter.text(
            rect.center() + vec2(0.0, side * (HEAD / 2.0 + 13.0)),
            Align2::CENTER_CENTER,
            society.name(member),
            theme::title_font(16.0),
            INK,
        );
    }
}

fn bonds(society: &Society) -> impl Iterator<Item = &FactType> {
    society
        .rulebook()
        .types()
        .iter()
        .filter(|kind| kind.flag && kind.direction == Direction::Reciprocal)
}

fn tie(
    painter: &Painter,
    society: &Society,
    network: Option<&FactType>,
    [from, to]: [MemberId; 2],
    [start, end]: [Pos2; 2],
) {
    let value = |kind: &FactType| {
        society
            .fact(&kind.key, from, Some(to))
            .map_or(kind.default, |fact| fact.value)
    };
    let along = (end - start).normalized();
    let badge = |at: Pos2, text: &str, colour: Color32| {
        painter.circle(at, 13.0, PAPER, Stroke::new(1.5, colour));
        painter.text(
            at,
            Align2::CENTER_CENTER,
            text,
            theme::title_font(14.0),
            colour,
        );
    };
    let Some(kind) = network else {
        for (lane, (colour, kind)) in BOND_COLOURS
            .into_iter()
            .cycle()
            .zip(bonds(society))
            .filter(|(_, kind)| from < to && value(kind) == 1)
            .enumerate()
        {
            let ends = [start, end].map(|end| end + along.rot90() * 9.0 * lane as f32);
            painter.line_segment(ends, Stroke::new(4.0, colour));
            badge(
                ends[0].lerp(ends[1], 0.42 + 0.14 * lane as f32),
                theme::icon(kind.icon.as_deref()),
                colour,
            );
        }
        return;
    };
    let lean = (value(kind) - kind.default) as f32 / (kind.max - kind.min).max(1) as f32;
    if lean.abs() >= NOTABLE {
        let ends = [
            start + along * (HEAD / 2.0 + 4.0),
            end - along * (HEAD / 2.0 + 8.0),
        ]
        .map(|end| end + along.rot90() * 8.0);
        let stroke = Stroke::new(1.0 + 5.0 * lean.abs(), if lean > 0.0 { GOOD } else { BAD });
        painter.add(if lean > 0.0 {
            Shape::line_segment(ends, stroke)
        } else {
            Shape::Vec(Shape::dashed_line(&ends, stroke, 9.0, 6.0))
        });
        let back = ends[1] - along * 10.0;
        painter.add(Shape::convex_polygon(
            vec![
                ends[1] + along * 5.0,
                back + along.rot90() * 7.0,
                back - along.rot90() * 7.0,
            ],
            stroke.color,
            Stroke::NONE,
        ));
        badge(
            ends[0].lerp(ends[1], 0.27),
            &value(kind).to_string(),
            stroke.color,
        );
    }
}
