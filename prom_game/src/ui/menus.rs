//! The title screen, the story list, and setting up free play.

use bevy_cif::cif::{MemberKind, Name, Story, StoryKind};
use bevy_egui::egui::{
    Align2, Button, Color32, Key, Rect, RichText, Sense, TextStyle, Ui, Vec2, pos2, vec2,
};

use super::{
    Canvas,
    stage::{Actor, Stage},
    theme::{self, FADED, GOLD, INK, PAPER, PINK, SHADE, SKY, icons},
    widgets,
};
use crate::{
    Game,
    model::{AUTOSAVE, Overlay, Screen},
};

const MOST_ON_STAGE: usize = 9;

pub(super) fn title(ui: &mut Ui, canvas: Canvas, game: &mut Game) -> Stage {
    widgets::panel_at(
        ui,
        canvas.rect(
            440.0,
            96.0,
            400.0,
            if game.store.has(AUTOSAVE, false) {
                524.0
            } else {
                476.0
            },
        ),
        PAPER,
        |ui| {
            let centre = pos2(ui.max_rect().center().x, ui.max_rect().top() + 58.0);
            for (offset, colour) in [
                (vec2(3.0, 4.0), INK),
                (Vec2::ZERO, Color32::from_rgb(0xf0, 0x4f, 0x93)),
            ] {
                ui.painter().text(
                    centre + offset,
                    Align2::CENTER_CENTER,
                    "Last Dance",
                    theme::title_font(68.0),
                    colour,
                );
            }
            ui.painter().text(
                centre + vec2(0.0, 58.0),
                Align2::CENTER_CENTER,
                "One week to prom. Everyone has their reasons.",
                theme::hand_font(21.0),
                INK,
            );
            ui.add_space(152.0);
            ui.spacing_mut().item_spacing.y = 9.0;
            ui.vertical_centered(|ui| title_buttons(ui, game));
        },
    );
    let poses = [
        ("tobias", 95.0, "Happy"),
        ("wren", 225.0, "Nervous"),
        ("kenji", 355.0, "Smitten"),
        ("dario", 930.0, "Delighted"),
        ("juniper", 1055.0, "Annoyed"),
        ("noor", 1180.0, "Smug"),
    ];
    let actors = poses.map(|(id, x, emotion)| Actor {
        feet: pos2(x, 650.0),
        scale: 0.52,
        ..Actor::new(id, x, emotion)
    });
    Stage {
        actors: actors.into(),
        ..Stage::empty("prom")
    }
}

fn title_buttons(ui: &mut Ui, game: &mut Game) {
    let (saved, mut first) = (game.store.has(AUTOSAVE, false), true);
    let mut item = |icon: &str, text: &str| {
        let button = Button::new(RichText::new(format!("{icon}  {text}")).size(20.0))
            .min_size(vec2(260.0, 40.0));
        widgets::named(
            ui.add(if std::mem::take(&mut first) {
                button.fill(GOLD)
            } else {
                button
            }),
            text,
        )
        .clicked()
    };
    if saved && item(icons::PLAY, "Continue") {
        game.load(AUTOSAVE, false);
    }
    if item(icons::BOOK_OPEN, "Stories") {
        game.go_to(Screen::Stories);
    }
    if item(icons::USERS_THREE, "Free play") {
        let cast = game
            .book
            .cast()
            .filter(|profile| profile.kind == MemberKind::Character)
            .take(5)
            .map(|profile| profile.id.clone())
            .collect();
        game.go_to(Screen::FreePlay {
            cast,
            setting: "hallway".into(),
        });
    }
    if game.alt_prom.is_some() && item(icons::VINYL_RECORD, "Alt-Prom") {
        game.go_to(Screen::NightSetup);
    }
    if item(icons::FOLDER_OPEN, "Load") {
        game.overlay = Some(Overlay::Saves {
            name: String::new(),
        });
    }
    if item(icons::GEAR, "Settings") {
        game.overlay = Some(Overlay::Settings);
    }
    game.quit |= item(icons::DOOR_OPEN, "Quit");
}

/// A large panel with a heading and a way back to the title.
pub(super) fn page(
    ui: &mut Ui,
    canvas: Canvas,
    rect: Rect,
    heading: &str,
    game: &mut Game,
    contents: impl FnOnce(&mut Ui, &mut Game),
) {
    widgets::panel_at(ui, rect, PAPER, |ui| {
        let back = ui.horizontal(|ui| {
            ui.label(RichText::new(heading).font(theme::title_font(28.0)));
            widgets::from_right(ui, |ui| {
                widgets::button(ui, icons::ARROW_LEFT, "Back").clicked()
            })
        });
        contents(ui, game);
        if back.inner || canvas.pressed(ui, Key::Escape) {
            game.go_to(Screen::Title);
        }
    });
}

/// Hands out cells of one height, in rows of so many columns.
fn grid(ui: &mut Ui, count: usize, columns: usize, height: f32) -> Vec<Rect> {
    let (whole, _) = ui.allocate_exact_size(
        vec2(
            ui.available_width(),
            count.div_ceil(columns) as f32 * (height + 8.0),
        ),
        Sense::hover(),
    );
    let width = (whole.width() + 8.0) / columns as f32;
    (0..count)
        .map(|at| {
            Rect::from_min_size(
                whole.min
                    + vec2(
                        (at % columns) as f32 * width,
                        (at / columns) as f32 * (height + 8.0),
                    ),
                vec2(width - 8.0, height),
            )
        })
        .collect()
}

pub(super) fn stories(ui: &mut Ui, canvas: Canvas, game: &mut Game) -> Stage {
    page(
        ui,
        canvas,
        canvas.rect(24.0, 16.0, 1232.0, 686.0),
        "Stories",
        game,
        |ui, game| {
            let book = game.book.clone();
            widgets::scrolling(ui, "stories", |ui| {
                for (heading, campaigns, columns) in [
                    ("Learn the ropes", false, 4),
                    ("The week before prom", true, 3),
                ] {
                    let mut stories: Vec<&Story> = book
                        .stories()
                        .iter()
                        .filter(|story| (story.kind == StoryKind::Campaign) == campaigns)
                        .collect();
                    stories.sort_by_key(|story| (story.kind, game.records.lock(story).is_some()));
                    ui.heading(heading);
                    for (story, cell) in stories.iter().zip(grid(
                        ui,
                        stories.len(),
                        columns,
                        theme::scaled(ui, 128.0),
                    )) {
                        story_card(ui, canvas, cell, story, game);
                    }
                }
            });
        },
    );
    Stage::empty("library")
}

fn story_card(ui: &mut Ui, canvas: Canvas, cell: Rect, story: &Story, game: &mut Game) {
    let lock = game.records.lock(story).map(|id| {
        game.book
            .story(id)
            .map_or(id.to_string(), |first| first.title.to_string())
    });
    let record = game.records.of(story);
    let fill = match (&lock, record) {
        (Some(_), _) => SHADE,
        (None, None) if story.kind == StoryKind::Tutorial => GOLD,
        _ => Color32::WHITE,
    };
    let response = widgets::card(ui, cell, &story.title, fill, |ui| {
        ui.horizontal(|ui| {
            canvas.portraits.show(
                ui,
                46.0,
                story.star.as_deref().unwrap_or_default(),
                if lock.is_some() { "Neutral" } else { "Happy" },
            );
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                widgets::clipped(ui, &story.title, TextStyle::Heading, INK, 1);
                let status = match (&lock, record) {
                    (Some(first), _) => format!("{} Finish “{first}”", icons::LOCK),
                    (None, Some(it)) => format!(
                        "{} {}/{} goals, {}/{} endings",
                        icons::STAR,
                        it.goals.len(),
                        story.goals.len(),
                        it.endings.len(),
                        story.endings.len()
                    ),
                    (None, None) if story.days.len() > 1 => {
                        format!("{} days, {} goals", story.days.len(), story.goals.len())
                    }
                    (None, None) => format!("{:?}, {} turns", story.kind, story.days[0].turns),
                };
                widgets::clipped(ui, &status, TextStyle::Small, FADED, 1);
            });
        });
        widgets::clipped(ui, &story.about, TextStyle::Small, INK, 3);
    });
    match lock.filter(|_| response.clicked()) {
        Some(first) => game.toast(format!("Finish “{first}” to unlock this story")),
        None if response.clicked() => {
            let started = game.start_story(&story.id);
            game.or_toast(started);
        }
        None => {}
    }
}

pub(super) fn free_play(ui: &mut Ui, canvas: Canvas, game: &mut Game) -> Stage {
    page(
        ui,
        canvas,
        canvas.rect(90.0, 50.0, 1100.0, 620.0),
        "Free play",
        game,
        |ui, game| {
            let Screen::FreePlay { cast, setting } = &mut game.screen else {
                return;
            };
            let mut start = false;
            widgets::scrolling(ui, "free play", |ui| {
                ui.heading(format!(
                    "Who is there? ({} of at most {MOST_ON_STAGE})",
                    cast.len()
                ));
                let people: Vec<_> = game
                    .book
                    .cast()
                    .filter(|profile| profile.kind == MemberKind::Character)
                    .collect();
                for (profile, cell) in people.iter().zip(grid(ui, people.len(), 6, 68.0)) {
                    let chosen = cast.contains(&profile.id);
                    let response = widgets::card(
                        ui,
                        cell,
                        &profile.name,
                        if chosen { PINK } else { Color32::WHITE },
                        |ui| {
                            ui.horizontal_centered(|ui| {
                                canvas.portraits.show(
                                    ui,
                                    50.0,
                                    &profile.id,
                                    if chosen { "Happy" } else { "Neutral" },
                                );
                                ui.label(theme::bold(format!(
                                    "{} {}",
                                    profile.name,
                                    if chosen { icons::CHECK_CIRCLE } else { "" }
                                )));
                            });
                        },
                    );
                    if response.on_hover_text(profile.about.as_str()).clicked()
                        && !cast.remove(&profile.id)
                        && cast.len() < MOST_ON_STAGE
                    {
                        cast.insert(profile.id.clone());
                    }
                }
                ui.heading("Where?");
                let settings = canvas.portraits.settings();
                for (&name, cell) in settings.iter().zip(grid(ui, settings.len(), 6, 128.0)) {
                    let chosen = *setting == name;
                    let response = widgets::card(
                        ui,
                        cell,
                        name,
                        if chosen { SKY } else { Color32::WHITE },
                        |ui| {
                            let (picture, _) = ui.allocate_exact_size(
                                vec2(ui.available_width(), 85.0),
                                Sense::hover(),
                            );
                            canvas.portraits.paint_picture(
                                ui.painter(),
                                &format!("settings/{name}"),
                                picture,
                            );
                            ui.label(theme::bold(format!(
                                "The {} {}",
                                name.replace('_', " "),
                                if chosen { icons::CHECK_CIRCLE } else { "" }
                            )));
                        },
                    );
                    if response.clicked() {
                        *setting = Name::from(name);
                    }
                }
                ui.add_space(16.0);
                ui.vertical_centered(|ui| {
                    start = ui
                        .add_enabled_ui(cast.len() >= 2, |ui| {
                            widgets::primary(ui, icons::PLAY, "Ring the bell")
                        })
                        .inner
                        .clicked()
                });
            });
            if start {
                let (cast, setting) = (cast.iter().cloned().collect(), setting.clone());
                let started = game.start_free_play(cast, setting);
                game.or_toast(started);
            }
        },
    );
    Stage::empty(if let Screen::FreePlay { setting, .. } = &game.screen {
        setting
    } else {
        "hallway"
    })
}
