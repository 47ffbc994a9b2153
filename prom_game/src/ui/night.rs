//! Alt-Prom's screens.

use bevy_cif::cif::{MemberId, MemberKind};
use bevy_egui::egui::{Align2, Color32, Key, Rect, RichText, TextStyle, Ui, pos2, vec2};

use super::{
    Canvas, SIZE, menus, overlay, play, speech,
    stage::{self, Actor, Stage},
    theme::{self, FADED, GOLD, INK, PAPER, PINK, SKY, icons},
    widgets,
};
use crate::{
    Game,
    model::{
        Overlay, Screen,
        night::{DEAL_SECONDS, HAND, Night},
    },
};

const SIDES: [Color32; 2] = [PINK, SKY];

pub(super) fn set_up(ui: &mut Ui, canvas: Canvas, game: &mut Game) -> Stage {
    let rect = canvas.rect(300.0, 220.0, 680.0, theme::scaled(ui, 400.0) - 195.0);
    menus::page(ui, canvas, rect, "Alt-Prom", game, |ui, game| {
        let Some((book, deck)) = game.alt_prom.clone() else {
            return;
        };
        ui.label("Across the gym, two cliques want their playlist on. Kenji has the aux cable, and he is watching how they behave.");
        ui.add_space(6.0);
        ui.label("You can't tell anyone what to do. Play cards on people to change what they need, and their needs pick the games they play. The sound check takes three minutes.");
        ui.add_space(14.0);
        let cliques = book
            .cast()
            .filter(|profile| profile.kind == MemberKind::Thing)
            .enumerate()
            .map(|(side, clique)| (Some(side), format!("Back {}", clique.name)));
        ui.horizontal_wrapped(|ui| {
            for (side, text) in cliques.chain([(None, "Just meddle".to_owned())]) {
                if widgets::button(
                    ui,
                    if side.is_some() {
                        icons::FLAG_BANNER
                    } else {
                        icons::FLASK
                    },
                    &text,
                )
                .clicked()
                {
                    let night = Night::new(book.clone(), deck.clone(), side, game.fresh_seed());
                    game.or_toast(night)
                        .into_iter()
                        .for_each(|night| game.go_to(Screen::Night(Box::new(night))));
                }
            }
        });
    });
    Stage::empty("prom")
}

pub(super) fn draw(ui: &mut Ui, canvas: Canvas, game: &mut Game) -> Stage {
    let Screen::Night(night) = &mut game.screen else {
        return Stage::default();
    };
    let speed = game.settings.text_speed.letters_per_second();
    let mut result = if game.overlay.is_none() {
        night.tick(canvas.seconds, speed)
    } else {
        Ok(())
    };
    let (cast, mut stage) = arrange(night);
    let mut pointed = None;
    for ((at, &member), actor) in cast.iter().enumerate().zip(&stage.actors) {
        let name = night.society.name(member).to_owned();
        let tag = if night.picked.is_some() {
            format!("{} {name}", at + 1)
        } else {
            name.clone()
        };
        let response = actor.button(ui, canvas, &name, &tag, SIDES[night.clique_of(member)]);
        pointed = pointed.or((response.hovered() || response.has_focus()).then_some(member));
        if response.clicked() || (night.picked.is_some() && canvas.numbered(ui, at)) {
            result = result.and(night.play_card(member));
            ui.input_mut(|input| input.events.clear());
        }
    }
    if let Some(dialogue) = &night.dialogue {
        speech::say(ui, canvas, &mut stage, &night.society, dialogue, speed);
    }
    if let Some((actor, text)) = night
        .news
        .as_ref()
        .and_then(|(member, text, _)| stage.actor(&night.society, *member).zip(Some(text)))
    {
        speech::tag(
            ui,
            canvas,
            actor.feet - vec2(0.0, 120.0),
            format!("{} {text}", icons::SPARKLE),
            GOLD,
        );
    }
    let menu = widgets::panel_at(
        ui,
        canvas.rect(8.0, 4.0, SIZE.x - 18.0, 48.0),
        PAPER,
        |ui| ui.horizontal_centered(|ui| scoreboard(ui, night)).inner,
    );
    let mut again = false;
    if night.is_over() {
        widgets::floating(
            ui,
            "highlights",
            (Align2::CENTER_BOTTOM, canvas.at(pos2(SIZE.x / 2.0, 708.0))),
            1000.0,
            PAPER,
            |ui| again = highlights(ui, night),
        );
    } else {
        widgets::panel_at(ui, play::tray(canvas), PAPER, |ui| {
            hand(ui, canvas, night, pointed)
        });
    }
    if menu || (canvas.pressed(ui, Key::Escape) && night.picked.take().is_none()) {
        game.overlay = Some(Overlay::Menu);
    } else if again {
        game.go_to(Screen::NightSetup);
    }
    game.or_toast(result);
    stage
}

/// A clique on each side, and the judge behind. People stay put, so that they are easy to click.
fn arrange(night: &Night) -> (Vec<MemberId>, Stage) {
    let society = &night.society;
    let (mut cast, mut stage) = (Vec::new(), Stage::empty("prom"));
    let playing = night
        .dialogue
        .as_ref()
        .map_or(&[][..], |dialogue| &dialogue.leads);
    for (side, (left, right)) in [(20.0, 560.0), (720.0, 1260.0)].into_iter().enumerate() {
        let members: Vec<MemberId> = society
            .on_stage()
            .filter(|&member| night.clique_of(member) == side)
            .collect();
        for (&member, x) in members
            .iter()
            .zip(stage::spread(members.len(), left, right))
        {
            let [own, other] = [side, 1 - side].map(|side| night.sway()[side]);
            let emotion = if !night.is_over() || own == other {
                stage::mood(society, member)
            } else {
                if own > other { "Delighted" } else { "Sad" }.into()
            };
            let actor = Actor::new(stage::id_of(society, member), x, emotion);
            stage.actors.push(Actor {
                scale: actor.scale
                    * if playing.contains(&member) {
                        1.08
                    } else {
                        0.92
                    },
                ..actor
            });
        }
        cast.extend(members);
    }
    let face = if night.games.last().is_some_and(|&(_, swing)| swing != 0) {
        "Shocked"
    } else {
        "Nervous"
    };
    let judge = Actor::new(
        stage::id_of(society, night.judge),
        SIZE.x / 2.0,
        if night.is_over() { "Happy" } else { face },
    );
    stage.actors.push(Actor {
        feet: judge.feet - vec2(0.0, 36.0),
        scale: 0.3,
        faces_left: night.sway()[0] > night.sway()[1],
        ..judge
    });
    (cast, stage)
}

/// Returns whether the menu was asked for.
fn scoreboard(ui: &mut Ui, night: &Night) -> bool {
    let (menu, sway) = (
        widgets::button(ui, icons::LIST, "Menu").clicked(),
        night.sway(),
    );
    let figure = |text: String| RichText::new(text).font(theme::title_font(17.0));
    ui.label(figure(format!(
        "{} leans toward:",
        night.society.name(night.judge)
    )));
    for side in 0..2 {
        ui.add_space(10.0);
        ui.label(figure(format!(
            "{} {} {}",
            if night.side == Some(side) {
                icons::FLAG_BANNER
            } else {
                ""
            },
            night.society.name(night.cliques[side]),
            sway[side]
        )));
        widgets::meter(ui, 220.0, sway[side] as f32 / 100.0, None, SIDES[side]);
    }
    let seconds = night.seconds_left.ceil() as u32;
    widgets::from_right(ui, |ui| {
        ui.label(figure(format!(
            "{} {}:{:02}",
            icons::TIMER,
            seconds / 60,
            seconds % 60
        )))
    });
    menu
}

fn hand(ui: &mut Ui, canvas: Canvas, night: &mut Night, pointed: Option<MemberId>) {
    let playing = night
        .dialogue
        .as_ref()
        .map(|dialogue| format!("Now playing: {}", dialogue.heading));
    ui.heading(match night.picked.and_then(|at| night.hand.get(at)) {
        Some(card) => format!("Who gets {}?", card.title),
        None => playing.unwrap_or("Pick a card, then a person".to_owned()),
    });
    let row = ui.available_rect_before_wrap();
    let cell = |at: usize| {
        Rect::from_min_size(
            row.min + vec2(at as f32 * 216.0, 0.0),
            vec2(208.0, row.height()),
        )
    };
    let had_pick = night.picked.is_some();
    for (at, card) in night.hand.iter().enumerate() {
        let picked = night.picked == Some(at);
        let response = widgets::card(
            ui,
            cell(at),
            &format!("Card {}", at + 1),
            if picked { GOLD } else { Color32::WHITE },
            |ui| {
                ui.label(
                    RichText::new(format!(
                        "{} {}",
                        theme::icon(Some(&card.icon)),
                        if picked { icons::CHECK_CIRCLE } else { "" }
                    ))
                    .size(28.0),
                );
                widgets::clipped(
                    ui,
                    &format!("{} {}", at + 1, card.title),
                    TextStyle::Button,
                    INK,
                    1,
                );
                widgets::clipped(ui, &card.text, TextStyle::Small, INK, 3);
            },
        );
        if response.clicked() || (!had_pick && canvas.numbered(ui, at)) {
            night.picked = (!picked).then_some(at);
        }
    }
    if night.hand.len() < HAND {
        widgets::within(ui, cell(night.hand.len()).shrink2(vec2(20.0, 40.0)), |ui| {
            ui.label(theme::faded("Next card"));
            widgets::meter(ui, 160.0, night.since_deal / DEAL_SECONDS, None, GOLD);
        });
    }
    widgets::within(
        ui,
        ui.max_rect().with_min_x(cell(HAND).left() + 10.0),
        |ui| needs(ui, night, pointed),
    );
}

fn needs(ui: &mut Ui, night: &Night, pointed: Option<MemberId>) {
    let Some(member) = pointed else {
        ui.label(theme::faded("Point at someone to see what they need most."));
        return;
    };
    let mut urges: Vec<(&str, i64)> = night.society.urges(member).collect();
    urges.sort_by_key(|&(_, urge)| -urge);
    ui.label(theme::bold(format!("{} needs", night.society.name(member))));
    for (need, urge) in urges.into_iter().take(3) {
        ui.horizontal(|ui| {
            widgets::meter(
                ui,
                140.0,
                urge as f32 / 100.0,
                None,
                SIDES[night.clique_of(member)],
            );
            ui.label(
                night
                    .society
                    .rulebook()
                    .fact_type(need, 1)
                    .map_or(need, |kind| &kind.title),
            );
        });
    }
    widgets::clipped(
        ui,
        &overlay::sheet::summary(&night.society, member),
        TextStyle::Small,
        FADED,
        2,
    );
}

/// Returns whether another night was asked for.
fn highlights(ui: &mut Ui, night: &Night) -> bool {
    let (sway, name) = (night.sway(), |side: usize| {
        night.society.name(night.cliques[side])
    });
    let winner = (sway[0] != sway[1]).then_some(usize::from(sway[1] > sway[0]));
    let verdict = winner.map_or(
        "A dead heat. Kenji plays his own mixtape.".to_owned(),
        |side| format!("The playlist goes to {}!", name(side)),
    );
    let yours = night.side.zip(winner).map_or("", |(side, winner)| {
        if side == winner {
            " You win."
        } else {
            " You lose."
        }
    });
    ui.label(RichText::new(format!("{verdict}{yours}")).font(theme::title_font(28.0)));
    let mut games: Vec<&(String, i32)> = night
        .games
        .iter()
        .filter(|(_, swing)| *swing != 0)
        .collect();
    games.sort_by_key(|(_, swing)| -swing.abs());
    let mut told = std::collections::BTreeSet::new();
    for (telling, swing) in games
        .into_iter()
        .filter(|(telling, _)| told.insert(telling))
        .take(4)
    {
        widgets::bullet(ui, RichText::new(icons::STAR), |ui| {
            _ = ui.label(format!(
                "{telling}. (+{} for {})",
                swing.abs(),
                name(usize::from(*swing < 0))
            ))
        });
    }
    widgets::primary(ui, icons::VINYL_RECORD, "Another night").clicked()
}
