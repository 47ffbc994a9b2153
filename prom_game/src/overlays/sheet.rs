//! Character sheets.

use bevy::prelude::{In, Result};
use bevy_cif::{
    LiveSociety,
    cif::{Direction, Fact, FactType, MemberId, Society},
};
use bevy_egui::egui::{Button, Grid, RichText, Ui, vec2};

use super::{Overlay, Panel};
use crate::{
    school::School,
    ui::{
        Canvas,
        theme::{self, PINK, SKY},
        widgets,
    },
};

pub(super) fn draw(In(member): In<MemberId>, mut panel: Panel, school: School) -> Result {
    let session = school.session()?;
    let society = session.society;
    let cast = session.cast();
    panel.show("People", vec2(1140.0, 620.0), |ui, canvas, commands| {
        ui.horizontal_wrapped(|ui| {
            for &other in &cast {
                let tab = Button::new(society.name(other)).selected(other == member);
                if ui.add(tab).clicked() {
                    commands.insert_resource(Overlay::Sheet(other));
                }
            }
        });
        ui.separator();

        let rest = ui.available_rect_before_wrap();
        let (left, right) = rest.split_left_right_at_x(rest.left() + 400.0);
        widgets::within(ui, left, |ui| {
            widgets::scrolling(ui, "self", |ui| about(ui, canvas, society, member));
        });
        widgets::within(ui, right.shrink2(vec2(10.0, 0.0)), |ui| {
            widgets::scrolling(ui, "others", |ui| {
                for &other in cast.iter().filter(|&&other| other != member) {
                    ui.horizontal(|ui| {
                        canvas.head(ui, 48.0, society, other);
                        ui.vertical(|ui| feelings(ui, society, member, other));
                    });
                    ui.separator();
                }
            });
        });
    })
}

/// The numbers that run from one person to another.
pub(super) fn networks(society: &Society) -> impl Iterator<Item = &FactType> {
    society
        .rulebook()
        .types()
        .iter()
        .filter(|kind| !kind.flag && kind.places() == 2 && !kind.about_items)
}

fn flags_of(
    society: &Society,
    member: MemberId,
    wanted: impl Fn(&FactType) -> bool,
) -> Vec<Fact<'_>> {
    let mut facts =
        society.facts_where(|kind| kind.flag && !kind.is_label() && !kind.private && wanted(kind));
    facts.retain(|fact| fact.first == member && fact.value == 1);
    facts
}

fn titled(fact: &Fact) -> String {
    fact.kind
        .icon
        .as_deref()
        .map_or(fact.kind.title.to_string(), |icon| {
            format!("{}\u{a0}{}", theme::icon(Some(icon)), fact.kind.title)
        })
}

fn timed(fact: &Fact) -> String {
    titled(fact)
        + &fact
            .steps_left
            .map(|left| {
                format!(
                    " ({left} more {})",
                    if left == 1 { "turn" } else { "turns" }
                )
            })
            .unwrap_or_default()
}

/// Moods, then traits, on one line.
pub(crate) fn summary(society: &Society, member: MemberId) -> String {
    let mut facts = flags_of(society, member, |kind| kind.places() == 1);
    facts.sort_by_key(|fact| fact.steps_left.is_none());
    facts
        .iter()
        .map(titled)
        .collect::<Vec<String>>()
        .join(" · ")
}

/// The bonds and feelings that one person has toward another.
fn ties(
    society: &Society,
    from: MemberId,
    to: MemberId,
    bonds: bool,
    word: fn(&Fact) -> String,
) -> String {
    let facts = flags_of(society, from, |kind| {
        kind.places() == 2 && (bonds || kind.direction != Direction::Reciprocal)
    });
    facts
        .iter()
        .filter(|fact| fact.second == Some(to))
        .map(word)
        .collect::<Vec<String>>()
        .join(", ")
}

fn level(
    ui: &mut Ui,
    society: &Society,
    kind: &FactType,
    pair: [MemberId; 2],
    width: f32,
    outward: bool,
) {
    let value = society
        .fact(&kind.key, pair[0], Some(pair[1]))
        .map_or(kind.default, |fact| fact.value);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        widgets::meter(
            ui,
            width,
            (value - kind.min) as f32 / (kind.max - kind.min).max(1) as f32,
            None,
            if outward { PINK } else { SKY },
        );
        ui.label(RichText::new(value.to_string()).small());
    });
}

/// How two people feel about each other, both ways.
pub(crate) fn between(ui: &mut Ui, society: &Society, one: MemberId, other: MemberId) {
    let directions = [[one, other], [other, one]];
    ui.spacing_mut().interact_size.y = 12.0;
    Grid::new("between")
        .spacing(vec2(16.0, 2.0))
        .show(ui, |ui| {
            ui.label("");
            directions.iter().for_each(|[from, to]| {
                _ = ui.label(
                    theme::bold(format!(
                        "{} about {}",
                        society.name(*from),
                        society.name(*to)
                    ))
                    .small(),
                )
            });
            ui.end_row();
            for kind in networks(society) {
                ui.label(
                    RichText::new(format!(
                        "{} {}",
                        theme::icon(kind.icon.as_deref()),
                        kind.title
                    ))
                    .small(),
                );
                directions
                    .into_iter()
                    .for_each(|pair| level(ui, society, kind, pair, 130.0, pair[0] == one));
                ui.end_row();
            }
            ui.label("");
            directions.iter().for_each(|&[from, to]| {
                _ = ui.label(theme::faded(ties(society, from, to, true, titled)))
            });
        });
}

fn feelings(ui: &mut Ui, society: &Society, member: MemberId, other: MemberId) {
    ui.spacing_mut().interact_size.y = 12.0;
    Grid::new(other)
        .spacing(vec2(10.0, 1.0))
        .min_col_width(14.0)
        .show(ui, |ui| {
            for (pair, outward) in [([member, other], true), ([other, member], false)] {
                let text = theme::bold(format!(
                    "{} about {}",
                    society.name(pair[0]),
                    society.name(pair[1])
                ))
                .small();
                ui.add_sized(
                    vec2(theme::scaled(ui, 140.0), 14.0),
                    bevy_egui::egui::Label::new(text).truncate(),
                );
                for kind in networks(society) {
                    ui.label(theme::faded(kind.title.as_str()));
                    level(ui, society, kind, pair, 48.0, outward);
                }
                ui.end_row();
            }
        });
    for (from, to) in [(member, other), (other, member)] {
        let ties = ties(society, from, to, from == member, timed);
        if !ties.is_empty() {
            ui.label(RichText::new(format!("{}: {ties}", society.name(from))).small());
        }
    }
}

fn about(ui: &mut Ui, canvas: Canvas, society: &LiveSociety, member: MemberId) {
    ui.horizontal(|ui| {
        canvas.head(ui, 90.0, society, member);
        ui.label(RichText::new(society.name(member)).font(theme::title_font(34.0)));
    });
    ui.label(society.profile(member).map_or("", |profile| &profile.about));
    let mut section = |heading: &str, items: Vec<String>, between: &str| {
        if !items.is_empty() {
            ui.add_space(4.0);
            ui.label(theme::bold(heading));
            ui.label(RichText::new(items.join(between)).small());
        }
    };
    section(
        "Right now",
        flags_of(society, member, |kind| {
            kind.places() == 1 && kind.duration.is_some()
        })
        .iter()
        .map(timed)
        .collect(),
        "\n",
    );
    section(
        "Always",
        flags_of(society, member, |kind| {
            kind.places() == 1 && kind.duration.is_none()
        })
        .iter()
        .map(titled)
        .collect(),
        " · ",
    );
    let tastes = flags_of(society, member, |kind| kind.about_items);
    let taste = |same: &[Fact]| {
        format!(
            "{}: {}",
            same[0].kind.title,
            same.iter()
                .filter_map(|fact| Some(society.name(fact.second?)))
                .collect::<Vec<&str>>()
                .join(", ")
        )
    };
    section(
        "Tastes",
        tastes
            .chunk_by(|a, b| a.kind.key == b.kind.key)
            .map(taste)
            .collect(),
        "\n",
    );
    let secret = |change: &bevy_cif::cif::Change| {
        society
            .rulebook()
            .fact_type(&change.key, 1)
            .is_ok_and(|kind| kind.private)
    };
    let known = society
        .memories(member)
        .iter()
        .filter(|memory| memory.happening.changes.iter().any(secret));
    let heard = |source: Option<MemberId>| {
        source
            .map(|source| format!(" (says {})", society.name(source)))
            .unwrap_or_default()
    };
    section(
        "Secrets they know",
        known
            .map(|memory| {
                format!(
                    "{}{}.",
                    society.retell(&memory.happening),
                    heard(memory.source)
                )
            })
            .collect(),
        "\n",
    );
}
