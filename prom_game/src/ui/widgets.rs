//! Pieces that several panels share.

use bevy_cif::cif::{Change, Intent, Name, Reason, Response as Answer, Society, Verdict};
use bevy_egui::egui::{
    Align, Align2, Area, Button, Color32, Id, Label, Layout, Order, Pos2, Rect, Response, RichText,
    ScrollArea, Sense, Stroke, StrokeKind, TextFormat, TextStyle, TextWrapMode, Ui, UiBuilder,
    WidgetInfo, WidgetText, WidgetType, text::LayoutJob, vec2,
};

use super::{
    Tag,
    theme::{self, BAD, GOLD, GOOD, INK, LINE, SHADE, icons},
};

/// Lays contents out from the top of a rectangle, and keeps them inside it.
pub(crate) fn within<T>(ui: &mut Ui, rect: Rect, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let id = (rect.left() as i32, rect.top() as i32);
    let mut inner = ui.new_child(
        UiBuilder::new()
            .id_salt(id)
            .max_rect(rect)
            .layout(Layout::top_down(Align::Min)),
    );
    inner.shrink_clip_rect(rect.expand(5.0));
    contents(&mut inner)
}

pub(crate) fn panel_at<T>(
    ui: &mut Ui,
    rect: Rect,
    fill: Color32,
    contents: impl FnOnce(&mut Ui) -> T,
) -> T {
    ui.painter()
        .add(theme::panel(fill).inner_margin(0).paint(rect.shrink(2.0)));
    within(ui, rect.shrink2(vec2(14.0, 10.0)), contents)
}

/// A panel as large as its contents, with one corner or edge at a point.
pub(crate) fn floating(
    ui: &Ui,
    id: impl std::hash::Hash + std::fmt::Debug,
    (pivot, at): (Align2, Pos2),
    width: f32,
    fill: Color32,
    contents: impl FnOnce(&mut Ui),
) -> Rect {
    let area = Area::new(Id::new(id))
        .order(Order::Middle)
        .pivot(pivot)
        .fixed_pos(at)
        .fade_in(false);
    let shown = area.show(ui.ctx(), |ui| {
        theme::panel(fill).show(ui, |ui| {
            ui.set_width(width);
            contents(ui);
        })
    });
    shown.response.rect
}

/// A panel that is one big button. Buttons among its contents take their own clicks.
pub(crate) fn card(
    ui: &mut Ui,
    rect: Rect,
    label: &str,
    fill: Color32,
    contents: impl FnOnce(&mut Ui),
) -> Response {
    let response = hit_area(ui, rect, label);
    let lit = response.hovered() || response.has_focus();
    ui.painter().rect(
        rect,
        10,
        if lit {
            fill.lerp_to_gamma(GOLD, 0.45)
        } else {
            fill
        },
        Stroke::new(if lit { 3.5 } else { 2.0 }, INK),
        StrokeKind::Inside,
    );
    within(ui, rect.shrink2(vec2(10.0, 7.0)), contents);
    response
}

/// An invisible button that the keyboard and screen readers can reach.
pub(crate) fn hit_area(ui: &Ui, rect: Rect, label: &str) -> Response {
    let response = ui.interact(rect, ui.id().with(label), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), label));
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    response.on_hover_cursor(bevy_egui::egui::CursorIcon::PointingHand)
}

pub(crate) fn button(ui: &mut Ui, icon: &str, text: &str) -> Response {
    named(ui.button(format!("{icon} {text}")), text)
}

/// The button that most players want next.
pub(crate) fn primary(ui: &mut Ui, icon: &str, text: &str) -> Response {
    named(
        ui.add(Button::new(format!("{icon} {text}")).fill(GOLD)),
        text,
    )
}

/// A button that costs influence, and is greyed if the player can't pay.
pub(crate) fn priced(ui: &mut Ui, text: &str, price: u32, points: u32) -> Response {
    let response = ui.add_enabled(
        price <= points,
        Button::new(format!("{text}  {} {price}", icons::SPARKLE)),
    );
    named(response, text).on_disabled_hover_text(format!(
        "You have {points} influence. Each turn earns more."
    ))
}

/// Keeps the icon out of what a screen reader says.
pub(crate) fn named(response: Response, text: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, response.enabled(), text));
    response
}

/// A row laid out from the right.
pub(crate) fn from_right<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    ui.with_layout(Layout::right_to_left(Align::Center), contents)
        .inner
}

/// A scroll area that fills the space, and that Page Up and Page Down move.
pub(crate) fn scrolling(ui: &mut Ui, id: &str, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical()
        .id_salt(id)
        .auto_shrink(false)
        .show(ui, |ui| {
            let pages = ui.input(|input| {
                f32::from(input.key_pressed(bevy_egui::egui::Key::PageUp))
                    - f32::from(input.key_pressed(bevy_egui::egui::Key::PageDown))
            });
            contents(ui);
            if pages != 0.0 {
                ui.scroll_with_delta(vec2(0.0, pages * 100.0));
            }
        });
}

/// Text of at most so many rows, ending in an ellipsis if it needs more.
pub(crate) fn clipped(ui: &mut Ui, text: &str, style: TextStyle, colour: Color32, rows: usize) {
    let mut job = LayoutJob::single_section(
        text.to_owned(),
        TextFormat::simple(style.resolve(ui.style()), colour),
    );
    (job.wrap.max_rows, job.wrap.max_width) = (rows, ui.available_width());
    let galley = ui.painter().layout_job(job);
    ui.add(Label::new(galley));
}

pub(crate) fn signed(weight: i64) -> RichText {
    theme::bold(format!("{weight:+}").replace('-', "−")).color(if weight < 0 { BAD } else { GOOD })
}

/// A marker in a narrow column, and text that wraps beside it.
pub(crate) fn bullet(ui: &mut Ui, marker: RichText, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let marker = WidgetText::from(marker).into_galley(
            ui,
            Some(TextWrapMode::Extend),
            f32::INFINITY,
            TextStyle::Body,
        );
        let width = marker.size().x;
        ui.allocate_ui_with_layout(
            vec2(theme::scaled(ui, 25.0).max(width + 4.0), 10.0),
            Layout::top_down(Align::Min),
            |ui| {
                ui.set_min_width(ui.available_width());
                ui.add(Label::new(marker));
            },
        );
        ui.vertical(contents);
    });
}

pub(crate) fn reasons(ui: &mut Ui, reasons: &[Reason]) {
    if reasons.is_empty() {
        ui.label(theme::faded("No strong feelings either way."));
    }
    for reason in reasons {
        bullet(ui, signed(reason.weight), |ui| _ = ui.label(&reason.text));
    }
}

/// A bar filled to a share, with a tick at another.
pub(crate) fn meter(ui: &mut Ui, width: f32, share: f32, tick: Option<f32>, fill: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(width, 13.0), Sense::hover());
    let x = |share: f32| rect.left() + rect.width() * share.clamp(0.0, 1.0);
    ui.painter().rect_filled(rect, 6, SHADE);
    ui.painter().rect_filled(rect.with_max_x(x(share)), 6, fill);
    ui.painter()
        .rect_stroke(rect, 6, Stroke::new(1.5, INK), StrokeKind::Inside);
    tick.into_iter().for_each(|tick| {
        _ = ui.painter().vline(
            x(tick),
            rect.y_range().expand(4.0),
            Stroke { width: 3.0, ..LINE },
        )
    });
}

pub(crate) fn verdict_look(verdict: Verdict) -> (&'static str, &'static str, Color32) {
    match verdict {
        Verdict::Accept => (icons::CHECK_CIRCLE, "It works!", GOOD),
        Verdict::Neutral => (icons::MINUS_CIRCLE, "Almost…", theme::FADED),
        Verdict::Reject => (icons::X_CIRCLE, "It falls flat.", BAD),
    }
}

/// How near the responder was to the other answer.
pub(crate) fn margin(ui: &mut Ui, responder: &str, answer: &Answer) {
    let over = answer.score - answer.threshold;
    meter(
        ui,
        ui.available_width().min(280.0),
        0.5 + (over as f32 + 0.5) / 40.0,
        Some(0.5),
        verdict_look(answer.verdict).2,
    );
    let nearness = match over {
        ..-8 => "Not even close.",
        -8..-2 => "It would take some work.",
        -2..0 => "So close!",
        0..3 => "Only just!",
        _ => "With room to spare.",
    };
    ui.label(
        format!(
            "{responder}'s reasons come to {}; a yes takes {}. {nearness}",
            answer.score, answer.threshold
        )
        .replace('-', "−"),
    );
}

/// An intent as a player reads it: "Start dating", "Respect up".
pub(crate) fn intent(society: &Society, intent: &Intent) -> String {
    let Ok(kind) = society.rulebook().type_of(intent) else {
        return intent.to_string();
    };
    let icon = theme::icon(kind.icon.as_deref());
    match (kind.flag, intent.up) {
        (true, true) => format!("{icon} Start: {}", kind.title.to_lowercase()),
        (true, false) => format!("{icon} End: {}", kind.title.to_lowercase()),
        (false, up) => format!("{icon} {} {}", kind.title, if up { "up" } else { "down" }),
    }
}

/// That a move would bring the goal with a title nearer, or set it back.
pub(crate) fn goal_touch(ui: &mut Ui, (title, is_nearer): &(Name, bool), style: TextStyle) {
    let (text, colour) = if *is_nearer {
        (format!("{} {title}", icons::STAR), GOOD)
    } else {
        (format!("{} Risks: {title}", icons::WARNING), BAD)
    };
    clipped(ui, &text, style, colour, 1);
}

pub(crate) fn changes(ui: &mut Ui, society: &Society, changes: &[Change]) {
    for change in changes {
        if let Some(tag) = Tag::of(society, change) {
            bullet(ui, RichText::new(tag.icon), |ui| {
                _ = ui.label(society.describe(change))
            });
        }
    }
}
