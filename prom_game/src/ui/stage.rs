//! Where everyone stands, and how they look there.

use bevy_cif::cif::{MemberId, Name, Society};
use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Response, StrokeKind, Ui, Vec2, pos2, vec2};

use super::{
    Canvas, SIZE,
    theme::{self, GOLD, INK, LINE},
    widgets,
};
use crate::model::show::Dialogue;

/// The size of a body's picture, and where on it the feet are.
pub(crate) const BODY: Vec2 = vec2(512.0, 800.0);
pub(crate) const FEET: Pos2 = pos2(256.0, 790.0);
const FLOOR: f32 = 494.0;
const SCALE: f32 = 0.37;

/// What the sprites should show this frame.
#[derive(bevy::prelude::Resource, Clone, Default)]
pub struct Stage {
    pub(crate) setting: Name,
    pub(crate) actors: Vec<Actor>,
    /// The player has asked for less motion.
    pub(crate) still: bool,
}

#[derive(Clone)]
pub(crate) struct Actor {
    pub id: Name,
    /// On the canvas.
    pub feet: Pos2,
    pub scale: f32,
    pub faces_left: bool,
    pub emotion: Name,
    pub talking: bool,
}

impl Actor {
    pub(super) fn new(id: &str, x: f32, emotion: impl Into<Name>) -> Self {
        Self {
            id: id.into(),
            feet: pos2(x, FLOOR),
            scale: SCALE,
            faces_left: x > SIZE.x / 2.0,
            emotion: emotion.into(),
            talking: false,
        }
    }

    /// The point just above the head.
    pub(super) fn top(&self) -> Pos2 {
        self.feet - vec2(0.0, 755.0 * self.scale)
    }

    /// Draws a name tag, and makes the whole figure a button.
    pub(super) fn button(
        &self,
        ui: &Ui,
        canvas: Canvas,
        name: &str,
        tag: &str,
        fill: Color32,
    ) -> Response {
        let figure = Rect::from_two_pos(self.top() - vec2(56.0, 0.0), self.feet + vec2(56.0, 26.0));
        let response = widgets::hit_area(ui, figure.translate(canvas.origin.to_vec2()), name);
        let lit = response.hovered() || response.has_focus();
        let galley = ui.painter().layout_no_wrap(
            tag.to_owned(),
            theme::title_font(theme::scaled(ui, 15.0)),
            INK,
        );
        let text = Align2::CENTER_CENTER
            .anchor_size(canvas.at(self.feet) + vec2(0.0, 13.0), galley.size());
        ui.painter().rect(
            text.expand2(vec2(9.0, if lit { 5.0 } else { 2.5 })),
            12,
            if lit { GOLD } else { fill },
            LINE,
            StrokeKind::Middle,
        );
        ui.painter().galley(text.min, galley, INK);
        response
    }
}

pub(super) fn id_of(society: &Society, member: MemberId) -> &str {
    society.profile(member).map_or("", |profile| &profile.id)
}

/// The face that goes with the freshest of someone's moods.
pub(super) fn mood(society: &Society, member: MemberId) -> Name {
    let moods = society
        .facts_where(|kind| kind.emotion.is_some() && kind.places() == 1)
        .into_iter()
        .filter(|fact| fact.first == member);
    let freshest = moods.max_by_key(|fact| {
        fact.steps_left
            .zip(fact.kind.duration)
            .map(|(left, whole)| left - whole)
    });
    freshest
        .and_then(|fact| fact.kind.emotion.clone())
        .unwrap_or_else(|| "Neutral".into())
}

/// The middle of each of `count` equal parts of a stretch.
pub(super) fn spread(count: usize, left: f32, right: f32) -> impl Iterator<Item = f32> {
    (0..count).map(move |at| left + (right - left) * (at as f32 + 0.5) / count as f32)
}

impl Stage {
    pub(super) fn empty(setting: &str) -> Self {
        Self {
            setting: setting.into(),
            ..Self::default()
        }
    }

    /// Everyone in a row. Any `leads` step up to each other, and the rest fall back to watch.
    pub(super) fn of(
        setting: &str,
        society: &Society,
        cast: &[MemberId],
        leads: &[MemberId],
    ) -> Self {
        let actor =
            |member: MemberId, x: f32| Actor::new(id_of(society, member), x, mood(society, member));
        let (front, back): (Vec<MemberId>, Vec<MemberId>) =
            cast.iter().partition(|member| leads.contains(member));
        let centre = SIZE.x / 2.0;
        let mut actors: Vec<Actor> = Vec::new();
        if front.is_empty() {
            let half = (cast.len() as f32 * 105.0).min(610.0);
            actors.extend(
                back.iter()
                    .zip(spread(cast.len(), centre - half, centre + half))
                    .map(|(&member, x)| actor(member, x)),
            );
        } else {
            let half = front.len() as f32 * 95.0;
            let stepped = front
                .iter()
                .zip(spread(front.len(), centre - half, centre + half));
            actors.extend(stepped.map(|(&member, x)| Actor {
                feet: pos2(x, FLOOR + 22.0),
                scale: SCALE * 1.1,
                ..actor(member, x)
            }));
            let (left, right) = back.split_at(back.len().div_ceil(2));
            let places = spread(left.len(), 20.0, centre - half - 40.0).chain(spread(
                right.len(),
                centre + half + 40.0,
                SIZE.x - 20.0,
            ));
            actors.extend(back.iter().zip(places).map(|(&member, x)| Actor {
                feet: pos2(x, FLOOR - 26.0),
                scale: SCALE * 0.88,
                ..actor(member, x)
            }));
        }
        Self {
            actors,
            ..Self::empty(setting)
        }
    }

    pub(super) fn actor(&self, society: &Society, member: MemberId) -> Option<&Actor> {
        self.actors
            .iter()
            .find(|actor| actor.id == id_of(society, member))
    }

    fn actor_mut(&mut self, society: &Society, member: Option<MemberId>) -> Option<&mut Actor> {
        let id = id_of(society, member?);
        self.actors.iter_mut().find(|actor| actor.id == id)
    }

    /// Turns two people to face each other.
    pub(super) fn face(&mut self, society: &Society, pair: [Option<MemberId>; 2]) {
        if let [Some(one), Some(other)] =
            pair.map(|member| Some(self.actor(society, member?)?.feet.x))
        {
            for (member, faces_left) in pair.into_iter().zip([other < one, one < other]) {
                self.actor_mut(society, member)
                    .into_iter()
                    .for_each(|actor| actor.faces_left = faces_left);
            }
        }
    }

    /// Gives everyone the face of their last line, and the speaker the floor.
    pub(super) fn perform(&mut self, society: &Society, dialogue: &Dialogue, typing: bool) {
        for line in dialogue.so_far() {
            if let Some((actor, emotion)) = self
                .actor_mut(society, line.speaker)
                .zip(line.emotion.clone())
            {
                actor.emotion = emotion;
            }
        }
        let line = dialogue.line();
        self.face(society, [line.speaker, line.addressee]);
        self.actor_mut(society, line.speaker)
            .into_iter()
            .for_each(|actor| actor.talking = typing);
    }
}
