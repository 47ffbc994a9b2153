//! Speech bubbles, captions and the tags that pop up over heads.

use bevy_egui::egui::{
    Align2, Color32, Id, LayerId, Order, Painter, Pos2, Rect, Shape, StrokeKind, TextFormat, Ui,
    Vec2, text::LayoutJob, vec2,
};

use super::{
    Canvas, Dialogue, SIZE,
    theme::{self, GOLD, INK, LINE},
};
use crate::stage::Stage;

fn painter(ui: &Ui) -> Painter {
    ui.ctx()
        .layer_painter(LayerId::new(Order::Middle, Id::new("speech")))
}

/// Draws the current line over its speaker, or as a caption if they are not to be seen.
pub(crate) fn say(
    ui: &Ui,
    canvas: Canvas,
    stage: &mut Stage,
    dialogue: &Dialogue,
    letters_per_second: f32,
) {
    stage.perform(dialogue, dialogue.is_typing(letters_per_second));
    let line = dialogue.line();
    let painter = painter(ui);
    let speaker = line.speaker.and_then(|speaker| stage.actor(speaker));
    // The last words of someone who walks off stay, as a caption.
    let speaker = speaker.filter(|actor| (0.0..SIZE.x).contains(&actor.feet.x));
    let text = if line.speaker.is_some() && speaker.is_none() {
        line.to_string()
    } else {
        line.text.clone()
    };
    let typed = text
        .char_indices()
        .nth((dialogue.seconds * letters_per_second) as usize)
        .map_or(text.len(), |(at, _)| at);
    // The untyped part takes up its room unseen, so that the bubble doesn't grow.
    let (mut job, font) = (
        LayoutJob::default(),
        theme::hand_font(theme::scaled(ui, 23.0)),
    );
    job.append(&text[..typed], 0.0, TextFormat::simple(font.clone(), INK));
    job.append(
        &text[typed..],
        0.0,
        TextFormat::simple(font, Color32::TRANSPARENT),
    );
    job.wrap.max_width = theme::scaled(ui, if text.len() > 90 { 560.0 } else { 400.0 });
    let galley = painter.layout_job(job);

    let (size, tip) = (
        galley.size() + vec2(36.0, 20.0),
        speaker.map(|actor| actor.top() - vec2(0.0, 4.0)),
    );
    let foot = tip.map_or(Pos2::new(SIZE.x / 2.0, 176.0), |tip| tip - vec2(0.0, 22.0));
    let foot = Pos2::new(
        foot.x
            .clamp(12.0 + size.x / 2.0, SIZE.x - 12.0 - size.x / 2.0),
        foot.y.max(60.0 + size.y),
    );
    let rect = Align2::CENTER_BOTTOM.anchor_size(canvas.at(foot), size);
    let (rounding, fill) = if speaker.is_some() {
        (22, Color32::WHITE)
    } else {
        (3, GOLD)
    };
    painter.rect_filled(rect.translate(vec2(3.0, 4.0)), rounding, INK);
    painter.rect(rect, rounding, fill, LINE, StrokeKind::Outside);
    if let Some(tip) = tip
        .map(|tip| canvas.at(tip))
        .filter(|tip| tip.y > rect.bottom())
    {
        let root = tip.x.clamp(
            rect.left() + 20.0,
            (rect.right() - 44.0).max(rect.left() + 20.0),
        );
        let tail = vec![
            Pos2::new(root, rect.bottom()),
            tip,
            Pos2::new(root + 24.0, rect.bottom()),
        ];
        painter.add(Shape::convex_polygon(
            vec![tail[0] - vec2(0.0, 2.0), tail[2] - vec2(0.0, 2.0), tip],
            fill,
            (0.0, fill),
        ));
        painter.add(Shape::line(tail, LINE));
    }
    painter.galley(rect.min + vec2(18.0, 10.0), galley, INK);
}

/// A tag whose bottom centre is at a point of the canvas.
pub(crate) fn tag(ui: &Ui, canvas: Canvas, foot: Pos2, text: String, fill: Color32) {
    tag_clear_of(&mut Vec::new(), ui, canvas, foot, text, fill);
}

/// The same, but raised until it is clear of the places that are `taken`. It adds its own to them.
pub(crate) fn tag_clear_of(
    taken: &mut Vec<Rect>,
    ui: &Ui,
    canvas: Canvas,
    foot: Pos2,
    text: String,
    fill: Color32,
) {
    const PADDING: Vec2 = vec2(7.0, 2.0);
    let painter = painter(ui);
    let galley = painter.layout_no_wrap(text, theme::title_font(14.0), INK);
    let half = galley.size().x / 2.0 + 12.0;
    let foot = Pos2::new(foot.x.clamp(half, (SIZE.x - half).max(half)), foot.y);
    let mut rect = Align2::CENTER_BOTTOM
        .anchor_size(canvas.at(foot), galley.size())
        .expand2(PADDING);
    while let Some(other) = taken
        .iter()
        .find(|other| other.expand(2.0).intersects(rect))
    {
        rect = rect.translate(vec2(0.0, other.top() - 3.0 - rect.bottom()));
    }
    taken.push(rect);

    painter.rect(rect, 10, fill, LINE, StrokeKind::Middle);
    painter.galley(rect.min + PADDING, galley, INK);
}
