//! Where everyone stands, and how they look there. A screen sets the [`Stage`], and the figures on
//! the members' own entities follow it.

mod acting;
mod company;
mod faces;
mod figures;
mod props;
mod wardrobe;

use bevy::prelude::{App, Entity, Resource};
use bevy_cif::{
    LiveSociety,
    cif::{MemberId, Name},
};
use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Response, StrokeKind, Ui, Vec2, pos2, vec2};

pub(crate) use self::{faces::Face, wardrobe::Pose};
use crate::ui::{
    Canvas, SIZE,
    theme::{self, GOLD, INK, LINE},
    widgets,
};

/// The size of a body's picture, and where on it the feet are.
const BODY: Vec2 = vec2(512.0, 800.0);
const FEET: Pos2 = pos2(256.0, 790.0);
/// Where the hand is when it reaches out.
const HAND: Pos2 = pos2(460.0, 375.0);
const FLOOR: f32 = 494.0;
const SCALE: f32 = 0.37;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Stage>().add_plugins((
        faces::plugin,
        figures::plugin,
        props::plugin,
        wardrobe::plugin,
    ));
}

/// The setting, and those who are to be seen in it.
#[derive(Resource, Clone, Default)]
pub(crate) struct Stage {
    setting: Name,
    pub actors: Vec<Actor>,
    handover: Option<Handover>,
}

/// Something on its way from one hand to another.
#[derive(Clone, Copy)]
struct Handover {
    prop: &'static str,
    /// On the canvas.
    at: Pos2,
}

#[derive(Clone)]
pub(crate) struct Actor {
    pub member: MemberId,
    pub entity: Entity,
    /// On the canvas.
    pub feet: Pos2,
    pub scale: f32,
    pub faces_left: bool,
    /// What the moment calls for, in place of their [`Face`].
    pub emotion: Option<Name>,
    pub pose: Pose,
    pub talking: bool,
}

impl Actor {
    /// A member on the floor. None if they have no entity.
    pub(crate) fn new(society: &LiveSociety, member: MemberId, x: f32) -> Option<Self> {
        Some(Self {
            member,
            entity: society.entity(member)?,
            feet: pos2(x, FLOOR),
            scale: SCALE,
            faces_left: x > SIZE.x / 2.0,
            emotion: None,
            pose: Pose::Stand,
            talking: false,
        })
    }

    /// The point just above the head.
    pub(crate) fn top(&self) -> Pos2 {
        self.feet - vec2(0.0, 755.0 * self.scale)
    }

    fn hand(&self) -> Pos2 {
        let way = if self.faces_left { -1.0 } else { 1.0 };
        self.feet + (HAND - FEET) * vec2(way, 1.0) * self.scale
    }

    /// Draws a name tag, and makes the whole figure a button.
    pub(crate) fn button(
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

        let font = theme::title_font(theme::scaled(ui, 15.0));
        let galley = ui.painter().layout_no_wrap(tag.to_owned(), font, INK);
        let centre = canvas.at(self.feet) + vec2(0.0, 13.0);
        let text = Align2::CENTER_CENTER.anchor_size(centre, galley.size());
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

impl Stage {
    pub(crate) fn empty(setting: &str) -> Self {
        Self {
            setting: setting.into(),
            ..Self::default()
        }
    }

    pub(crate) fn setting(&self) -> &str {
        &self.setting
    }

    fn is_prom(&self) -> bool {
        self.setting == "prom"
    }

    /// Everyone among their friends. Any `leads` step up to each other, and the rest fall back to watch.
    pub(crate) fn of(
        setting: &str,
        society: &LiveSociety,
        cast: &[MemberId],
        leads: &[MemberId],
    ) -> Self {
        const CENTRE: f32 = SIZE.x / 2.0;
        let mut stage = Self::empty(setting);
        let (front, back): (Vec<MemberId>, Vec<MemberId>) =
            cast.iter().partition(|member| leads.contains(member));
        if front.is_empty() {
            stage.mingle(society, cast);
            return stage;
        }

        let half = front.len() as f32 * 95.0;
        for actor in stage.line_up(society, &front, CENTRE - half, CENTRE + half) {
            actor.feet.y += 22.0;
            actor.scale *= 1.1;
        }
        let back = company::in_order(society, &back);
        let (left, right) = back.split_at(back.len().div_ceil(2));
        let wings = [
            (left, 20.0, CENTRE - half - 40.0),
            (right, CENTRE + half + 40.0, SIZE.x - 20.0),
        ];
        for (members, from, to) in wings {
            for actor in stage.line_up(society, members, from, to) {
                actor.feet.y -= 26.0;
                actor.scale *= 0.88;
            }
        }
        stage
    }

    /// Friends close up and face each other, and enemies turn their backs. At the prom, sweethearts dance.
    fn mingle(&mut self, society: &LiveSociety, cast: &[MemberId]) {
        let row = company::in_order(society, cast);
        let affinities = Vec::from_iter(
            row.windows(2)
                .map(|it| company::affinity(society, it[0], it[1])),
        );
        let gaps: f32 = affinities.iter().map(|&it| company::gap(it)).sum();
        let unit = ((SIZE.x - 150.0) / gaps.max(1.0)).min(140.0);

        let mut x = (SIZE.x - unit * gaps) / 2.0;
        for (at, &member) in row.iter().enumerate() {
            let left = at.checked_sub(1).map_or(0, |it| affinities[it]);
            let right = affinities.get(at).copied().unwrap_or(0);
            if let Some(mut actor) = Actor::new(society, member, x) {
                if left != right {
                    actor.faces_left = left > right;
                }
                let is_dating =
                    |&other: &MemberId| company::has_bond(society, "dating", member, other);
                if self.is_prom() && row.iter().any(is_dating) {
                    actor.pose = Pose::Dance;
                } else if left.min(right) < 0 {
                    actor.pose = Pose::Fold;
                }
                self.actors.push(actor);
            }
            x += unit * company::gap(right);
        }
    }

    /// Spreads members evenly along a stretch of the floor, and returns their actors.
    pub(crate) fn line_up(
        &mut self,
        society: &LiveSociety,
        members: &[MemberId],
        left: f32,
        right: f32,
    ) -> &mut [Actor] {
        let first = self.actors.len();
        let pitch = (right - left) / members.len() as f32;
        for (at, &member) in members.iter().enumerate() {
            let x = left + pitch * (at as f32 + 0.5);
            self.actors.extend(Actor::new(society, member, x));
        }
        &mut self.actors[first..]
    }

    pub(crate) fn actor(&self, member: MemberId) -> Option<&Actor> {
        self.actors.iter().find(|actor| actor.member == member)
    }

    pub(crate) fn actor_mut(&mut self, member: Option<MemberId>) -> Option<&mut Actor> {
        self.actors.iter_mut().find(|it| Some(it.member) == member)
    }

    /// Turns two people to face each other, if both are to be seen.
    pub(crate) fn face(&mut self, pair: [Option<MemberId>; 2]) {
        let places = pair.map(|member| Some(self.actor(member?)?.feet.x));
        let [Some(one), Some(other)] = places else {
            return;
        };
        for (member, faces_left) in pair.into_iter().zip([other < one, one < other]) {
            if let Some(actor) = self.actor_mut(member) {
                actor.faces_left = faces_left;
            }
        }
    }
}
