//! Alt-Prom's screens.

mod hud;

use bevy_cif::cif::{MemberId, MemberKind};
use bevy_egui::egui::{Align2, Color32, Key, Ui, pos2, vec2};

use self::hud::{hand, highlights, scoreboard};
use super::{
    Canvas, SIZE, menus, play, speech,
    stage::{self, Actor, Stage},
    theme::{self, GOLD, PAPER, PINK, SKY, icons},
    widgets,
};
use crate::{
    Game,
    model::{Overlay, Screen, night::Night},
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
