//! The cast, the schema and the social graph, with every fact open to change.

use bevy_cif::cif::{Edit, Fact, FactType, MemberId, MemberKind, Operation, Society};
use bevy_egui::egui::{Button, DragValue, Panel, Ui};

use super::{
    charts, theme,
    widgets::{inset, pick, pick_member, scroll},
};
use crate::editing::{action::Action, session::Session, story::SPOTLIGHT};

#[derive(Default)]
pub(super) struct StatePanel {
    member: Option<MemberId>,
    other: Option<MemberId>,
    graphed: usize,
    /// A number that is still being dragged, which is written once, when it is let go.
    dragging: Option<(Edit, i32)>,
}

impl StatePanel {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
        let society = session.society();
        let members: Vec<MemberId> = society.members().map(|(member, _)| member).collect();
        self.member = self
            .member
            .filter(|member| members.contains(member))
            .or(society.on_stage().chain(members.clone()).next());
        Panel::left("workbench cast")
            .exact_size(190.0)
            .resizable(false)
            .show(ui, |ui| self.cast(ui, society, actions));
        Panel::right("workbench graph")
            .exact_size(440.0)
            .resizable(false)
            .show(ui, |ui| self.graph(ui, society));
        let Some(member) = self.member else { return };
        inset(ui, |ui| {
            scroll(ui, "facts", |ui| {
                ui.heading(society.name(member));
                self.facts(ui, society, member, None, actions);
                let others: Vec<MemberId> = members
                    .iter()
                    .copied()
                    .filter(|&other| other != member)
                    .collect();
                ui.separator();
                ui.horizontal(|ui| {
                    ui.heading("Toward");
                    pick_member(ui, "other", society, &others, &mut self.other);
                });
                if self.other.is_some() {
                    self.facts(ui, society, member, self.other, actions);
                }
            })
        });
    }

    fn cast(&mut self, ui: &mut Ui, society: &Society, actions: &mut Vec<Action>) {
        ui.heading("Cast");
        scroll(ui, "cast", |ui| {
            for (member, profile) in society.members() {
                ui.horizontal(|ui| {
                    let mut on_stage = society.is_on_stage(member);
                    if profile.kind == MemberKind::Character
                        && ui
                            .checkbox(&mut on_stage, "")
                            .on_hover_text("On stage")
                            .changed()
                    {
                        actions.push(Action::Stage(member, on_stage));
                    }
                    let name =
                        Button::selectable(self.member == Some(member), profile.name.as_str());
                    if ui.add(name.truncate()).clicked() {
                        self.member = Some(member);
                    }
                });
            }
        });
    }

    fn graph(&mut self, ui: &mut Ui, society: &Society) {
        let between_people = |kind: &&FactType| kind.places() == 2 && !kind.about_items;
        let mut kinds: Vec<&FactType> = society
            .rulebook()
            .types()
            .iter()
            .filter(between_people)
            .collect();
        kinds.sort_by_key(|kind| kind.duration.is_some());
        let Some(&kind) = kinds.get(self.graphed).or(kinds.first()) else {
            return;
        };
        ui.horizontal(|ui| {
            ui.heading("Social graph");
            let options = kinds
                .iter()
                .enumerate()
                .map(|(at, kind)| (kind.key.to_string(), at));
            self.graphed = pick(ui, "graphed", &kind.key, options).unwrap_or(self.graphed);
        });
        let people = society
            .members()
            .filter(|(_, profile)| profile.kind != MemberKind::Item);
        let cast: Vec<MemberId> = people.map(|(member, _)| member).take(SPOTLIGHT).collect();
        self.member = charts::graph(ui, society, kind, &cast, self.member).or(self.member);
    }

    /// Each category that fits the member or pair, with a control for each of its types.
    fn facts(
        &mut self,
        ui: &mut Ui,
        society: &Society,
        first: MemberId,
        second: Option<MemberId>,
        actions: &mut Vec<Action>,
    ) {
        let kinds = society
            .rulebook()
            .types()
            .iter()
            .filter(|kind| (kind.places() == 2) == second.is_some());
        let mut facts: Vec<Fact> = kinds
            .filter_map(|kind| society.fact(&kind.key, first, second).ok())
            .collect();
        // A need declares its level and its intensity together, in two categories.
        let types = society.rulebook().types();
        facts.sort_by_cached_key(|fact| {
            types
                .iter()
                .position(|kind| kind.category == fact.kind.category)
        });
        for category in facts.chunk_by(|a, b| a.kind.category == b.kind.category) {
            let kind = category[0].kind;
            let values = if kind.flag {
                "flags".to_owned()
            } else {
                format!("{} to {}", kind.min, kind.max)
            };
            ui.horizontal(|ui| {
                ui.colored_label(theme::ACCENT, kind.category.as_str());
                ui.weak(format!("{:?}, {values}", kind.direction).to_lowercase());
            });
            ui.horizontal_wrapped(|ui| {
                for fact in category {
                    actions.extend(self.control(ui, fact).map(Action::SetFact));
                }
            });
        }
    }

    fn control(&mut self, ui: &mut Ui, fact: &Fact) -> Option<Edit> {
        let Fact {
            kind,
            first,
            second,
            value,
            steps_left,
            ..
        } = *fact;
        let set = |value: i32| Edit::new(kind.key.clone(), first, second, Operation::Set(value));
        if kind.flag {
            let label = steps_left.map_or_else(
                || kind.id.to_string(),
                |left| format!("{} ({left})", kind.id),
            );
            return ui
                .selectable_label(value == 1, label)
                .clicked()
                .then(|| set(1 - value));
        }
        let mut shown = self
            .dragging
            .take_if(|(whose, _)| *whose == set(0))
            .map_or(value, |(_, shown)| shown);
        let number = DragValue::new(&mut shown)
            .range(kind.min..=kind.max)
            .update_while_editing(false);
        if ui.add(number.prefix(format!("{} ", kind.id))).dragged() {
            self.dragging = Some((set(0), shown));
            return None;
        }
        (shown != value).then(|| set(shown))
    }
}
