//! The plot of a number over time.

use bevy_cif::cif::{FactType, Step};
use bevy_egui::egui::{Color32, Ui};
use egui_plot::{AxisHints, Corner, GridMark, HLine, Legend, Line, Plot, Points};

use super::theme;

/// One line of a plot.
pub(super) struct Series {
    pub name: String,
    pub points: Vec<(Step, i32)>,
}

/// Numbers of one type against steps, over the type's whole range.
pub(super) fn plot(ui: &mut Ui, kind: &FactType, all: &[Series]) {
    // Labels fade as they get closer than the larger of these, and steps are short.
    let steps = AxisHints::new_x()
        .label_spacing(30.0..=40.0)
        .formatter(|mark, _| whole_number(mark));

    // The view stays on the whole story, and the wheel is left to the panel around it.
    let plot = Plot::new("over time")
        .height(ui.available_height().clamp(90.0, 220.0))
        .include_y(kind.min)
        .include_y(kind.max)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .custom_x_axes(vec![steps])
        .y_axis_formatter(|mark, _| whole_number(mark))
        .legend(Legend::default().position(Corner::LeftTop));

    plot.show(ui, |plot| {
        plot.hline(HLine::new("", kind.default).color(Color32::from_gray(70)));
        for (series, colour) in all.iter().zip([theme::ACCENT, theme::WARNING]) {
            let Some(&last) = series.points.last() else {
                continue;
            };
            let label = format!("{}: {}", series.name, last.1);
            let points: Vec<[f64; 2]> = series.points.iter().copied().map(position).collect();
            plot.line(Line::new(&label, points).width(1.5).color(colour));
            // At the first step there is one point, which makes no line.
            plot.points(Points::new(label, position(last)).radius(3.0).color(colour));
        }
    });
}

fn position((step, value): (Step, i32)) -> [f64; 2] {
    [step.into(), value.into()]
}

/// Steps and values are whole, so a mark between two of them gets no label.
fn whole_number(mark: GridMark) -> String {
    let whole = mark.value.round();
    if (mark.value - whole).abs() < 1e-6 {
        (whole as i64).to_string()
    } else {
        String::new()
    }
}
