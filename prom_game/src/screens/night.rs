//! Alt-Prom's screen.

mod hud;

use bevy::prelude::*;
use bevy_cif::{cif::MemberId, prelude::*};
use bevy_cif_workbench::Workbench;
use bevy_egui::egui::{Align2, Color32, Key, Ui, pos2, vec2};

use super::Screen;
use crate::{
    alt_prom::{Contest, Hand, Night, Recap},
    overlays::Overlay,
    stage::{Actor, Stage},
    storage::Settings,
    ui::{
        Canvas, Easel, SIZE, speech,
        theme::{GOLD, PAPER, PINK, SKY, icons},
        widgets,
    },
};

const SIDES: [Color32; 2] = [PINK, SKY];

pub(super) fn plugin(app: &mut App) {
    super::add(app, Screen::Night, draw);
    app.add_observer(|added: On<Add, Night>, mut workbench: ResMut<Workbench>| {
        workbench.work_on(added.entity)
    });
}

fn draw(
    mut commands: Commands,
    mut easel: Easel,
    mut stage: ResMut<Stage>,
    settings: Res<Settings>,
    // A finger points at nobody once it is lifted.
    mut last_tapped: Local<Option<MemberId>>,
    night: Single<(Option<&LiveSociety>, &mut Night, &mut Hand, &Recap)>,
) -> Result {
    let (society, mut night, mut hand, recap) = night.into_inner();
    let (mut ui, canvas) = easel.open("night")?;
    let ui = &mut ui;
    // An edit can break the world just as a night begins, or take away a clique in the middle of one.
    let Some((society, Ok(contest))) = society.map(|it| (it, Contest::of(it))) else {
        *stage = Stage::empty("prom");
        on_hold(ui, canvas, &mut commands);
        return Ok(());
    };

    *stage = arrange(society, contest, &night);
    let pointer = people(ui, canvas, society, contest, &stage, hand.picked.is_some());
    if ui.input(|input| input.has_touch_screen() && input.pointer.any_click()) {
        *last_tapped = pointer.clicked.as_ref().map(|actor| actor.member);
    }
    if let Some(actor) = &pointer.clicked
        && let Some(card) = hand.take_picked()
    {
        commands.trigger(ReportHappening(card.on(actor.entity)));
        night.announce(actor.member, card.title);
        // The number that picked a person must not pick a card too.
        ui.input_mut(|input| input.events.clear());
    }
    stage.actors.extend(judge(society, contest, &night, recap));

    if let Some(dialogue) = night.dialogue() {
        let speed = settings.text_speed.letters_per_second();
        speech::say(ui, canvas, &mut stage, dialogue, speed);
    }
    if let Some(news) = &night.news
        && let Some(actor) = stage.actor(news.about)
    {
        let text = format!("{} {}", icons::SPARKLE, news.text);
        speech::tag(ui, canvas, actor.feet - vec2(0.0, 120.0), text, GOLD);
    }

    let wants_menu = widgets::panel_at(ui, canvas.top_bar(), PAPER, |ui| {
        let bar = ui.horizontal_centered(|ui| hud::scoreboard(ui, society, contest, &night));
        bar.inner
    });
    if wants_menu || (canvas.pressed(ui, Key::Escape) && hand.picked.take().is_none()) {
        commands.insert_resource(Overlay::Menu);
    }

    if night.is_over(society) {
        let foot = (Align2::CENTER_BOTTOM, canvas.at(pos2(SIZE.x / 2.0, 708.0)));
        widgets::floating(ui, "highlights", foot, 1000.0, PAPER, |ui| {
            if hud::highlights(ui, society, contest, &night, recap) {
                commands.set_state(Screen::NightSetup);
            }
        });
    } else {
        widgets::panel_at(ui, canvas.tray(), PAPER, |ui| {
            let beside = hud::hand(ui, canvas, &night, &mut hand);
            widgets::within(ui, beside, |ui| {
                hud::needs(ui, society, contest, pointer.over.or(*last_tapped))
            });
        });
    }
    Ok(())
}

fn on_hold(ui: &mut Ui, canvas: Canvas, commands: &mut Commands) {
    widgets::panel_at(ui, canvas.top_bar(), PAPER, |ui| {
        ui.horizontal_centered(|ui| {
            if widgets::button(ui, icons::LIST, "Menu").clicked() || canvas.pressed(ui, Key::Escape)
            {
                commands.insert_resource(Overlay::Menu);
            }
            ui.heading("The night is on hold until its world is mended.");
        });
    });
}

/// What the player is doing to the people on stage.
#[derive(Default)]
struct Pointer {
    over: Option<MemberId>,
    clicked: Option<Actor>,
}

/// Makes everyone a button, and numbers them while a card is waiting for someone.
fn people(
    ui: &Ui,
    canvas: Canvas,
    society: &LiveSociety,
    contest: Contest,
    stage: &Stage,
    has_card: bool,
) -> Pointer {
    let mut pointer = Pointer::default();
    for (at, actor) in stage.actors.iter().enumerate() {
        let name = society.name(actor.member);
        let tag = if has_card {
            format!("{} {name}", at + 1)
        } else {
            name.to_owned()
        };
        let response = actor.button(ui, canvas, name, &tag, SIDES[contest.side_of(actor.member)]);
        if response.hovered() || response.has_focus() {
            pointer.over = Some(actor.member);
        }
        if response.clicked() || (has_card && canvas.numbered(ui, at)) {
            pointer.clicked = Some(actor.clone());
        }
    }
    pointer
}

/// A clique on each side. People stay put, so that they are easy to click.
fn arrange(society: &LiveSociety, contest: Contest, night: &Night) -> Stage {
    let mut stage = Stage::empty("prom");
    let playing = night.dialogue().map_or(&[][..], |it| &it.leads);
    let winner = contest.leader().filter(|_| night.is_over(society));

    for (side, (left, right)) in [(20.0, 560.0), (720.0, 1260.0)].into_iter().enumerate() {
        let members = society.on_stage().filter(|&it| contest.side_of(it) == side);
        for actor in stage.line_up(society, &Vec::from_iter(members), left, right) {
            actor.scale *= if playing.contains(&actor.member) {
                1.08
            } else {
                0.92
            };
            actor.emotion = winner.map(|it| if it == side { "Delighted" } else { "Sad" }.into());
        }
    }
    stage
}

/// The judge stands behind, turned to whoever is ahead.
fn judge(society: &LiveSociety, contest: Contest, night: &Night, recap: &Recap) -> Option<Actor> {
    let face = if night.is_over(society) {
        "Happy"
    } else if recap.has_just_swung() {
        "Shocked"
    } else {
        "Nervous"
    };
    let mut actor = Actor::new(society, contest.judge, SIZE.x / 2.0)?;
    actor.feet.y -= 36.0;
    actor.scale = 0.3;
    actor.faces_left = contest.leader() == Some(0);
    actor.emotion = Some(face.into());
    Some(actor)
}
