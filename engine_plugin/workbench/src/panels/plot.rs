//! Plots of numbers over time, and over many runs.

use bevy_cif::cif::{FactType, Step};
use bevy_egui::egui::{Color32, Ui};
use cif_authoring::balance::{Bin, Spread};
use egui_plot::{
    AxisHints, Bar, BarChart, Corner, FilledArea, GridMark, HLine, Legend, Line, Plot, Points,
};

use super::theme;

/// One line of a plot.
pub(super) struct Series {
    pub name: String,
    pub points: Vec<(Step, i32)>,
}

/// Numbers of one type against steps, over the type's whole range.
pub(super) fn plot(ui: &mut Ui, kind: &FactType, all: &[Series]) {
    let plot = fixed_plot("over time")
        .height(ui.available_height().clamp(90.0, 220.0))
        .include_y(kind.min)
        .include_y(kind.max)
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

/// The median of many runs against steps, in a band from the lower quartile to the upper.
pub(super) fn band(ui: &mut Ui, spreads: &[(u32, Spread)]) {
    let steps: Vec<f64> = spreads.iter().map(|&(step, _)| f64::from(step)).collect();
    let lower: Vec<f64> = spreads.iter().map(|(_, it)| it.q1 as f64).collect();
    let upper: Vec<f64> = spreads.iter().map(|(_, it)| it.q3 as f64).collect();
    let medians: Vec<[f64; 2]> = spreads
        .iter()
        .map(|&(step, it)| [f64::from(step), it.median as f64])
        .collect();

    let plot = fixed_plot("band")
        .height(200.0)
        .legend(Legend::default().position(Corner::LeftTop));
    plot.show(ui, |plot| {
        let area = FilledArea::new("Middle half of the runs", &steps, &lower, &upper);
        plot.add(area.fill_color(theme::ACCENT.gamma_multiply(0.25)));
        plot.line(Line::new("Median", medians).width(1.5).color(theme::ACCENT));
    });
}

/// How many runs fall in each bin.
pub(super) fn histogram(ui: &mut Ui, id: &str, bins: &[Bin]) {
    let bar = |bin: &Bin| {
        let middle = (bin.from + bin.to) as f64 / 2.0;
        let width = (bin.to - bin.from + 1) as f64;
        Bar::new(middle, bin.runs as f64).width(width * 0.9)
    };
    let chart = BarChart::new("Runs", bins.iter().map(bar).collect()).color(theme::ACCENT);

    fixed_plot(id)
        .height(110.0)
        .show(ui, |plot| plot.bar_chart(chart));
}

/// A plot of whole numbers. The view stays on all of it, and the wheel is left to the panel.
fn fixed_plot<'a>(id: &str) -> Plot<'a> {
    // Labels fade as they get closer than the larger of these, and steps are short.
    let across = AxisHints::new_x()
        .label_spacing(30.0..=40.0)
        .formatter(|mark, _| whole_number(mark));

    Plot::new(id)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .custom_x_axes(vec![across])
        .y_axis_formatter(|mark, _| whole_number(mark))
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
