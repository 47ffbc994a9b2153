//! Picking an initiator and a responder.

use bevy::prelude::*;
use bevy_cif::cif::{MemberId, Plan};
use bevy_egui::egui::{Color32, Key, TextStyle, Ui, vec2};

use super::{cards, rivals, talking};
use crate::{
    overlays::{Overlay, sheet},
    school::{Influence, Opening, School, Selection, Session},
    stage::Stage,
    ui::{
        Canvas, Easel, Memo, speech,
        theme::{self, FADED, GOLD, INK, PAPER, PINK, SHADE, SKY, icons},
        widgets,
    },
};

pub(super) fn draw(
    mut commands: Commands,
    mut easel: Easel,
    mut stage: ResMut<Stage>,
    mut selection: ResMut<Selection>,
    school: School,
    influence: Res<Influence>,
    opening: Res<Opening>,
    mut faces: Local<cards::Faces>,
    mut plans: Local<Memo<(u64, MemberId), Option<Plan>>>,
) -> Result {
    let session = school.session()?;
    let society = session.society;
    let cast = session.cast();

    // An edit can take someone off stage while they are picked.
    let member = |entity: Entity| {
        society
            .member_of(entity)
            .ok()
            .filter(|it| cast.contains(it))
    };
    if [selection.initiator, selection.responder]
        .into_iter()
        .flatten()
        .any(|it| member(it).is_none())
    {
        *selection = Selection::default();
    }
    // The tray shows what was picked before this frame, or one number would pick a person and a card.
    let picked = *selection;
    let initiator = picked.initiator.and_then(member);

    *stage = Stage::of(session.setting(), society, &cast, &[]);
    stage.face([initiator, picked.responder.and_then(member)]);
    let (mut ui, canvas) = easel.open("choosing")?;
    let hovered = people(
        &ui,
        canvas,
        &session,
        &mut stage,
        &mut selection,
        &mut commands,
    );
    if canvas.pressed(&ui, Key::Escape) && !selection.back_out() {
        commands.insert_resource(Overlay::Menu);
    }

    widgets::panel_at(&mut ui, canvas.tray(), PAPER, |ui| match picked.pair() {
        Some(pair) => {
            let hand = cards::Hand::of(pair, &school, &session, &influence, &mut faces);
            hand.draw(ui, canvas, &mut selection, &mut commands);
        }
        None if let Some(begin) = &opening.0
            && hovered.or(initiator).is_none() =>
        {
            talking::invite(ui, society, begin, &mut commands)
        }
        None => {
            let plan = hovered.or(initiator).and_then(|member| {
                let search = || session.now.plan(member).ok().flatten();
                plans.get((society.revision(), member), search).as_ref()
            });
            prompt(ui, canvas, &session, initiator, hovered, plan);
        }
    });
    Ok(())
}

/// Makes everyone a button, and returns whoever is pointed at.
fn people(
    ui: &Ui,
    canvas: Canvas,
    session: &Session,
    stage: &mut Stage,
    selection: &mut Selection,
    commands: &mut Commands,
) -> Option<MemberId> {
    let picked = *selection;
    let has_pair = picked.pair().is_some();
    let impatient = session.now.warning().map(|it| it.initiator);

    let mut hovered = None;
    for (at, actor) in stage.actors.iter_mut().enumerate() {
        let is_barred = picked.initiator.is_none() && !session.now.controls(actor.member);
        let (mark, fill) = match Some(actor.entity) {
            it if it == picked.initiator => (icons::CHAT_CIRCLE_DOTS.to_owned(), PINK),
            it if it == picked.responder => (icons::EAR.to_owned(), SKY),
            _ if is_barred => (icons::LOCK.to_owned(), SHADE),
            _ if has_pair => (String::new(), Color32::WHITE),
            _ => ((at + 1).to_string(), Color32::WHITE),
        };
        if fill != Color32::WHITE {
            actor.scale *= 1.06;
        }

        let name = session.society.name(actor.member);
        let response = actor.button(ui, canvas, name, format!("{mark} {name}").trim(), fill);
        let is_chosen = response.clicked() || (!has_pair && canvas.numbered(ui, at));
        if is_chosen && !is_barred {
            selection.click(actor.entity);
        }
        if response.secondary_clicked() {
            commands.insert_resource(Overlay::Sheet(actor.member));
        }
        if response.hovered() || response.has_focus() {
            hovered.get_or_insert(actor.member);
        }
        if impatient == Some(actor.member) {
            let text = format!("{} Any minute now", icons::WARNING);
            speech::tag(ui, canvas, actor.top() - vec2(0.0, 4.0), text, GOLD);
        }
    }
    hovered
}

fn prompt(
    ui: &mut Ui,
    canvas: Canvas,
    session: &Session,
    initiator: Option<MemberId>,
    hovered: Option<MemberId>,
    plan: Option<&Plan>,
) {
    let society = session.society;
    ui.heading(match (initiator, hovered) {
        (Some(initiator), _) => format!("Who should {} talk to?", society.name(initiator)),
        (None, Some(other)) if !session.now.controls(other) => format!(
            "{} is not yours to move, but will listen",
            society.name(other)
        ),
        (None, _) => "Who makes the next move?".to_owned(),
    });
    let Some(shown) = hovered.or(initiator) else {
        ui.label(
            "Click someone, or press their number. Point at anyone to size them up; right-click for \
             their whole sheet.",
        );
        return;
    };

    let about = society.profile(shown).map_or("", |profile| &profile.about);
    ui.columns(2, |columns| {
        columns[0].horizontal_top(|ui| {
            canvas.head(ui, 76.0, society, shown);
            ui.vertical(|ui| {
                ui.label(theme::bold(society.name(shown)));
                ui.set_max_width(ui.available_width() - 24.0);
                widgets::clipped(ui, about, TextStyle::Small, INK, 3);
                widgets::clipped(
                    ui,
                    &sheet::summary(society, shown),
                    TextStyle::Small,
                    FADED,
                    2,
                );
            });
        });
        if let Some(initiator) = initiator.filter(|&initiator| initiator != shown) {
            sheet::between(&mut columns[1], society, initiator, shown);
        } else if let Some(plan) = plan {
            rivals::plan(&mut columns[1], plan);
        }
    });
}
