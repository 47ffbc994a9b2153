//! Draws a happening with its causes to the left and its consequences to the right.

use std::{cmp::Ordering, collections::BTreeMap, sync::Arc};

use bevy_cif::cif::{Basis, Connection, Error, Happening, Inquiry, MemberId, Society};
use bevy_egui::egui::{
    Align, Button, Color32, FontId, Rect, ScrollArea, Stroke, TextFormat, Ui,
    epaint::CubicBezierShape, text::LayoutJob, vec2,
};

use super::theme;

const CARD_WIDTH: f32 = 200.0;
/// The room between columns, in which the links are drawn.
const GAP: f32 = 44.0;
/// The most cards in a column.
const CARDS: usize = 40;

const BASES: [(Basis, Color32); 5] = [
    (Basis::Answer, theme::GOOD),
    (Basis::Motive, theme::ACCENT),
    (Basis::Response, theme::BAD),
    (Basis::Retelling, theme::WARNING),
    (Basis::Condition, theme::FAINT),
];

pub(super) struct Graph {
    /// From the furthest causes to the furthest consequences.
    columns: Vec<Vec<Card>>,
    /// The position of the column that holds the happening in question.
    middle: usize,
    links: Vec<Connection>,
    is_in_view: bool,
}

/// A happening, in words.
struct Card {
    id: i64,
    heading: String,
    text: String,
    /// The reasons through which it is joined to the middle, and any ambition.
    notes: Vec<(Color32, String)>,
}

impl Graph {
    /// The happenings within `depth` links of the `focus`, as any `viewer` knows them.
    pub(super) fn new(
        society: &Society,
        focus: i64,
        viewer: Option<MemberId>,
        depth: usize,
    ) -> Result<Self, Error> {
        let inquiry = Inquiry::new(focus).within(depth);
        let inquiry = viewer.map_or(inquiry, |viewer| inquiry.as_known_by(viewer));
        let (causes, consequences) = (society.causes(&inquiry)?, society.consequences(&inquiry)?);
        let card = |happening: &Happening| Card::new(society, happening, viewer);

        let mut links = Vec::new();
        let mut columns = fan_out(focus, &causes, card, &mut links, |it| {
            [&it.effect, &it.cause]
        });
        columns.reverse();

        let middle = columns.len();
        // A viewer may know only part of it.
        let effects = causes.iter().map(|it| &it.effect);
        let mut ends = effects.chain(consequences.iter().map(|it| &it.cause));
        let known = ends.find(|it| it.id == focus).or(society.happening(focus));
        columns.push(Vec::from_iter(known.map(|it| card(it))));

        columns.extend(fan_out(focus, &consequences, card, &mut links, |it| {
            [&it.cause, &it.effect]
        }));
        Ok(Self {
            columns,
            middle,
            links,
            is_in_view: false,
        })
    }

    /// Returns the id of the happening that was clicked.
    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<i64> {
        let (mut clicked, mut places) = (None, BTreeMap::new());
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing = vec2(GAP, 8.0);
                ui.spacing_mut().button_padding = vec2(8.0, 5.0);
                for at in 0..self.columns.len() {
                    let column = ui.vertical(|ui| self.column(ui, at, &mut places));
                    clicked = clicked.or(column.inner);
                    if at == self.middle && !self.is_in_view {
                        let top = column.response.rect.min;
                        let head = Rect::from_min_size(top, vec2(CARD_WIDTH, 0.0));
                        ui.scroll_to_rect(head, Some(Align::Center));
                    }
                }
            });
            for link in &self.links {
                draw_link(ui, link, &places);
            }
        });
        self.is_in_view = true;
        clicked
    }

    fn column(&self, ui: &mut Ui, at: usize, places: &mut BTreeMap<i64, Rect>) -> Option<i64> {
        ui.set_width(CARD_WIDTH);
        ui.heading(match (at.cmp(&self.middle), at.abs_diff(self.middle)) {
            (_, 0) if self.columns.len() == 1 => "No causes or consequences",
            (_, 0) => "This happened",
            (Ordering::Less, 1) => "Because",
            (Ordering::Less, _) => "Further back",
            (_, 1) => "And so",
            _ => "Further on",
        });
        let (cards, mut clicked) = (&self.columns[at], None);
        for card in cards.iter().take(CARDS) {
            let edge = if at == self.middle {
                Stroke::new(1.5, theme::TEXT)
            } else {
                Stroke::NONE
            };
            let button = Button::new(card.words())
                .wrap()
                .fill(theme::WELL)
                .stroke(edge);
            let response = ui.add(button.min_size(vec2(CARD_WIDTH, 0.0)));
            places.insert(card.id, response.rect);
            if response.clicked() {
                clicked = Some(card.id);
            }
        }
        if cards.len() > CARDS {
            ui.weak(format!("and {} more", cards.len() - CARDS));
        }
        clicked
    }
}

impl Card {
    fn new(society: &Society, happening: &Happening, viewer: Option<MemberId>) -> Self {
        let when = match happening.step {
            ..0 => "backstory".to_owned(),
            step => format!("step {step}"),
        };
        let is_own = viewer.is_none_or(|viewer| society.doers(happening).contains(&viewer));
        let ambition = society.ambition_behind(happening).filter(|_| is_own);
        Self {
            id: happening.id,
            heading: format!("{when}, #{}", happening.id),
            text: society.retell(happening),
            notes: Vec::from_iter(ambition.map(|why| (theme::FAINT, format!("Ambition: {why}")))),
        }
    }

    fn words(&self) -> LayoutJob {
        let format = |size, colour| TextFormat::simple(FontId::proportional(size), colour);
        let mut job = LayoutJob::default();
        job.append(&self.heading, 0.0, format(11.0, theme::FAINT));
        job.append(&format!("\n{}", self.text), 0.0, format(13.0, theme::TEXT));
        for (colour, note) in &self.notes {
            job.append(&format!("\n{note}"), 0.0, format(11.5, *colour));
        }
        job
    }
}

/// Says what the links' colours mean.
pub(super) fn legend(ui: &mut Ui) {
    ui.horizontal(|ui| {
        ui.weak("Click a happening to put it in the middle. Links:");
        for (basis, colour) in BASES {
            ui.colored_label(colour, basis.word());
        }
    });
}

/// Columns of the happenings that are one link from the focus, two, and so on. Each stands in the nearest
/// column that it can, and only links between neighbouring columns are `drawn`. `ends` gives a link's
/// nearer end and then its further.
fn fan_out(
    focus: i64,
    connections: &[Connection],
    card: impl Fn(&Happening) -> Card,
    drawn: &mut Vec<Connection>,
    ends: impl Fn(&Connection) -> [&Arc<Happening>; 2],
) -> Vec<Vec<Card>> {
    let mut from: BTreeMap<i64, Vec<&Connection>> = BTreeMap::new();
    for connection in connections {
        let [near, _] = ends(connection);
        from.entry(near.id).or_default().push(connection);
    }

    let mut columns: Vec<Vec<Card>> = Vec::new();
    let mut places = BTreeMap::new();
    let mut nearer = vec![focus];
    loop {
        let mut column = Vec::new();
        for &connection in nearer.iter().filter_map(|id| from.get(id)).flatten() {
            let [_, far] = ends(connection);
            let (depth, row) = *places.entry(far.id).or_insert_with(|| {
                column.push(card(far));
                (columns.len(), column.len() - 1)
            });
            if depth == columns.len() {
                let reason = connection.reason.clone();
                let note = reason.map(|reason| (colour(connection.basis), reason));
                let notes = &mut column[row].notes;
                notes.extend(note.filter(|note| !notes.contains(note)));
                drawn.push(connection.clone());
            }
        }
        if column.is_empty() {
            return columns;
        }
        nearer = column.iter().map(|card| card.id).collect();
        columns.push(column);
    }
}

fn draw_link(ui: &Ui, link: &Connection, places: &BTreeMap<i64, Rect>) {
    let (Some(cause), Some(effect)) = (places.get(&link.cause.id), places.get(&link.effect.id))
    else {
        return;
    };
    let (start, end, bend) = (
        cause.right_center(),
        effect.left_center(),
        vec2(GAP / 2.0, 0.0),
    );
    let is_lit = ui.rect_contains_pointer(*cause) || ui.rect_contains_pointer(*effect);
    let stroke = Stroke::new(if is_lit { 3.0 } else { 1.3 }, colour(link.basis));
    ui.painter().add(CubicBezierShape::from_points_stroke(
        [start, start + bend, end - bend, end],
        false,
        Color32::TRANSPARENT,
        stroke,
    ));
    ui.painter().circle_filled(end, 3.0, stroke.color);
}

fn colour(basis: Basis) -> Color32 {
    let known = BASES.into_iter().find(|&(other, _)| other == basis);
    known.map_or(theme::FAINT, |(_, colour)| colour)
}
